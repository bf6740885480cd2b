#pragma once

#include "core/readers/records/sheet.h"

#include <QRegularExpression>

namespace benchlens::tables {

Result<Sheet> delimitedSheet(const Source& source, ProblemList& problems);
/// Each worksheet of an .xlsx file.
Result<Sheets> workbookSheets(const Source& source);
/// Each table, those in blocks of code included.
Result<Sheets> markdownSheets(const Source& source, ProblemList& problems);

/// The tables in a text whose columns are set apart by bars or blanks. `rest` gets the text without them.
Sheets alignedSheets(const QString& file, std::string_view content, ProblemList& problems,
                     std::string* rest = nullptr);

/// Whether the text starts as JSON with objects does, and not as a log line such as "[12:00] ...".
bool startsLikeJson(std::string_view head);
/// A nested field is named by its path, with blanks between. With `findsRows`, lists of objects, like objects
/// side by side and parallel lists are rows; otherwise only the outermost list is.
Result<Sheets> jsonSheets(const Source& source, bool findsRows, ProblemList& problems);

/// A table of names and values as the records that it lists; absent if the sheet is of another kind.
std::optional<Result<Sheet>> asFields(const Source& source, const Sheet& sheet, ProblemList& problems);

/// A record for each block of "Label: value" lines from one that matches `starts` to one that matches `ends`.
/// Labels, "key=value" words and the Markdown heading before a block belong to it too.
Result<Sheet> labelledSheet(const Source& source, const QRegularExpression& starts,
                            const QRegularExpression& ends, ProblemList& problems);

/// Fails unless it is a regular expression with a named group.
Result<QRegularExpression> compileLogPattern(const QString& pattern);
/// The text that patterns are matched against: no colours, and one kind of line ending.
QString logText(std::string_view content);
/// A record for each match, and a column for each named group. `rest` gets the text without their lines.
Result<Sheet> patternSheet(const Source& source, const QRegularExpression& pattern, std::string& rest);

} // namespace benchlens::tables
