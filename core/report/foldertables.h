#pragma once

#include "core/explain/folderreading.h"
#include "core/report/table.h"

namespace benchlens {

/// A row for each file.
Table filesTable(const FolderReading& reading);
/// How many runs and sides there are and how they pair, then the notes on that.
QStringList pairingSentences(const FolderReading& reading);

} // namespace benchlens
