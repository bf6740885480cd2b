#pragma once

#include "core/judge/testresult.h"
#include "core/stats/descriptive.h"

#include <span>

namespace benchlens {

/// The values of one side of a row, less their warm-up.
class Evidence {
public:
    /// Also fills in the side's `n`, `runs` and `warmup`.
    Evidence(Measured& side, const Settings& settings);

    /// Each run's samples, sorted.
    const std::vector<std::vector<double>>& sampledRuns() const { return m_sampled; }
    /// The run behind each of those, if there are several.
    const std::vector<const Run*>& origins() const { return m_origins; }
    /// The runs that have only a summary.
    const std::vector<stats::Description>& summarisedRuns() const { return m_summarised; }
    bool isSummarised() const { return !m_summarised.empty(); }
    /// Every sample comes from a process of its own.
    bool isIndependent() const { return m_independent; }
    bool isEmpty() const { return m_sampled.empty() && m_summarised.empty(); }

    /// One of its runs changes level as it goes, or keeps to two levels.
    bool drifts() const { return m_drifts; }
    bool hasTwoModes() const { return m_twoModes; }

    /// All the samples, sorted.
    std::span<const double> pooled() const;
    /// Of samples and summaries together.
    stats::Description description() const;
    /// Missing when a summary does not give it.
    double center(Center center) const;
    /// The mean ± 2 deviations.
    stats::Range deviationBand() const;

private:
    std::vector<std::vector<double>> m_sampled;
    std::vector<const Run*> m_origins;
    std::vector<stats::Description> m_summarised;
    mutable std::vector<double> m_pooled;
    bool m_independent = true;
    bool m_drifts = false;
    bool m_twoModes = false;
};

/// What the samples of the two sides look like, before any test.
TestResult beforeTesting(const Evidence& a, const Evidence& b);

/// The centre that the settings ask for or, where a summary lacks it, another that both sides can give.
/// `Auto` when there is none.
Center commonCenter(const Evidence& a, const Evidence& b, const Settings& settings);

} // namespace benchlens
