#pragma once

#include "core/judge/noisemodel.h"

/// The automatic test, whose unit of evidence is the run. docs/statistics.md gives the method.
namespace benchlens {

/// Reads a paired row's samples, and fills in what needs no other row.
RunLevels prepareAutoTest(Row& row, TestResult& tested, const Settings& settings, const Partners& partners);
/// Fills in the rest of its estimates, its p and its method.
void applyAutoTest(Row& row, TestResult& tested, const RunLevels& levels, const NoiseModel& noise,
                   const Settings& settings);

/// Fills in the estimate of a side that is shown alone.
void estimateByRuns(Measured& side, const Evidence& evidence, Better better, const Settings& settings);

} // namespace benchlens
