#include "app/commands.h"

#include "app/cataloguematch.h"
#include "core/report/comparisondata.h"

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

/// The run's one file, or the folder that holds all its files.
QString commonSource(const QStringList& sources)
{
    QString common = sources.value(0);
    for (const QString& source : sources) {
        while (!common.isEmpty() && source != common && !source.startsWith(common + '/'))
            common = common.section('/', 0, -2);
    }
    return common;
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
                        {runValue(info, "date")},
                        count(std::ssize(run.suites)),
                        count(caseCount(run)),
                        {QDir::toNativeSeparators(commonSource(info.sources))}});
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
                            {"source", "Source"}},
                           std::move(rows));
}

QJsonObject jsonOf(const RunEntry& run)
{
    const RunInfo& info = run.info;
    QJsonArray suites;
    for (const SuiteEntry& suite : run.suites)
        suites.append(QJsonObject{{"suite", suite.name}, {"cases", suite.caseCount}});
    QJsonObject specs;
    for (const Spec& spec : info.specs)
        specs.insert(spec.key, spec.value);
    return {{"run", info.id},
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
            {"caveats", QJsonArray::fromStringList(info.caveats)}};
}

Result<void> writeRuns(const Invocation& invocation, std::vector<RunEntry> runs, const QString& format)
{
    const auto order = [](const RunEntry& run) {
        return QStringList{run.info.toolkit, run.info.target, run.info.version, runValue(run.info, "date")};
    };
    std::ranges::stable_sort(runs, [&](const RunEntry& a, const RunEntry& b) {
        return std::ranges::lexicographical_compare(order(a), order(b), naturalLess);
    });
    if (runs.empty())
        invocation.warn("The catalogue is empty: add results with `benchlens import PATH`.");
    if (format != u"json")
        return invocation.write(tableOf(runs), format);
    QJsonArray list;
    for (const RunEntry& run : runs)
        list.append(jsonOf(run));
    return invocation.write(QJsonObject{{"format_version", jsonFormatVersion}, {"runs", list}});
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() > 1)
        return failure("give one selection at most");
    const auto format = invocation.format(reportFormats);
    if (!format)
        return Failure(format.error());
    const QString path = invocation.cataloguePath();
    return Catalogue::open(path, Catalogue::Access::Read)
        .and_then([&](const Catalogue& catalogue) {
            return CatalogueMatch::find(catalogue, path, invocation.positional().value(0, "::"));
        })
        .and_then([&](const CatalogueMatch& match) { return writeRuns(invocation, match.runs(), *format); })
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
