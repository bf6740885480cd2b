#include "core/stats/distribution.h"

#include "core/stats/robust.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace benchlens::stats {

namespace {

/// The `step`th of `steps` indices spread evenly from the first of `size` to the last.
std::size_t spreadIndex(std::size_t step, std::size_t steps, std::size_t size)
{
    return steps < 2 ? size - 1 : step * (size - 1) / (steps - 1);
}

double interquartileRange(std::span<const double> sorted)
{
    return percentileOfSorted(sorted, 0.75) - percentileOfSorted(sorted, 0.25);
}

double silvermanBandwidth(std::span<const double> sorted)
{
    const double deviation = describeSorted(sorted).stddev;
    const double robust = robustDeviation(sorted);
    return 0.9 * (robust > 0 ? std::min(robust, deviation) : deviation) * std::pow(sorted.size(), -0.2);
}

} // namespace

std::vector<double> sortedCopy(std::span<const double> values)
{
    std::vector<double> sorted(values.begin(), values.end());
    sortValues(sorted);
    return sorted;
}

Box boxOf(std::span<const double> sorted, std::size_t mostOutliers)
{
    if (sorted.empty())
        return {};
    Box box{.lowQuartile = percentileOfSorted(sorted, 0.25),
            .median = percentileOfSorted(sorted, 0.5),
            .highQuartile = percentileOfSorted(sorted, 0.75)};
    const double reach = 1.5 * (box.highQuartile - box.lowQuartile);
    const auto first = std::ranges::lower_bound(sorted, box.lowQuartile - reach);
    const auto end = std::ranges::upper_bound(sorted, box.highQuartile + reach);
    box.lowWhisker = std::min(*first, box.lowQuartile);
    box.highWhisker = std::max(end[-1], box.highQuartile);

    const auto below = static_cast<std::size_t>(first - sorted.begin());
    const auto inside = static_cast<std::size_t>(end - first);
    box.outlierCount = sorted.size() - inside;
    const std::size_t kept = std::min(box.outlierCount, mostOutliers);
    for (std::size_t step = 0; step < kept; ++step) {
        const std::size_t index = spreadIndex(step, kept, box.outlierCount);
        box.outliers.push_back(sorted[index < below ? index : index + inside]);
    }
    return box;
}

int suggestedBinCount(std::span<const double> sorted, Range range, int most)
{
    if (sorted.empty() || !(range.high > range.low))
        return 1;
    const auto n = static_cast<double>(sorted.size());
    const double width = 2 * interquartileRange(sorted) / std::cbrt(n);
    const double bins = width > 0 ? (range.high - range.low) / width : std::sqrt(n);
    return static_cast<int>(std::fmax(1, std::fmin(std::ceil(bins), most)));
}

std::vector<qint64> histogram(std::span<const double> sorted, Range range, int bins)
{
    std::vector<qint64> counts;
    auto from = std::ranges::lower_bound(sorted, range.low);
    for (int bin = 1; bin <= bins; ++bin) {
        const double edge = std::lerp(range.low, range.high, static_cast<double>(bin) / bins);
        const auto to = bin == bins ? std::upper_bound(from, sorted.end(), edge)
                                    : std::lower_bound(from, sorted.end(), edge);
        counts.push_back(to - from);
        from = to;
    }
    return counts;
}

std::vector<CurvePoint> density(std::span<const double> sorted, Range range, int points)
{
    if (sorted.empty())
        return {};
    if (std::isnan(range.low))
        range = {sorted.front(), sorted.back()};
    if (points < 2 || !(range.high > range.low))
        return {};

    // A kernel narrower than the spacing would fall between the points.
    const double spacing = (range.high - range.low) / (points - 1);
    const double bandwidth = std::fmax(silvermanBandwidth(sorted), spacing / 2);
    const double scale =
        1 / (static_cast<double>(sorted.size()) * bandwidth * std::sqrt(2 * std::numbers::pi));

    // Binning first makes the cost independent of the number of values.
    constexpr int binsPerBandwidth = 8;
    constexpr int bandwidthsEachWay = 4;
    constexpr int bins = 2 * bandwidthsEachWay * binsPerBandwidth;
    std::vector<CurvePoint> curve;
    for (int point = 0; point < points; ++point) {
        const double value = std::lerp(range.low, range.high, static_cast<double>(point) / (points - 1));
        const double reach = bandwidthsEachWay * bandwidth;
        const std::vector<qint64> counts = histogram(sorted, {value - reach, value + reach}, bins);
        double sum = 0;
        for (int bin = 0; bin < bins; ++bin) {
            const double z = (bin + 0.5) / binsPerBandwidth - bandwidthsEachWay;
            sum += static_cast<double>(counts[bin]) * std::exp(-z * z / 2);
        }
        curve.push_back({value, sum * scale});
    }
    return curve;
}

std::vector<CurvePoint> cumulative(std::span<const double> sorted, std::size_t points)
{
    std::vector<CurvePoint> curve;
    const std::size_t steps = std::min(points, sorted.size());
    for (std::size_t step = 0; step < steps; ++step) {
        const double value = sorted[spreadIndex(step, steps, sorted.size())];
        if (!curve.empty() && curve.back().value == value)
            continue;
        const auto atOrBelow = static_cast<double>(std::ranges::upper_bound(sorted, value) - sorted.begin());
        curve.push_back({value, atOrBelow / static_cast<double>(sorted.size())});
    }
    return curve;
}

} // namespace benchlens::stats
