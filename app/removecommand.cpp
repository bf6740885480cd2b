#include "app/commands.h"

#include "core/model/units.h"
#include "core/select/cataloguematch.h"

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    parser.addOption({"dry-run", "Say what would be removed, and remove nothing."});
    addOutputOptions(parser, {});
    addCatalogueOption(parser);
}

QString summaryOf(const CatalogueMatch& match, bool dryRun)
{
    QString lines;
    qint64 cases = 0;
    for (const RunEntry& run : match.runs()) {
        lines += "  " + oneLine(runTitle(run.info)) + ": " + counted(caseCount(run), "case") + '\n';
        cases += caseCount(run);
    }
    const QString runs = counted(std::ssize(match.runs()), "run");
    const QString what = match.isPartial() ? counted(cases, "case") + " from " + runs : runs;
    return (dryRun ? "Would remove " : "Removed ") + what + ":\n" + lines;
}

Result<qint64> removeMatch(const QString& path, const CatalogueMatch& match)
{
    std::function<bool(const Case&)> which;
    if (match.isPartial())
        which = [&](const Case& item) { return match.picks(item); };
    return Catalogue::open(path, Catalogue::Access::Write).and_then([&](Catalogue catalogue) {
        return catalogue.remove(match.runIds(), which);
    });
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() != 1)
        return failure("give one selection: ::run=ID, ::key=value, or a PATH that was imported");
    const QString selection = invocation.positional().front();
    // An empty shell variable in `::$filter` must not empty the catalogue.
    if (const auto query = Query::parse(selection); query && query->path.isEmpty() && query->filters.empty())
        return failure("give a filter; to remove every run, select ::version=all");

    const QString path = invocation.cataloguePath();
    const auto match = CatalogueMatch::find(path, selection);
    if (!match)
        return Failure(match.error());
    const bool dryRun = invocation.parser().isSet("dry-run");
    if (const auto removed = dryRun ? Result<qint64>() : removeMatch(path, *match); !removed)
        return Failure(removed.error());
    return invocation.write(summaryOf(*match, dryRun).toUtf8()).map([] { return Success; });
}

} // namespace

Command removeCommand()
{
    return {.name = "remove",
            .usage = "SELECTION",
            .summary = "Remove runs, or some of their cases, from the catalogue. Their files stay.",
            .examples = {"benchlens remove ::version=rocm3.6", "benchlens remove results/old --dry-run"},
            .addOptions = addOptions,
            .run = run};
}

} // namespace benchlens
