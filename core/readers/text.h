#pragma once

#include <QString>

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

/// Helpers for line-based formats, on UTF-8 text.
namespace benchlens::text {

struct Line {
    std::string_view text; ///< Without its line ending.
    int number = 0;        ///< From 1.
};

/// `for (const auto [line, number] : Lines(text))`. Lines end in LF, CRLF or CR.
class Lines {
public:
    explicit Lines(std::string_view text);

    Lines begin() const { return *this; }
    std::nullptr_t end() const { return nullptr; }
    bool operator==(std::nullptr_t) const { return m_done; }
    Line operator*() const { return m_line; }
    Lines& operator++();

private:
    std::string_view m_rest;
    Line m_line;
    char m_ending;
    bool m_done = false;
};

QString toQString(std::string_view text);
std::string_view view(const QByteArray& bytes);
std::string_view trimmed(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// Every field, trimmed, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The runs of characters between spaces and tabs.
std::vector<std::string_view> words(std::string_view text);
/// The trimmed text before and after the first separator.
std::optional<std::pair<std::string_view, std::string_view>> keyValue(std::string_view line,
                                                                      std::string_view separator = ":");
/// The finite number that the text starts with, as in "1800Mhz" or " 31.98 GiB".
std::optional<double> leadingNumber(std::string_view text);
/// The line that holds this byte.
int lineAt(std::string_view text, std::size_t offset);

} // namespace benchlens::text
