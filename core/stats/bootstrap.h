#pragma once

#include "core/stats/descriptive.h"

#include <array>
#include <span>

namespace benchlens::stats {

/// The distribution of a centre over resamples of the values, for percentile intervals (Efron 1979).
/// Nothing is resampled: the distribution is known in closed form and is read at fixed points, so the cost
/// hardly depends on the sample's size and every result repeats exactly.
class Bootstrap {
public:
    /// `sorted` is not empty.
    static Bootstrap ofMedian(std::span<const double> sorted);
    static Bootstrap ofMin(std::span<const double> sorted);
    static Bootstrap ofMean(std::span<const double> sorted);

    /// The interval of `ofMedian`, or nearly so for an even size, in constant time.
    static Range medianInterval(std::span<const double> sorted, double alpha);

    /// The central range that leaves out a share `alpha`.
    Range interval(double alpha) const;
    /// The same for this centre divided by the other. Missing unless both are positive.
    Range ratioInterval(const Bootstrap& denominator, double alpha) const;

    /// A Fibonacci number, so that two sides' draws pair into an even lattice.
    static constexpr std::size_t drawCount = 987;

private:
    Bootstrap() = default;

    std::array<double, drawCount> m_draws; ///< Equally likely, and nearly in ascending order.
};

/// The order statistics that hold a percentile with a chance of 1 - alpha, whatever the distribution; the
/// extremes where there are too few values for that. `sorted` is not empty.
Range percentileInterval(std::span<const double> sorted, double fraction, double alpha);

} // namespace benchlens::stats
