#include "app/commands.h"

#include "core/report/comparisondata.h"
#include "core/report/comparisontables.h"
#include "core/report/layertables.h"
#include "core/report/rocfftfiles.h"
#include "core/report/wording.h"
#include "ui/reports/report.h"

#include <QJsonArray>

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    addSettingsOptions(parser, Setting::Scope::Comparison);
    addOutputOptions(parser, reportFormats);
    parser.addOptions({
        {"fail-on-regression", "Exit with 1 on a regression or a newly failing case."},
        {"layers", "Also show the time by layer and by operator type. As CSV, show only that."},
        {"rocfft-output", "Also write rocfft-perf's .mdat and .sdat files into this folder.", "folder"},
    });
    addReadOptions(parser);
}

bool drawsCharts(const QCommandLineParser& parser)
{
    return chosenFormat(parser, reportFormats) == u"html";
}

QJsonObject toJson(const Analysis& analysis, bool withLayers)
{
    QJsonArray comparisons;
    for (const Comparison& comparison : analysis.comparisons) {
        QJsonObject json = comparisonJson(comparison);
        if (withLayers)
            json.insert("layers", layersJson(comparison));
        comparisons << json;
    }
    return {{"format_version", jsonFormatVersion},
            {"settings", settingsJson(analysis.settings)},
            {"notes", QJsonArray::fromStringList(worded(analysis.leftOut))},
            {"comparisons", comparisons}};
}

Result<void> writeResult(const Invocation& invocation, const Analysis& analysis, const QString& format)
{
    const bool withLayers = invocation.parser().isSet("layers");
    const std::vector<Table> layers = withLayers ? allLayerTables(analysis) : std::vector<Table>();
    if (withLayers && layers.empty())
        invocation.warn("warning: --layers shows nothing, since no paired case has per-layer times");
    if (format == u"json")
        return invocation.write(toJson(analysis, withLayers));
    if (format == u"html")
        return invocation.write(htmlReport(analysis, layers, invocation.progress()));
    if (format != u"csv")
        return invocation.write(
            (format == u"markdown" ? markdownReport : textReport)(analysis, layers).toUtf8());
    for (const Comparison& comparison : analysis.comparisons)
        invocation.warn(comparison.cautions);
    return withLayers ? invocation.write(layerCsvTable(analysis), format)
                      : invocation.write(comparisonsCsv(analysis));
}

bool failsGate(const Comparison& comparison)
{
    return std::ranges::any_of(comparison.rows, [](const Row& row) {
        return row.verdict == Verdict::Regressed || row.isNewlyFailing();
    });
}

Result<ExitCode> gate(const Analysis& analysis)
{
    if (std::ranges::any_of(analysis.comparisons, failsGate))
        return RegressionFound;
    if (!analysis.leftOut.isEmpty())
        return failure("the gate cannot pass, since " + worded(analysis.leftOut.front()));
    return Success;
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() < 2)
        return failure("give a reference and at least one selection to compare with it. See `benchlens "
                       "compare --help`.");
    const auto format = invocation.format(reportFormats);
    if (!format)
        return Failure(format.error());
    const QCommandLineParser& parser = invocation.parser();
    const bool needsLines = *format == u"html" || parser.isSet("layers") || parser.isSet("rocfft-output");
    const auto analysis = invocation.analyse(needsLines);
    if (!analysis)
        return Failure(analysis.error());
    if (const auto written = writeResult(invocation, **analysis, *format); !written)
        return Failure(written.error());
    if (parser.isSet("rocfft-output")) {
        if (const auto files = writeRocfftFiles(**analysis, parser.value("rocfft-output")); !files)
            return Failure(files.error());
    }
    return parser.isSet("fail-on-regression") ? gate(**analysis) : Success;
}

} // namespace

Command compareCommand()
{
    return {.name = "compare",
            .usage = "REFERENCE CANDIDATE...",
            .summary = "Compare selections: speedups, intervals and verdicts.",
            .examples = {"benchlens compare before.json after.json",
                         "benchlens compare results::version=rocm3.6 results::version=all --format markdown",
                         "benchlens compare results::target=CPU 'results::target=GPU|MYRIAD' --metric first",
                         "benchlens compare main-runs/ branch-runs/ --fail-on-regression --threshold 5"},
            .addOptions = addOptions,
            .run = run,
            .draws = drawsCharts};
}

} // namespace benchlens
