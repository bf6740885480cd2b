#pragma once

#include "core/judge/comparison.h"
#include "core/stats/descriptive.h"

namespace benchlens {

/// Why a test could not be made, or could not succeed.
enum class Obstacle { None, SingleSample, NoSpread, NeedsSamples, TooFewSamples, ThinTail };

/// A part of the distribution that seems to have moved, whatever the centre did.
enum class Shift { None, Median, Tail };

/// What a test learned about a pair, beyond the estimates, p and method that it wrote into the row.
struct TestResult {
    stats::Range ratio; ///< The interval of candidate / reference; missing without a ratio.
    /// The standard error of the ratio's logarithm, and its degrees of freedom.
    double error = missing;
    double freedom = missing;
    int reruns = 0; ///< Of the side with fewer, where the error falls with their number; otherwise 0.
    /// The logarithm of candidate / reference, where it comes from pairs of runs and not from the two
    /// centres.
    double change = missing;
    double tick = 0; ///< Of the timer, as a share of the value, where that limits what can be told.
    double pIfUsual =
        missing;          ///< Of too few samples that do not overlap, under the usual noise between runs.
    int rounds = 0;       ///< The pairs behind a sequential test.
    bool bounded = false; ///< Those pairs are enough for an interval.
    Obstacle obstacle = Obstacle::None;
    Shift shift = Shift::None;
    bool summarised = false;
    bool drifts = false;
    bool twoModes = false;
};

} // namespace benchlens
