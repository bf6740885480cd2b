#pragma once

#include "core/model/run.h"
#include "core/readers/source.h"

namespace benchlens {

/// What one file holds.
struct Parsed {
    /// Runs, or parts of runs: the scan merges all parts that share a key.
    std::vector<Run> runs;
    /// A capture of machine specs. It completes the runs in its folder and below.
    Specs specs;
    std::vector<ModelFile> models;
    /// Bad rows and the like; the rest of the file has loaded.
    std::vector<Diagnostic> problems;
    /// The reason, when a recognised file rightly holds no results.
    QString skipped;
    /// Goes with `skipped`, as in Diagnostic.
    QString question;
};

/// One file format.
struct Reader {
    /// How much of a recognised file is in memory when `read` is called.
    enum class Needs {
        Lines,  ///< All of it, checked against the limit on line length.
        Text,   ///< All of it.
        Stream, ///< As little as `json::visitRows` needs.
        Head
    };

    QString name;
    /// Judges by `head()` and the path. Must be quick: it sees every file that earlier readers declined.
    bool (*recognises)(const Source&) = nullptr;
    Result<Parsed> (*read)(Source&) = nullptr;
    Needs needs = Needs::Lines;
    /// Optional. Tidies a run after its parts are merged, for example by folding a profile into its case.
    void (*join)(Run&, std::vector<Diagnostic>& problems) = nullptr;
};

/// Every reader, in the order in which they are asked.
const std::vector<Reader>& allReaders();

/// The table of readers comes in families, each beside its readers.
std::vector<Reader> gpuLibraryReaders();
std::vector<Reader> harnessReaders();
std::vector<Reader> inferenceReaders();
std::vector<Reader> profileReaders();
std::vector<Reader> describedReaders();
std::vector<Reader> specReaders();
std::vector<Reader> modelReaders();
std::vector<Reader> tableReaders();

} // namespace benchlens
