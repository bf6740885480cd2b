#pragma once

#include "core/judge/evidence.h"
#include "core/judge/sharedluck.h"
#include "core/stats/robust.h"

/// The first step of the automatic test: each run of a pair is reduced to a level, and each side to a mean of
/// its runs' levels. docs/statistics.md gives the method.
namespace benchlens {

/// Makes changes relative: logarithms, or shares of the largest level where one is zero or negative.
struct ChangeScale {
    double unit = 0; ///< 0 for logarithms.

    double between(double from, double to) const;
    double moved(double from, double change) const;
};

/// A side's centre, and the variance of it that the runs show, on the pair's scale.
struct SideLevel {
    double center = missing;
    double variance = 0;
    double freedom = 0; ///< 0 for a single run.
    double runs = 1;
    double scatter = 0;  ///< The variance between its runs, with none left out.
    double farthest = 0; ///< Of one run from the centre.
};

struct LevelPair {
    SideLevel reference;
    SideLevel candidate;
};

struct RunLevels {
    ChangeScale scale;
    Center center = Center::Auto;    ///< What stands for a run in `middle`; `Auto` when nothing can.
    LevelPair middle;                ///< From the runs' centres, less the most extreme runs.
    Boxed<LevelPair> fast;           ///< From the best samples of the fastest runs, where that is a choice.
    Boxed<stats::Location> paired;   ///< The change between runs that were made in turns.
    double spread = missing;         ///< The relative deviation of samples within a run.
    double tailChange = 0;           ///< Of the slowest tenth of a run's samples.
    bool isPairedByWorkload = false; ///< Those runs were instead sent the same requests.
    bool constant = false;           ///< Neither side's samples vary at all.
    bool coarse = false;             ///< A median falls among equal values, so it moves in jumps.

    bool hasReruns() const { return middle.reference.runs > 1 && middle.candidate.runs > 1; }
    double change(const LevelPair& pair) const
    {
        return scale.between(pair.reference.center, pair.candidate.center);
    }
};

RunLevels reduceRuns(const Evidence& reference, const Evidence& candidate, Better better,
                     const Settings& settings, const Partners& partners = {});

} // namespace benchlens
