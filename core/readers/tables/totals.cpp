#include "core/readers/tables/totals.h"

#include "core/readers/tables/cellnumber.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <cmath>
#include <span>

namespace benchlens::tables {

namespace {

using Rows = std::span<const std::size_t>;

bool surelySumsUp(std::string_view label)
{
    static const QRegularExpression words(
        R"(^((grand )?totals?|gesamt(ergebnis)?|summe|average|mittelwert|geomean|std?\.? ?dev|standard deviation):?$)",
        QRegularExpression::CaseInsensitiveOption);
    return words.match(text::toQString(label)).hasMatch();
}

/// Some of these are also what kernels are called.
bool maySumUp(std::string_view label)
{
    static const QRegularExpression words("^(sum|all|overall|mean|avg|median|min|max|std|count):?$",
                                          QRegularExpression::CaseInsensitiveOption);
    return surelySumsUp(label) || words.match(text::toQString(label)).hasMatch();
}

/// Whether a measurement in the row is the sum or, if `orMean`, the mean of those above it.
bool addsUp(const Grid& grid, Rows above, std::size_t row, bool orMean)
{
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const auto own = parseCellNumber(grid.rows.cell(row, column));
        if (!own || own->value <= 0 || !holdsValues(grid.headings[column].role))
            continue;
        double sum = 0;
        for (const std::size_t other : above)
            sum += parseCellNumber(grid.rows.cell(other, column)).value_or(CellNumber()).value;
        const auto agrees = [&](double expected) {
            return std::abs(own->value - expected) < 1e-3 * own->value;
        };
        return agrees(sum) || (orMean && agrees(sum / double(above.size())));
    }
    return false;
}

bool startsFooter(const Grid& grid, Rows above, std::size_t row)
{
    const std::string_view label = grid.rows.cell(row, 0);
    if (label.empty())
        return above.size() > 2 && addsUp(grid, above, row, false);
    if (std::ranges::any_of(above, [&](std::size_t other) { return grid.rows.cell(other, 0) == label; }))
        return false;
    return surelySumsUp(label) || (above.size() > 1 && addsUp(grid, above, row, true));
}

/// The index in `rows` from which on they sum up the others.
std::size_t footerStart(const Grid& grid, Rows rows)
{
    constexpr std::size_t longestFooter = 8;
    std::size_t start = rows.size();
    for (; start > 1 && rows.size() - start < longestFooter; --start) {
        const std::string_view label = grid.rows.cell(rows[start - 1], 0);
        if (!maySumUp(label) && !(label.empty() && start == rows.size()))
            break;
    }
    while (start < rows.size() && !startsFooter(grid, rows.first(start), rows[start]))
        ++start;
    return start;
}

/// Columns that number the samples, in which "total" or "mean" can stand for a number.
std::vector<std::size_t> counterColumns(const Grid& grid, std::size_t firstRow)
{
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const Heading& heading = grid.headings[column];
        if ((heading.role == ColumnRole::Ignore || heading.key.isEmpty()) &&
            isNumberCell(grid.rows.cell(firstRow, column)))
            columns.push_back(column);
    }
    return columns;
}

bool isPandasDescription(const Grid& grid, Rows rows)
{
    return rows.size() > 3 && grid.rows.cell(rows[0], 0) == "count" && grid.rows.cell(rows[1], 0) == "mean" &&
           grid.rows.cell(rows[2], 0) == "std";
}

} // namespace

void dropTotals(const Grid& grid, std::vector<std::size_t>& rows, ProblemList& problems)
{
    if (isPandasDescription(grid, rows)) {
        problems.add(
            {grid.file, grid.rows.line(rows.front()),
             "the rows are statistics from describe(), not cases; save the samples, or describe().T"});
        rows.clear();
    }
    if (rows.empty())
        return;
    const auto report = [&](std::size_t row, std::size_t column) {
        const QString label = text::toQString(grid.rows.cell(row, column));
        problems.add({grid.file, grid.rows.line(row),
                      "the row " + (label.isEmpty() ? "without a name" : quoted(label)) +
                          " sums up others, so it is left out"});
    };
    for (const std::size_t column : counterColumns(grid, rows.front())) {
        std::erase_if(rows, [&](std::size_t row) {
            const std::string_view cell = grid.rows.cell(row, column);
            const bool total = !isNumberCell(cell) && maySumUp(cell);
            if (total)
                report(row, column);
            return total;
        });
    }
    const std::size_t end = footerStart(grid, rows);
    for (const std::size_t row : Rows(rows).subspan(end))
        report(row, 0);
    rows.resize(end);
}

} // namespace benchlens::tables
