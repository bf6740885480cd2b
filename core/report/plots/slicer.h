#pragma once

#include "core/report/plots/figure.h"

#include <span>

namespace benchlens {

/// Narrows an analysis to the lines of one chart, a dimension at a time. Each step follows the user's choice
/// or else finds a telling default, and adds its control to the figure.
class Slicer {
public:
    /// What is shown where nothing was chosen.
    enum class Default {
        OneSweep, ///< One value of each dimension, as long as a curve is left.
        All
    };

    /// Starts from the lines that `wanted` accepts.
    Slicer(const FigureRequest& request, Figure& figure, Default byDefault,
           const std::function<bool(const Line&)>& wanted);

    /// Keeps one metric, so that the values can share an axis.
    void sliceMetric();
    /// Slices by suite and family.
    void sliceGroups();
    /// Picks the dimension along x. Without one, each case has a place of its own.
    void pickX(bool mustBeNumeric = false);
    /// Picks the dimension whose values become separate traces.
    void pickSeries();
    /// Slices by the parameters that are left.
    void sliceParameters();
    /// Regressions, then other changes, then the rest. Nothing can be sliced after it.
    void putChangesFirst();

    const std::vector<int>& lines() const { return m_lines; }
    const Dimension* x() const { return m_x; }
    const Dimension* series() const { return m_series; }
    /// The dimensions that still tell apart lines of the same x and series.
    const std::vector<const Dimension*>& unsliced() const { return m_unsliced; }

private:
    std::span<const Dimension> parameters() const;
    const Dimension* chosen(const QString& key) const;
    bool varies(const Dimension& dimension) const;
    bool isPinned(const Dimension& dimension) const;
    /// Whether each of the leader's values comes with only one of the dimension's.
    bool follows(const Dimension& dimension, const Dimension& leader) const;
    /// Whether other sizes vary at random with this one, as M, N and K can, so that it gives no curve.
    bool isScattered(const Dimension& sweep) const;
    const Dimension* sweepIn(const std::vector<int>& lines, std::size_t leastValues) const;
    /// The parameter with the most values, of those that all the lines have.
    const Dimension* longestList(const std::vector<int>& lines) const;
    /// That parameter, if its values are words that recur from suite to suite.
    const Dimension* gridIn(const std::vector<int>& lines) const;
    bool fitsAsSeries(const Dimension& dimension) const;
    const Dimension* automaticX(bool mustBeNumeric) const;
    /// The value that leaves the most places along x, or else the most lines, and how many.
    std::pair<int, int> fullestValue(const Dimension& dimension, const Dimension* x = nullptr) const;
    /// The one value to show by default; none when no value leaves enough of x.
    std::vector<int> tellingValue(const Dimension& dimension) const;
    /// That of the line which changed and matters most, if there is one and its value suits.
    std::optional<int> changedValue(const Dimension& dimension, const std::function<bool(int)>& suits) const;
    int selectedValueOr(const Dimension& dimension, int fallback) const;
    void offerDimensions(const QString& key, const QString& none, const Dimension* current,
                         const std::function<bool(const Dimension&)>& suits);
    /// Keeps the chosen values, or else `fallback`, or all when that is empty too.
    void slice(const Dimension& dimension, std::vector<int> fallback, bool offersAll = true);

    const FigureRequest& m_request;
    const std::vector<Dimension>& m_dimensions;
    Figure& m_figure;
    bool m_narrow;
    std::vector<int> m_lines;
    const Dimension* m_x = nullptr;
    const Dimension* m_series = nullptr;
    std::vector<const Dimension*> m_unsliced;
};

} // namespace benchlens
