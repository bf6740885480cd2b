#pragma once

#include "core/analysis/selection.h"
#include "core/catalogue/catalogue.h"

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

    Result<Selection> select(const Query& query, const Progress& progress = {});
    /// Reads the different paths at the same time.
    Result<std::vector<Selection>> selectAll(const std::vector<Query>& queries,
                                             const Progress& progress = {});

    /// What was found beside the runs in the paths read so far. Its `runs` are empty.
    Scan findings() const;

private:
    Result<std::vector<RunPtr>> runsAt(const QString& path, const Progress& progress);
    Result<std::vector<RunPtr>> cataloguedRuns(const Query& query, const Progress& progress);
    RunPtr recall(const QString& key);
    void remember(const QString& key, const RunPtr& run);
    ReadOptions readOptions() const;

    struct Scanned {
        std::vector<RunPtr> runs;
        Scan findings;
    };

    const QString m_cataloguePath;
    const ReadOptions m_options;
    mutable std::mutex m_mutex;
    std::map<QString, Scanned> m_scanned;
    QCache<QString, RunPtr> m_loaded;
};

} // namespace benchlens
