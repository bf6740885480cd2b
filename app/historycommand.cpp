#include "app/commands.h"

#include "core/report/historyreport.h"

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    addSettingsOptions(parser);
    addOutputOptions(parser, reportFormats);
    addReadOptions(parser);
}

Result<void> writeHistory(const Invocation& invocation, const History& history, const QString& format)
{
    if (format == u"json")
        return invocation.write(historyJson(history));
    if (format != u"csv")
        return invocation.writeTables(invocation.positional().front(), historyTables(history), format);
    for (const QString& warning : history.warnings)
        invocation.warn("warning: " + warning);
    return invocation.write(historyPointsTable(history), format);
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() != 1)
        return failure("give one selection that holds several runs. See `benchlens history --help`.");
    const auto format = invocation.format(reportFormats);
    if (!format)
        return Failure(format.error());
    const auto settings = invocation.settings();
    if (!settings)
        return Failure(settings.error());

    return invocation.select(invocation.positional())
        .and_then([&](const std::vector<Selection>& selected) {
            return traceHistory(selected.front(), *settings, invocation.progress());
        })
        .and_then([&](const History& history) { return writeHistory(invocation, history, *format); })
        .map([] { return Success; });
}

} // namespace

Command historyCommand()
{
    return {.name = "history",
            .usage = "SELECTION",
            .summary = "Follow each case across versions or dates, and find where it changed.",
            .examples = {"benchlens history nightly-results",
                         "benchlens history ::target=MI60 --filter radix2 --format json"},
            .addOptions = addOptions,
            .run = run};
}

} // namespace benchlens
