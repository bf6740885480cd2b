#include "app/commands.h"
#include "app/verdictoutput.h"

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    addVerdictOptions(parser);
    addReadOptions(parser);
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() < 2)
        return failure("give a reference and at least one selection to compare with it. See `benchlens "
                       "compare --help`.");
    return VerdictOutput::chosenBy(invocation).and_then([&](const VerdictOutput& output) {
        return output.compare(invocation, invocation.positional());
    });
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
                         "benchlens compare old/ new/ --group-by transpose,size_band --metric time,time.p99",
                         "benchlens compare main-runs/ branch-runs/ --fail-on-regression --threshold 5"},
            .addOptions = addOptions,
            .run = run,
            .draws = drawsCharts};
}

} // namespace benchlens
