#pragma once

#include "core/judge/analysis.h"
#include "core/select/dimensions.h"

#include <mutex>

namespace benchlens {

/// An analysis, indexed so that it can be sliced at once.
class PlotSource {
public:
    explicit PlotSource(AnalysisPtr analysis) : m_analysis(std::move(analysis)) {}

    const AnalysisPtr& analysis() const { return m_analysis; }
    /// Metric, suite, family and work, then the parameters in the order first met, then derived fields. Made
    /// on first use.
    const std::vector<Dimension>& dimensions() const;
    /// Null when there is none.
    const Dimension* dimension(const QString& key) const;

    static constexpr std::size_t metric = 0;
    static constexpr std::size_t suite = 1;
    static constexpr std::size_t family = 2;
    static constexpr std::size_t work = 3; ///< The FLOP of one call. It can lie along x, but slices nothing.
    static constexpr std::size_t firstParameter = 4;

private:
    AnalysisPtr m_analysis;
    mutable std::once_flag m_indexed;
    mutable std::vector<Dimension> m_dimensions;
};

} // namespace benchlens
