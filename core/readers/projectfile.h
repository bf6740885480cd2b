#pragma once

#include "core/readers/pathlayout.h"
#include "core/readers/readoptions.h"

#include <QMap>

namespace benchlens {

inline const QString projectFileName = QStringLiteral("benchlens.toml");

/// What holds for the cases whose suite or name matches.
struct CaseRule {
    QString pattern;            ///< A regular expression; empty for all cases.
    double threshold = missing; ///< Percent.
    double budget = missing;    ///< The worst value allowed, in `unit`.
    QString unit;               ///< A base unit.
    QString metric;             ///< Of the budget; empty for the first that has its unit.
};

/// What a folder's benchlens.toml says about it.
struct ProjectFile {
    QString name;
    PathLayout layout;
    std::vector<PathLayout> ignored;
    bool synthetic = false;     ///< Its numbers were made up, as the examples' are.
    double threshold = missing; ///< Percent.
    std::vector<CaseRule> cases;
    QMap<QString, QString> measure; ///< By the names of the options of `benchlens run`.
    std::shared_ptr<const std::vector<DescribedFormat>> formats; ///< Null if it has none.
    QByteArray bytes;
    QString path; ///< Empty if there is no such file.

    /// Whether a pattern of `ignored` fits this path below the folder, or a folder on the way to it.
    bool ignores(const QString& file) const;
};

/// A folder without one has the empty file.
Result<ProjectFile> readProjectFile(const QString& folder);
/// The nearest folder that has one, from this one upwards; empty if there is none.
QString projectFolderAbove(QString folder);
/// Sets the layout, or removes it if it is empty. The file's other lines stay as they are.
Result<void> saveLayout(const QString& folder, const QString& layout);

} // namespace benchlens
