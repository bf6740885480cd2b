#pragma once

#include "core/judge/testresult.h"

namespace benchlens {

/// A percentile of samples is one value for each run. With reruns on both sides the usual tests take those
/// values. A lone run has only its samples to say how sure its percentile is.

/// Does nothing for other metrics.
void dropWarmupFromPercentiles(Measured& side, const Metric& metric, const Settings& settings);
/// False where the usual estimate is to be made.
bool estimatePercentile(Measured& side, const Metric& metric, const Settings& settings);

bool needsPercentileTest(const Row& row);
TestResult applyPercentileTest(Row& row, const Settings& settings);

} // namespace benchlens
