#pragma once

#include "core/analysis/comparison.h"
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
    /// The runs that have only a summary.
    const std::vector<stats::Description>& summarisedRuns() const { return m_summarised; }
    bool isSummarised() const { return !m_summarised.empty(); }
    /// Every sample comes from a process of its own.
    bool isIndependent() const { return m_independent; }
    bool isEmpty() const { return m_sampled.empty() && m_summarised.empty(); }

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
    std::vector<stats::Description> m_summarised;
    mutable std::vector<double> m_pooled;
    bool m_independent = true;
};

/// The first of `wanted`, mean, median and minimum that both sides can give; `Auto` when there is none.
Center availableCenter(Center wanted, const Evidence& a, const Evidence& b);

} // namespace benchlens
