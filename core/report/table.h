#pragma once

#include "core/model/metric.h"
#include "core/model/numbers.h"

#include <QStringList>

#include <functional>
#include <vector>

namespace benchlens {

/// What a cell stands for, where that is shown by colour.
enum class Tone { Plain, Improved, Regressed, Failed, Changed, Differs };

/// Text for people and, where there is one, the number behind it.
struct Cell {
    QString text;
    double number = missing; ///< In base units. CSV and sorting use it in place of the text.
    Tone tone = Tone::Plain;
};

Cell valueCell(double value, const Metric& metric);

Cell countCell(std::integral auto count)
{
    return {QString::number(count), static_cast<double>(count)};
}

struct Column {
    QString key;   ///< The CSV header.
    QString title; ///< The header for people.
    bool numeric = false;
    QString explanation; ///< One sentence, for a tooltip.
    QString group;       ///< Shared by columns that are shown and hidden together; empty for its key.
};

/// A table whose cells are made when asked for, so that a large one costs nothing until it is shown.
struct Table {
    QString title;
    std::vector<Column> columns;
    std::size_t rowCount = 0;
    std::function<Cell(std::size_t row, std::size_t column)> cell;

    /// These of its rows as they go into CSV, where that differs from how they are shown.
    std::function<Table(const std::vector<std::size_t>& rows)> forPrograms;

    static Table fromRows(QString title, std::vector<Column> columns, std::vector<std::vector<Cell>> rows);
};

/// Columns aligned with spaces.
QString toText(const Table& table);
/// UTF-8. Text that a spreadsheet would run as a formula starts with an apostrophe.
QByteArray toCsv(const Table& table);
QString toMarkdown(const Table& table);
/// A <table> element. `styleOf` gives the CSS of cells that have a tone.
QString toHtml(const Table& table, const QString& attributes = {},
               const std::function<QString(Tone)>& styleOf = {});
/// A whole page of tables under their titles.
QString toHtmlPage(const QString& title, const std::vector<Table>& tables);

/// Without the control characters that would break a row, or command a terminal.
QString oneLine(const QString& text);
/// With an apostrophe in front, if a spreadsheet would run it as a formula.
QString spreadsheetSafe(const QString& text);
QString markdownEscaped(const QString& text);
/// Append one CSV field, without its separator. A number that is not finite is an empty field.
void appendCsvText(QByteArray& out, QStringView text);
void appendCsvNumber(QByteArray& out, double number);

} // namespace benchlens
