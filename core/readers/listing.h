#pragma once

#include "core/model/progress.h"
#include "core/readers/pathlayout.h"
#include "core/readers/readoptions.h"

namespace benchlens {

/// Files that are read together, as absolute paths in natural order.
struct Listing {
    QString root; ///< The opened folder, or the folder of a file opened alone.
    QStringList files;
    std::vector<Diagnostic> skipped;
    QString project;
    PathLayout layout;
    std::shared_ptr<const std::vector<DescribedFormat>> formats; ///< The project file's.
    QByteArray formatsText;                                      ///< That file, if it has any.
    QStringList ignored; ///< By the project file. They are among `skipped`.

    /// The file's path from the root.
    QString below(const QString& file) const;
    /// The deepest folder that holds all these files, from the root.
    QString folderOf(const QStringList& paths) const;
};

/// The files below a folder, or the file itself. Follows each symbolic link to a folder at most once. Fails
/// when the path does not exist.
Result<Listing> listFiles(const QString& path, const Progress& progress = {});

} // namespace benchlens
