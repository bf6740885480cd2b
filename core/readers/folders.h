#pragma once

#include <QString>

namespace benchlens {

/// The target of a run whose files and folders name none.
inline const QString defaultTarget = QStringLiteral("default");

/// The name of the folder `levels` above the file; 1 is the file's own folder.
QString folderName(const QString& file, int levels = 1);

/// Whether a folder only counts repetitions: "run_2", "rerun-07", "trial3", "01".
bool isRerunFolder(const QString& name);

/// The version of a file that records none: the nearest folder that does not just count repetitions.
QString versionFromFolder(const QString& file);

/// Whether a free-form fact may say what was measured: it is no date, duration, count of repetitions, path
/// or identifier, which differ between true reruns.
bool canBeSetting(const QString& key, const QString& value);

} // namespace benchlens
