#pragma once

#include "core/judge/comparison.h"
#include "core/pair/casegroups.h"

namespace benchlens {

/// A bound on one metric, as in "token_time.p99<=50ms".
struct Limit {
    QString metric;
    bool isUpper = true;
    double value = missing; ///< In `unit`; `missing` for a metric that is shown, and bounds nothing.
    QString unit;           ///< A base unit; empty if none was given.

    static Result<Limit> parse(const QString& text);
    bool admits(double measured) const;
};

/// The best that a side can do in one metric within some limits.
struct FrontierQuestion {
    QString metric;
    Better better = Better::Unknown; ///< Unknown for the metric's own direction.
    std::vector<Limit> limits;
};

/// The median of a case's reruns, between the least and greatest. A single run has its own interval.
struct PointValue {
    double center = missing;
    double low = missing;
    double high = missing;
};

/// One case of a side.
struct FrontierPoint {
    const Case* item = nullptr;
    decltype(CaseGroup::members) members;
    Measured goal;                  ///< The observations of the first metric.
    std::vector<PointValue> values; ///< One for each of the frontier's metrics.
    double failedShare = 0;
    bool isLeftOut = false; ///< So many requests failed that its latency would mislead.
    int rerunsOutside = 0;  ///< That break a limit.
    bool isWithinLimits = false;
    bool isOnFrontier = false; ///< No other point of its side is as good in all metrics, and better in one.
};

struct SideFrontier {
    const Selection* side = nullptr;
    std::vector<FrontierPoint> points; ///< In order of load.
    std::optional<std::size_t> best;
    /// Its best point against the first side's. The speedup is the ratio of their values.
    std::optional<Row> versusFirst;
};

struct Frontier {
    std::vector<Metric> metrics; ///< The one to optimise, then that of each limit on whole runs.
    std::vector<Limit> limits;   ///< Those, and then any that each request of a goodput must meet.
    std::vector<SideFrontier> sides;
    Notes cautions;
};

/// It points into the sides. Fails when a metric is unknown, or a limit's unit does not fit it.
Result<Frontier> frontierOf(std::span<const Selection* const> sides, const FrontierQuestion& question,
                            const Settings& settings,
                            const std::function<bool(const CaseGroup&)>& isShown = {});

} // namespace benchlens
