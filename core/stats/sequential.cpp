#include "core/stats/sequential.h"

#include <algorithm>
#include <cmath>

namespace benchlens::stats {
namespace {

struct Share {
    double value;
    double weight;
};

/// Bold bets settle a plain case in a dozen values, and careful ones survive a noisy case.
constexpr Share stakes[] = {{0.95, 0.35}, {0.8, 0.3}, {0.6, 0.25}, {0.3, 0.1}};
/// Some bets are only on values this near the centre: a pair in which one side was disturbed is a toss of a
/// coin.
constexpr Share reaches[] = {{std::numeric_limits<double>::infinity(), 0.4}, {0.2, 0.3}, {0.09, 0.3}};

/// What a stake of 1 has grown to, by betting that each value lies above the centre, or below it.
double wealthOf(std::span<const double> sorted, double centre, bool above)
{
    const auto [first, last] = std::ranges::equal_range(sorted, centre);
    double wealth = 0;
    for (const auto [reach, share] : reaches) {
        const auto lower = static_cast<double>(first - std::ranges::lower_bound(sorted, centre - reach));
        const auto higher = static_cast<double>(std::ranges::upper_bound(sorted, centre + reach) - last);
        for (const auto [stake, weight] : stakes)
            wealth += share * weight *
                      std::exp((above ? higher : lower) * std::log1p(stake) +
                               (above ? lower : higher) * std::log1p(-stake));
    }
    return wealth;
}

} // namespace

double sequentialSignP(std::span<const double> sorted)
{
    return std::min(1.0, 2 / std::max(wealthOf(sorted, 0, true), wealthOf(sorted, 0, false)));
}

Range sequentialInterval(std::span<const double> sorted, double alpha)
{
    if (sorted.empty() || wealthOf(sorted, sorted.front() - 1, true) < 2 / alpha)
        return {};
    // The wealth changes only at these centres.
    std::vector<double> steps(sorted.begin(), sorted.end());
    for (const Share reach : std::span(reaches).subspan(1)) {
        for (const double value : sorted)
            steps.insert(steps.end(), {value - reach.value, value + reach.value});
    }
    std::ranges::sort(steps);
    steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
    const double median = percentileOfSorted(sorted, 0.5);
    Range range{median, median};
    for (std::size_t index = 1; index < steps.size(); ++index) {
        const double centre = (steps[index - 1] + steps[index]) / 2;
        if (wealthOf(sorted, centre, centre < median) < 2 / alpha)
            range = {std::min(range.low, steps[index - 1]), std::max(range.high, steps[index])};
    }
    return range;
}

} // namespace benchlens::stats
