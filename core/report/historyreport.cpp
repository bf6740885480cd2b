#include "core/report/historyreport.h"

#include "core/model/units.h"
#include "core/report/comparisondata.h"
#include "core/report/comparisontables.h"
#include "core/report/steptable.h"
#include "core/report/wording.h"
#include "core/stats/descriptive.h"

#include <QJsonArray>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

QJsonValue textOrNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

/// The centres as a row of bars, from the least to the greatest; a bar is the median of its share of them.
QString trendOf(const CaseHistory& series)
{
    constexpr std::size_t mostBars = 25;
    constexpr double leastRange = 0.1;
    static const QString bars = QStringLiteral("▁▂▃▄▅▆▇█");
    const std::size_t count = std::min(mostBars, series.points.size());
    std::vector<double> levels;
    for (std::size_t bar = 0; bar < count; ++bar) {
        std::vector<double> share;
        for (std::size_t index = bar * series.points.size() / count;
             index < (bar + 1) * series.points.size() / count; ++index)
            share.push_back(series.points[index].measured.center);
        levels.push_back(stats::median(std::move(share)));
    }
    // A floor on the range keeps a flat series from looking dramatic.
    const auto [least, greatest] = std::ranges::minmax(levels);
    const double range = std::max(greatest - least, leastRange * std::abs(least));
    QString trend;
    for (const double level : levels) {
        const double height = std::fmax(0, (level - least) / range);
        trend += bars[std::lround(height * static_cast<double>(bars.size() - 1))];
    }
    return trend;
}

Table historyChangesTable(const History& history)
{
    std::vector<std::vector<Cell>> rows;
    for (const CaseHistory& series : history.cases) {
        for (const ChangePoint& change : series.changes) {
            const std::size_t position = series.points[change.index].position;
            rows.push_back({{series.item->suite},
                            {series.item->name},
                            countCell(position + 1),
                            {history.runLabels[static_cast<qsizetype>(position)]},
                            {formatSpeedup(change.speedup), change.speedup},
                            {verdictSymbol(change.verdict) + ' ' + verdictName(change.verdict)},
                            {wordedInLine(change.cause)}});
        }
    }
    return Table::fromRows("Change points",
                           {{"suite", "Suite"},
                            {"case", "Case"},
                            {"position", "#", true},
                            {"from", "From"},
                            {"speedup", "Speedup", true},
                            {"verdict", "Verdict"},
                            {"cause", "Cause"}},
                           std::move(rows));
}

Table trendsTable(const History& history)
{
    std::vector<std::vector<Cell>> rows;
    rows.reserve(history.cases.size());
    for (const CaseHistory& series : history.cases) {
        rows.push_back({{series.item->suite},
                        {series.item->name},
                        {series.metric.name()},
                        countCell(series.points.size()),
                        valueCell(series.points.front().measured.center, series.metric),
                        valueCell(series.points.back().measured.center, series.metric),
                        countCell(series.changes.size()),
                        {trendOf(series)}});
    }
    return Table::fromRows("Cases",
                           {{"suite", "Suite"},
                            {"case", "Case"},
                            {"metric", "Metric"},
                            {"runs", "Runs", true},
                            {"first", "First", true},
                            {"latest", "Latest", true},
                            {"changes", "Changes", true},
                            {"trend", "Trend"}},
                           std::move(rows));
}

Table runsTable(const History& history)
{
    std::vector<std::vector<Cell>> rows;
    for (std::size_t position = 0; position < history.runs.size(); ++position) {
        const RunInfo& run = history.runs[position]->info;
        rows.push_back({countCell(position + 1),
                        {run.id},
                        {run.version},
                        {run.date.toString(u"yyyy-MM-dd HH:mm")},
                        {run.label},
                        {history.machines[history.machineOfRun[position]]},
                        {run.memo}});
    }
    return Table::fromRows("Runs",
                           {{"position", "#", true},
                            {"run", "Run"},
                            {"version", "Version"},
                            {"date", "Date"},
                            {"label", "Label"},
                            {"machine", "Machine"},
                            {"note", "Note"}},
                           std::move(rows));
}

Table warningsTable(const History& history)
{
    std::vector<std::vector<Cell>> rows;
    for (const QString& warning : worded(history.cautions))
        rows.push_back({{warning}});
    return Table::fromRows("Warnings", {{"warning", "Warning"}}, std::move(rows));
}

