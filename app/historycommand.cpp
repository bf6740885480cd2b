#include "app/commands.h"

#include "core/report/historyreport.h"

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    addSettingsOptions(parser, Setting::Scope::Test);
    parser.addOption(
        {"rename", "Follow the cases whose names have NEW in place of OLD. May be repeated.", "OLD=NEW"});
    addRepositoryOption(parser);
    addOutputOptions(parser, reportFormats);
    addReadOptions(parser);
}

Result<void> writeHistory(const Invocation& invocation, const History& history, const QString& format)
{
    if (format == u"json")
        return invocation.write(historyJson(history));
    if (format != u"csv")
        return invocation.writeTables(invocation.positional().front(), historyTables(history), format);
    invocation.warn(history.cautions);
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

    return invocation.select(invocation.positional().front(), Use::Listing)
        .and_then([&](const Selection& selected) {
            return traceHistory(selected, *settings, invocation.progress(),
                                {invocation.parser().value("repository"), {}});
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
            .examples = {"benchlens history nightly-results --repository ~/src/project",
                         "benchlens history ::target=MI60 --filter radix2 --format json"},
            .addOptions = addOptions,
            .run = run};
}

} // namespace benchlens
