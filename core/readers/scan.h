#pragma once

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
    QStringList companions; ///< Files that readers looked for, found or not, in or outside the folder.
};

/// The files below a folder (or the file itself), as absolute paths in natural order.
struct Listing {
    QString root;
    QStringList files;
    std::vector<Diagnostic> skipped;
};

/// Follows each symbolic link to a folder at most once. Fails when the path does not exist.
Result<Listing> listFiles(const QString& path, const Progress& progress = {});

/// Recognises and reads one file.
Result<Parsed> readSource(Source& source);

/// Reads the listed files on every core. The result does not depend on the number of threads.
Scan scanFiles(const Listing& listing, const ReadOptions& options = {}, const Progress& progress = {});

Result<Scan> scanPath(const QString& path, const ReadOptions& options = {}, const Progress& progress = {});

} // namespace benchlens
