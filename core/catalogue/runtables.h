#pragma once

#include "core/catalogue/database.h"
#include "core/catalogue/stamps.h"

#include <functional>

/// Runs to rows and back, as they were imported: corrections and aliases are not applied here.
namespace benchlens::store {

struct StoredSuite {
    qint64 id = 0;
    QString name;
    qint64 caseCount = 0;
};

/// A run without its cases.
struct StoredRun {
    RunInfo info;
    qint64 revision = 0;
    std::vector<StoredSuite> suites;
    Fingerprints fingerprints;    ///< Of its sources and copies, when they were read.
    QHash<qint64, QString> files; ///< The paths that its cases refer to.
};

/// The first column of every row.
QStringList textsOf(Rows rows);
std::optional<StoredRun> findRun(Database& database, const QString& id);
std::vector<StoredRun> findRuns(Database& database, const QStringList& ids);
/// The cases of `run.suites`, in the run's order; not all of them, once cancelled.
std::vector<Case> readCases(Database& database, const StoredRun& run, const Progress& progress = {});

/// Adds the run, or replaces the one with its id, whose corrections stay. Stops early once cancelled.
void writeRun(Database& database, const Run& run, const Fingerprints& fingerprints,
              const Progress& progress = {});
/// Changes all but its cases and files.
void writeInfo(Database& database, const RunInfo& info);
void addCopies(Database& database, const QString& id, const QStringList& paths,
               const Fingerprints& fingerprints);
void deleteRun(Database& database, const QString& id);

} // namespace benchlens::store
