#pragma once

#include "core/judge/analysis.h"
#include "core/report/table.h"

#include <QJsonArray>

/// Layers, operators and kernels for programs, in seconds.
namespace benchlens {

/// One row for each part of each profiled case of each comparison. The parts of one `grouping` add up to its
/// total.
Table partsCsvTable(const Analysis& analysis);
/// One object for each profiled case.
QJsonArray partsJson(const Comparison& comparison);

} // namespace benchlens
