#pragma once

#include "core/judge/analysis.h"
#include "core/report/table.h"

#include <span>

namespace benchlens {

/// The samples of one rerun, split where the settings end its warm-up.
struct SampleRun {
    std::span<const double> warmup;
    std::span<const double> kept;
};

std::vector<SampleRun> samplesOf(const Measured& measured, const Settings& settings);
/// Those of the reruns that recorded no samples.
std::vector<Summary> summariesOf(const Measured& measured);

/// A row for each sample, or each figure of a summary, of one line; of all lines for -1.
Table sampleTable(const AnalysisPtr& analysis, int line);

} // namespace benchlens
