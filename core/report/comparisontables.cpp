#include "core/report/comparisontables.h"

#include "core/analysis/specdifferences.h"
#include "core/model/units.h"
#include "core/readers/tables/mapping.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

bool isSpeed(const Metric& metric)
{
    return metric.better() != Better::Unknown && (metric.unit() == u"s" || metric.unit().endsWith(u"/s"));
}

QString overall(const Comparison& comparison)
{
    const double speedup = comparison.geomeanSpeedup;
    const QString& candidate = comparison.candidate.label;
    const QString& reference = comparison.reference.label;
    if (!std::isfinite(speedup) || speedup <= 0)
        return candidate + " against " + reference;
    const QString factor = formatSpeedup(std::max(speedup, 1 / speedup));
    if (factor == formatSpeedup(1))
        return candidate + " is level with " + reference;

    const auto allPairs = [&](auto predicate) {
        return std::ranges::all_of(comparison.rows,
                                   [&](const Row& row) { return !row.isPaired() || predicate(row.metric); });
    };
    const bool above = speedup > 1;
    QString word = above ? "better" : "worse";
    if (allPairs(isSpeed))
        word = above ? "faster" : "slower";
    else if (allPairs([](const Metric& metric) { return metric.better() == Better::Unknown; }))
        word = above ? "higher" : "lower";
    return QString("%1 is %2 %3 than %4").arg(candidate, factor, word, reference);
}

QString shellLine(QStringList words)
{
    std::ranges::transform(words, words.begin(), shellQuoted);
    return words.join(' ');
}

/// The side's one value of a run key, or its first and last.
QString spanOf(const Selection& side, const QString& key)
{
    QStringList values = side.runValues(key);
    values.removeAll(QString());
    if (values.isEmpty())
        return {};
    if (key == u"date")
        std::ranges::for_each(values, [](QString& date) { date = date.section('T', 0, 0); });
    return values.front() == values.back() ? values.front() : values.front() + " … " + values.back();
}

Cell valueCell(const Measured& side, const Row& row)
{
    const double typical = row.reference.hasValues() ? row.reference.center : side.center;
    return {formatValueLike(side.center, typical, row.metric.unit()), side.center};
}

bool hasNamesakes(const Comparison& comparison)
{
    QHash<std::pair<QString, QString>, const Case*> seen;
    return std::ranges::any_of(comparison.rows, [&](const Row& row) {
        const Case* namesake = std::exchange(seen[{row.item->suite, row.item->name}], row.item);
        return namesake && namesake->parameters != row.item->parameters;
    });
}

struct RowColumn {
    Column column;
    Cell (*cell)(const Row&);
};

std::vector<RowColumn> significanceColumns(const Comparison& comparison)
{
    const auto anyRow = [&](auto predicate) { return std::ranges::any_of(comparison.rows, predicate); };
    std::vector<RowColumn> columns;
    if (anyRow([](const Row& row) { return !row.item->name.contains(row.item->suite); }))
        columns.push_back({{"suite", "Suite"}, [](const Row& row) { return Cell{row.item->suite}; }});
    columns.push_back({{"case", "Case"}, [](const Row& row) { return Cell{row.item->name}; }});
    if (hasNamesakes(comparison))
        columns.push_back({{"parameters", "Parameters"},
                           [](const Row& row) { return Cell{row.item->parameters.toString()}; }});
    if (anyRow([](const Row& row) { return row.metric != metrics::time(); }))
        columns.push_back({{"metric", "Metric"}, [](const Row& row) { return Cell{row.metric.name()}; }});
    columns.insert(
        columns.end(),
        {{{"reference", comparison.reference.label, true},
          [](const Row& row) { return valueCell(row.reference, row); }},
         {{"candidate", comparison.candidate.label, true},
          [](const Row& row) { return valueCell(row.candidate, row); }},
         {{"speedup", "Speedup", true},
          [](const Row& row) {
              return Cell{formatSpeedup(row.speedup), row.speedup};
          }},
         {{"interval", "Interval", true}, [](const Row& row) { return Cell{speedupInterval(row)}; }},
         {{"p_adjusted", "p (adj.)", true},
          [](const Row& row) {
              return Cell{formatProbability(row.pAdjusted), row.pAdjusted};
          }},
         {{"n", "n", true}, [](const Row& row) { return Cell{sampleCounts(row)}; }},
         {{"verdict", "Verdict"},
          [](const Row& row) { return Cell{verdictSymbol(row.verdict) + ' ' + verdictName(row.verdict)}; }},
         {{"note", "Note"}, [](const Row& row) { return Cell{row.note}; }}});
    return columns;
}

} // namespace

QString summarySentence(const Comparison& comparison)
{
    QStringList counts;
    for (const Verdict verdict :
         {Verdict::Improved, Verdict::Regressed, Verdict::Changed, Verdict::Unchanged, Verdict::Inconclusive,
          Verdict::Failed, Verdict::Skipped, Verdict::Added, Verdict::Removed}) {
        if (const int count = comparison.count(verdict); count > 0)
            counts << QString::number(count) + ' ' + verdictName(verdict);
    }
    return QString("%1 over %2: %3.")
        .arg(overall(comparison), counted(comparison.pairCount(), "case"), counts.join(", "));
}

