#pragma once

#include "core/analysis/comparison.h"

namespace benchlens {

struct Pairing {
    std::vector<Row> rows; ///< In the reference's order, then what only the candidate has. Not yet judged.
    QStringList warnings;
};

/// Pairs by family, parameters and metric, applying the settings' metric, filter and renames.
Result<Pairing> pairCases(const Selection& reference, const Selection& candidate, const Settings& settings);

/// One case and metric with all its observations, in the order of the selection's runs.
struct CaseSeries {
    const Case* item = nullptr;
    Metric metric;
    Measured measured; ///< Only its observations are filled in.
};

/// Each case of one selection, across its runs, applying the settings' metric and filter.
Result<std::vector<CaseSeries>> groupCases(const Selection& selection, const Settings& settings);

/// The metric that the selection's query names, or else the settings; empty for the primary one.
QString metricAskedFor(const Selection& selection, const Settings& settings);

/// Says whether the settings' metric or their filter left nothing of the selection.
Failure nothingSelected(const Selection& selection, const Settings& settings);

/// The selection's metrics, primary ones first.
std::vector<Metric> metricsOf(const Selection& selection);

} // namespace benchlens
