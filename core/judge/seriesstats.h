#pragma once

#include "core/judge/comparison.h"
#include "core/stats/descriptive.h"

#include <array>

namespace benchlens {

constexpr std::array describedPercentiles = {5, 25, 75, 95, 99};

/// One series of one run, described.
struct SeriesStats {
    const RunInfo* run = nullptr;
    const Case* item = nullptr;
    Metric metric;
    stats::Description description;
    std::array<double, describedPercentiles.size()> percentiles{}; ///< Missing for a summary.
};

/// Every metric of every case, unless the settings name one. Only their metric, filter and an explicit
/// warm-up count apply. The selection must outlive the result.
Result<std::vector<SeriesStats>> describeSeries(const Selection& selection, const Settings& settings);

} // namespace benchlens
