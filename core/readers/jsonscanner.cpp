#include "core/readers/jsonscanner.h"

#include "core/model/limits.h"

#include <algorithm>
#include <bitset>

namespace benchlens::json {

namespace {

using Fault = Extent::Fault;

int countLineFeeds(std::string_view text)
{
    // A fixed inner length lets the compiler use vector instructions at -O2.
    constexpr std::size_t block = 64;
    int count = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        unsigned char inBlock = 0;
        for (std::size_t index = 0; index < block; ++index)
            inBlock += text.data()[index] == '\n' ? 1 : 0;
        count += inBlock;
    }
    return count + static_cast<int>(std::ranges::count(text, '\n'));
}

bool followsColon(std::string_view text, std::size_t at)
{
    return text[text.find_last_not_of(blanks, at - 1)] == ':';
}

/// Ends the extent, keeping an earlier fault as the cause.
Extent ended(Extent extent, std::size_t end, Fault fault)
{
    return extent.fault == Fault::None ? Extent{end, fault, end} : Extent{end, extent.fault, extent.faultAt};
}

} // namespace

std::size_t endOfString(std::string_view text, std::size_t quote)
{
    std::size_t at = quote + 1;
    while (at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
    return std::min(at, text.size());
}

void Scanner::moveTo(std::size_t position)
{
    position = std::clamp(position, m_position, m_text.size());
    m_line += countLineFeeds(upTo(position));
    m_position = position;
}

void Scanner::skip(std::string_view characters)
{
    moveTo(m_text.find_first_not_of(characters, m_position));
}

bool Scanner::take(char character)
{
    if (peek() != character)
        return false;
    moveTo(m_position + 1);
    return true;
}

Extent Scanner::measure() const
{
    if (peek() == '{' || peek() == '[')
        return measureContainer();
    if (peek() != '"')
        return {std::min(m_text.find_first_of(",]}{\r\n", m_position + 1), m_text.size())};
    const std::size_t end = endOfString(m_text, m_position);
    if (end == m_text.size())
        return {end, Fault::CutOff, end};
    return {end + 1, m_text[end] == '"' ? Fault::None : Fault::OpenString, end};
}

Extent Scanner::measureContainer() const
{
    Extent extent;
    std::bitset<limits::nesting + 1> isObject;
    int depth = 0;
    for (std::size_t at = m_position; at < m_text.size(); ++at) {
        const char character = m_text[at];
        if (character == '"') {
            at = endOfString(m_text, at);
            if (at < m_text.size() && m_text[at] == '\n')
                extent = ended(extent, at, Fault::OpenString);
        } else if (character == '{' || character == '[') {
            if (depth == limits::nesting)
                return {m_text.size(), Fault::TooDeep, at};
            // An object where a key belongs is the next row: this one has lost its closing brace.
            if (character == '{' && isObject[depth] && !followsColon(m_text, at))
                return ended(extent, at, Fault::OpenObject);
            isObject[++depth] = character == '{';
        } else if ((character == '}' || character == ']') && --depth == 0) {
            return ended(extent, at + 1, Fault::None);
        }
    }
    return {m_text.size(), Fault::CutOff, m_text.size()};
}

} // namespace benchlens::json
