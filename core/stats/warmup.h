#pragma once

#include <span>

namespace benchlens::stats {

/// How many samples at the front are plainly slower than the later half: at most half of them, and none of
/// fewer than five. `slowIsHigh` is true for times and false for rates.
std::size_t detectWarmup(std::span<const double> samples, bool slowIsHigh);

} // namespace benchlens::stats
