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

/// The unseen noise between single runs whose samples have this relative spread.
Uncertainty assumedRunNoise(double spread);

/// The second step of the automatic test: what all the pairs of a comparison tell about the noise of each.
class NoiseModel {
public:
    /// `independent` is the number of independent cases that the pairs are worth, if that is known.
    NoiseModel(const std::vector<const RunLevels*>& pairs, double independent, double alpha);

    /// Whether the fast end of the runs is plainly steadier than their middle.
    bool prefersFast() const { return m_prefersFast; }
    /// Whether the changes between runs that were made in turns are plainly steadier than either.
    bool prefersPaired() const { return m_prefersPaired; }
    Uncertainty ofMiddle(const RunLevels& pair) const;
    /// The pair has a `paired` change.
    Uncertainty ofPaired(const RunLevels& pair) const;
    /// From the spread within single runs alone.
    Uncertainty assumed(const RunLevels& pair) const;
    /// The pair has `fast` levels.
    Uncertainty ofFast(const RunLevels& pair) const;

private:
    /// The variance between runs that is usual in the suite, and the degrees of freedom that it counts for.
    struct Prior {
        double variance = 0;
        double freedom = 0;
    };

    /// The variance of a pair's change that its own runs show, and what turns the variance of one run into
    /// it.
    struct Seen {
        double variance = 0;
        double freedom = 0;
        double dilution = 1;
    };
    using Looker = std::optional<Seen> (*)(const RunLevels&);
    static std::optional<Seen> seenInMiddle(const RunLevels& pair);
    static std::optional<Seen> seenInFast(const RunLevels& pair);
    static std::optional<Seen> seenInPaired(const RunLevels& pair);

    Prior priorOf(const std::vector<const RunLevels*>& pairs, Looker look) const;
    double unusualness(const RunLevels& pair) const;
    Uncertainty blended(const RunLevels& pair, Seen seen, Prior prior) const;
    double calmOf(const RunLevels& pair) const;
    Uncertainty fromOneRun(const RunLevels& pair) const;
    void learnFromReruns(const std::vector<const RunLevels*>& pairs, double alpha);
    void learnStrays(const std::vector<const RunLevels*>& pairs);
    void learnFromSingleRuns(const std::vector<const RunLevels*>& pairs);

    Prior m_middle;
    Prior m_fast;
    Prior m_paired;
    Prior m_strays; ///< Of one run, where only one side has reruns.
    /// Cases that move together tell little about each other: the suite counts for no more pairs than a small
    /// multiple of this.
    double m_worth;
    bool m_prefersPaired = false;
    bool m_prefersFast = false;
    double m_usualSpread = missing;
    double m_calm = 1; ///< The share of the assumed noise that the suite's changes leave room for.
};

} // namespace benchlens