QString settingsSentence(const Settings& settings)
{
    QStringList parts = {"Test: " + choiceOf(settings.test).title,
                         "centre: " + choiceOf(settings.center).title.toLower(),
                         "interval: " + choiceOf(settings.interval).title.toLower()};
    if (settings.test != Test::None)
        parts << "correction: " + choiceOf(settings.correction).title
              << "alpha: " + exactNumber(settings.alpha);
    parts << "threshold: " + exactNumber(settings.threshold) + '%';
    if (settings.warmup)
        parts << "warm-up: " + counted(*settings.warmup, "sample");
    if (!settings.metric.isEmpty())
        parts << "metric: " + settings.metric;
    if (!settings.filter.isEmpty())
        parts << "filter: " + settings.filter;
    for (const Rename& rename : settings.renames)
        parts << rename.from + " renamed " + rename.to;
    return parts.join("; ") + '.';
}

QString verdictSymbol(Verdict verdict)
{
    static const QStringList symbols = {"▼", "✕", "◆", "▲", "?", "≈", "⊕", "⊖", "○"};
    return symbols[static_cast<qsizetype>(verdict)];
}

Importance importance(const Row& row)
{
    return {row.verdict, row.speedup > 0 ? -std::max(row.speedup, 1 / row.speedup) : 0};
}

bool mattersMore(const Row& a, const Row& b)
{
    return importance(a) < importance(b);
}

QString speedupInterval(const Row& row)
{
    if (std::isnan(row.speedupLow) || std::isnan(row.speedupHigh))
        return {};
    return formatSpeedup(row.speedupLow).remove(u'×') + " – " + formatSpeedup(row.speedupHigh).remove(u'×');
}

QString sampleCount(const Measured& side)
{
    if (side.n == 0)
        return {};
    return QString::number(side.n) + (side.runs > 1 ? " in " + counted(side.runs, "run") : QString());
}

QString sampleCounts(const Row& row)
{
    const QString ours = sampleCount(row.reference);
    const QString theirs = sampleCount(row.candidate);
    return ours == theirs || !row.isPaired() ? std::max(ours, theirs) : ours + " / " + theirs;
}

Table significanceTable(const Comparison& comparison)
{
    auto order = std::make_shared<std::vector<const Row*>>();
    for (const Row& row : comparison.rows)
        order->push_back(&row);
    std::ranges::stable_sort(*order, [](const Row* a, const Row* b) { return mattersMore(*a, *b); });

    const std::vector<RowColumn> columns = significanceColumns(comparison);
    Table table{.title = comparison.candidate.label + " against " + comparison.reference.label,
                .rowCount = order->size()};
    std::ranges::transform(columns, std::back_inserter(table.columns), &RowColumn::column);
    table.cell = [order, columns](std::size_t row, std::size_t column) {
        return columns[column].cell(*(*order)[row]);
    };
    return table;
}

Table specsTable(const Analysis& analysis)
{
    std::vector<Column> columns = {{"spec", "Spec"}};
    std::vector<Specs> sides;
    for (int side = 0; side < analysis.sideCount(); ++side) {
        columns.push_back({analysis.side(side).label, analysis.side(side).label});
        sides.push_back(analysis.side(side).specs());
    }
    columns.push_back({"recorded_as", "Recorded as", false, "What the source files call this fact."});
    std::vector<std::vector<Cell>> rows;
    for (const SpecLine& line : alignSpecs(sides)) {
        rows.push_back({{(line.differs ? differenceMark : QString()) + spec::term(line.key).title}});
        for (const QString& value : line.values)
            rows.back().push_back({value});
        rows.back().push_back({line.rawKeys.join(", ")});
    }
    for (const QString& key : originKeys + QStringList("date")) {
        std::vector<Cell> row = {{key.front().toUpper() + key.sliced(1)}};
        for (int side = 0; side < analysis.sideCount(); ++side)
            row.push_back({spanOf(analysis.side(side), key)});
        if (std::ranges::any_of(row.begin() + 1, row.end(),
                                [](const Cell& cell) { return !cell.text.isEmpty(); }))
            rows.push_back(row);
    }
    return Table::fromRows("Machine specs", columns, rows);
}

QString commandLine(const QString& subcommand, const Analysis& analysis, const QStringList& more)
{
    QStringList words = {"benchlens", subcommand};
    for (int side = 0; side < analysis.sideCount(); ++side)
        words << analysis.side(side).query.toString();
    words << toArguments(analysis.settings) << more;
    return shellLine(words);
}

QString statsCommandLine(const Analysis& analysis, const QStringList& more)
{
    const Settings& settings = analysis.settings;
    const QStringList options =
        toArguments({.metric = settings.metric, .warmup = settings.warmup, .filter = settings.filter});
    return shellLine(QStringList{"benchlens", "stats", analysis.reference.query.toString()} + options + more);
}

} // namespace benchlens
