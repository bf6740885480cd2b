#pragma once

#include "core/report/table.h"
#include "core/select/selection.h"

#include <QJsonArray>

/// What each recording of a profiler holds in the whole of its file.
namespace benchlens {

/// The largest kernels of each.
std::vector<Table> profileTables(const Selection& selection);
QJsonArray profilesJson(const Selection& selection);

} // namespace benchlens
