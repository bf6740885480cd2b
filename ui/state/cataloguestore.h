#pragma once

#include "core/select/library.h"
#include "ui/common/jobrunner.h"
#include "ui/state/cataloguechange.h"
#include "ui/state/runtree.h"
#include "ui/state/watchtimer.h"

#include <QPointer>

#include <deque>

namespace benchlens {

/// The window's one writer to the catalogue. Changes are stored in the background in the order given, and
/// announced once they are. Those that other programs make are announced in the same way.
class CatalogueStore : public QObject {
    Q_OBJECT

public:
    using Work = std::function<Result<void>(Catalogue&)>;

    /// The options' layout applies only to an import that asks for it.
    CatalogueStore(const QString& path, const ReadOptions& options, QObject* parent = nullptr);
    /// Stores the changes that are still waiting, unless another program holds the catalogue.
    ~CatalogueStore() override;

    const QString& path() const { return m_library->cataloguePath(); }
    /// Beside the catalogue.
    QString examplesFolder() const;
    const std::shared_ptr<Library>& library() const { return m_library; }
    /// Null until the first `treeChanged`.
    const RunTreePtr& tree() const { return m_tree; }

    JobRunner* importJobs() { return &m_imports; }
    bool isBusy() const;

    Grouping grouping() const { return m_grouping; }
    void setGrouping(Grouping grouping);
    void reload();

    struct Import {
        QStringList paths;
        Work prepare; ///< Runs first.
        std::optional<QString> layout;
    };
    void import(const Import& request);
    /// `title` is for Undo. `stored` is called once it is, if `receiver` still exists.
    void change(const QString& title, const Work& work, QObject* receiver = nullptr,
                const std::function<void()>& stored = {});
    void editRuns(const QString& title, const QStringList& runIds, const RunEdit& edit);
    /// For changes that `recorded` announced.
    void replay(const QByteArray& changes, bool backwards);

    /// These are imported again whenever their files change.
    const QStringList& watchedFolders() const { return m_watched; }
    void setWatchedFolders(const QStringList& folders) { m_watched = folders; }

    /// Watches only these, until Undo brings back the project of another.
    void suspendWatching(const QStringList& kept);

    /// While it rests, it does not look for changes, which would disturb a measurement.
    void setResting(bool resting) { m_resting = resting; }

signals:
    void treeChanged();
    /// Comes after the `treeChanged` that shows it.
    void changed(const benchlens::CatalogueChange& change);
    void recorded(const QString& title, const QByteArray& changes);
    void replayed();
    void imported(const QStringList& paths, const benchlens::ImportReport& report);
    /// The watched folders have other problems or skipped files than before.
    void findingsChanged(const QStringList& paths, const benchlens::ImportReport& report);
    void problemFound(const benchlens::Diagnostic& problem);

private:
    struct Task {
        JobRunner* runner = nullptr;
        /// Null to only look.
        std::function<Result<ImportReport>(Catalogue&, const Progress&)> work;
        std::function<void(const ImportReport&)> done;
    };

    void enqueue(Task task);
    void startNext();
    void start(const Task& task);
    void showTree(const Result<RunTreePtr>& tree);
    void lookForChanges();
    void listenForFiles();
    void resumeWatching();

    std::shared_ptr<Library> m_library;
    ReadOptions m_options;
    RunTreePtr m_tree;
    Grouping m_grouping = Grouping::Toolkit;
    std::deque<Task> m_waiting;
    QStringList m_watched;
    QStringList m_suspended;
    ImportReport m_lastRefresh;
    bool m_resting = false;
    WatchTimer m_watchTimer;
    JobRunner m_imports;
    JobRunner m_edits;
    JobRunner m_reloads;
    JobRunner m_watches;
};

} // namespace benchlens