std::vector<Cell> pointCells(const History& history, const CaseHistory& series, std::size_t index)
{
    const HistoryPoint& point = series.points[index];
    const RunInfo& run = point.run->info;
    const auto change = std::ranges::lower_bound(series.changes, index, {}, &ChangePoint::index);
    const bool steps = change != series.changes.end() && change->index == index;
    return {{series.item->suite},
            {series.item->name},
            {series.item->parameters.toString()},
            {series.metric.name()},
            {series.metric.unit()},
            countCell(index),
            {run.id},
            {run.version},
            {run.date.toString(Qt::ISODate)},
            {history.machines[history.machineOfRun[point.position]]},
            valueCell(point.measured.center, series.metric),
            valueCell(point.measured.low, series.metric),
            valueCell(point.measured.high, series.metric),
            steps ? Cell{formatSpeedup(change->speedup), change->speedup} : Cell(),
            {steps ? verdictName(change->verdict) : QString()},
            {steps ? wordedInLine(change->cause) : QString()}};
}

QJsonObject seriesJson(const CaseHistory& series)
{
    QJsonArray points;
    for (const HistoryPoint& point : series.points) {
        const Measured& measured = point.measured;
        points << QJsonObject{{"run", point.run->info.id},
                              {"version", textOrNull(point.run->info.version)},
                              {"n", measured.n > 0 ? QJsonValue(measured.n) : QJsonValue()},
                              {"center", measured.center},
                              {"low", measured.low},
                              {"high", measured.high}};
    }
    QJsonArray changes;
    for (const ChangePoint& change : series.changes) {
        changes << QJsonObject{
            {"index", static_cast<qint64>(change.index)}, {"speedup", change.speedup},
            {"verdict", verdictName(change.verdict)},     {"cause", textOrNull(wordedInLine(change.cause))},
            {"before", change.before.toString()},         {"after", change.after.toString()}};
    }
    return {{"suite", series.item->suite},
            {"case", series.item->name},
            {"parameters", parametersJson(series.item->parameters)},
            {"metric", series.metric.name()},
            {"unit", series.metric.unit()},
            {"points", points},
            {"changes", changes}};
}

} // namespace

std::vector<Table> historyTables(const History& history)
{
    std::vector<Table> tables{stepsTable(history), historyChangesTable(history), trendsTable(history),
                              runsTable(history), warningsTable(history)};
    std::erase_if(tables, [](const Table& table) { return table.rowCount == 0; });
    return tables;
}

Table historyPointsTable(const History& history)
{
    std::vector<std::vector<Cell>> rows;
    for (const CaseHistory& series : history.cases) {
        for (std::size_t index = 0; index < series.points.size(); ++index)
            rows.push_back(pointCells(history, series, index));
    }
    return Table::fromRows("History",
                           {{"suite", "Suite"},
                            {"case", "Case"},
                            {"parameters", "Parameters"},
                            {"metric", "Metric"},
                            {"unit", "Unit"},
                            {"index", "Index", true},
                            {"run", "Run"},
                            {"version", "Version"},
                            {"date", "Date"},
                            {"machine", "Machine"},
                            {"center", "Centre", true},
                            {"low", "Low", true},
                            {"high", "High", true},
                            {"speedup", "Speedup", true},
                            {"verdict", "Verdict"},
                            {"cause", "Cause"}},
                           std::move(rows));
}

QJsonObject historyJson(const History& history)
{
    QJsonArray runs;
    for (std::size_t position = 0; position < history.runs.size(); ++position) {
        const RunInfo& run = history.runs[position]->info;
        runs << QJsonObject{{"run", run.id},
                            {"version", textOrNull(run.version)},
                            {"date", textOrNull(run.date.toString(Qt::ISODate))},
                            {"label", run.label},
                            {"machine", textOrNull(history.machines[history.machineOfRun[position]])}};
    }
    QJsonArray series;
    for (const CaseHistory& one : history.cases)
        series << seriesJson(one);
    return {{"format_version", jsonFormatVersion},
            {"runs", runs},
            {"series", series},
            {"steps", stepsJson(history)},
            {"cautions", notesJson(history.cautions)},
            {"warnings", QJsonArray::fromStringList(worded(history.cautions))}};
}

} // namespace benchlens
