#include "ui/state/cataloguestore.h"

#include "core/model/files.h"

#include <QElapsedTimer>

namespace benchlens {
namespace {

/// The same pointer, if nothing has changed.
Result<RunTreePtr> currentTree(Library& library, const RunTreePtr& earlier, Grouping grouping)
{
    return library.snapshot().map([&](const SnapshotPtr& snapshot) {
        return earlier && earlier->catalogue->revision == snapshot->revision && earlier->grouping == grouping
                   ? earlier
                   : std::make_shared<const RunTree>(snapshot, grouping);
    });
}

struct Outcome {
    Result<ImportReport> report;
    Result<RunTreePtr> tree;
};

} // namespace

CatalogueStore::CatalogueStore(const QString& path, const ReadOptions& options, QObject* parent)
    : QObject(parent), m_library(std::make_shared<Library>(path, ReadOptions{options.tableMappings})),
      m_options{options.tableMappings}
{
    connect(&m_watchTimer, &WatchTimer::due, this, &CatalogueStore::lookForChanges);
    for (JobRunner* jobs : {&m_imports, &m_edits, &m_reloads, &m_watches}) {
        connect(jobs, &JobRunner::failed, this, [this](const QString& message) {
            emit problemFound({{}, 0, message});
        });
        connect(jobs, &JobRunner::busyChanged, this, &CatalogueStore::startNext, Qt::QueuedConnection);
    }
}

CatalogueStore::~CatalogueStore()
{
    m_imports.cancel();
    m_watches.cancel();
    m_edits.finish();
    std::stop_source impatient;
    impatient.request_stop();
    for (const Task& task : m_waiting) {
        if (auto catalogue = task.runner == &m_edits
                                 ? Catalogue::open(path(), Catalogue::Access::Write, impatient.get_token())
                                 : failure({}))
            std::ignore = task.work(*catalogue, {});
    }
}

QString CatalogueStore::examplesFolder() const
{
    return QFileInfo(path()).dir().filePath("benchlens-examples");
}

bool CatalogueStore::isBusy() const
{
    return !m_waiting.empty() || m_imports.isBusy() || m_edits.isBusy() || m_reloads.isBusy();
}

void CatalogueStore::setGrouping(Grouping grouping)
{
    m_grouping = grouping;
    reload();
}

void CatalogueStore::reload()
{
    // It need not wait for an import, which brings its own tree.
    if (m_imports.isBusy())
        start({&m_reloads});
    else
        enqueue({&m_reloads});
}

void CatalogueStore::import(const Import& request)
{
    const auto work = [request, options = ReadOptions{m_options.tableMappings, request.layout}](
                          Catalogue& catalogue, const Progress& progress) {
        return (request.prepare ? request.prepare(catalogue) : Result<void>()).and_then([&] {
            return catalogue.import(request.paths, options, progress);
        });
    };
    enqueue({&m_imports, work, [this, paths = request.paths](const ImportReport& report) {
                 m_lastRefresh = report;
                 emit imported(paths, report);
             }});
}

void CatalogueStore::change(const QString& title, const Work& work, QObject* receiver,
                            const std::function<void()>& stored)
{
    const auto changes = std::make_shared<QByteArray>();
    enqueue({&m_edits,
             [work, changes](Catalogue& catalogue, const Progress&) {
                 return catalogue.record(work).map([&](const QByteArray& made) {
                     *changes = made;
                     return ImportReport();
                 });
             },
             [this, title, changes, alive = QPointer(receiver), stored](const ImportReport&) {
                 if (!changes->isEmpty())
                     emit recorded(title, *changes);
                 if (alive)
                     stored();
             }});
}

void CatalogueStore::editRuns(const QString& title, const QStringList& runIds, const RunEdit& edit)
{
    change(title, [runIds, edit](Catalogue& catalogue) { return catalogue.edit(runIds, edit); });
}

void CatalogueStore::replay(const QByteArray& changes, bool backwards)
{
    enqueue({&m_edits,
             [changes, backwards](Catalogue& catalogue, const Progress&) {
                 return catalogue.replay(changes, backwards).map([] { return ImportReport(); });
             },
             [this](const ImportReport&) {
                 resumeWatching();
                 emit replayed();
             }});
}

void CatalogueStore::suspendWatching(const QStringList& kept)
{
    std::ranges::copy_if(m_watched, std::back_inserter(m_suspended),
                         [&](const QString& path) { return !kept.contains(path); });
    m_watched = kept;
}

void CatalogueStore::resumeWatching()
{
    const auto hasProject = [this](const QString& path) {
        return std::ranges::any_of(m_tree->catalogue->folders,
                                   [&](const ProjectFolder& folder) { return isWithin(path, folder.path); });
    };
    std::ranges::copy_if(m_suspended, std::back_inserter(m_watched), hasProject);
    m_suspended.removeIf(hasProject);
    m_watched.removeDuplicates();
}

void CatalogueStore::enqueue(Task task)
{
    m_watches.cancel();
    m_waiting.push_back(std::move(task));
    startNext();
}

void CatalogueStore::startNext()
{
    if (m_waiting.empty() || m_imports.isBusy() || m_edits.isBusy() || m_reloads.isBusy())
        return;
    const Task task = std::move(m_waiting.front());
    m_waiting.pop_front();
    start(task);
}

void CatalogueStore::start(const Task& task)
{
    task.runner->start(
        [library = m_library, work = task.work, earlier = m_tree,
         grouping = m_grouping](const Progress& progress) {
            Result<ImportReport> report;
            if (work) {
                auto catalogue =
                    Catalogue::open(library->cataloguePath(), Catalogue::Access::Write, progress.stop);
                report = catalogue ? work(*catalogue, progress) : Failure(catalogue.error());
            }
            return Outcome{std::move(report), currentTree(*library, earlier, grouping)};
        },
        [this, runner = task.runner, done = task.done](const Outcome& outcome) {
            if (runner == &m_imports)
                m_reloads.cancel();
            showTree(outcome.tree);
            if (!outcome.report)
                emit problemFound(outcome.report.error());
            else if (done)
                done(*outcome.report);
            listenForFiles();
            if (m_tree->grouping != m_grouping)
                reload();
        });
}

void CatalogueStore::showTree(const Result<RunTreePtr>& tree)
{
    const auto nothing = std::make_shared<const Snapshot>();
    if (!tree)
        emit problemFound(tree.error());
    if (tree ? *tree == m_tree : m_tree && m_tree->catalogue->runs.empty() && m_tree->grouping == m_grouping)
        return;
    const RunTreePtr before =
        std::exchange(m_tree, tree ? *tree : std::make_shared<const RunTree>(nothing, m_grouping));
    emit treeChanged();
    if (const CatalogueChange change(before ? before->catalogue : m_tree->catalogue, m_tree->catalogue);
        !change.isEmpty())
        emit changed(change);
}

void CatalogueStore::listenForFiles()
{
    QSet<QString> folders(m_watched.begin(), m_watched.end());
    for (const RunEntry& run : m_tree->catalogue->runs) {
        const QString file = run.info.sources.value(0);
        if (std::ranges::any_of(m_watched, [&](const QString& watched) { return isWithin(file, watched); }))
            folders << file.left(file.lastIndexOf('/'));
    }
    // Each look changes the catalogue's own folder.
    folders.remove(QFileInfo(path()).absolutePath());
    m_watchTimer.listenTo(folders);
}

void CatalogueStore::lookForChanges()
{
    if (m_resting || isBusy() || m_watches.isBusy() || !m_tree)
        return;
    m_watchTimer.lookStarted();
    QElapsedTimer clock;
    clock.start();
    Task task{&m_watches, nullptr, [this, clock, folders = m_watched](const ImportReport& report) {
                  m_watchTimer.lookEnded(clock.elapsed());
                  const ImportReport before = std::exchange(m_lastRefresh, report);
                  if (report.problems != before.problems || report.skipped != before.skipped)
                      emit findingsChanged(folders, report);
              }};
    if (!m_watched.isEmpty()) {
        task.work = [folders = m_watched, options = m_options](Catalogue& catalogue,
                                                               const Progress& progress) {
            QStringList present = folders;
            present.removeIf([](const QString& folder) { return !QFileInfo::exists(folder); });
            return catalogue.refresh(present, options, progress);
        };
    }
    start(task);
}

} // namespace benchlens
