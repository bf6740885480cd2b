#pragma once

#include "core/readers/tables/grid.h"

namespace benchlens::tables {

/// A table's rows, grouped by their cells in some columns, and how other columns behave within the groups.
class RowGroups {
public:
    RowGroups(const Grid& grid, const std::vector<std::size_t>& labelColumns);

    bool areSingleRows() const { return m_groupCount == m_groupOfRow.size(); }
    /// Whether the column rises too steadily to be repeated measurements.
    bool risesLikeClock(std::size_t column) const;
    /// Whether it goes up by one from row to row of each group, or starts again.
    bool countsUp(std::size_t column) const;
    /// Whether one group holds a number and at least its double.
    bool spansFactorOfTwo(std::size_t column) const;

private:
    const Grid& m_grid;
    std::vector<std::size_t> m_groupOfRow;
    std::size_t m_groupCount = 0;
};

} // namespace benchlens::tables
