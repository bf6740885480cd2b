#pragma once

#include "core/judge/analysis.h"
#include "core/report/resultcolumns.h"

namespace benchlens {

/// An analysis as one table: a row for each line, the biggest regressions first, and a group of columns for
/// each compared run. Cheap to copy, and keeps the analysis alive.
class LineTable {
public:
    struct Place {
        Fact fact = Fact::Case;
        int side = 0; ///< As in Analysis::side. For side 0, the value, its interval and its count are the
                      ///< reference's.
    };

    explicit LineTable(AnalysisPtr analysis);

    Table table() const;
    /// The groups of the columns that most users can do without.
    static QStringList detailColumns();

    const Analysis& analysis() const { return *m_analysis; }
    int lineIndex(std::size_t row) const { return (*m_order)[row]; }
    std::size_t rowOfLine(int line) const;
    const Line& line(std::size_t row) const { return m_analysis->lines[lineIndex(row)]; }
    Place place(std::size_t column) const { return m_places[column]; }
    /// The comparison's row behind a cell; null for the reference's columns, and where the run lacks the
    /// case.
    const Row* comparedRow(std::size_t row, std::size_t column) const;
    /// The number behind a cell, without the cost of its text; absent for columns of text.
    std::optional<double> number(std::size_t row, std::size_t column) const;

private:
    Table plainTable(const std::vector<std::size_t>& rows) const;
    double bound(std::size_t row, std::size_t column, bool high) const;
    Cell plainCell(std::size_t row, std::size_t column) const;
    Column column(Place place) const;
    Cell comparedCell(const Row& row, Place place) const;
    Cell cell(std::size_t row, std::size_t column) const;

    AnalysisPtr m_analysis;
    std::shared_ptr<const std::vector<int>> m_order;
    std::vector<Place> m_places;
    QStringList m_headings; ///< Short names of the sides.
    double m_typical;       ///< Sets the unit of all values; missing where each row has its own.
};

} // namespace benchlens
