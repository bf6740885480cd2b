#pragma once

#include "core/stats/descriptive.h"

namespace benchlens::stats {

/// A sign test on logarithms of ratios that may be looked at after every value: if each is as likely to be x
/// as -x, whatever came before, p ever falls to alpha with a chance of at most alpha. It is a mixture of
/// betting martingales with Ville's inequality (Ramdas et al., "Game-theoretic statistics and safe
/// anytime-valid inference", 2023).
double sequentialSignP(std::span<const double> sorted);

/// From the least to the greatest centre that this test does not reject. Missing while there are too few
/// values.
Range sequentialInterval(std::span<const double> sorted, double alpha);

} // namespace benchlens::stats
