#pragma once

#include "core/readers/reader.h"

namespace benchlens::tables {

/// The CSV and JSON that BenchLens writes, which it skips.
Reader ownExportReader();
/// `<toolkit folder>/<network>/<property>_<target>_<toolkit>_<mode>_<date>.csv`, and its wide form.
Reader measurementFolderReader();
/// The confs.txt of such folders.
Reader campaignSettingsReader();
/// The formats of a project file that have marks, which outrank all built-in readers.
Reader projectFormatReader();
/// Whether it is one of the readers that a description steers.
bool readsRecords(const Reader& reader);

/// Whether it is a syntax in which people also sum up results that lie beside it.
bool isDocumentFormat(const QString& format);

inline constexpr QLatin1String describedFormatName("Described records");
inline constexpr QLatin1String plainTableFormat("Table");

} // namespace benchlens::tables
