#pragma once

#include "core/readers/source.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace benchlens {

/// One row of a CSV-like file: cells unquoted and trimmed.
struct DelimitedRow {
    std::span<const std::string> cells;
    int line = 0; ///< Where the row starts.
};

/// The one of comma, semicolon and tab that makes a table of this text, title rows and decimal commas allowed
/// for.
char detectSeparator(std::string_view text);

/// Visits each row of `source.text()` that has a non-empty cell, until `visit` returns false or the work is
/// cancelled. Fails on a quote that is never closed.
Result<void> visitDelimited(const Source& source, char separator,
                            const std::function<bool(const DelimitedRow&)>& visit);

} // namespace benchlens
