#pragma once

#include "core/judge/partcomparison.h"

namespace benchlens {

/// One of the things that wall time consists of, on the two sides, in seconds.
struct ShareChange {
    QString name; ///< A kernel class, or one of `shares::`.
    double reference = 0;
    double candidate = 0;

    double change() const { return candidate - reference; }
};

/// Why one recording took longer than another. All times are means, since medians would not add up.
struct TimeBreakdown {
    enum class Whole {
        Step,   ///< The wall time of a step.
        Span,   ///< From the first kernel to the last, where no steps are marked.
        Kernels ///< Their sum, where a side is only a summary or the sides cannot be set against each other.
    };

    const Row* row = nullptr;
    Whole whole = Whole::Step;
    bool isOfSteps = false; ///< Or else of whole files.
    bool onGpu = true;
    bool isMean = false;             ///< Of several steps or reruns.
    std::vector<ShareChange> shares; ///< Compute by class, then the rest. They sum to `total`.
    ShareChange total;
    ShareChange compute; ///< The sum of the classes.
    ShareChange loading; ///< The host's time in its data loader, which overlaps the shares.
    /// What moved most in the direction of the total.
    ShareChange cause;

    /// By more than the case's threshold.
    bool hasMoved() const;
    bool hasComputeMoved() const;
};

enum class TimeBasis {
    Wall,
    Kernels,
    AsJudged ///< Whichever the metric of the case is about.
};

/// Absent unless both sides are recordings of a profiler.
std::optional<TimeBreakdown> breakdownOf(const Row& row, TimeBasis basis = TimeBasis::Wall);
/// One for each case that has one, the largest change first.
std::vector<TimeBreakdown> breakdownsOf(const Comparison& comparison, TimeBasis basis = TimeBasis::Wall);

/// Why a profiled case's time changed.
struct Cause {
    std::optional<TimeBreakdown> breakdown; ///< Of the recorded case that changed most.
    bool isAmongSeveral = false;
    /// The one layer that makes most of the difference, or the one kernel that makes most of the cause.
    std::optional<PartRow> culprit;
};
Cause causeOf(const Comparison& comparison);

} // namespace benchlens
