#pragma once

#include "core/judge/runlevels.h"

namespace benchlens {

/// The standard error of a change, on its pair's scale. Missing when nothing is known of the noise.
struct Uncertainty {
    double error = missing;
    double freedom = missing;

    /// Half the width of the interval that leaves out a share `alpha`.
    double margin(double alpha) const;
};

/// The second step of the automatic test: what all the pairs of a comparison tell about the noise of each.
class NoiseModel {
public:
    NoiseModel(const std::vector<const RunLevels*>& pairs, double alpha);

    /// Whether the fast end of the runs is plainly steadier than their middle.
    bool prefersFast() const { return m_prefersFast; }
    Uncertainty ofMiddle(const RunLevels& pair) const;
    /// The pair has `fast` levels.
    Uncertainty ofFast(const RunLevels& pair) const;

private:
    /// The variance between runs that is usual in the suite, and the degrees of freedom that it counts for.
    struct Prior {
        double variance = 0;
        double freedom = 0;
    };

    static Prior priorOf(const std::vector<const LevelPair*>& pairs);
    static Uncertainty fromReruns(const LevelPair& pair, Prior prior);
    Uncertainty assumed(const RunLevels& pair) const;
    double calmOf(const RunLevels& pair) const;
    Uncertainty fromOneRun(const RunLevels& pair) const;
    void learnFromReruns(const std::vector<const RunLevels*>& pairs, double alpha);
    void learnFromSingleRuns(const std::vector<const RunLevels*>& pairs);

    Prior m_middle;
    Prior m_fast;
    bool m_prefersFast = false;
    double m_usualSpread = missing;
    double m_calm = 1; ///< The share of the assumed noise that the suite's changes leave room for.
};

} // namespace benchlens
