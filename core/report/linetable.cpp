#include "core/report/linetable.h"

#include "core/explain/groups.h"
#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/findingtext.h"
#include "core/report/parametercolumns.h"
#include "core/report/shortnames.h"
#include "core/stats/descriptive.h"

#include <algorithm>

namespace benchlens {

namespace {

constexpr Fact centerFact = Fact::CandidateCenter;
/// The reference has no verdict, so its place stands for the first side that has one.
constexpr Fact firstSeen = Fact::Verdict;

std::vector<int> byImportance(const Analysis& analysis)
{
    std::vector<std::pair<Importance, int>> keyed;
    keyed.reserve(analysis.lines.size());
    for (const Line& line : analysis.lines)
        keyed.emplace_back(importance(line), static_cast<int>(keyed.size()));
    std::ranges::sort(keyed);
    std::vector<int> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), &std::pair<Importance, int>::second);
    return order;
}

QString firstSeenOf(const Analysis& analysis, const Line& line)
{
    std::vector<Sighting> sightings(line.rows.size());
    std::ranges::transform(line.rows, sightings.begin(), [](const Row* row) {
        return row ? Sighting{row->verdict, row->speedup} : Sighting();
    });
    return firstSeenIn(analysis, sightings);
}

bool hasOneMetric(const Analysis& analysis)
{
    return std::ranges::all_of(
        analysis.lines, [&](const Line& line) { return line.metric == analysis.lines.front().metric; });
}

std::vector<LineTable::Place> placesFor(const Analysis& analysis)
{
    std::vector<LineTable::Place> places;
    const auto add = [&places](std::initializer_list<Fact> facts, int side) {
        for (const Fact fact : facts)
            places.push_back({fact, side});
    };
    const auto needsSuite = [&](const Line& line) {
        return line.item->suite != analysis.lines.front().item->suite &&
               !line.item->name.contains(line.item->suite);
    };
    if (std::ranges::any_of(analysis.lines, needsSuite))
        add({Fact::Suite}, 0);
    add({Fact::Case}, 0);
    if (!hasOneMetric(analysis))
        add({Fact::Metric}, 0);
    // What decides comes first for every run, and the evidence after it.
    const bool hasSeveral = analysis.comparisons.size() > 1;
    for (int side = 1; hasSeveral && side < analysis.sideCount(); ++side)
        add({Fact::Speedup}, side);
    if (isSeriesOfVersions(analysis))
        add({firstSeen}, 0);
    for (int side = 0; side < analysis.sideCount(); ++side)
        add({centerFact}, side);
    if (analysis.comparisons.empty())
        add({Fact::Interval, Fact::Counts}, 0);
    if (analysis.comparisons.size() == 1)
        add({Fact::Speedup}, 1);
    for (int side = 1; side < analysis.sideCount(); ++side)
        add({Fact::Verdict}, side);
    for (int side = 1; side < analysis.sideCount(); ++side)
        add({Fact::Interval, Fact::AdjustedP, Fact::P, Fact::Counts, Fact::Method, Fact::Note}, side);
    add({Fact::Parameters}, 0);
    return places;
}

/// Rates are read down a column, so they share a unit. Times span too many decades for that.
double sharedScaleOf(const Analysis& analysis)
{
    std::vector<double> centers;
    for (const Line& line : analysis.lines) {
        if (line.reference && line.metric.unit().endsWith(u"/s") && std::isfinite(line.reference->center))
            centers.push_back(line.reference->center);
    }
    return hasOneMetric(analysis) && !centers.empty() ? stats::selectPercentile(centers, 0.9) : missing;
}

} // namespace

LineTable::LineTable(AnalysisPtr analysis)
    : m_analysis(std::move(analysis)),
      m_order(std::make_shared<const std::vector<int>>(byImportance(*m_analysis))),
      m_places(placesFor(*m_analysis)), m_headings(briefLabels(*m_analysis)),
      m_typical(sharedScaleOf(*m_analysis))
{
}

Table LineTable::table() const
{
    Table table{.title = "significance", .rowCount = m_order->size()};
    const QString unit = hasOneMetric(*m_analysis) ? line(0).metric.unit() : QString();
    for (const Place place : m_places) {
        table.columns.push_back(column(place));
        if (place.fact == centerFact && !unit.isEmpty())
            table.columns.back().key += " (" + unit + ')';
    }
    table.cell = [self = *this](std::size_t row, std::size_t column) { return self.cell(row, column); };
    table.forPrograms = [self = *this](const std::vector<std::size_t>& rows) {
        return self.plainTable(rows);
    };
    return table;
}

Table LineTable::plainTable(const std::vector<std::size_t>& rows) const
{
    const Table shown = table();
    std::vector<Column> columns;
    std::vector<std::function<Cell(std::size_t)>> cells;
    for (std::size_t index = 0; index < m_places.size(); ++index) {
        const Place place = m_places[index];
        const Column& column = shown.columns[index];
        const auto add = [&](const QString& key, const std::function<Cell(std::size_t)>& cell) {
            columns.push_back(
                {key, column.title, column.numeric, {}, column.group.isEmpty() ? column.key : column.group});
            cells.push_back(cell);
        };
        if (place.fact != Fact::Interval) {
            add(column.key, [self = *this, index](std::size_t row) { return self.plainCell(row, index); });
            continue;
        }
        for (const bool high : {false, true}) {
            add(column.key + (high ? "_high" : "_low"), [self = *this, index, high](std::size_t row) {
                return Cell{{}, self.bound(row, index, high)};
            });
        }
    }
    ParameterColumns parameters;
    for (const std::size_t row : rows)
        parameters.add(line(row).item->parameters);
    parameters.appendTo(columns);
    for (const QString& key : parameters.keys())
        cells.emplace_back([self = *this, key](std::size_t row) {
            return Cell{self.line(row).item->parameters.value(key).toString()};
        });
    return {shown.title, columns, rows.size(),
            [rows, cells](std::size_t row, std::size_t column) { return cells[column](rows[row]); }};
}

