#include "app/commands.h"

#include "core/report/comparisondata.h"
#include "core/report/comparisontables.h"

#include <QJsonArray>

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    addSettingsOptions(parser);
    addOutputOptions(parser, reportFormats);
    parser.addOptions({
        {"fail-on-regression", "Exit with 1 on a regression or a newly failing case."},
    });
    addReadOptions(parser);
}

QJsonObject toJson(const Analysis& analysis)
{
    QJsonArray comparisons;
    for (const Comparison& comparison : analysis.comparisons)
        comparisons << comparisonJson(comparison);
    return {{"format_version", jsonFormatVersion},
            {"settings", settingsJson(analysis.settings)},
            {"notes", QJsonArray::fromStringList(analysis.notes)},
            {"comparisons", comparisons}};
}

Result<void> writeResult(const Invocation& invocation, const Analysis& analysis, const QString& format)
{
    if (format == u"json")
        return invocation.write(toJson(analysis));
    if (format == u"csv") {
        for (const Comparison& comparison : analysis.comparisons) {
            for (const QString& warning : comparison.warnings)
                invocation.warn("warning: " + warning);
        }
        return invocation.write(comparisonsCsv(analysis));
    }
    return invocation.write(
        (format == u"markdown" ? markdownReport(analysis) : textReport(analysis)).toUtf8());
}

bool failsGate(const Comparison& comparison)
{
    return std::ranges::any_of(comparison.rows, [](const Row& row) {
        return row.verdict == Verdict::Regressed || row.isNewlyFailing();
    });
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() < 2)
        return failure("give a reference and at least one selection to compare with it. See `benchlens "
                       "compare --help`.");
    const auto format = invocation.format(reportFormats);
    if (!format)
        return Failure(format.error());
    const auto analysis = invocation.analyse();
    if (!analysis)
        return Failure(analysis.error());
    if (const auto written = writeResult(invocation, **analysis, *format); !written)
        return Failure(written.error());
    const bool gated = invocation.parser().isSet("fail-on-regression");
    return gated && std::ranges::any_of((*analysis)->comparisons, failsGate) ? RegressionFound : Success;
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
            .run = run};
}

} // namespace benchlens
