#pragma once

#include "core/select/derived.h"

namespace benchlens {

/// A metric such as "time.p99": the percentile of another's samples, or the one that the tool reported.
struct Percentile {
    QString base;
    double percent = 0;

    static std::optional<Percentile> named(const QString& name);

    /// With fewer, the samples beyond it are too few to bound it.
    qint64 samplesNeeded() const;
    Metric metricLike(const Metric& source) const;
    std::optional<Metric> metricIn(const RunInfo& run, const Case& item) const;
    /// The samples that it is taken from; null where the tool reported it, or there are none.
    SeriesPtr samplesIn(const RunInfo& run, const Case& item) const;
    /// Of all the samples, warm-up included.
    std::optional<Series> seriesIn(const RunInfo& run, const Case& item, const Metric& metric) const;
};

} // namespace benchlens
