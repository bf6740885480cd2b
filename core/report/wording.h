#pragma once

#include "core/model/diagnostic.h"

namespace benchlens {

/// The one place where notes become sentences.

/// With its side in front, if it concerns one.
QString worded(const Note& note);
QStringList worded(const Notes& notes);
/// For a table's cell.
QString wordedInLine(const Notes& notes);
/// With its place, and on several lines where notes explain it.
QString worded(const Diagnostic& problem);

} // namespace benchlens
