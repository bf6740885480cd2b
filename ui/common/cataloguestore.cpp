#include "ui/common/cataloguestore.h"

#include <QElapsedTimer>
#include <QFileInfo>

namespace benchlens {

namespace {

/// Folders are polled: file system events miss writes to existing files, and everything on network drives.
constexpr qint64 shortestWatchMs = 1500;
/// Keeps the polling of large folders to a small share of one core.
constexpr qint64 restPerScan = 15;

Result<RunTreePtr> readTree(const QString& path, Grouping grouping)
{
    return Catalogue::open(path, Catalogue::Access::Read)
        .and_then(&Catalogue::runs)
        .map([&](std::vector<RunEntry> entries) {
            return std::make_shared<const RunTree>(std::move(entries), grouping);
        });
}

struct Imported {
    ImportReport report;
    Result<RunTreePtr> tree;
};

} // namespace

CatalogueStore::CatalogueStore(const QString& path, ReadOptions options, QObject* parent)
    : QObject(parent), m_library(std::make_shared<Library>(path, options)), m_options(std::move(options))
{
    m_watchTimer.setInterval(shortestWatchMs);
    connect(&m_watchTimer, &QTimer::timeout, this, &CatalogueStore::refreshWatched);
    for (JobRunner* jobs : {&m_imports, &m_reloads, &m_refreshes})
        connect(jobs, &JobRunner::failed, this, [this](const QString& message) {
            emit problemFound({{}, 0, message});
        });
}

void CatalogueStore::setGrouping(Grouping grouping)
{
    m_grouping = grouping;
    reload();
}

void CatalogueStore::reload()
{
    m_reloads.start(
        [file = path(), grouping = m_grouping](const Progress&) { return readTree(file, grouping); },
        [this](const Result<RunTreePtr>& tree) { showTree(tree); });
}

void CatalogueStore::import(const QStringList& paths, const std::function<Result<void>(Catalogue&)>& prepare)
{
    m_refreshes.cancel();
    m_importing = (m_imports.isBusy() ? m_importing : QStringList()) + paths;
    m_importing.removeDuplicates();
    const auto work = [file = path(), all = m_importing, options = m_options, grouping = m_grouping,
                       prepare](const Progress& progress) -> Result<Imported> {
        auto catalogue = Catalogue::open(file, Catalogue::Access::Write);
        if (!catalogue)
            return Failure(catalogue.error());
        if (const auto prepared = prepare ? prepare(*catalogue) : Result<void>(); !prepared)
            return Failure(prepared.error());
        return catalogue->import(all, options, progress).map([&](const ImportReport& report) {
            return Imported{report, readTree(file, grouping)};
        });
    };
    m_imports.start(work, [this](const Result<Imported>& result) {
        if (!result) {
            emit problemFound(result.error());
            return;
        }
        m_reloads.cancel();
        showTree(result->tree);
        if (result->report.added + result->report.updated > 0)
            emit contentChanged();
        m_lastRefresh = result->report;
        emit imported(std::exchange(m_importing, {}), result->report);
    });
}

void CatalogueStore::change(const std::function<Result<void>(Catalogue&)>& work)
{
    // A runner of its own, so that a later change does not cancel it.
    auto* jobs = new JobRunner(this);
    jobs->start(
        [file = path(), work](const Progress&) {
            auto catalogue = Catalogue::open(file, Catalogue::Access::Write);
            return catalogue ? work(*catalogue) : Failure(catalogue.error());
        },
        [this, jobs](const Result<void>& done) {
            jobs->deleteLater();
            if (!done)
                emit problemFound(done.error());
            reload();
            emit contentChanged();
        });
}

void CatalogueStore::editRuns(const QStringList& runIds, const RunEdit& edit)
{
    emit runsEdited(runIds, edit);
    change([runIds, edit](Catalogue& catalogue) { return catalogue.edit(runIds, edit); });
}

void CatalogueStore::setWatchedFolders(const QStringList& folders)
{
    m_watched = folders;
    if (m_watched.isEmpty())
        m_watchTimer.stop();
    else
        m_watchTimer.start();
}

void CatalogueStore::showTree(const Result<RunTreePtr>& tree)
{
    if (!tree)
        emit problemFound(tree.error());
    m_tree = tree ? *tree : std::make_shared<const RunTree>(std::vector<RunEntry>(), m_grouping);
    emit runsChanged();
}

void CatalogueStore::refreshWatched()
{
    if (m_imports.isBusy() || m_refreshes.isBusy())
        return;
    QElapsedTimer clock;
    clock.start();
    m_refreshes.start(
        [file = path(), folders = m_watched, options = m_options](const Progress& progress) {
            QStringList present = folders;
            present.removeIf([](const QString& folder) { return !QFileInfo::exists(folder); });
            auto catalogue = Catalogue::open(file, Catalogue::Access::Write);
            return catalogue ? catalogue->refresh(present, options, progress) : Failure(catalogue.error());
        },
        [this, clock, folders = m_watched](const Result<ImportReport>& report) {
            m_watchTimer.setInterval(
                static_cast<int>(std::clamp<qint64>(clock.elapsed() * restPerScan, shortestWatchMs, 30'000)));
            if (!report) {
                emit problemFound(report.error());
                return;
            }
            const ImportReport before = std::exchange(m_lastRefresh, *report);
            if (report->problems != before.problems || report->skipped != before.skipped)
                emit findingsChanged(folders, *report);
            if (report->added + report->updated > 0) {
                reload();
                emit contentChanged();
            }
        });
}

} // namespace benchlens
