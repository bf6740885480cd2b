#pragma once

#include "core/judge/comparison.h"

namespace benchlens {

/// A note for each metric beside those compared, such as memory, that has regressed. Times and rates follow a
/// time that is shown, and are then left out, but for reported tails.
Notes regressionsInOtherMetrics(const Comparison& comparison, const Settings& settings,
                                const Progress& progress);

} // namespace benchlens
