#pragma once

#include "core/catalogue/catalogue.h"
#include "core/select/selection.h"

#include <QCache>

#include <map>
#include <mutex>

namespace benchlens {

/// Turns queries into selections, from folders or from the catalogue, and keeps what it has loaded.
/// Safe to use from several threads.
class Library {
public:
    explicit Library(QString cataloguePath, ReadOptions options = {});

    const QString& cataloguePath() const { return m_cataloguePath; }

    /// Reads the different paths at the same time, and selects the sides together.
    std::vector<Result<Selection>> selectAll(const std::vector<Query>& queries, Use use,
                                             const Progress& progress = {});
    Result<Selection> select(const Query& query, Use use, const Progress& progress = {});
    /// The catalogue as it is now. The same pointer comes back until it changes.
    Result<SnapshotPtr> snapshot();

    /// Its own, with the column mappings that the catalogue remembers.
    ReadOptions readOptions() const;

    /// What was found beside the runs in the paths read so far. Its `runs` are empty.
    Scan findings() const;

private:
    Result<std::vector<RunPtr>> runsAt(const QString& path, const Progress& progress);
    Result<std::vector<RunPtr>> cataloguedRuns(const Query& query, const Catalogue& catalogue,
                                               const Snapshot& snapshot, const Progress& progress);
    Result<SnapshotPtr> snapshotOf(const Catalogue& catalogue);
    RunPtr recall(const QString& key);
    void remember(const QString& key, const RunPtr& run);

    struct Scanned {
        std::vector<RunPtr> runs;
        Scan findings;
    };

    const QString m_cataloguePath;
    const ReadOptions m_options;
    mutable std::mutex m_mutex;
    std::map<QString, Scanned> m_scanned;
    SnapshotPtr m_snapshot;
    QCache<QString, RunPtr> m_loaded;
};

} // namespace benchlens
