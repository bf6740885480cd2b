#pragma once

#include "core/readers/records/sheet.h"
#include "core/readers/tables/heading.h"

namespace benchlens::tables {

/// The table in a file, without the titles, comments, repeated headers and totals around it.
struct Grid {
    QString file;
    char separator = ',';
    int headerLine = 0;  ///< 0 when the table has no header.
    QStringList headers; ///< A column without one is "column 3".
    /// One for each header, with the unit from a row of units below it. An absent header's is empty.
    std::vector<Heading> headings;
    std::optional<Unit> titleUnit; ///< From a title such as "Latency (ms)".
    CellStore rows;
    QString name;             ///< Its sheet's.
    bool isLoose = true;      ///< Another table may follow it.
    bool isGenerated = false; ///< A program wrote its records, which may hold anything.
    bool listsFields = false; ///< The file lists names and values, and has no rows of cases.

    std::size_t width() const { return headings.size(); }
    QString signature() const;
};

/// Fails when the table is past a limit.
Result<Grid> gridOf(const Source& source, Sheet sheet, ProblemList& problems);
/// That of a CSV file. Fails also when the work is cancelled.
Result<Grid> readGrid(const Source& source, ProblemList& problems);

/// The whole lines among the first `bytes` of a file, as a file of their own.
Source openingOf(const Source& source, std::size_t bytes);

/// A cell or header in quotes, cut short for a message.
QString quoted(const QString& text);

} // namespace benchlens::tables
