#pragma once

#include "core/readers/reader.h"

namespace benchlens::tables {

/// The CSV and JSON that BenchLens writes, which it skips.
Reader ownExportReader();
/// `<toolkit folder>/<network>/<property>_<target>_<toolkit>_<mode>_<date>.csv`, and its wide form.
Reader measurementFolderReader();
/// The confs.txt of such folders.
Reader campaignSettingsReader();
/// Any other CSV or TSV file.
Reader plainTableReader();
inline constexpr QLatin1String plainTableFormat("Table");

} // namespace benchlens::tables
