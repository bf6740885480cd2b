#pragma once

#include "core/readers/reader.h"

namespace benchlens::tables {

/// `<toolkit folder>/<network>/<property>_<target>_<toolkit>_<mode>_<date>.csv`, and its wide form.
Reader measurementFolderReader();
/// The confs.txt of such folders.
Reader campaignSettingsReader();
/// Any other CSV or TSV file.
Reader plainTableReader();
inline constexpr QLatin1String plainTableFormat("Table");

} // namespace benchlens::tables
