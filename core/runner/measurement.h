#pragma once

#include "core/runner/measureplan.h"

namespace benchlens {

struct MeasureStatus {
    double seconds = 0;
    int pairs = 0; ///< Of processes, this time.
    int open = 0;  ///< Units that have no verdict yet.
    bool wasCancelled = false;
    AnalysisPtr analysis; ///< The latest; null until something pairs.
    Diagnostic whyNot;    ///< The reason for that.
};

/// Measures in rounds until every case has a verdict or the budget is spent, and records each pair as it is
/// made. `cancelled` and `watch` are called on this thread; `watch` only between processes. Fails only if it
/// cannot start or cannot record: a process that fails is a failed case.
Result<MeasureStatus> measure(const MeasurePlan& plan, const std::function<bool()>& cancelled,
                              const std::function<void(const MeasureStatus&)>& watch);

} // namespace benchlens
