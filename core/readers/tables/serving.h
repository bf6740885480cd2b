#pragma once

#include "core/model/run.h"

namespace benchlens::tables {

/// Completes the one case of a load test: counts its failed requests, makes samples of its lists by request,
/// and drops the zeros that stand for no measurement.
void finishLoadTest(Run& run);

/// These files seldom name the engine, the GPU or the workload, so their paths have to. A path says nothing
/// of the parameters that are `swept` within the file.
void placeLoadTest(Run& run, const QString& file, const QStringList& swept);

} // namespace benchlens::tables
