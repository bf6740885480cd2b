#include "core/report/table.h"

#include "core/model/units.h"

#include <QRegularExpression>
#include <QStringEncoder>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <memory>

namespace benchlens {

namespace {

bool looksLikeFormula(QStringView text)
{
    const auto* first = std::ranges::find_if(text, [](QChar c) { return !c.isSpace(); });
    return first != text.end() && (*first == u'=' || *first == u'+' || *first == u'-' || *first == u'@') &&
           !parseNumber(text);
}

/// The header, then each row.
std::vector<QStringList> texts(const Table& table, QString (*escape)(const QString&))
{
    std::vector<QStringList> rows(table.rowCount + 1);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        rows.front() << escape(table.columns[column].title);
        for (std::size_t row = 0; row < table.rowCount; ++row)
            rows[row + 1] << escape(table.cell(row, column).text);
    }
    return rows;
}

} // namespace

Cell valueCell(double value, const Metric& metric)
{
    return {formatValue(value, metric.unit()), value};
}

Table Table::fromRows(QString title, std::vector<Column> columns, std::vector<std::vector<Cell>> rows)
{
    const auto cells = std::make_shared<const std::vector<std::vector<Cell>>>(std::move(rows));
    return {std::move(title), std::move(columns), cells->size(),
            [cells](std::size_t row, std::size_t column) {
                return column < (*cells)[row].size() ? (*cells)[row][column] : Cell();
            }};
}

QString toText(const Table& table)
{
    constexpr qsizetype widestPadding = 160;
    const auto rows = texts(table, oneLine);
    std::vector<qsizetype> widths(table.columns.size());
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], std::min(row[column].size(), widestPadding));
    }
    QString text;
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            text += table.columns[column].numeric ? row[column].rightJustified(widths[column])
                                                  : row[column].leftJustified(widths[column]);
            text += "  ";
        }
        while (text.endsWith(' '))
            text.chop(1);
        text += '\n';
    }
    return text;
}

QByteArray toCsv(const Table& table)
{
    QByteArray csv;
    const auto endField = [&](std::size_t column) { csv += column + 1 < table.columns.size() ? ',' : '\n'; };
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        appendCsvText(csv, table.columns[column].key);
        endField(column);
    }
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const Cell cell = table.cell(row, column);
            if (std::isnan(cell.number))
                appendCsvText(csv, cell.text);
            else
                appendCsvNumber(csv, cell.number);
            endField(column);
        }
    }
    return csv;
}

QString toMarkdown(const Table& table)
{
    auto rows = texts(table, markdownEscaped);
    QStringList rule;
    for (const Column& column : table.columns)
        rule << (column.numeric ? "---:" : "---");
    rows.insert(rows.begin() + 1, rule);
    QString markdown;
    for (const QStringList& row : rows)
        markdown += "| " + row.join(" | ") + " |\n";
    return markdown;
}

QString toHtml(const Table& table, const QString& attributes, const std::function<QString(Tone)>& styleOf)
{
    const auto element = [&](const QString& tag, std::size_t column, const Cell& cell) {
        const QString style = styleOf && cell.tone != Tone::Plain ? styleOf(cell.tone) : QString();
        return '<' + tag + (table.columns[column].numeric ? R"( align="right")" : R"( align="left")") +
               (style.isEmpty() ? QString() : " style=\"" + style + '"') +
               (std::isfinite(cell.number) ? " data-value=\"" + QString::number(cell.number) + '"'
                                           : QString()) +
               '>' + cell.text.toHtmlEscaped() + "</" + tag + '>';
    };
    QString html = "<table" + (attributes.isEmpty() ? QString() : ' ' + attributes) + ">\n<tr>";
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        html += element("th", column, {table.columns[column].title});
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        html += "</tr>\n<tr>";
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            html += element("td", column, table.cell(row, column));
    }
    return html + "</tr>\n</table>\n";
}

QString oneLine(const QString& text)
{
    QString line = text;
    std::ranges::replace_if(
        line, [](QChar c) { return c.category() == QChar::Other_Control; }, u' ');
    return line;
}

QString toHtmlPage(const QString& title, const std::vector<Table>& tables)
{
    QString html = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>" +
                   title.toHtmlEscaped() +
                   "</title>\n<style>body{font:14px sans-serif;margin:2em}table{border-collapse:collapse}"
                   "td,th{padding:.25em .8em;border-bottom:1px solid #ddd}</style></head><body>\n";
    for (const Table& table : tables)
        html += "<h2>" + table.title.toHtmlEscaped() + "</h2>\n" + toHtml(table);
    return html + "</body></html>\n";
}

QString spreadsheetSafe(const QString& text)
{
    return looksLikeFormula(text) ? '\'' + text : text;
}

QString markdownEscaped(const QString& text)
{
    // An underscore between letters or digits is never emphasis, and names are full of them.
    static const QRegularExpression special(R"(([\\`*\[\]|~$#!@]|(?<![\p{L}\d])_|_(?![\p{L}\d])))");
    return oneLine(text)
        .replace(special, R"(\\1)")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
}

void appendCsvText(QByteArray& out, QStringView text)
{
    if (text.isEmpty())
        return;
    const bool isQuoted = std::ranges::any_of(text, [](QChar c) {
        return c == u',' || c == u'"' || c == u'\n' || c == u'\r' || c == u';' || c == u'\t';
    });
    const QString doubled =
        isQuoted && text.contains(u'"') ? text.toString().replace('"', "\"\"") : QString();
    const QStringView content = doubled.isEmpty() ? text : doubled;
    // Encoded in place, as a large comparison has millions of fields.
    QStringEncoder encoder(QStringEncoder::Utf8, QStringEncoder::Flag::Stateless);
    const qsizetype start = out.size();
    out.resize(start + encoder.requiredSpace(content.size()) + 3);
    char* next = out.data() + start;
    if (isQuoted)
        *next++ = '"';
    if (looksLikeFormula(text))
        *next++ = '\'';
    next = encoder.appendToBuffer(next, content);
    if (isQuoted)
        *next++ = '"';
    out.resize(next - out.constData());
}

void appendCsvNumber(QByteArray& out, double number)
{
    if (!std::isfinite(number))
        return;
    std::array<char, 32> buffer{};
    char* const end = buffer.data() + buffer.size();
    const bool whole = std::abs(number) < 1e15 && number == std::trunc(number);
    const auto result = whole ? std::to_chars(buffer.data(), end, static_cast<qint64>(number))
                              : std::to_chars(buffer.data(), end, number);
    out.append(buffer.data(), result.ptr - buffer.data());
}

} // namespace benchlens
