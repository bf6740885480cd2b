#pragma once

#include "core/judge/analysis.h"

namespace benchlens {

/// The first two metrics that were asked for; else a load test's latency and throughput; else the one shown,
/// and a recorded one of another kind.
std::optional<std::pair<Metric, Metric>> usualTradeoff(const Analysis& analysis);

/// Whether it holds load tests at several loads, of which a trade-off is the answer.
bool sweepsLoad(const Analysis& analysis);

} // namespace benchlens
