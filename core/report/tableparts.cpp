#include "core/report/tableparts.h"

#include <numeric>

namespace benchlens {

QString groupOf(const Column& column)
{
    return column.group.isEmpty() ? column.key : column.group;
}

Table partOf(const Table& whole, const std::vector<std::size_t>& rows, const QStringList& hidden)
{
    Table table{.title = whole.title, .rowCount = rows.size()};
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < whole.columns.size(); ++column) {
        if (!hidden.contains(groupOf(whole.columns[column]))) {
            columns.push_back(column);
            table.columns.push_back(whole.columns[column]);
        }
    }
    table.cell = [cell = whole.cell, rows, columns](std::size_t row, std::size_t column) {
        return cell(rows[row], columns[column]);
    };
    return table;
}

QByteArray csvOf(const Table& whole, std::vector<std::size_t> rows, const QStringList& hidden)
{
    const Table table = whole.forPrograms ? whole.forPrograms(rows) : whole;
    if (whole.forPrograms) {
        rows.resize(table.rowCount);
        std::iota(rows.begin(), rows.end(), 0);
    }
    return toCsv(partOf(table, rows, hidden));
}

QString tabSeparated(const Table& table)
{
    // The copy may be pasted into a spreadsheet.
    const auto field = [](const QString& text) { return spreadsheetSafe(oneLine(text)); };
    QStringList lines = {QString()};
    for (const Column& column : table.columns)
        lines.back() += field(column.title) + '\t';
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        lines << QString();
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            lines.back() += field(table.cell(row, column).text) + '\t';
    }
    for (QString& line : lines)
        line.chop(1);
    return lines.join('\n') + '\n';
}

} // namespace benchlens
