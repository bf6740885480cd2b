#pragma once

#include "core/pair/plan.h"
#include "core/readers/projectfolders.h"

namespace benchlens {

/// What became of one file.
struct FileReading {
    QString path;    ///< Below the folder.
    QString pattern; ///< The path, with `{field}` for each part that became one.
    QString toolkit;
    QString target;
    QString version;
    QString suites;
    QString parameters; ///< From its path, or what else keeps it from being a rerun.
    QString copyOf;     ///< The file whose measurements it repeats.
    QString skipped;    ///< Why it gives no run.
};

/// How the sides that are compared first pair.
struct SidePairing {
    QString reference;
    QString candidate;
    int paired = 0;
    int onlyInReference = 0;
    int onlyInCandidate = 0;
    Notes notes;
};

/// Every guess about a folder, for the user to check.
struct FolderReading {
    QString layout;                 ///< The one in force; empty if all was guessed.
    QString suggestedLayout;        ///< One that says what was made of most files.
    std::vector<FileReading> files; ///< Those with runs first.
    int runs = 0;
    int sides = 0;
    std::optional<SidePairing> pairing;
};

/// Reads the folder afresh, and stores nothing.
Result<FolderReading> explainFolder(const QString& folder, const ReadOptions& options,
                                    const Progress& progress = {});

} // namespace benchlens
