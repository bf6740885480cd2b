#pragma once

#include "core/model/run.h"

namespace benchlens {

/// A stored series (not owned), or a derived one (owned).
using SeriesPtr = std::shared_ptr<const Series>;

/// The case's stored metrics, then those that can be derived: FLOP/s and B/s from its time and work, and
/// their shares of the machine's peak.
std::vector<Metric> availableMetrics(const RunInfo& run, const Case& item);

/// Derived only when they are asked for: the first call, items a second, rates for each accelerator and user,
/// and the usual percentiles.
std::vector<Metric> metricsOnRequest(const RunInfo& run, const Case& item);

/// The metric with this name, or else the first that answers to it.
std::optional<Metric> metricNamed(const std::vector<Metric>& metrics, const QString& name);

/// Among all of the case's metrics, any percentile included.
std::optional<Metric> metricNamed(const RunInfo& run, const Case& item, const QString& name);

/// Null when the case has no such metric. A percentile of samples has one value.
SeriesPtr seriesFor(const RunInfo& run, const Case& item, const Metric& metric);

QString nameForEachAccelerator(const Metric& whole);

} // namespace benchlens
