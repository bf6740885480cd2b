#include "app/commands.h"

#include "core/report/frontierreport.h"

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    parser.addOptions({
        {"maximize", "The metric to get the most of; by default throughput.", "metric"},
        {"minimize", "The metric to get the least of.", "metric"},
        {"limit", "What a point must keep to, such as 'token_time.p99<=50ms'. Repeatable.", "bound"},
        {{"l", "label"}, "The name to show for a side; once for each.", "text"},
    });
    addSettingsOptions(parser, Setting::Scope::Test);
    addOutputOptions(parser, reportFormats);
    addReadOptions(parser);
}

Result<FrontierQuestion> questionOf(const QCommandLineParser& parser)
{
    if (parser.values("maximize").size() + parser.values("minimize").size() > 1 || parser.isSet("metric"))
        return failure("name the one metric with --maximize or --minimize, and bound others with --limit");
    FrontierQuestion question{parser.isSet("maximize") ? parser.value("maximize") : "throughput",
                              Better::Higher};
    if (parser.isSet("minimize"))
        question = {parser.value("minimize"), Better::Lower};
    for (const QString& text : parser.values("limit")) {
        const auto limit = Limit::parse(text);
        if (!limit)
            return Failure(limit.error());
        question.limits.push_back(*limit);
    }
    return question;
}

Result<void> writeReport(const Invocation& invocation, const Frontier& frontier, const QString& format)
{
    invocation.warn(frontier.cautions);
    if (format == u"json")
        return invocation.write(frontierJson(frontier));
    if (format == u"csv")
        return invocation.write(pointsTable(frontier), format);
    return invocation.writeTables("Frontier", {bestTable(frontier), pointsTable(frontier)}, format);
}

Result<ExitCode> run(Invocation& invocation)
{
    const auto format = invocation.format(reportFormats);
    const auto question = format.and_then([&](const QString&) { return questionOf(invocation.parser()); });
    const auto settings = question.and_then([&](const FrontierQuestion&) { return invocation.settings(); });
    const auto filter =
        settings.and_then([](const Settings& given) { return NameFilter::compile(given.filter); });
    const auto sides =
        filter.and_then([&](const NameFilter&) { return invocation.selectSides(invocation.positional()); });
    if (!sides)
        return Failure(sides.error());
    std::vector<const Selection*> all;
    std::ranges::transform(*sides, std::back_inserter(all), [](const Selection& side) { return &side; });
    return frontierOf(all, *question, *settings,
                      [&](const CaseGroup& group) { return filter->accepts(group.item()); })
        .and_then([&](const Frontier& frontier) { return writeReport(invocation, frontier, *format); })
        .map([] { return Success; });
}

} // namespace

Command frontierCommand()
{
    return {
        .name = "frontier",
        .usage = "SELECTION...",
        .summary = "Find how much each set-up can carry within a latency limit.",
        .examples = {"benchlens frontier sweeps::target=tp1 sweeps::target=all --maximize throughput --limit "
                     "'token_time.p99<=50ms'",
                     "benchlens frontier old/ new/ --maximize goodput --limit 'first_token_time<=1s'"},
        .addOptions = addOptions,
        .run = run};
}

} // namespace benchlens
