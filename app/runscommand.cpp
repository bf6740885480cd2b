#include "app/commands.h"

#include "core/report/comparisondata.h"
#include "core/report/wording.h"
#include "core/select/cataloguematch.h"
#include "core/select/origins.h"

#include <QDir>
#include <QJsonArray>

#include <algorithm>

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    addOutputOptions(parser, reportFormats);
    addCatalogueOption(parser);
}

Table tableOf(const std::vector<RunEntry>& runs)
{
    const auto count = [](qint64 value) { return Cell{QString::number(value), static_cast<double>(value)}; };
    std::vector<std::vector<Cell>> rows;
    for (const RunEntry& run : runs) {
        const RunInfo& info = run.info;
        rows.push_back({{info.id},
                        {info.toolkit},
                        {info.target},
                        {info.version},
                        {info.label},
                        {fields::date.valueIn(info)},
                        count(std::ssize(run.suites)),
                        count(caseCount(run)),
                        {QDir::toNativeSeparators(commonPath(info.sources))},
                        {info.project}});
    }
    return Table::fromRows("Runs",
                           {{"run", "Run"},
                            {"toolkit", "Toolkit"},
                            {"target", "Target"},
                            {"version", "Version"},
                            {"label", "Label"},
                            {"date", "Date"},
                            {"suites", "Suites", true},
                            {"cases", "Cases", true},
                            {"source", "Source"},
                            {"project", "Project"}},
                           std::move(rows));
}

QJsonObject jsonOf(const RunEntry& run, const Snapshot& catalogue)
{
    const RunInfo& info = run.info;
    QJsonArray suites;
    for (const SuiteEntry& suite : run.suites)
        suites.append(QJsonObject{{"suite", suite.name}, {"cases", suite.caseCount}});
    QJsonObject specs;
    for (const Spec& spec : info.specs)
        specs.insert(spec.key, spec.value);
    return {{"run", info.id},
            {"project", info.project},
            {"synthetic", catalogue.isSynthetic(info.project)},
            {"folder", info.folder},
            {"toolkit", info.toolkit},
            {"target", info.target},
            {"version", info.version},
            {"label", info.label},
            {"date", info.date.isValid() ? QJsonValue(info.date.toString(Qt::ISODate)) : QJsonValue()},
            {"format", info.format},
            {"cases", caseCount(run)},
            {"suites", suites},
            {"specs", specs},
            {"sources", QJsonArray::fromStringList(info.sources)},
            {"copies", QJsonArray::fromStringList(info.copies)},
            {"overwritten", info.overwritten != 0},
            {"settings", parametersJson(info.settings)},
            {"caveats", QJsonArray::fromStringList(worded(info.caveats))}};
}

Result<void> writeRuns(const Invocation& invocation, const CatalogueMatch& match, const QString& format)
{
    Entries all;
    std::ranges::transform(match.runs(), std::back_inserter(all), [](const RunEntry& run) { return &run; });
    std::vector<RunEntry> runs;
    for (const Origin& origin : originsOf(all)) {
        for (const RunEntry* run : inOrderOfTime(origin.runs))
            runs.push_back(*run);
    }
    if (runs.empty())
        invocation.warn("The catalogue is empty: add results with `benchlens import PATH`.");
    if (format != u"json")
        return invocation.write(tableOf(runs), format);
    QJsonArray list;
    for (const RunEntry& run : runs)
        list.append(jsonOf(run, match.catalogue()));
    return invocation.write(QJsonObject{{"format_version", jsonFormatVersion}, {"runs", list}});
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() > 1)
        return failure("give one selection at most");
    const auto format = invocation.format(reportFormats);
    if (!format)
        return Failure(format.error());
    return CatalogueMatch::find(invocation.cataloguePath(), invocation.positional().value(0, "::"))
        .and_then([&](const CatalogueMatch& match) { return writeRuns(invocation, match, *format); })
        .map([] { return Success; });
}

} // namespace

Command runsCommand()
{
    return {.name = "runs",
            .usage = "[SELECTION]",
            .summary = "List the runs in the catalogue.",
            .examples = {"benchlens runs", "benchlens runs ::toolkit=rocfft --format json"},
            .addOptions = addOptions,
            .run = run};
}

} // namespace benchlens
