#pragma once

#include <string_view>

namespace benchlens::json {

/// Where a value ends, judged by its brackets and quotes alone.
struct Extent {
    enum class Fault { None, CutOff, TooDeep, OpenString, OpenObject };

    std::size_t end = 0; ///< After a fault, the best place to read on from.
    Fault fault = Fault::None;
    std::size_t faultAt = 0;
};

/// A place in JSON text. It finds the bounds of values, so that each can be parsed, or fail, on its own.
class Scanner {
public:
    explicit Scanner(std::string_view text, int line = 1) : m_text(text), m_line(line) {}

    std::string_view text() const { return m_text; }
    std::size_t position() const { return m_position; }
    int line() const { return m_line; }
    bool atEnd() const { return m_position == m_text.size(); }
    /// Zero at the end.
    char peek() const { return atEnd() ? '\0' : m_text[m_position]; }
    std::string_view upTo(std::size_t end) const { return m_text.substr(m_position, end - m_position); }

    /// Moves forward, at most to the end.
    void moveTo(std::size_t position);
    /// Moves past any of these characters.
    void skip(std::string_view characters);
    /// Moves past the character if it is next.
    bool take(char character);

    /// The value that starts here; it is at least one byte long.
    Extent measure() const;

private:
    Extent measureContainer() const;

    std::string_view m_text;
    std::size_t m_position = 0;
    int m_line = 1;
};

inline constexpr std::string_view blanks = " \t\r\n";

/// The closing quote of the string that opens at `quote`, or else the end of its line.
std::size_t endOfString(std::string_view text, std::size_t quote);

} // namespace benchlens::json
