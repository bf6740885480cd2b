#include "core/readers/gpu/consolelog.h"

#include "core/readers/text.h"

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

bool hasEarlyLine(const Source& source, const std::function<bool(std::string_view)>& test)
{
    const std::string_view head = source.head();
    if (text::contains(head.substr(0, 1024), {"\0", 1}))
        return false;
    for (const auto [line, number] : text::Lines(head)) {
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

std::optional<double> positiveNumber(std::string_view cell)
{
    std::string digits(cell);
    std::ranges::replace(digits, ',', '.');
    const auto value = parseNumber(std::string_view(digits));
    // The bound keeps a value finite when it is brought to its base unit.
    return value > 1e-100 && value < 1e100 ? value : std::nullopt;
}

bool RepeatedCases::add(Case item)
{
    const QString key = item.suite + '\n' + item.parameters.packed();
    const std::size_t index = m_indexOfKey.value(key, m_cases.size());
    if (index == m_cases.size()) {
        m_indexOfKey.insert(key, index);
        m_cases.push_back(std::move(item));
        return false;
    }
    Case& first = m_cases[index];
    if (first.series.empty()) {
        first = std::move(item);
        return true;
    }
    for (Series& series : item.series) {
        const auto same = std::ranges::find(first.series, series.metric, &Series::metric);
        if (same == first.series.end())
            first.series.push_back(std::move(series));
        else
            same->samples.insert(same->samples.end(), series.samples.begin(), series.samples.end());
    }
    return true;
}

} // namespace benchlens
