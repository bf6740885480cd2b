#include "core/readers/tables/grid.h"

#include "core/model/units.h"
#include "core/readers/records/sources.h"
#include "core/readers/tables/cellnumber.h"
#include "core/readers/tables/totals.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace benchlens::tables {

namespace {

constexpr std::size_t rowsSearchedForHeader = 100;

bool isComment(const CellStore& cells, std::size_t row)
{
    const std::string_view first = cells.cell(row, 0);
    const bool spreadsheetError = first == "#N/A" || (first.ends_with('!') && !text::contains(first, " "));
    // "#1 sort" is a name.
    const std::size_t afterNumber = first.find_first_not_of("0123456789", 1);
    const bool numberedName = afterNumber > 1 && afterNumber < first.size() && first[afterNumber] == ' ';
    return (first.starts_with('#') && !spreadsheetError && !numberedName) || first.starts_with("//") ||
           first.starts_with("```");
}

bool hasNumber(const CellStore& cells, std::size_t row)
{
    for (std::size_t column = cells.width(row); column-- > 0;) {
        if (isNumberCell(cells.cell(row, column)))
            return true;
    }
    return false;
}

bool isData(const CellStore& cells, std::size_t row)
{
    return row < cells.rowCount() && !isComment(cells, row) && hasNumber(cells, row);
}

/// NumPy and gnuplot put the header in a comment.
QString headerText(const CellStore& cells, std::size_t row, std::size_t column)
{
    const std::string_view cell = cells.cell(row, column);
    const bool commented = column == 0 && cell.size() > 1 && cell.starts_with('#');
    return text::toQString(commented ? cell.substr(1) : cell).simplified();
}

std::size_t typicalExtent(const CellStore& cells)
{
    std::vector<std::size_t> ofData;
    std::vector<std::size_t> ofText;
    for (std::size_t row = 0; row < std::min(cells.rowCount(), 2 * rowsSearchedForHeader); ++row) {
        if (!isComment(cells, row))
            (hasNumber(cells, row) ? ofData : ofText).push_back(cells.extent(row));
    }
    std::vector<std::size_t>& extents = ofData.empty() ? ofText : ofData;
    std::ranges::sort(extents);
    return extents.empty() ? 0 : extents[extents.size() / 2];
}

std::optional<Unit> unitInCell(std::string_view cell)
{
    static const QRegularExpression brackets(R"([()\[\]])");
    return parseUnit(text::toQString(cell).remove(brackets));
}

bool isUnitsRow(const CellStore& cells, std::size_t row)
{
    for (std::size_t column = 0; column < cells.width(row); ++column) {
        if (!isBlankCell(cells.cell(row, column)) && !unitInCell(cells.cell(row, column)))
            return false;
    }
    return true;
}

bool couldBeHeader(const CellStore& cells, std::size_t row, std::size_t typical)
{
    if (cells.extent(row) * 2 <= typical)
        return false;
    if (isComment(cells, row) && cells.cell(row, 0) != "#")
        return cells.extent(row) == typical && isData(cells, row + 1) && !hasNumber(cells, row);
    if (!hasNumber(cells, row))
        return row == 0 || !isUnitsRow(cells, row) || isComment(cells, row - 1) ||
               cells.extent(row - 1) < cells.extent(row);
    // Numbers can head columns too, as in "network,1,2,3", but not below other numbers.
    if (row > 0 && isData(cells, row - 1))
        return false;
    const ColumnRole first = parseHeading(headerText(cells, row, 0)).role;
    return first == ColumnRole::Name || first == ColumnRole::Suite || first == ColumnRole::Parameter;
}

/// The row with the most known words; among equals the widest, then the one just above the numbers.
std::optional<std::size_t> findHeader(const CellStore& cells)
{
    constexpr std::size_t enoughColumns = 16;
    const std::size_t typical = typicalExtent(cells);
    std::optional<std::size_t> best;
    std::tuple<int, bool, std::size_t, bool> bestScore;
    bool namesValues = false;
    for (std::size_t row = 0; row < std::min(cells.rowCount(), rowsSearchedForHeader); ++row) {
        if (!couldBeHeader(cells, row, typical)) {
            // A full row of numbers below a header that names a measurement: the table has begun.
            if (namesValues && isData(cells, row) && cells.extent(row) >= typical)
                break;
            continue;
        }
        const std::size_t extent = std::min(cells.extent(row), typical);
        int known = 0;
        bool values = false;
        for (std::size_t column = 0; column < std::min(extent, enoughColumns); ++column) {
            const Heading heading = parseHeading(headerText(cells, row, column));
            known += heading.role != ColumnRole::Automatic ? 1 : 0;
            values = values || heading.namesQuantity || heading.unit;
        }
        const std::tuple score(known, values, extent, isData(cells, row + 1));
        if (!best || score > bestScore) {
            best = row;
            bestScore = score;
            namesValues = values;
        }
    }
    return best;
}

/// Reads the header's units from the row below it, if that is what the row holds.
bool takeUnitsRow(Grid& grid, std::size_t row)
{
    if (row >= grid.rows.rowCount() || !isUnitsRow(grid.rows, row))
        return false;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        if (const auto unit = unitInCell(grid.rows.cell(row, column)); unit && !grid.headings[column].unit) {
            grid.headings[column] = parseHeading(grid.headers[column] + " (" + unit->text + ')');
            grid.headings[column].unit = unit;
        }
    }
    return true;
}

