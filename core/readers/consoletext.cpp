#include "core/readers/consoletext.h"

#include "core/model/numbers.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <string>

namespace benchlens {

namespace {

std::string_view unquoted(std::string_view cell)
{
    cell = text::trimmed(cell);
    while (cell.size() >= 2 && cell.front() == cell.back() && (cell.front() == '"' || cell.front() == '\''))
        cell = text::trimmed(cell.substr(1, cell.size() - 2));
    return cell;
}

} // namespace

QByteArray plainText(std::string_view content)
{
    static const QRegularExpression colour("\x1b\\[[0-9;]*m");
    if (!text::contains(content, "\x1b") && !text::contains(content, "\xc2\xa0"))
        return QByteArray::fromRawData(content.data(), content.size());
    return text::toQString(content).remove(colour).replace(QChar::Nbsp, u' ').toUtf8();
}

void visitPlainLines(const Source& source, const std::function<void(std::string_view, int)>& visit)
{
    const QByteArray plain = plainText(source.text());
    for (const auto [line, number] : text::Lines(text::view(plain))) {
        if (source.progress().cancelled())
            break;
        visit(line, number);
    }
}

bool hasEarlyLine(const Source& source, const std::function<bool(std::string_view)>& test)
{
    if (source.isBinary())
        return false;
    const QByteArray plain = plainText(source.head());
    for (const auto [line, number] : text::Lines(text::view(plain))) {
        if (test(text::trimmed(line)))
            return true;
    }
    return false;
}

std::vector<std::string_view> splitLogCells(std::string_view line, char separator)
{
    std::vector<std::string_view> cells;
    bool inBrackets = false;
    bool inQuotes = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at] == '\t' && separator == ' ' ? ' ' : line[at];
        if (c == '(' || c == ')') {
            inBrackets = c == '(';
        } else if (c == '"') {
            inQuotes = !inQuotes;
        } else if (c == separator && !inBrackets && !inQuotes) {
            if (at > start || separator != ' ')
                cells.push_back(unquoted(line.substr(start, at - start)));
            start = at + 1;
        }
    }
    cells.push_back(unquoted(line.substr(start)));
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

char separatorOfHeader(std::string_view header)
{
    return std::ranges::max({',', ';', '\t'}, {}, [&](char c) { return std::ranges::count(header, c); });
}

std::optional<double> positiveNumber(std::string_view cell, char separator)
{
    const std::size_t comma = cell.find(',');
    if (separator != ';' && comma <= 3 && cell.size() == comma + 4 && cell.front() != '0')
        return std::nullopt;
    std::string digits(cell);
    std::ranges::replace(digits, ',', '.');
    const auto value = parseNumber(std::string_view(digits));
    // The bound keeps a value finite when it is brought to its base unit.
    return value > 1e-100 && value < 1e100 ? value : std::nullopt;
}

} // namespace benchlens
