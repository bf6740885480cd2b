#include "core/report/statsreport.h"

#include "core/judge/abovepeak.h"
#include "core/model/units.h"
#include "core/report/comparisondata.h"
#include "core/report/profiletotals.h"
#include "core/select/derived.h"

#include <QJsonArray>
#include <QSet>

namespace benchlens {

namespace {

struct StatsColumn {
    Column column;
    std::function<Cell(const SeriesStats&)> cell;
    bool brief = true; ///< Whether people are shown it too.
};

StatsColumn statisticColumn(const QString& key, const QString& title,
                            const std::function<double(const SeriesStats&)>& value, bool brief = true)
{
    const auto cell = [value](const SeriesStats& series) { return valueCell(value(series), series.metric); };
    return {{key, title, true}, cell, brief};
}

std::vector<StatsColumn> statsColumns(const Selection& selection)
{
    std::vector<StatsColumn> columns;
    for (const Field& field : {fields::run, fields::toolkit, fields::target, fields::version}) {
        columns.push_back({{field.name(), field.title()},
                           [field](const SeriesStats& series) { return Cell{field.valueIn(*series.run)}; },
                           selection.runValues(field).size() > 1});
    }
    const auto count = [](const SeriesStats& series) {
        const qint64 n = series.description.n;
        return n > 0 ? Cell{QString::number(n), static_cast<double>(n)} : Cell();
    };
    columns.insert(
        columns.end(),
        {{{"suite", "Suite"}, [](const SeriesStats& s) { return Cell{s.item->suite}; }},
         {{"case", "Case"}, [](const SeriesStats& s) { return Cell{s.item->name}; }},
         {{"metric", "Metric"}, [](const SeriesStats& s) { return Cell{s.metric.name()}; }},
         {{"unit", "Unit"}, [](const SeriesStats& s) { return Cell{s.metric.unit()}; }, false},
         {{"n", "n", true}, count},
         statisticColumn("mean", "Mean", [](const SeriesStats& s) { return s.description.mean; }),
         statisticColumn("median", "Median", [](const SeriesStats& s) { return s.description.median; }),
         statisticColumn("stddev", "Deviation", [](const SeriesStats& s) { return s.description.stddev; }),
         statisticColumn(
             "stddev_population", "Deviation (÷ n)",
             [](const SeriesStats& s) { return s.description.stddevPopulation; }, false),
         statisticColumn("min", "Min", [](const SeriesStats& s) { return s.description.min; }),
         statisticColumn("max", "Max", [](const SeriesStats& s) { return s.description.max; })});
    for (std::size_t index = 0; index < describedPercentiles.size(); ++index) {
        const QString name = 'p' + QString::number(describedPercentiles[index]);
        const auto value = [index](const SeriesStats& series) { return series.percentiles[index]; };
        columns.push_back(statisticColumn(name, name, value, describedPercentiles[index] == 95));
    }
    columns.push_back({{"parameters", "Parameters"},
                       [](const SeriesStats& s) { return Cell{s.item->parameters.toString()}; }});
    return columns;
}

Table tableOfSeries(const std::vector<SeriesStats>& series, const std::vector<StatsColumn>& columns)
{
    Table table{.title = "Series", .rowCount = series.size()};
    std::ranges::transform(columns, std::back_inserter(table.columns), &StatsColumn::column);
    table.cell = [&series, columns](std::size_t row, std::size_t column) {
        return columns[column].cell(series[row]);
    };
    return table;
}

/// Each row as an object under the columns' keys; an empty cell is null.
QJsonObject cellsJson(const Table& table, std::size_t row)
{
    QJsonObject json;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const Cell cell = table.cell(row, column);
        const QJsonValue text = cell.text.isEmpty() ? QJsonValue() : QJsonValue(cell.text);
        json.insert(table.columns[column].key,
                    table.columns[column].numeric ? QJsonValue(cell.number) : text);
    }
    return json;
}

Table notRunTable(const Selection& selection)
{
    std::vector<std::vector<Cell>> rows;
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            if (item->status != Status::Measured)
                rows.push_back({{pick.run->info.id},
                                {item->suite},
                                {item->name},
                                {item->status == Status::Failed ? "failed" : "skipped"},
                                {item->message}});
        }
    }
    return Table::fromRows(
        "Cases that did not run",
        {{"run", "Run"}, {"suite", "Suite"}, {"case", "Case"}, {"status", "Status"}, {"message", "Message"}},
        rows);
}

struct SpecSource {
    QString name;
    QJsonObject identity;
    Specs specs;
};