std::optional<Unit> unitInTitles(QStringList titles, const CellStore& cells, std::size_t header)
{
    for (std::size_t row = 0; row < header; ++row)
        titles << text::toQString(cells.cell(row, cells.extent(row) - 1));
    std::optional<Unit> found;
    for (const QString& title : titles) {
        const Heading heading = parseHeading(title);
        // "Warm-up 200 ms" is a setting, and says nothing of the columns.
        const bool setting =
            !heading.label.isEmpty() && heading.label.back().isDigit() && !title.endsWith(')');
        if (!heading.unit || !heading.namesQuantity || setting)
            continue;
        if (found && (found->base != heading.unit->base || found->factor != heading.unit->factor))
            return std::nullopt;
        found = heading.unit;
    }
    return found;
}

bool repeatsHeader(const Grid& grid, std::size_t row, std::size_t header)
{
    for (std::size_t column = 0; column < grid.width(); ++column) {
        if (!text::equalsIgnoringCase(grid.rows.cell(row, column), grid.rows.cell(header, column)))
            return false;
    }
    return true;
}

/// Whether a row without numbers names a measurement where the row above has one.
bool startsAnotherTable(const CellStore& cells, std::size_t row, std::size_t above)
{
    for (std::size_t column = 0; column < cells.width(row); ++column) {
        if (!isNumberCell(cells.cell(above, column)) || isBlankCell(cells.cell(row, column)))
            continue;
        const Heading heading = parseHeading(text::toQString(cells.cell(row, column)));
        if (holdsValues(heading.role) && (heading.unit || !heading.key.contains('_')))
            return true;
    }
    return false;
}

/// hyperfine's CSV holds seconds, and does not say so.
void takeHyperfineUnits(Grid& grid)
{
    static const QStringList fixed = {"command", "mean", "stddev", "median", "user", "system", "min", "max"};
    if (grid.headers.mid(0, fixed.size()).join(',').toLower() != fixed.join(','))
        return;
    for (qsizetype column = 1; column < grid.headers.size(); ++column) {
        if (column < fixed.size())
            grid.headings[column] = parseHeading(grid.headers[column] + " (s)");
        else if (grid.headings[column].key.startsWith(u"parameter"))
            grid.headings[column].role = ColumnRole::Parameter;
    }
}

