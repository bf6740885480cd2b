#include "app/verdictoutput.h"

#include "core/report/breakdownreport.h"
#include "core/report/comparisondata.h"
#include "core/report/comparisontables.h"
#include "core/report/findingtext.h"
#include "core/report/grouptables.h"
#include "core/report/partdata.h"
#include "core/report/rocfftfiles.h"
#include "core/report/wording.h"
#include "ui/reports/report.h"

#include <QJsonArray>

namespace benchlens {
namespace {

const QStringList verdictFormats = reportFormats + QStringList{"comment", "pdf"};

bool isDrawn(const QString& format)
{
    return format == u"html" || format == u"pdf";
}

/// Why each comparison fails the gate.
using Reasons = std::vector<Notes>;

QJsonObject toJson(const Analysis& analysis, const Reasons& reasons, bool withLayers)
{
    const std::vector<Explanation> explanations = explain(analysis);
    const std::vector<GroupLine> groups = groupLines(analysis);
    QJsonArray comparisons;
    for (const Comparison& comparison : analysis.comparisons) {
        QJsonObject json = comparisonJson(comparison);
        const Notes& own = reasons[comparisons.size()];
        json.insert("gate", QJsonObject{{"passed", own.isEmpty()},
                                        {"reasons", QJsonArray::fromStringList(worded(own))}});
        json.insert("findings", findingsJson(explanations[comparisons.size()], comparison));
        json.insert("unexplained", tallyJson(explanations[comparisons.size()].unexplained));
        json.insert("groups", groupsJson(analysis, groups, comparisons.size()));
        if (const QString cause = causeSentence(explanations[comparisons.size()].cause); !cause.isEmpty())
            json.insert("cause", cause);
        if (withLayers) {
            const std::vector<TimeBreakdown> breakdowns = breakdownsOf(comparison);
            json.insert("layers", partsJson(comparison));
            json.insert("breakdown", breakdowns.empty() ? QJsonArray() : breakdownJson(breakdowns.front()));
        }
        comparisons << json;
    }
    return {{"format_version", jsonFormatVersion},
            {"settings", settingsJson(analysis.settings)},
            {"notes", QJsonArray::fromStringList(worded(analysis.leftOut))},
            {"comparisons", comparisons}};
}

Result<void> writeResult(const Invocation& invocation, const Analysis& analysis, const Reasons& reasons,
                         const QString& format)
{
    const bool withLayers = invocation.parser().isSet("layers");
    const std::vector<Table> layers = withLayers ? allPartTables(analysis) : std::vector<Table>();
    if (withLayers && layers.empty())
        invocation.warn("warning: --layers shows nothing, since no paired case has per-layer times");
    if (format == u"json")
        return invocation.write(withRows(toJson(analysis, reasons, withLayers), analysis));
    if (format == u"comment")
        return invocation.write(commentReport(analysis, reasons).toUtf8());
    if (isDrawn(format)) {
        const QCommandLineParser& parser = invocation.parser();
        ReportOptions options{.title = parser.value("title"), .moreTables = layers};
        if (parser.isSet("sections"))
            options.sections = parseSections(parser.value("sections")).value();
        return invocation.write(renderReport(analysis, format, options, invocation.progress()));
    }
    if (format != u"csv")
        return invocation.write(
            (format == u"markdown" ? markdownReport : textReport)(analysis, layers).toUtf8());
    for (const Comparison& comparison : analysis.comparisons)
        invocation.warn(comparison.cautions);
    if (!withLayers && !analysis.settings.groupBy.empty())
        return invocation.write(groupsCsvTable(analysis, groupLines(analysis)), format);
    return withLayers ? invocation.write(partsCsvTable(analysis), format)
                      : invocation.write(comparisonsCsv(analysis));
}

Result<ExitCode> gate(const Invocation& invocation, const Analysis& analysis, const Reasons& reasons)
{
    for (std::size_t index = 0; index < reasons.size(); ++index) {
        for (const QString& reason : worded(reasons[index]))
            invocation.warn(analysis.comparisons[index].candidate.label + " fails the gate: " + reason);
    }
    if (!std::ranges::all_of(reasons, &Notes::isEmpty))
        return RegressionFound;
    if (!analysis.leftOut.isEmpty())
        return failure("the gate cannot pass, since " + worded(analysis.leftOut.front()));
    return Success;
}

} // namespace

void addVerdictOptions(QCommandLineParser& parser)
{
    addSettingsOptions(parser, Setting::Scope::Comparison);
    addOutputOptions(parser, verdictFormats);
    parser.addOptions({
        {"fail-on-regression",
         "Exit with 1 on a regression, a newly failing case, or a candidate that was cut off."},
        {"fail-on", "Exit with 1 on any of these: regression, removed, inconclusive, budget, part.", "kinds"},
        {"layers",
         "Also show where the time went: by layer or kernel, operator and class. As CSV, show only that."},
        {"title", "Of an HTML or PDF report.", "text"},
        {"sections",
         "What such a report has after its first page: " + usualSections(false).join(", ") + ", all or none.",
         "names"},
        {"rocfft-output", "Also write rocfft-perf's .mdat and .sdat files into this folder.", "folder"},
    });
}

bool drawsCharts(const QCommandLineParser& parser)
{
    return isDrawn(chosenFormat(parser, verdictFormats).value_or(QString()));
}

Result<VerdictOutput> VerdictOutput::chosenBy(const Invocation& invocation)
{
    const auto format = invocation.format(verdictFormats);
    if (!format)
        return Failure(format.error());
    if (const auto sections = parseSections(invocation.parser().value("sections")); !sections)
        return Failure(sections.error());
    if (!isDrawn(*format) && (invocation.parser().isSet("sections") || invocation.parser().isSet("title")))
        return failure("--title and --sections are for HTML and PDF reports");
    return FailOn::parse(invocation.parser().values("fail-on")).map([&](FailOn failOn) {
        failOn.regression = failOn.regression || invocation.parser().isSet("fail-on-regression");
        return VerdictOutput{*format, failOn};
    });
}

Result<ExitCode> VerdictOutput::compare(Invocation& invocation, const QStringList& selections) const
{
    const QCommandLineParser& parser = invocation.parser();
    const bool needsLines = isDrawn(format) || parser.isSet("layers") || parser.isSet("rocfft-output");
    const auto analysed = invocation.analyse(selections, needsLines);
    if (!analysed)
        return Failure(analysed.error());
    const Analysis& analysis = **analysed;

    // Without a gate, reports say what --fail-on-regression would.
    Reasons reasons;
    for (const Comparison& comparison : analysis.comparisons) {
        const auto own =
            reasonsToFail(comparison, failOn.any() ? failOn : FailOn{.regression = true}, analysis.settings);
        if (!own)
            return Failure(own.error());
        reasons.push_back(*own);
    }
    if (const auto written = writeResult(invocation, analysis, reasons, format); !written)
        return Failure(written.error());
    if (parser.isSet("rocfft-output")) {
        if (const auto files = writeRocfftFiles(analysis, parser.value("rocfft-output")); !files)
            return Failure(files.error());
    }
    auto exitCode = failOn.any() ? gate(invocation, analysis, reasons) : Success;
    if (exitCode == Success &&
        std::ranges::all_of(analysis.comparisons, [](const Comparison& one) { return one.pairCount() == 0; }))
        return nothingPairs(analysis.comparisons.front());
    return exitCode;
}

} // namespace benchlens