/// Each run's specs; and the captures that were found, unless filters narrowed the selection.
std::vector<SpecSource> specSources(const StatsReport& report)
{
    std::vector<SpecSource> sources;
    for (const Pick& pick : report.selection.picks) {
        const RunInfo& run = pick.run->info;
        if (!run.specs.isEmpty())
            sources.push_back({(run.target + ' ' + run.version).trimmed(), {{"run", run.id}}, run.specs});
    }
    for (const SpecCapture& capture : report.findings.captures) {
        if (report.selection.query.filters.empty())
            sources.push_back({capture.file, {{"file", capture.file}}, capture.specs});
    }
    return sources;
}

Table foundSpecsTable(const StatsReport& report)
{
    std::vector<std::vector<Cell>> rows;
    QSet<QString> shown;
    for (const SpecSource& source : specSources(report)) {
        for (const Spec& fact : source.specs) {
            const QString identity = source.name + '\n' + fact.key;
            if (!shown.contains(identity))
                rows.push_back({{source.name},
                                {spec::term(fact.key).title},
                                {spec::displayValue(fact.key, fact.value)}});
            shown << identity;
        }
    }
    return Table::fromRows("Machine specs", {{"source", "Of"}, {"spec", "Spec"}, {"value", "Value"}}, rows);
}

QJsonObject specsJson(const SpecSource& source)
{
    QJsonObject json;
    QJsonObject raw;
    for (const Spec& fact : source.specs) {
        const bool numeric = !spec::term(fact.key).unit.isEmpty() || fact.key == spec::computeUnits ||
                             fact.key == spec::cpuCount || fact.key == spec::gpuCount ||
                             fact.key == spec::load;
        const auto number = numeric ? parseNumber(fact.value) : std::nullopt;
        json.insert(fact.key, number ? QJsonValue(*number) : QJsonValue(fact.value));
        if (!fact.rawKey.isEmpty())
            raw.insert(fact.rawKey, fact.rawValue);
    }
    json.insert("raw", raw);
    for (const QString& key : source.identity.keys())
        json.insert(key, source.identity[key]);
    return json;
}

void appendProblems(QJsonArray& json, const std::vector<Diagnostic>& problems, const QString& kind)
{
    for (const Diagnostic& problem : problems) {
        json << QJsonObject{{"file", problem.file},
                            {"line", problem.line > 0 ? QJsonValue(problem.line) : QJsonValue()},
                            {"message", problem.message},
                            {"kind", kind}};
    }
}

} // namespace

Table StatsReport::seriesTable() const
{
    std::vector<StatsColumn> columns = statsColumns(selection);
    std::erase_if(columns, [](const StatsColumn& column) { return !column.brief; });
    return tableOfSeries(series, columns);
}

Table StatsReport::fullSeriesTable() const
{
    return tableOfSeries(series, statsColumns(selection));
}

std::vector<Table> StatsReport::tables() const
{
    std::vector<Table> all = {seriesTable(), notRunTable(selection), foundSpecsTable(*this)};
    std::ranges::move(profileTables(selection), std::inserter(all, all.begin() + 1));
    std::erase_if(all, [](const Table& table) { return table.rowCount == 0; });
    return all;
}

Notes StatsReport::cautions() const
{
    AbovePeak above;
    for (const SeriesStats& each : series) {
        if (const SeriesPtr values =
                each.metric.unit() == u"%" ? seriesFor(*each.run, *each.item, each.metric) : nullptr)
            above.add(*each.item, *values);
    }
    return above.notes();
}

QJsonObject StatsReport::json() const
{
    const Table table = fullSeriesTable();
    QJsonArray seriesJson;
    for (std::size_t row = 0; row < series.size(); ++row) {
        QJsonObject entry = cellsJson(table, row);
        entry["parameters"] = parametersJson(series[row].item->parameters);
        entry["unit"] = series[row].metric.unit();
        if (!series[row].item->message.isEmpty())
            entry["message"] = series[row].item->message;
        seriesJson << entry;
    }
    const Table notRun = notRunTable(selection);
    QJsonArray notRunJson;
    for (std::size_t row = 0; row < notRun.rowCount; ++row)
        notRunJson << cellsJson(notRun, row);
    QJsonArray specs;
    for (const SpecSource& source : specSources(*this))
        specs << specsJson(source);
    QJsonArray problems;
    appendProblems(problems, findings.problems, "problem");
    appendProblems(problems, findings.skipped, "skipped");
    return {{"format_version", jsonFormatVersion}, {"series", seriesJson}, {"not_run", notRunJson},
            {"profiles", profilesJson(selection)}, {"specs", specs},       {"problems", problems},
            {"cautions", notesJson(cautions())}};
}

} // namespace benchlens
