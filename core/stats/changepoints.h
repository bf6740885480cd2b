#pragma once

#include <span>
#include <vector>

namespace benchlens::stats {

/// Where the level of a series steps: the index of the first value after each step, ascending.
/// A level lasts two values or more (five if the series then turns back), and a step is at least `leastStep`
/// between medians. About a share `alpha` of flat series, or less, get one.
std::vector<std::size_t> findSteps(std::span<const double> values, double leastStep, double alpha);

/// The deviation of the noise around a series' levels, from the differences between neighbours.
double noiseBetweenNeighbours(std::span<const double> values);

} // namespace benchlens::stats
