#include "core/stats/warmup.h"

#include "core/stats/descriptive.h"

#include <algorithm>
#include <cmath>

namespace benchlens::stats {

namespace {

constexpr std::size_t fewestSamples = 5;
/// A slow sample exceeds the later half's 95th percentile by this share of it,
constexpr double leastExcess = 0.1;
/// and by this many times the way from their median to it.
constexpr double leastSpreads = 2;

} // namespace

std::size_t detectWarmup(std::span<const double> samples, bool slowIsHigh)
{
    if (samples.size() < fewestSamples)
        return 0;
    const double sign = slowIsHigh ? 1 : -1;
    const std::size_t half = samples.size() / 2;
    const auto exceeded = [&](double sample) {
        return sign * samples.front() > sign * sample + leastExcess * std::abs(sample);
    };
    // Most series start no slower than they go on, and need no closer look.
    if (std::ranges::none_of(samples.subspan(half), exceeded))
        return 0;

    std::vector<double> later(samples.begin() + static_cast<std::ptrdiff_t>(half), samples.end());
    for (double& sample : later)
        sample *= sign;
    const double high = selectPercentile(later, 0.95);
    const double middle = selectPercentile(later, 0.5);
    const double limit = high + std::max(leastExcess * std::abs(high), leastSpreads * (high - middle));
    std::size_t count = 0;
    while (count < half && sign * samples[count] > limit)
        ++count;
    return count;
}

} // namespace benchlens::stats
