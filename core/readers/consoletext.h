#pragma once

#include "core/readers/source.h"

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

/// Helpers for what programs print to a terminal.
namespace benchlens {

/// The text without colour codes, and with the no-break spaces of a pasted copy as plain ones. It may share
/// the bytes of `content`.
QByteArray plainText(std::string_view content);

/// Visits each line of the file's `plainText` with its number, until the work is cancelled.
void visitPlainLines(const Source& source, const std::function<void(std::string_view, int)>& visit);

/// Whether one of the file's first lines, trimmed, passes the test. Binary files never do.
bool hasEarlyLine(const Source& source, const std::function<bool(std::string_view)>& test);

/// The cells of a line, trimmed and unquoted, without the empty ones at its end. A separator inside brackets
/// or double quotes does not count; the separator ' ' stands for any run of blanks.
std::vector<std::string_view> splitLogCells(std::string_view line, char separator);

/// The one of comma, semicolon and tab that a header line has most of.
char separatorOfHeader(std::string_view header);

/// Absent unless the cell is a finite number above zero. A decimal comma is accepted, but one that may group
/// thousands ("1,234") only among cells that semicolons separate.
std::optional<double> positiveNumber(std::string_view cell, char separator = ' ');

} // namespace benchlens
