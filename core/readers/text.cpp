#include "core/readers/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace benchlens::text {

namespace {
constexpr std::string_view blanks = " \t\r\n";
constexpr auto nowhere = std::string_view::npos;
} // namespace

Lines::Lines(std::string_view text) : m_rest(text), m_ending(text.find('\n') == nowhere ? '\r' : '\n')
{
    ++*this;
}

Lines& Lines::operator++()
{
    m_done = m_rest.empty();
    const std::size_t length = std::min(m_rest.find(m_ending), m_rest.size());
    m_line = {m_rest.substr(0, length), m_line.number + 1};
    m_rest.remove_prefix(std::min(length + 1, m_rest.size()));
    while (m_line.text.ends_with('\r'))
        m_line.text.remove_suffix(1);
    return *this;
}

QString toQString(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::string_view view(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

std::string_view trimmed(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(blanks);
    return first == nowhere ? text.substr(0, 0)
                            : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != nowhere;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    return a.size() == b.size() && QByteArrayView(a).compare(QByteArrayView(b), Qt::CaseInsensitive) == 0;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> fields;
    for (std::size_t end = text.find(separator); end != nowhere; end = text.find(separator)) {
        fields.push_back(trimmed(text.substr(0, end)));
        text.remove_prefix(end + 1);
    }
    fields.push_back(trimmed(text));
    return fields;
}

std::vector<std::string_view> words(std::string_view text)
{
    std::vector<std::string_view> found;
    for (std::size_t start = text.find_first_not_of(blanks); start != nowhere;) {
        const std::size_t end = text.find_first_of(blanks, start);
        found.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(blanks, end);
    }
    return found;
}

std::optional<std::pair<std::string_view, std::string_view>> keyValue(std::string_view line,
                                                                      std::string_view separator)
{
    const std::size_t at = line.find(separator);
    if (at == nowhere)
        return std::nullopt;
    return std::pair(trimmed(line.substr(0, at)), trimmed(line.substr(at + separator.size())));
}

std::optional<double> leadingNumber(std::string_view text)
{
    text = trimmed(text);
    double value = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    return result.ec == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

int lineAt(std::string_view text, std::size_t offset)
{
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

} // namespace benchlens::text