std::vector<std::size_t> bodyRows(const Grid& grid, std::optional<std::size_t> header, std::size_t first,
                                  ProblemList& problems)
{
    const CellStore& cells = grid.rows;
    std::vector<std::size_t> rows;
    for (std::size_t row = first; row < cells.rowCount(); ++row) {
        const auto report = [&](const QString& message) {
            problems.add({grid.file, cells.line(row), message});
        };
        if (const std::string_view label = cells.cell(row, 0);
            label.starts_with('#') && isNumberCell(label.substr(1)))
            report("the row " + quoted(text::toQString(label)) +
                   " is read as a comment; remove the # if it is not one");
        if (isComment(cells, row) || (header && repeatsHeader(grid, row, *header)))
            continue;
        const bool numeric = hasNumber(cells, row);
        if (grid.isLoose && !numeric && !rows.empty() && startsAnotherTable(cells, row, rows.back())) {
            report("another table starts here and is not read; give it a file of its own");
            break;
        }
        if (cells.extent(row) > grid.width()) {
            report(
                QString(
                    "the row has %1 but the header has %2; put quotes around a cell that holds the separator")
                    .arg(counted(qint64(cells.extent(row)), "cell"))
                    .arg(grid.width()));
        } else if (!numeric && cells.width(row) == 1 && grid.width() > 1) {
            report(quoted(text::toQString(cells.cell(row, 0))) + " is not a row of the table");
        } else {
            rows.push_back(row);
        }
    }
    return rows;
}

} // namespace

QString Grid::signature() const
{
    // A spreadsheet can add empty columns, and the header is still the same.
    QStringList named;
    for (std::size_t column = 0; column < width(); ++column) {
        if (headerLine == 0 || !headings[column].key.isEmpty())
            named << headers[column];
    }
    return tableSignature(named);
}

Result<Grid> readGrid(const Source& source, ProblemList& problems)
{
    return delimitedSheet(source, problems).and_then([&](Sheet sheet) {
        return gridOf(source, std::move(sheet), problems);
    });
}

Result<Grid> gridOf(const Source& source, Sheet sheet, ProblemList& problems)
{
    Grid grid{.file = source.path(),
              .separator = sheet.separator,
              .rows = std::move(sheet.rows),
              .name = sheet.name,
              .isLoose = sheet.shape == Sheet::Shape::Loose,
              .isGenerated = sheet.shape >= Sheet::Shape::Records,
              .listsFields = sheet.shape == Sheet::Shape::Fields};
    const bool isHeaded = !grid.isLoose && grid.rows.rowCount() > 0;
    const auto header = isHeaded ? std::optional<std::size_t>(0) : findHeader(grid.rows);
    const std::size_t width = header ? grid.rows.width(*header) : typicalExtent(grid.rows);
    if (const auto fits = checkProportions(source, width, grid.rows.rowCount(), grid.rows.cellCount()); !fits)
        return Failure(fits.error());
    for (std::size_t column = 0; column < width; ++column) {
        const QString name = header ? headerText(grid.rows, *header, column) : QString();
        grid.headers << (name.isEmpty() ? QString("column %1").arg(column + 1) : name);
        grid.headings.push_back(name.isEmpty() ? Heading() : parseHeading(name));
    }

    std::size_t first = 0;
    if (header) {
        grid.headerLine = grid.rows.line(*header);
        grid.titleUnit = unitInTitles(sheet.titles, grid.rows, *header);
        takeHyperfineUnits(grid);
        first = *header + (!grid.isGenerated && takeUnitsRow(grid, *header + 1) ? 2 : 1);
    }
    std::vector<std::size_t> rows(grid.isGenerated ? grid.rows.rowCount() - first : 0);
    std::iota(rows.begin(), rows.end(), first);
    if (!grid.isGenerated)
        rows = bodyRows(grid, header, first, problems);
    dropTotals(grid, rows, problems);
    grid.rows.keep(rows);
    return grid;
}

Source openingOf(const Source& source, std::size_t bytes)
{
    std::string_view opening = source.head().substr(0, bytes);
    if (const std::size_t end = opening.find_last_of("\r\n");
        (!source.isWhole() || source.head().size() > bytes) && end != std::string_view::npos)
        opening = opening.substr(0, end);
    return Source::fromBytes(source.path(), QByteArray(opening.data(), qsizetype(opening.size())),
                             source.options());
}

QString quoted(const QString& text)
{
    constexpr qsizetype longest = 60;
    return '"' + (text.size() > longest ? text.first(longest) + "…" : text).simplified() + '"';
}

} // namespace benchlens::tables
