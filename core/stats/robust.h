#pragma once

#include "core/model/numbers.h"

#include <span>

/// Estimates that a few wild values cannot move. They take sorted values.
namespace benchlens::stats {

/// An estimate, with its variance and the degrees of freedom of that variance.
struct Location {
    double value = missing;
    double variance = missing;
    double freedom = 0;
};

/// The mean of what is left after dropping values from each end, with Yuen's (1974) variance: that of the
/// values with the dropped ones moved to the nearest that was kept. One kept value has no variance.
Location trimmedMean(std::span<const double> sorted, std::size_t dropLow, std::size_t dropHigh);

/// The interquartile range, scaled to equal the deviation of normal values.
double robustDeviation(std::span<const double> sorted);

/// Whether a wide gap, of at least 5% of their size, splits the values into two large groups.
bool hasTwoModes(std::span<const double> sorted);
/// Whether the samples' first half lies plainly, and by about 5% or more, above or below their second.
bool drifts(std::span<const double> samples, std::span<const double> sorted);

} // namespace benchlens::stats
