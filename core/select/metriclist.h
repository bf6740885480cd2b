#pragma once

#include "core/select/selection.h"
#include "core/select/settings.h"

namespace benchlens {

/// The metrics that the selection's files hold, primary ones first.
std::vector<Metric> storedMetricsOf(const Selection& selection);
/// Those, then the rates that follow from them.
std::vector<Metric> metricsOf(const Selection& selection);
/// All that can be asked of any of the sides: those, then the ones that are derived on request.
std::vector<Metric> offeredMetrics(std::span<const Selection* const> sides);

/// FLOP/s for matrix products; otherwise empty, for the primary one.
QString customaryMetric(std::span<const Selection* const> sides);
/// The metric that the selection's query names, or else the settings; empty for the primary one.
QString metricAskedFor(const Selection& selection, const Settings& settings);
/// The settings once for each metric that they ask for: `a,b` for two, and `all` for every stored one.
std::vector<Settings> forEachMetric(std::span<const Selection* const> sides, const Settings& settings);

} // namespace benchlens
