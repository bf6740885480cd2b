#include "app/commands.h"
#include "core/model/units.h"
#include "ui/state/autosave.h"
#include "ui/state/sharing.h"

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    addOutputOptions(parser, {});
    addReadOptions(parser);
}

/// A path is imported into the catalogue first, so that it has both its latest files and its corrections.
Result<QStringList> selectedRuns(Invocation& invocation, Catalogue& catalogue, const QString& selection)
{
    auto query = Query::parse(selection);
    const auto options = query.and_then([&](const Query&) { return invocation.readOptions(); });
    if (!options)
        return Failure(options.error());
    const QString path = std::exchange(query->path, {});
    const auto imported =
        path.isEmpty() ? ImportReport() : catalogue.import({path}, *options, invocation.progress());
    const auto snapshot = imported.and_then([&](const ImportReport&) { return catalogue.snapshot(); });
    if (!snapshot)
        return Failure(snapshot.error());
    invocation.report(imported->problems, imported->skipped);
    if (query->filtersCases())
        return failure("a bundle holds whole runs, so its selection cannot pick suites, cases or parameters");
    QStringList ids;
    for (const RunEntry* run : matching(*query, *snapshot)) {
        if (path.isEmpty() || imported->runIds.contains(run->info.id))
            ids << run->info.id;
    }
    if (ids.isEmpty())
        return invocation.select(selection, Use::Listing)
            .and_then([&](const Selection&) -> Result<QStringList> {
                return failure("nothing matches " + selection);
            });
    return ids;
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().isEmpty() || !invocation.parser().isSet("output"))
        return failure("give a selection, and the file to write as --output. See `benchlens bundle --help`.");
    const bool readsFiles = std::ranges::any_of(invocation.positional(),
                                                [](const QString& text) { return !text.startsWith("::"); });
    auto catalogue = Catalogue::open(invocation.cataloguePath(),
                                     readsFiles ? Catalogue::Access::Scratch : Catalogue::Access::Read);
    if (!catalogue)
        return Failure(catalogue.error());
    QStringList runIds;
    for (const QString& selection : invocation.positional()) {
        const auto ids = selectedRuns(invocation, *catalogue, selection);
        if (!ids)
            return Failure(ids.error());
        runIds << *ids;
    }
    runIds.removeDuplicates();
    const std::vector<PageState> tabs =
        tabsWithin(Autosave(invocation.cataloguePath()).load().value_or(Workspace()).pages, runIds,
                   catalogue->snapshot().value_or(Snapshot()));
    return bundleOf(*catalogue, runIds, tabs, invocation.progress())
        .and_then([&](const QByteArray& content) { return invocation.write(content); })
        .map([&] {
            invocation.warn("The bundle holds " + counted(runIds.size(), "run") + " and " +
                            counted(std::ssize(tabs), "tab") + '.');
            return Success;
        });
}

} // namespace

Command bundleCommand()
{
    return {.name = "bundle",
            .usage = "SELECTION... --output FILE",
            .summary = "Write runs, their corrections and notes, and the tabs on them, to one file to send.",
            .examples = {"benchlens bundle ::project=fft --output fft.benchbundle"},
            .addOptions = addOptions,
            .run = run};
}

} // namespace benchlens
