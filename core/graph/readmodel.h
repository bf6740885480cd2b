#pragma once

#include "core/graph/graph.h"
#include "core/model/diagnostic.h"
#include "core/model/progress.h"

#include <string_view>

namespace benchlens::graph {

/// Reads a model's structure. The file is mapped, and the pages that hold its weights are never touched.
Result<Graph> readModel(const QString& path, const Progress& progress = {});

/// The same from bytes aligned to 8. The path names them in errors, and its suffix picks the format where the
/// content does not.
Result<Graph> readModelBytes(std::string_view bytes, const QString& path, const Progress& progress = {});

} // namespace benchlens::graph
