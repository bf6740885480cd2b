#pragma once

#include "core/readers/tables/cellstore.h"
#include "core/readers/tables/heading.h"

namespace benchlens::tables {

/// A file's problems. Past the first few they are only counted, as a bad column has one in every row.
class ProblemList {
public:
    void add(Diagnostic problem);
    bool isEmpty() const { return m_problems.empty(); }
    std::vector<Diagnostic> list() const;

private:
    std::vector<Diagnostic> m_problems;
    qint64 m_unlisted = 0;
};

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

    std::size_t width() const { return headings.size(); }
    QString signature() const;
};

/// Fails when the work is cancelled or the table is past a limit.
Result<Grid> readGrid(const Source& source, ProblemList& problems);

/// The whole lines among the first `bytes` of a file, as a file of their own.
Source openingOf(const Source& source, std::size_t bytes);

/// A cell or header in quotes, cut short for a message.
QString quoted(const QString& text);

} // namespace benchlens::tables
