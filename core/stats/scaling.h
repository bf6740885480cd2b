#pragma once

#include "core/stats/descriptive.h"

#include <optional>
#include <span>

namespace benchlens::stats {

/// How a cost grows with size, by two models. Both minimise relative error, so small sizes count as much as
/// large ones.
struct ScalingFit {
    /// cost = overhead + perElement * size. Neither is negative.
    double overhead = 0;
    double perElement = 0;
    double linearError = 0; ///< The root mean square of its relative errors.

    /// cost = coefficient * size ^ exponent.
    double coefficient = 0;
    double exponent = 0;
    double powerError = 0;

    Range sizes; ///< Those that were fitted.

    double linearAt(double size) const;
    double powerAt(double size) const;
};

/// Uses the points whose size and cost are positive; absent unless they have three different sizes.
std::optional<ScalingFit> fitScaling(std::span<const double> sizes, std::span<const double> costs);

/// The size at which the two linear models cross, if that is among the sizes that both were fitted on.
/// Beyond it, the one with the lower `perElement` is the cheaper.
std::optional<double> crossover(const ScalingFit& a, const ScalingFit& b);

} // namespace benchlens::stats
