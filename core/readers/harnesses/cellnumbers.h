#pragma once

#include "core/readers/source.h"
#include "core/readers/tables/description.h"

namespace benchlens::harness {

/// Reads the numbers of a harness's CSV file, which a spreadsheet may have saved with other marks.
class CellNumbers {
public:
    /// The decimal mark is the one that the user gave, or else the one that the rows below the header show.
    CellNumbers(const Source& source, char separator, int headerLine);

    /// Absent for a cell that is no number, or an ambiguous one.
    std::optional<double> read(std::string_view cell) const;
    /// What to tell the user if the cell could be read in two ways; otherwise empty.
    QString ambiguityOf(std::string_view cell) const;

private:
    DecimalMark m_mark;
    bool m_isSettled = true; ///< Otherwise the mark is only the usual one beside this separator.
};

} // namespace benchlens::harness
