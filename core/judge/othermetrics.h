#pragma once

#include "core/judge/comparison.h"

namespace benchlens {

/// A note for each metric beside those compared, such as memory, that has regressed. Times and rates are left
/// out, since they follow the time that is shown. None when the user has chosen the metric.
Notes regressionsInOtherMetrics(const Comparison& comparison, const Settings& settings,
                                const Progress& progress);

} // namespace benchlens
