#include "core/stats/sequential.h"

#include <algorithm>
#include <cmath>

namespace benchlens::stats {

double sequentialSignP(qint64 above, qint64 below)
{
    struct Bet {
        double stake;
        double weight;
    };
    // Bold bets settle a plain case in a dozen values, and careful ones survive a noisy case.
    constexpr Bet bets[] = {{0.95, 0.35}, {0.8, 0.3}, {0.6, 0.25}, {0.3, 0.1}};
    const auto wins = static_cast<double>(std::max(above, below));
    const auto losses = static_cast<double>(std::min(above, below));
    double wealth = 0;
    for (const auto [stake, weight] : bets)
        wealth += weight * std::exp(wins * std::log1p(stake) + losses * std::log1p(-stake));
    return std::min(1.0, 2 / wealth);
}

Range sequentialMedianInterval(std::span<const double> sorted, double alpha)
{
    const qint64 count = std::ssize(sorted);
    Range range;
    for (qint64 outside = 0; 2 * outside < count && sequentialSignP(count - outside, outside) <= alpha;
         ++outside)
        range = {sorted[outside], sorted[count - 1 - outside]};
    return range;
}

} // namespace benchlens::stats
