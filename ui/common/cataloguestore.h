#pragma once

#include "core/analysis/library.h"
#include "core/analysis/runtree.h"
#include "ui/common/jobrunner.h"

#include <QTimer>

namespace benchlens {

using RunTreePtr = std::shared_ptr<const RunTree>;

/// The window's hold on the catalogue. Every read and write runs in the background and ends in a signal.
class CatalogueStore : public QObject {
    Q_OBJECT

public:
    CatalogueStore(const QString& path, ReadOptions options, QObject* parent = nullptr);

    const QString& path() const { return m_library->cataloguePath(); }
    const std::shared_ptr<Library>& library() const { return m_library; }
    /// Null until the first `runsChanged`.
    const RunTreePtr& tree() const { return m_tree; }
    JobRunner* importJobs() { return &m_imports; }
    bool isBusy() const { return m_imports.isBusy() || m_reloads.isBusy(); }

    Grouping grouping() const { return m_grouping; }
    void setGrouping(Grouping grouping);
    void reload();

    /// Paths given while an import runs join it. `prepare` runs first, in the background.
    void import(const QStringList& paths, const std::function<Result<void>(Catalogue&)>& prepare = {});
    /// Runs a change, then reloads.
    void change(const std::function<Result<void>(Catalogue&)>& work);
    void editRuns(const QStringList& runIds, const RunEdit& edit);

    /// These are imported again whenever their files change.
    const QStringList& watchedFolders() const { return m_watched; }
    void setWatchedFolders(const QStringList& folders);

signals:
    void runsChanged();
    /// The measurements or their names may differ from what was loaded before.
    void contentChanged();
    /// Comes after the `runsChanged` that shows its runs.
    void imported(const QStringList& paths, const benchlens::ImportReport& report);
    /// The watched folders have other problems or skipped files than before.
    void findingsChanged(const QStringList& paths, const benchlens::ImportReport& report);
    /// Comes before the `contentChanged` of that edit, while `tree` still has the old names.
    void runsEdited(const QStringList& runIds, const benchlens::RunEdit& edit);
    void problemFound(const benchlens::Diagnostic& problem);

private:
    void showTree(const Result<RunTreePtr>& tree);
    void refreshWatched();

    std::shared_ptr<Library> m_library;
    ReadOptions m_options;
    RunTreePtr m_tree;
    Grouping m_grouping = Grouping::Toolkit;
    QStringList m_importing;
    QStringList m_watched;
    ImportReport m_lastRefresh;
    QTimer m_watchTimer;
    JobRunner m_imports;
    JobRunner m_reloads;
    JobRunner m_refreshes;
};

} // namespace benchlens
