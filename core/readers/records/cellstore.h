#pragma once

#include "core/readers/delimited.h"

#include <string>
#include <vector>

namespace benchlens::tables {

/// Rows of cells in one buffer, since a table can hold many millions.
class CellStore {
public:
    void append(const DelimitedRow& row)
    {
        m_rows.push_back({m_bounds.size() - 1, row.cells.size(), row.line});
        for (const std::string& cell : row.cells)
            m_bounds.push_back(m_text.append(cell).size());
    }

    std::size_t rowCount() const { return m_rows.size(); }
    std::size_t cellCount() const { return m_bounds.size() - 1; }
    std::size_t width(std::size_t row) const { return m_rows[row].width; }
    int line(std::size_t row) const { return m_rows[row].line; }

    /// Empty past the end of the row.
    std::string_view cell(std::size_t row, std::size_t column) const
    {
        if (column >= width(row))
            return {};
        const std::size_t index = m_rows[row].firstCell + column;
        return std::string_view(m_text).substr(m_bounds[index], m_bounds[index + 1] - m_bounds[index]);
    }

    /// The width of the row without the empty cells at its end.
    std::size_t extent(std::size_t row) const
    {
        std::size_t count = width(row);
        while (count > 0 && cell(row, count - 1).empty())
            --count;
        return count;
    }

    /// Keeps these rows, whose numbers must ascend.
    void keep(const std::vector<std::size_t>& rows)
    {
        for (std::size_t index = 0; index < rows.size(); ++index)
            m_rows[index] = m_rows[rows[index]];
        m_rows.resize(rows.size());
    }

private:
    struct Extent {
        std::size_t firstCell = 0;
        std::size_t width = 0;
        int line = 0;
    };

    std::string m_text;
    std::vector<std::size_t> m_bounds = {0};
    std::vector<Extent> m_rows;
};

} // namespace benchlens::tables
