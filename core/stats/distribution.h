#pragma once

#include "core/stats/descriptive.h"

#include <span>
#include <vector>

/// The shapes that a chart of samples draws. Each takes sorted values, and gives nothing for none.
/// For a logarithmic axis, pass logarithms.
namespace benchlens::stats {

std::vector<double> sortedCopy(std::span<const double> values);

/// Tukey's box: the whiskers end at the last values within 1.5 box heights of it.
struct Box {
    double lowWhisker = missing;
    double lowQuartile = missing;
    double median = missing;
    double highQuartile = missing;
    double highWhisker = missing;
    std::vector<double> outliers; ///< Ascending; thinned evenly, the extremes kept.
    std::size_t outlierCount = 0; ///< Before thinning.
};

Box boxOf(std::span<const double> sorted, std::size_t mostOutliers = 100);

/// How many bins suit these values over this range (Freedman-Diaconis), from 1 to `most`.
int suggestedBinCount(std::span<const double> sorted, Range range, int most = 80);
/// Counts in equal bins from `range.low` to `range.high`, both included. Values outside are not counted.
std::vector<qint64> histogram(std::span<const double> sorted, Range range, int bins);

struct CurvePoint {
    double value = 0;
    double height = 0;
};

/// A Gaussian kernel density (Silverman's bandwidth) at evenly spaced values over the range, by default from
/// the least value to the greatest. Empty when the range has no width.
std::vector<CurvePoint> density(std::span<const double> sorted, Range range = {}, int points = 128);
/// The share of values at or below each of at most `points` of them, the least and greatest included.
std::vector<CurvePoint> cumulative(std::span<const double> sorted, std::size_t points = 512);

} // namespace benchlens::stats
