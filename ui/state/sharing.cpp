#include "ui/state/sharing.h"

#include "core/explain/commits.h"
#include "core/model/files.h"
#include "core/readers/projectfile.h"

#include <QSet>

#include <cmath>

namespace benchlens {

namespace {

QString anchorOf(const RunInfo& run)
{
    return QString::number(run.content.values, 16) + ' ' + run.folder;
}

QSet<QString> idsOf(const Entries& runs)
{
    QSet<QString> ids;
    for (const RunEntry* run : runs)
        ids << run->info.id;
    return ids;
}

Entries runsWhere(const Snapshot& catalogue, const std::function<bool(const RunInfo&)>& holds)
{
    Entries runs;
    for (const RunEntry& run : catalogue.runs) {
        if (holds(run.info))
            runs.push_back(&run);
    }
    return runs;
}

/// By their names if that picks no others, and else by their ids.
Query pinned(const Query& query, const Entries& runs, const Snapshot& catalogue)
{
    Query named = renamedAfter(query, runs);
    if (runs.empty() || idsOf(matching(named, catalogue)) == idsOf(runs))
        return named;
    QStringList ids = idsOf(runs).values();
    ids.sort();
    Query byIds = query.ofCases().with(fields::run, ids);
    byIds.pooled = query.pooled;
    return byIds;
}

std::vector<Side*> sidesOf(Request& request)
{
    std::vector<Side*> sides(request.reference ? 1 : 0, request.reference ? &*request.reference : nullptr);
    for (Side& side : request.candidates)
        sides.push_back(&side);
    return sides;
}

/// The project file stays behind, and its threshold would with it.
void takeThreshold(PageState& page, const Snapshot& catalogue)
{
    Settings& settings = page.request.settings;
    const Entries runs = matching(page.request.sides().back().query, catalogue);
    if (settings.thresholdGiven || runs.empty())
        return;
    const QString folder = projectFolderAbove(QFileInfo(runs.front()->info.sources.value(0)).path());
    if (const auto file = folder.isEmpty() ? ProjectFile() : readProjectFile(folder);
        file && !std::isnan(file->threshold)) {
        settings.threshold = file->threshold;
        settings.thresholdGiven = true;
    }
}

/// So does the repository, and the order of its commits would with it.
void takeCommits(PageState& page, const QStringList& runIds, const Snapshot& catalogue,
                 const Progress& progress)
{
    QStringList versions;
    for (const RunEntry* run : matching(Query().with(fields::run, runIds), catalogue))
        versions << run->info.version;
    const auto commits =
        findCommits(CommitSource::fromJson(page.panes["steps"].toObject()), versions, progress);
    page.panes["steps"] = CommitSource{{}, commits.value_or(Commits())}.toJson();
}

} // namespace

QStringList runsOf(const PageState& page, const Snapshot& catalogue)
{
    QSet<QString> ids;
    for (const Side& side : page.request.sides())
        ids.unite(idsOf(matching(side.query, catalogue)));
    return ids.values();
}

Workspace forOthers(Workspace workspace, const Snapshot& catalogue)
{
    QStringList folders;
    for (PageState& page : workspace.pages) {
        page.anchors.clear();
        for (const Side& side : page.request.sides()) {
            QStringList& anchors = page.anchors.emplace_back();
            for (const RunEntry* run : matching(side.query, catalogue)) {
                anchors << anchorOf(run->info);
                const ProjectFolder* home = homeOf(run->info.sources.value(0), catalogue.folders);
                if (home)
                    folders << (home->recursive ? QStringList(home->path) : run->info.sources);
            }
        }
    }
    folders.removeDuplicates();
    workspace.folders = folders;
    workspace.watchedFolders.removeIf([&](const QString& watched) {
        return std::ranges::none_of(folders, [&](const QString& folder) {
            return isWithin(watched, folder) || isWithin(folder, watched);
        });
    });
    return workspace;
}

Request withAnchorsFound(Request request, const std::vector<QStringList>& anchors, const Snapshot& catalogue)
{
    const std::vector<Side*> sides = sidesOf(request);
    for (std::size_t index = 0; index < std::min(sides.size(), anchors.size()); ++index) {
        Query& query = sides[index]->query;
        if (matching(query, catalogue).empty())
            query =
                pinned(query,
                       runsWhere(catalogue,
                                 [&](const RunInfo& run) { return anchors[index].contains(anchorOf(run)); }),
                       catalogue);
    }
    return request;
}

std::vector<PageState> tabsWithin(std::vector<PageState> tabs, const QStringList& runIds,
                                  const Snapshot& catalogue)
{
    const QSet<QString> within(runIds.begin(), runIds.end());
    std::erase_if(tabs, [&](const PageState& page) {
        const QStringList own = runsOf(page, catalogue);
        return own.isEmpty() || !within.contains(QSet(own.begin(), own.end()));
    });
    return tabs;
}

Result<QByteArray> bundleOf(const Catalogue& catalogue, const QStringList& runIds,
                            const std::vector<PageState>& tabs, const Progress& progress)
{
    return catalogue.snapshot().and_then([&](const Snapshot& snapshot) {
        Workspace workspace{.pages = tabsWithin(tabs, runIds, snapshot)};
        for (PageState& page : workspace.pages) {
            takeCommits(page, runIds, snapshot, progress);
            takeThreshold(page, snapshot);
        }
        return catalogue.bundle(runIds, workspaceJson(workspace), progress);
    });
}

Result<std::vector<PageState>> tabsOf(const JoinedBundle& bundle, const Snapshot& catalogue)
{
    auto workspace = parseWorkspace(bundle.tabs, bundle.path);
    if (!workspace)
        return Failure(workspace.error());
    for (PageState& page : workspace->pages) {
        // Nothing in it may make us read a file of this machine.
        page.panes["steps"] =
            CommitSource{{}, CommitSource::fromJson(page.panes["steps"].toObject()).found}.toJson();
        for (Side* side : sidesOf(page.request)) {
            side->query.path.clear();
            QSet<QString> ids;
            for (qsizetype index = 0; index < bundle.ids.size(); ++index) {
                if (side->query.matches(bundle.runs[index]))
                    ids << bundle.ids[index];
            }
            side->query = pinned(
                side->query, runsWhere(catalogue, [&](const RunInfo& run) { return ids.contains(run.id); }),
                catalogue);
        }
    }
    return workspace->pages;
}

} // namespace benchlens
