#pragma once

#include "core/judge/analysis.h"

#include <mutex>

namespace benchlens {

/// Something that tells the lines of an analysis apart: their metric, suite or family, or a parameter.
struct Dimension {
    QString key;
    QStringList values;          ///< In order. The empty one stands for lines that lack it.
    std::vector<double> numbers; ///< For each value; "256x256" counts as its product.
    std::vector<int> valueOf;    ///< For each line, an index into `values`.
    QString unit;

    const QString& text(int line) const { return values[valueOf[line]]; }
    /// `missing` when the line's value is not a number.
    double number(int line) const { return numbers[valueOf[line]]; }
    /// The distinct values of these lines, in order.
    std::vector<int> valuesIn(const std::vector<int>& lines) const;
    bool isNumericIn(const std::vector<int>& lines) const;
};

/// An analysis, indexed so that it can be sliced at once.
class PlotSource {
public:
    explicit PlotSource(AnalysisPtr analysis) : m_analysis(std::move(analysis)) {}

    const AnalysisPtr& analysis() const { return m_analysis; }
    /// Metric, suite, family and work, then the parameters in the order first met. Made on first use.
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
