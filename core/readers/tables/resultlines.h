#pragma once

#include "core/model/diagnostic.h"

#include <optional>
#include <string_view>

/// Lines of a log that look like results.
namespace benchlens::tables {

/// Reports the first, with a pattern that would read it and its like. Absent if there is none. Among a
/// machine's specs, which are full of units, a number must have a label that names a timing.
std::optional<Diagnostic> unreadResults(const QString& file, std::string_view content,
                                        bool amongSpecs = false);

/// A pattern for the number at this place of a `logText`, and for the like lines. What differs between them
/// becomes a name or a parameter. Empty if no number is there.
QString patternForNumber(const QString& log, qsizetype position);

} // namespace benchlens::tables
