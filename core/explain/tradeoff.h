#pragma once

#include "core/judge/analysis.h"

namespace benchlens {

/// One case of one side, in two metrics.
struct TradeoffPoint {
    int line = -1;
    Measured x;
    Measured y;
    bool isOnFrontier = false; ///< No other case of its side is as good in both, and better in one.
};

/// The first two metrics that were asked for; else the one shown, and a recorded one of another kind.
std::optional<std::pair<Metric, Metric>> usualTradeoff(const Analysis& analysis);

/// The side's cases that the analysis shows and that have both metrics, in ascending x.
std::vector<TradeoffPoint> tradeoffOf(const Analysis& analysis, int side, const Metric& x, const Metric& y);

} // namespace benchlens
