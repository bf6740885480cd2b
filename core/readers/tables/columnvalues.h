#pragma once

#include "core/readers/tables/cellnumber.h"
#include "core/readers/tables/grid.h"

namespace benchlens::tables {

/// What the cells of one column look like.
struct ColumnSurvey {
    std::size_t filled = 0;
    std::size_t numbers = 0;
    std::size_t unmarked = 0; ///< Numbers with neither point nor comma.
    std::size_t lists = 0;
    std::size_t failures = 0; ///< Counted only until another text or a number is met.
    std::size_t longest = 0;
    bool factors = false; ///< "1.25x", unlike the "16:9" or "4x" of a setting.
    bool fractional = false;
    bool showsPoint = false; ///< Some number can only have a decimal point.
    bool showsComma = false;
    std::optional<std::size_t> doubtfulRow; ///< The first with a number such as "1,234", commas first.
    std::optional<Unit> unit;               ///< The first that a cell holds.

    bool isNumeric() const { return numbers > 0 && numbers * 2 >= filled; }
};

/// Whether some column is a measurement beyond doubt.
bool plainlyMeasures(const Grid& grid);

/// Reads the numbers in a grid, whatever their decimal mark.
class ColumnValues {
public:
    /// `stated` settles only what a column's own numbers leave open.
    ColumnValues(const Grid& grid, DecimalMark stated);

    const ColumnSurvey& survey(std::size_t column) const { return m_surveys[column]; }

    /// Finds the decimal mark of the columns that hold measurements. Fails where it is ambiguous.
    Result<void> settleDecimalMarks(const std::vector<std::size_t>& columns, ProblemList& problems);

    /// Empty for a blank cell, and for one that is no number, which is reported.
    std::optional<CellNumber> read(std::size_t row, std::size_t column, ProblemList& problems) const;
    /// The deviation after the number's "±", in the number's unit; `missing` if it has none.
    double spreadOf(const CellNumber& number, std::size_t column) const;
    /// The cell as text; in a column of numbers, in the one spelling that every form of the table shares.
    QString parameter(std::size_t row, std::size_t column) const;

private:
    DecimalMark markOf(std::size_t column) const;

    const Grid& m_grid;
    std::vector<ColumnSurvey> m_surveys;
    DecimalMark m_tableMark;
};

} // namespace benchlens::tables
