#pragma once

#include "core/report/table.h"

namespace benchlens {

/// What goes to a file or the clipboard of a table whose rows the user has ordered, and whose columns they
/// have chosen.

/// What hides the column: its group, or else its key.
QString groupOf(const Column& column);
Table partOf(const Table& whole, const std::vector<std::size_t>& rows, const QStringList& hidden);
/// With plain values, where the table has a form for programs.
QByteArray csvOf(const Table& whole, std::vector<std::size_t> rows, const QStringList& hidden);
QString tabSeparated(const Table& table);

} // namespace benchlens