double LineTable::bound(std::size_t row, std::size_t column, bool high) const
{
    if (const Row* compared = comparedRow(row, column))
        return high ? compared->speedupHigh : compared->speedupLow;
    const Measured* alone = line(row).reference;
    if (!alone || m_places[column].side > 0)
        return missing;
    return high ? alone->high : alone->low;
}

Cell LineTable::plainCell(std::size_t row, std::size_t column) const
{
    const Fact fact = m_places[column].fact;
    const Row* compared = comparedRow(row, column);
    if (compared && fact == Fact::Verdict)
        return {verdictName(compared->verdict)};
    if (compared && fact == Fact::Speedup)
        return {{}, compared->speedup};
    if (fact == firstSeen && m_places[column].side == 0)
        return {firstSeenOf(*m_analysis, line(row))};
    return fact == Fact::Metric ? Cell{line(row).metric.name()}
           : fact == Fact::Case ? Cell{line(row).label}
                                : cell(row, column);
}

QStringList LineTable::detailColumns()
{
    return {"p", "method"};
}

std::size_t LineTable::rowOfLine(int line) const
{
    return std::ranges::find(*m_order, line) - m_order->begin();
}

const Row* LineTable::comparedRow(std::size_t row, std::size_t column) const
{
    const int side = m_places[column].side;
    return side == 0 ? nullptr : line(row).rows[side - 1];
}

std::optional<double> LineTable::number(std::size_t row, std::size_t column) const
{
    const auto [fact, side] = m_places[column];
    const Measured* measured = m_analysis->measured(line(row), side);
    if (!columnOf(fact).number || (side == 0 && fact == firstSeen))
        return std::nullopt;
    if (side > 0)
        return comparedRow(row, column) ? columnOf(fact).number(*comparedRow(row, column)) : missing;
    if (!measured)
        return missing;
    return fact == centerFact       ? measured->center
           : fact == Fact::Interval ? measured->low
                                    : static_cast<double>(measured->n);
}

Column LineTable::column(Place place) const
{
    Column column = columnOf(place.fact).column;
    const QString& label = m_analysis->side(place.side).label;
    if (place.fact == centerFact) {
        column.key = label;
        column.title = m_headings[place.side];
        column.explanation = label + ": the centre of its samples.";
    } else if (place.side == 0 && place.fact == firstSeen) {
        column = firstSeenColumn();
    } else if (place.side == 0 && place.fact == Fact::Interval) {
        column = {"center_interval", "Interval", true, "Where the true centre probably lies."};
    } else if (place.side > 0 && m_analysis->comparisons.size() > 1) {
        column.group = column.key;
        column.key = label + ": " + column.key;
        column.title = m_headings[place.side] + '\n' + column.title;
    }
    return column;
}

Cell LineTable::comparedCell(const Row& row, Place place) const
{
    Cell cell = cellOf(row, place.fact);
    const Verdict leaning = row.likely == Verdict::Inconclusive ? row.verdict : row.likely;
    if (place.fact == centerFact && !std::isnan(m_typical))
        cell.text = formatValueLike(row.candidate.center, m_typical, row.metric.unit());
    else if (place.fact == Fact::Verdict)
        cell.text.replace(verdictName(leaning),
                          verdictWord(leaning, m_analysis->comparisons[place.side - 1], row.metric));
    else if (place.fact == Fact::Speedup && m_analysis->comparisons.size() > 1)
        cell.text =
            (cell.text.isEmpty() ? verdictName(row.verdict) : cell.text) + ' ' + verdictSymbol(row.verdict);
    return cell;
}

Cell LineTable::cell(std::size_t row, std::size_t column) const
{
    const Line& shown = line(row);
    const auto [fact, side] = m_places[column];
    if (side > 0)
        return comparedRow(row, column) ? comparedCell(*comparedRow(row, column), m_places[column]) : Cell();
    const Measured* measured = shown.reference;
    const auto valueText = [&](double number) {
        return formatValueLike(number, std::isnan(m_typical) ? measured->center : m_typical,
                               shown.metric.unit());
    };
    switch (fact) {
    case Fact::Case:
        return {m_analysis->settings.metric.isEmpty() ||
                        !shown.label.endsWith(" (" + shown.metric.name() + ')')
                    ? readableLabel(shown)
                    : readableLabel(shown).chopped(shown.metric.name().size() + 3)};
    case firstSeen: return {briefLabel(*m_analysis, m_headings, firstSeenOf(*m_analysis, shown))};
    case Fact::Metric: return {metricTitle(shown.metric)};
    case centerFact: return measured ? Cell{valueText(measured->center), measured->center} : Cell();
    case Fact::Interval:
        return {measured && !std::isnan(measured->low)
                    ? valueText(measured->low) + " – " + valueText(measured->high)
                    : QString()};
    case Fact::Counts: return {measured ? sampleCount(*measured) : QString()};
    default: return cellOf({.item = shown.item}, fact);
    }
}

} // namespace benchlens
