#pragma once

#include "core/readers/listing.h"
#include "core/readers/reader.h"

namespace benchlens {

/// A file of machine specs.
struct SpecCapture {
    QString file;
    Specs specs;
};

/// Everything found below a path.
struct Scan {
    std::vector<Run> runs; ///< In natural order of their first files.
    std::vector<SpecCapture> captures;
    std::vector<ModelFile> models;
    std::vector<Diagnostic> problems; ///< Recognised files that failed, wholly or in part.
    std::vector<Diagnostic> skipped;  ///< Files that hold no results, with the reason.
    /// For each file, those that its reader looked for, found or not, in or outside the folder.
    QHash<QString, QStringList> companions;
    QStringList unfit; ///< Files of results that the layout leaves out. They are among `skipped`.

    /// Appends all of the other's.
    void add(Scan other);
};

/// Recognises and reads one file.
Result<Parsed> readSource(Source& source);

/// Reads the listed files on every core, and counts an execution once however many of them hold it. The
/// result does not depend on the number of threads.
Scan scanFiles(const Listing& listing, const ReadOptions& options = {}, const Progress& progress = {});

Result<Scan> scanPath(const QString& path, const ReadOptions& options = {}, const Progress& progress = {});

} // namespace benchlens
