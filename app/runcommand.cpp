#include "app/commands.h"
#include "app/verdictoutput.h"
#include "core/model/units.h"
#include "core/readers/text.h"
#include "core/runner/measurement.h"

#include <atomic>
#include <csignal>

namespace benchlens {
namespace {

std::atomic<bool> interrupted = false;

/// While it lives, the signals that would end the program only ask it to stop.
class InterruptGuard {
public:
    InterruptGuard()
    {
        interrupted = false;
        for (auto& [number, before] : m_signals)
            before = std::signal(number, [](int) { interrupted = true; });
    }
    ~InterruptGuard()
    {
        for (const auto& [number, before] : m_signals)
            std::signal(number, before);
    }
    Q_DISABLE_COPY_MOVE(InterruptGuard)

private:
    std::array<std::pair<int, void (*)(int)>, 2> m_signals = {{{SIGINT, nullptr}, {SIGTERM, nullptr}}};
};

void addOptions(QCommandLineParser& parser)
{
    parser.addOptions({
        {"reference", "The command that measures the reference. It runs without a shell.", "command"},
        {"candidate", "The command that measures the candidate.", "command"},
        {"harness",
         "gbench, go, pytest, nvbench, command (its wall time) or file (it writes any known format to "
         "{output}).",
         "name"},
        {"budget", "The longest to measure for, such as 90s or 5m. The default is 60s.", "time"},
        {"timeout", "When a process counts as hung. The default is a quarter of the budget.", "time"},
        {"results", "The folder to record in. Running again with the same one goes on from there.", "folder"},
        {"case", "A value for {case}, or one of the harness's cases to measure. May be repeated.", "name"},
        {"cases", "A file with one such name on each line, or names joined by commas.", "file"},
    });
    addVerdictOptions(parser);
    addReadOptions(parser);
}

Result<QStringList> casesGiven(const QCommandLineParser& parser)
{
    QStringList cases = parser.values("case");
    for (const QString& list : parser.values("cases")) {
        if (list.contains(',') && !QFileInfo::exists(list)) {
            cases << list.split(',');
            continue;
        }
        auto source = Source::open(list, QFileInfo(list).path());
        if (const auto loaded = source.and_then(&Source::load); !loaded)
            return Failure(loaded.error());
        for (const auto [line, number] : text::Lines(source->text()))
            cases << text::toQString(text::trimmed(line));
    }
    cases.removeAll(QString());
    cases.removeDuplicates();
    return cases;
}

Result<MeasurePlan> planOf(const Invocation& invocation)
{
    const QCommandLineParser& parser = invocation.parser();
    if (!invocation.positional().isEmpty())
        return failure(QString("'%1' belongs to no option. Put each command in quotes.")
                           .arg(invocation.positional().front()));
    MeasurePlan plan{.commands = {parser.value("reference"), parser.value("candidate")},
                     .labels = {parser.values("label").value(0), parser.values("label").value(1)},
                     .harness = parser.value("harness"),
                     .directory = QDir::currentPath()};
    plan.results =
        parser.isSet("results") ? absolutePath(parser.value("results")) : newResultsFolder(plan.directory);
    const auto takeTime = [&](const QString& option, double& seconds) {
        return parser.isSet(option)
                   ? parseDuration(parser.value(option)).map([&](double given) { seconds = given; })
                   : Result<void>();
    };
    const auto taken =
        plan.completeFrom(plan.directory)
            .and_then([&] { return takeTime("budget", plan.budget); })
            .and_then([&] { return takeTime("timeout", plan.timeout); })
            .and_then(
                [&] { return casesGiven(parser).map([&](const QStringList& cases) { plan.cases = cases; }); })
            .and_then([&] {
                return invocation.settings().map([&](const Settings& settings) { plan.settings = settings; });
            })
            .and_then([&] {
                return invocation.readOptions().map(
                    [&](const ReadOptions& options) { plan.readOptions = options; });
            });
    if (!taken)
        return Failure(taken.error());
    if (plan.commands[0].isEmpty() || plan.commands[1].isEmpty() || plan.harness.isEmpty())
        return failure("give --reference, --candidate and --harness, or a [measure] table in benchlens.toml. "
                       "See `benchlens run --help`.");
    return plan;
}

Result<MeasureStatus> measureUntilInterrupted(const Invocation& invocation, const MeasurePlan& plan)
{
    const InterruptGuard guard;
    return measure(
        plan, [] { return interrupted.load(); },
        [&](const MeasureStatus& status) {
            invocation.progress().report(status.seconds / plan.budget,
                                         QString("of the budget; %1 open after %2")
                                             .arg(status.open)
                                             .arg(counted(status.pairs, "pair")));
        });
}

Result<ExitCode> run(Invocation& invocation)
{
    const auto output = VerdictOutput::chosenBy(invocation);
    const auto plan = output.and_then([&](const VerdictOutput&) { return planOf(invocation); });
    const auto status =
        plan.and_then([&](const MeasurePlan& given) { return measureUntilInterrupted(invocation, given); });
    if (!status)
        return Failure(status.error());
    const QString place = QDir().relativeFilePath(plan->results).startsWith("..")
                              ? plan->results
                              : QDir().relativeFilePath(plan->results);
    invocation.warn(
        QString("%1 %2 in %3 s, into %4.")
            .arg(status->wasCancelled ? "Interrupted after" : "Measured", counted(status->pairs, "pair"),
                 formatNumber(status->seconds, 3), place) +
        (status->open > 0
             ? QString(" %1 still open: to go on, run again with --results %2").arg(status->open).arg(place)
             : QString()));
    const auto exitCode = output->compare(
        invocation, {QDir(place).filePath(sideFolders[0]), QDir(place).filePath(sideFolders[1])});
    return status->wasCancelled ? Interrupted : exitCode;
}

} // namespace

Command runCommand()
{
    return {.name = "run",
            .usage = "--reference CMD --candidate CMD --harness NAME",
            .summary = "Measure two commands in turns until every case has a verdict, then compare them.",
            .examples =
                {"benchlens run --reference old/bench --candidate new/bench --harness gbench --threshold 5",
                 "benchlens run --reference 'old/pack {case}' --candidate 'new/pack {case}' --harness "
                 "command --cases inputs.txt",
                 "benchlens run --budget 5m --results results --fail-on-regression --format comment"},
            .addOptions = addOptions,
            .run = run,
            .draws = drawsCharts};
}

} // namespace benchlens
