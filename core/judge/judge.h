#pragma once

#include "core/judge/comparison.h"

namespace benchlens {

/// The statistics of a comparison. Its rows arrive with `item`, `metric` and their observations, and those
/// that are not paired with their verdict and note too. This fills in every estimate, the paired rows'
/// speedup, p, verdict, method and note, and the geometric mean, and adds the warnings on how far to trust
/// them.
void judge(Comparison& comparison, const Settings& settings, const Progress& progress = {});

std::vector<double> corrected(const std::vector<double>& p, Correction correction);

/// Fills in the estimate of a side that is shown without a comparison.
void estimate(Measured& side, const Metric& metric, const Settings& settings);

/// How many samples the settings drop from the front of this series.
int warmupCount(const Series& series, const Settings& settings);

} // namespace benchlens
