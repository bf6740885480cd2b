#pragma once

#include "core/model/run.h"
#include "core/readers/source.h"

#include <QHash>

#include <functional>
#include <string_view>

/// What the readers of benchmark programs' console output share.
namespace benchlens {

/// Whether one of the file's first lines, trimmed, passes the test. Binary files never do.
bool hasEarlyLine(const Source& source, const std::function<bool(std::string_view)>& test);

/// The cells of a line, trimmed and unquoted, without the empty ones at its end. A separator inside brackets
/// or double quotes does not count; the separator ' ' stands for any run of blanks.
std::vector<std::string_view> splitLogCells(std::string_view line, char separator);

/// The one of comma, semicolon and tab that a header line has most of.
char separatorOfHeader(std::string_view header);

/// Absent unless the cell is a finite number above zero. A spreadsheet's decimal comma is accepted.
std::optional<double> positiveNumber(std::string_view cell);

/// Gathers cases. One that is measured again adds its samples to the first.
class RepeatedCases {
public:
    /// Returns whether the case was there already.
    bool add(Case item);
    std::vector<Case> take() { return std::move(m_cases); }

private:
    std::vector<Case> m_cases;
    QHash<QString, std::size_t> m_indexOfKey;
};

} // namespace benchlens
