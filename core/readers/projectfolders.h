#pragma once

#include "core/readers/listing.h"
#include "core/readers/readoptions.h"

namespace benchlens {

/// A folder whose results belong together. Paths are read from here, whichever folder above or below it is
/// opened.
struct ProjectFolder {
    QString path;
    QString project;
    QString layout;        ///< Given as an option, so it outranks the project file's.
    bool recursive = true; ///< False where only single files of it were opened.
    bool synthetic = false;

    bool holds(const QString& file) const;
    bool operator==(const ProjectFolder&) const = default;
};

struct ProjectListing {
    ProjectFolder folder;
    Listing listing;
    bool isNamed = false; ///< Its project file names the project.
};

/// The name that a folder gives to a project.
QString projectNameFor(const QString& folder);
/// The deepest that holds the file; null if none does.
const ProjectFolder* homeOf(const QString& file, const std::vector<ProjectFolder>& folders);

/// Shares the files below a path among their project folders: the nearest that is `known` or has a project
/// file, or else the path itself. A layout in the options makes the path the only one.
Result<std::vector<ProjectListing>> listProjects(const QString& path, const ReadOptions& options,
                                                 const std::vector<ProjectFolder>& known = {},
                                                 const Progress& progress = {});

} // namespace benchlens
