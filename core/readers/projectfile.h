#pragma once

#include "core/readers/pathlayout.h"

namespace benchlens {

inline const QString projectFileName = QStringLiteral("benchlens.toml");

/// What a folder's benchlens.toml says about it.
struct ProjectFile {
    QString name;
    PathLayout layout;
    std::vector<PathLayout> ignored;
    bool synthetic = false; ///< Its numbers were made up, as the examples' are.

    /// Whether a pattern of `ignored` fits this path below the folder, or a folder on the way to it.
    bool ignores(const QString& path) const;
};

/// A folder without one has the empty file.
Result<ProjectFile> readProjectFile(const QString& folder);
/// Sets the layout, or removes it if it is empty. The file's other lines stay as they are.
Result<void> saveLayout(const QString& folder, const QString& layout);

} // namespace benchlens
