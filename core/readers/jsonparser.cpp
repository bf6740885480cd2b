#include "core/readers/jsonparser.h"

#include "core/model/limits.h"
#include "core/readers/jsonscanner.h"
#include "core/readers/text.h"

#include <simdjson.h>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace benchlens::json {

namespace {

namespace ondemand = simdjson::ondemand;

std::string_view withoutTrailingBlanks(std::string_view token)
{
    while (!token.empty() && static_cast<unsigned char>(token.back()) <= ' ')
        token.remove_suffix(1);
    return token;
}

/// Most numbers in results are, and they are read several times faster than the others.
bool isSmallCount(std::string_view token)
{
    return !token.empty() && token.size() < 9 &&
           std::ranges::all_of(token, [](char c) { return c >= '0' && c <= '9'; });
}

/// Closes up the "1,250,000" after a colon. In an object, a digit cannot otherwise follow a comma.
void removeThousandsMarks(std::string& text, std::size_t colon)
{
    const std::size_t start = std::min(text.find_first_not_of(blanks, colon + 1), text.size());
    const std::size_t end = std::min(text.find_first_not_of("-0123456789,", start), text.size());
    std::string_view number = std::string_view(text).substr(start, end - start);
    if (number.ends_with(','))
        number.remove_suffix(1);
    const auto groups = text::split(number, ',');
    const auto isThousands = [](std::string_view group) { return group.size() == 3; };
    if (groups.size() < 2 || groups[0].empty() || groups[0].size() > 3 || groups[0] == "0" ||
        !std::all_of(groups.begin() + 1, groups.end(), isThousands))
        return;
    std::string digits(number);
    std::erase(digits, ',');
    text.replace(start, number.size(), std::string(groups.size() - 1, ' ') + digits);
}

/// Mends a comma before a closing bracket, a comma missing between two lines of strings, thousands marks,
/// tabs in strings and bytes that are not UTF-8. Lines keep their numbers.
std::string mended(std::string_view original)
{
    std::string text = text::toQString(original).toStdString();
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (character == '"') {
            const std::size_t end = endOfString(text, at);
            std::replace(&text[at], &text[end], '\t', ' ');
            at = end;
        } else if (character != ',') {
            if (character == ':')
                removeThousandsMarks(text, at);
            continue;
        }
        const std::size_t next = text.find_first_not_of(blanks, at + 1);
        if (next == std::string::npos)
            break;
        if (character == ',' && (text[next] == ']' || text[next] == '}'))
            text[at] = ' ';
        else if (character == '"' && text[next] == '"' && text[next - 1] == ' ')
            text[next - 1] = ',';
    }
    return text;
}

} // namespace

class Parser::Builder {
public:
    explicit Builder(std::pmr::memory_resource& arena) : m_arena(arena) {}

    bool parse(std::string_view text)
    {
        m_elements.clear();
        m_open.clear();
        m_hasEscapes = text.find('\\') != std::string_view::npos;
        copyInBrackets(text);

        ondemand::document document;
        const std::size_t length = text.size() + 2;
        if (const auto error =
                m_parser.iterate(m_text.data() - 1, length, length + simdjson::SIMDJSON_PADDING)
                    .get(document))
            return refuse(error);
        ondemand::array list;
        if (document.get_array().get(list))
            return refuse(simdjson::TAPE_ERROR);
        for (auto element : list) {
            ondemand::value source;
            if (element.get(source))
                return refuse(simdjson::TAPE_ERROR);
            const auto offset = static_cast<std::size_t>(source.raw_json_token().data() - m_text.data());
            if (!push(source, {}, 0))
                return false;
            m_elements.push_back({m_open.back(), offset});
            m_open.pop_back();
        }
        return document.current_location().error() == simdjson::OUT_OF_BOUNDS || refuse(simdjson::TAPE_ERROR);
    }

    std::span<const Element> elements() const { return m_elements; }

    Failure error() const
    {
        const auto offset = std::min(static_cast<std::size_t>(m_reached - m_text.data()), m_text.size());
        return failure({}, text::lineAt(m_text, offset) - 1, "not valid JSON: " + m_cause);
    }

private:
    template <typename T>
    T* allocate(std::size_t count)
    {
        return std::pmr::polymorphic_allocator<T>(&m_arena).allocate(count);
    }

    void copyInBrackets(std::string_view text)
    {
        char* copy = allocate<char>(text.size() + 2 + simdjson::SIMDJSON_PADDING);
        *copy++ = '[';
        std::char_traits<char>::copy(copy, text.data(), text.size());
        copy[text.size()] = ']';
        std::memset(copy + text.size() + 1, ' ', simdjson::SIMDJSON_PADDING);
        m_text = {copy, text.size()};
        m_reached = copy;
    }

    bool refuse(const QString& cause)
    {
        m_cause = cause;
        return false;
    }

    bool refuse(simdjson::error_code error)
    {
        return refuse(error == simdjson::TAPE_ERROR
                          ? "a comma, colon, quote or bracket is missing or misplaced"
                          : simdjson::error_message(error));
    }

