#pragma once

#include "core/analysis/comparison.h"
#include "core/stats/descriptive.h"

namespace benchlens {

/// Why a test could not be made, or could not succeed.
enum class Obstacle { None, SingleSample, NoSpread, NeedsSamples, TooFewSamples };

/// What a test learned about a pair, beyond the estimates, p and method that it wrote into the row.
struct Finding {
    stats::Range ratio; ///< The interval of candidate / reference; missing without a ratio.
    Obstacle obstacle = Obstacle::None;
    /// The standard error of the ratio's logarithm, and its degrees of freedom.
    double error = missing;
    double freedom = missing;
    /// Another part of the distribution seems to have moved, so a steady centre is not the whole story.
    bool shapeChanged = false;
    /// The noise between runs is assumed, since a side has no reruns.
    bool noiseAssumed = false;
};

} // namespace benchlens
