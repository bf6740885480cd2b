#pragma once

#include "core/catalogue/runtables.h"
#include "core/readers/projectfolders.h"

namespace benchlens::store {

/// What a file gave when it was last read.
struct FileRecord {
    QByteArray stamp;
    QStringList companions;
    QStringList runKeys;
    bool isCapture = false;
    std::vector<Diagnostic> problems;
    std::vector<Diagnostic> skipped;
};

/// The files of one project folder, of which only those that had to be were read.
struct Reading {
    ProjectListing listed;
    Scan scan;
    Fingerprints fingerprints;       ///< Of the files of its runs.
    QHash<QString, FileRecord> read; ///< By path, as is the next.
    QHash<QString, FileRecord> unchanged;
};

/// Reads the files that are new or changed, and those that they affect: the other files of their runs, specs
/// that describe them or results that they describe, and runs that they may repeat. Holds no lock meanwhile.
/// `explicitly` also reads the files of runs that the user has removed.
Reading readChanges(Database& database, ProjectListing listed, const ReadOptions& options, bool explicitly,
                    const Progress& progress);
void saveRecords(Database& database, const Reading& reading);
bool wasRemoved(Database& database, const QString& runKey);

} // namespace benchlens::store
