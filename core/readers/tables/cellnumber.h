#pragma once

#include "core/readers/tables/description.h"

#include <optional>
#include <string_view>

namespace benchlens::tables {

/// A finite number as scripts and spreadsheets write it: "1.5e-3", "1.234,5", "12 ms".
struct CellNumber {
    double value = 0;
    /// The decimal mark under which `value` holds; Automatic when the number has neither point nor comma.
    DecimalMark mark = DecimalMark::Automatic;
    /// Its one mark could as well set off thousands, as in "1,234".
    bool doubtful = false;
    std::string_view suffix; ///< What follows the number, such as a unit.
    std::string_view spread; ///< What follows a "±" after it.

    double valueUnder(DecimalMark decimal) const;
};

/// Depends on no locale.
std::optional<CellNumber> parseCellNumber(std::string_view cell);

/// Whether the cell is a number, alone or with a known unit.
bool isNumberCell(std::string_view cell);

/// The numbers of a cell such as "[1.5, 2]"; absent if it holds anything else.
std::optional<std::vector<double>> parseListCell(std::string_view cell);

/// Whether the cell says that the measurement failed: "OOM", "timeout".
bool isFailureCell(std::string_view cell);

/// Whether the cell says that there is no value: "", "-", "n/a".
bool isBlankCell(std::string_view cell);

} // namespace benchlens::tables
