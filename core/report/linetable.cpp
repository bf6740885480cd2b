#include "core/report/linetable.h"

#include "core/model/units.h"
#include "core/report/comparisontables.h"

#include <algorithm>

namespace benchlens {

namespace {

using Field = LineTable::Field;

/// In the order of Field.
const std::vector<Column>& fieldColumns()
{
    static const std::vector<Column> columns = {
        {"suite", "Suite"},
        {"case", "Case"},
        {"metric", "Metric"},
        {"center", "", true, "The centre of this side's samples."},
        {"center_interval", "Interval", true, "Where the true centre probably lies."},
        {"speedup", "Speedup", true, "How many times better than the reference; below 1 is worse."},
        {"verdict", "Verdict", false,
         "Improved or regressed when the change is significant and at least the threshold; unchanged when a "
         "larger change is ruled out."},
        {"interval", "Interval", true, "Where the true speedup probably lies."},
        {"p_adjusted", "p (adj.)", true,
         "The chance that noise alone gives such a difference, corrected for the number of cases compared."},
        {"p", "p (raw)", true, "The chance that noise alone gives such a difference in this one case."},
        {"n", "n", true, "The samples used, and the reruns that they come from."},
        {"method", "Method", false, "The test and the centre behind the verdict."},
        {"note", "Note"},
        {"parameters", "Parameters"},
    };
    return columns;
}

std::vector<int> byImportance(const Analysis& analysis)
{
    std::vector<std::pair<Importance, int>> keyed;
    keyed.reserve(analysis.lines.size());
    for (const Line& line : analysis.lines) {
        Importance most(Verdict::Skipped, 0);
        for (const Row* row : line.rows)
            most = row ? std::min(most, importance(*row)) : most;
        keyed.emplace_back(most, static_cast<int>(keyed.size()));
    }
    std::ranges::sort(keyed);
    std::vector<int> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), &std::pair<Importance, int>::second);
    return order;
}

bool hasOneMetric(const Analysis& analysis)
{
    return std::ranges::all_of(
        analysis.lines, [&](const Line& line) { return line.metric == analysis.lines.front().metric; });
}

std::vector<LineTable::Place> placesFor(const Analysis& analysis)
{
    std::vector<LineTable::Place> places;
    const auto add = [&places](std::initializer_list<Field> fields, int side) {
        for (const Field field : fields)
            places.push_back({field, side});
    };
    const auto needsSuite = [&](const Line& line) {
        return line.item->suite != analysis.lines.front().item->suite &&
               !line.item->name.contains(line.item->suite);
    };
    if (std::ranges::any_of(analysis.lines, needsSuite))
        add({Field::Suite}, 0);
    add({Field::Case}, 0);
    if (!hasOneMetric(analysis))
        add({Field::Metric}, 0);
    add({Field::Value}, 0);
    if (analysis.comparisons.empty())
        add({Field::ValueInterval, Field::Count}, 0);
    // What decides comes first for every run, and the evidence after it.
    for (int side = 1; side < analysis.sideCount(); ++side)
        add({Field::Value, Field::Speedup, Field::Verdict}, side);
    for (int side = 1; side < analysis.sideCount(); ++side)
        add({Field::Interval, Field::P, Field::RawP, Field::Count, Field::Method, Field::Note}, side);
    add({Field::Parameters}, 0);
    return places;
}

QString rowText(const Row& row, Field field)
{
    switch (field) {
    case Field::Speedup: return formatSpeedup(row.speedup);
    case Field::Verdict: return verdictSymbol(row.verdict) + ' ' + verdictName(row.verdict);
    case Field::Interval: return speedupInterval(row);
    case Field::P: return formatProbability(row.pAdjusted);
    case Field::RawP: return formatProbability(row.p);
    case Field::Count: return sampleCounts(row);
    case Field::Method: return row.method;
    default: return row.note;
    }
}

} // namespace

LineTable::LineTable(AnalysisPtr analysis)
    : m_analysis(std::move(analysis)),
      m_order(std::make_shared<const std::vector<int>>(byImportance(*m_analysis))),
      m_places(placesFor(*m_analysis))
{
}

Table LineTable::table() const
{
    Table table{.title = "significance", .rowCount = m_order->size()};
    const QString unit = hasOneMetric(*m_analysis) ? line(0).metric.unit() : QString();
    for (const Place place : m_places) {
        table.columns.push_back(column(place));
        if (place.field == Field::Value && !unit.isEmpty())
            table.columns.back().key += " (" + unit + ')';
    }
    table.cell = [self = *this](std::size_t row, std::size_t column) { return self.cell(row, column); };
    return table;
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
    const Row* compared = comparedRow(row, column);
    const Measured* measured = m_analysis->measured(line(row), m_places[column].side);
    switch (m_places[column].field) {
    case Field::Value: return measured ? measured->center : missing;
    case Field::ValueInterval: return measured ? measured->low : missing;
    case Field::Count: return measured ? static_cast<double>(measured->n) : missing;
    case Field::Speedup: return compared ? compared->speedup : missing;
    case Field::Verdict: return compared ? static_cast<int>(compared->verdict) : missing;
    case Field::Interval: return compared ? compared->speedupLow : missing;
    case Field::P: return compared ? compared->pAdjusted : missing;
    case Field::RawP: return compared ? compared->p : missing;
    default: return std::nullopt;
    }
}

Column LineTable::column(Place place) const
{
    Column column = fieldColumns()[static_cast<std::size_t>(place.field)];
    const QString& label = m_analysis->side(place.side).label;
    if (place.field == Field::Value) {
        column.key = column.title = label;
    } else if (place.side > 0 && m_analysis->comparisons.size() > 1) {
        column.key = label + ": " + column.key;
        column.title = label + '\n' + column.title;
    }
    return column;
}

Cell LineTable::cell(std::size_t row, std::size_t column) const
{
    const Line& shown = line(row);
    const auto [field, side] = m_places[column];
    const Measured* measured = m_analysis->measured(shown, side);
    const auto valueText = [&](double value) {
        return formatValueLike(value, (shown.reference ? shown.reference : measured)->center,
                               shown.metric.unit());
    };
    switch (field) {
    case Field::Suite: return {shown.item->suite};
    case Field::Case: return {shown.label};
    case Field::Metric:
        return {shown.metric.name() +
                (shown.metric.unit().isEmpty() ? "" : " (" + shown.metric.unit() + ')')};
    case Field::Parameters: return {shown.item->parameters.toString()};
    case Field::Value: return measured ? Cell{valueText(measured->center), measured->center} : Cell();
    case Field::ValueInterval:
        return {measured && !std::isnan(measured->low)
                    ? valueText(measured->low) + " – " + valueText(measured->high)
                    : QString()};
    default: break;
    }
    const Row* compared = comparedRow(row, column);
    if (!compared)
        return {side == 0 && measured ? sampleCount(*measured) : QString()};
    const bool isNumber = field == Field::Speedup || field == Field::P || field == Field::RawP;
    return {rowText(*compared, field), isNumber ? *number(row, column) : missing};
}

} // namespace benchlens
