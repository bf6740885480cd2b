#include "core/stats/robust.h"

#include "core/stats/descriptive.h"

#include <algorithm>
#include <cmath>

namespace benchlens::stats {

namespace {

constexpr std::size_t fewestForShape = 12;
constexpr double normalQuartileRange = 1.349;
constexpr double noticeableShare = 0.05;

bool isNoticeable(double distance, std::span<const double> sorted)
{
    return distance > noticeableShare * std::abs(sorted[sorted.size() / 2]);
}

} // namespace

Location trimmedMean(std::span<const double> sorted, std::size_t dropLow, std::size_t dropHigh)
{
    const auto kept = sorted.subspan(dropLow, sorted.size() - dropLow - dropHigh);
    Location location{.value = mean(kept)};
    if (kept.size() < 2)
        return location;

    double sum = 0;
    double squares = 0;
    for (const double value : sorted) {
        const double offset = std::clamp(value, kept.front(), kept.back()) - location.value;
        sum += offset;
        squares += offset * offset;
    }
    const auto count = static_cast<double>(kept.size());
    location.variance = (squares - sum * sum / static_cast<double>(sorted.size())) / (count * (count - 1));
    location.freedom = count - 1;
    return location;
}

double robustDeviation(std::span<const double> sorted)
{
    return (percentileOfSorted(sorted, 0.75) - percentileOfSorted(sorted, 0.25)) / normalQuartileRange;
}

bool hasTwoModes(std::span<const double> sorted)
{
    if (sorted.size() < fewestForShape)
        return false;
    // The gap may hold a few stragglers, and has a fifth of the values or more on each side.
    const std::size_t stride = 1 + sorted.size() / 50;
    const std::size_t edge = (sorted.size() + 4) / 5;
    double gap = 0;
    for (std::size_t index = edge - 1; index + stride + edge <= sorted.size(); ++index)
        gap = std::max(gap, sorted[index + stride] - sorted[index]);
    const double width = percentileOfSorted(sorted, 0.9) - percentileOfSorted(sorted, 0.1);
    return gap > 0.6 * width && isNoticeable(gap, sorted);
}

bool drifts(std::span<const double> samples, std::span<const double> sorted)
{
    if (sorted.size() < fewestForShape ||
        !isNoticeable(normalQuartileRange * robustDeviation(sorted), sorted))
        return false;
    const double middle = percentileOfSorted(sorted, 0.5);
    double lean = 0;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        if (samples[index] != middle)
            lean += (samples[index] > middle) == (2 * index < samples.size()) ? 1 : -1;
    }
    const auto n = static_cast<double>(samples.size());
    return std::abs(lean) > std::max(3 * std::sqrt(n), 0.6 * n);
}

} // namespace benchlens::stats