    /// Adds the value to those whose parent is still open.
    bool push(ondemand::value& source, std::string_view key, int depth)
    {
        const std::string_view token = source.raw_json_token();
        m_reached = token.data();
        if (*m_reached == '{' || *m_reached == '[')
            return pushContainer(source, key, depth);
        // The library would take a string before a colon for a key, and skip the rest of its parent.
        if (m_reached[token.size()] == ':')
            return refuse(simdjson::TAPE_ERROR);
        return pushScalar(withoutTrailingBlanks(token), key);
    }

    bool pushScalar(std::string_view token, std::string_view key)
    {
        Value& value = m_open.emplace_back();
        value.key = key;
        value.text = {token.data(), token.size()}; // GCC copies a whole view through memory, which stalls.
        if (token.size() > 1 && token.front() == '"' && token.back() == '"') {
            value.type = Type::String;
            value.text = unescaped(token.substr(1, token.size() - 2));
        } else if (isSmallCount(token)) {
            value.type = Type::Number;
            value.numeric = std::accumulate(token.begin(), token.end(), 0,
                                            [](int sum, char digit) { return 10 * sum + digit - '0'; });
        } else if (const auto number = parseNumber(token)) {
            value.type = Type::Number;
            value.numeric = *number;
        } else if (token == "true" || token == "false") {
            value.type = Type::Bool;
        } else if (token == "null") {
            value.type = Type::Null;
            value.text = {};
        } else {
            return refuse("expected a value, found '" + text::toQString(token.substr(0, 40)) + "'");
        }
        return true;
    }

    bool pushContainer(ondemand::value& source, std::string_view key, int depth)
    {
        if (depth == limits::nesting)
            return refuse(simdjson::DEPTH_ERROR);
        const bool isObject = *m_reached == '{';
        const std::size_t first = m_open.size();
        if (!(isObject ? pushMembers(source, depth + 1) : pushElements(source, depth + 1)))
            return false;
        const std::size_t count = m_open.size() - first;
        auto* children = allocate<Value>(count);
        std::uninitialized_copy_n(m_open.data() + first, count, children);
        m_open.resize(first);
        m_open.push_back(
            {.type = isObject ? Type::Object : Type::Array, .key = key, .children = {children, count}});
        return true;
    }

    bool pushElements(ondemand::value& source, int depth)
    {
        ondemand::array array;
        if (source.get_array().get(array))
            return refuse(simdjson::TAPE_ERROR);
        for (auto element : array) {
            if (element.error())
                return refuse(simdjson::TAPE_ERROR);
            if (!push(element.value_unsafe(), {}, depth))
                return false;
        }
        return true;
    }

    bool pushMembers(ondemand::value& source, int depth)
    {
        ondemand::object object;
        if (source.get_object().get(object))
            return refuse(simdjson::TAPE_ERROR);
        for (auto member : object) {
            if (member.error())
                return refuse(simdjson::TAPE_ERROR);
            ondemand::field& field = member.value_unsafe();
            // Only a colon and blanks lie between the key's closing quote and the value.
            const char* start = field.key().raw();
            const char* end = field.value().raw_json_token().data();
            std::string_view key(start, static_cast<std::size_t>(end - start));
            key = key.substr(0, key.rfind('"'));
            if (!push(field.value(), unescaped(key), depth))
                return false;
        }
        return true;
    }

    /// A string with an invalid escape, such as a Windows path, stays as written.
    std::string_view unescaped(std::string_view raw)
    {
        if (!m_hasEscapes || raw.find('\\') == std::string_view::npos)
            return raw;
        auto* out = allocate<std::uint8_t>(raw.size() + simdjson::SIMDJSON_PADDING);
        // The library reads up to the closing quote, which follows the view.
        const ondemand::raw_json_string escaped(reinterpret_cast<const std::uint8_t*>(&raw.front()));
        std::string_view content;
        return m_parser.unescape(escaped, out).get(content) ? raw : content;
    }

    std::pmr::memory_resource& m_arena;
    ondemand::parser m_parser;
    std::string_view m_text;
    bool m_hasEscapes = false;
    std::vector<Value> m_open;
    std::vector<Element> m_elements;
    const char* m_reached = nullptr;
    QString m_cause;
};

Parser::Parser(std::pmr::memory_resource& arena) : m_builder(std::make_unique<Builder>(arena)) {}

Parser::~Parser() = default;

std::span<const Parser::Element> Parser::parseList(std::string_view text)
{
    return m_builder->parse(text) ? m_builder->elements() : std::span<const Element>();
}

Result<Value> Parser::parseValue(std::string_view text)
{
    if (!m_builder->parse(text) && !m_builder->parse(mended(text)))
        return m_builder->error();
    if (m_builder->elements().size() != 1)
        return failure("not valid JSON: expected one value");
    return m_builder->elements().front().value;
}

} // namespace benchlens::json
