#pragma once

#include "core/explain/groups.h"
#include "core/explain/timebreakdown.h"

namespace benchlens {

/// A simple rule whose cases stand apart from the rest of a comparison.
struct Finding {
    Filters where;
    Metric metric;
    Tally tally;             ///< Of all the cases that pass `where`.
    int shared = 0;          ///< Those that a stronger finding holds too.
    double others = missing; ///< The speedup of the cases that it was set against.
    Filters peak;            ///< What marks out its cases that moved most, if anything does.
    double peakSpeedup = missing;
    Tally rest;                ///< Of all the cases that do not pass.
    bool isFromOneRun = false; ///< A side has no reruns, so the cases may only share their luck.
    QString firstSeenIn;       ///< The first version that shows it, where the candidates are versions.

    /// It moved further from 1× than the others did, and did not just stay behind.
    bool hasMoved() const;
};

struct Explanation {
    std::vector<Finding> findings; ///< Regressions first.
    Tally unexplained;
    std::size_t section = 0; ///< Of `unexplained`: the first that has a finding.
    Cause cause;
};

/// One for each comparison. The search is allowed for, so noise gives no finding; nor is there any among
/// cases that were picked by their verdict.
std::vector<Explanation> explain(const Analysis& analysis, const Progress& progress = {});

} // namespace benchlens
