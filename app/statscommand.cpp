#include "app/commands.h"

#include "core/report/statsreport.h"

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    addSettingsOptions(parser, Setting::Scope::Series);
    addOutputOptions(parser, reportFormats);
    addReadOptions(parser);
}

Result<void> writeReport(const Invocation& invocation, const StatsReport& report, const QString& format)
{
    if (format == u"json")
        return invocation.write(report.json());
    if (format == u"csv")
        return invocation.write(report.fullSeriesTable(), format);
    return invocation.writeTables(invocation.positional().front(), report.tables(), format);
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() != 1)
        return failure("give one selection. See `benchlens stats --help`.");
    const auto format = invocation.format(reportFormats);
    if (!format)
        return Failure(format.error());
    const auto settings = invocation.settings();
    if (!settings)
        return Failure(settings.error());

    const auto selected = invocation.select(invocation.positional().front(), Use::Listing);
    StatsReport report{.findings = invocation.findings()};
    const bool onlySpecs =
        !report.findings.captures.empty() && !invocation.positional().front().contains("::");
    if (selected)
        report.selection = *selected;
    else if (!onlySpecs)
        return Failure(selected.error());

    auto series = describeSeries(report.selection, *settings);
    if (!series)
        return Failure(series.error());
    report.series = std::move(*series);
    invocation.warn(report.cautions());
    return writeReport(invocation, report, *format).map([] { return Success; });
}

} // namespace

Command statsCommand()
{
    return {.name = "stats",
            .usage = "SELECTION",
            .summary = "Describe each series, and the machine specs found.",
            .examples = {"benchlens stats results.json",
                         "benchlens stats results::target=CPU,network=resnet50 --metric time"},
            .addOptions = addOptions,
            .run = run};
}

} // namespace benchlens
