#include "core/readers/json.h"

#include "core/model/limits.h"
#include "core/model/units.h"
#include "core/readers/jsonparser.h"
#include "core/readers/jsonwindow.h"
#include "core/readers/text.h"

namespace benchlens::json {

struct Document::Storage {
    std::pmr::monotonic_buffer_resource arena;
    std::vector<Value> roots;
    std::vector<Value> members; ///< Of a top-level object that was read a member at a time.
};

namespace {

using Fault = Extent::Fault;

const Value absent;
constexpr std::string_view separators = ", \t\r\n";
constexpr auto none = std::string_view::npos;

QString describe(Fault fault)
{
    switch (fault) {
    case Fault::TooDeep: return QString("nested deeper than the limit of %1 levels").arg(limits::nesting);
    case Fault::OpenString: return "not valid JSON: a string has no closing quote";
    case Fault::OpenObject: return "not valid JSON: an object opens where a key or a closing brace belongs";
    default: return "the file stops before its end: it was cut off, or is still being written";
    }
}

/// Parses the value at the scanner, and moves past it whether or not it is valid.
Result<Value> takeValue(const Source& source, Scanner& scanner, const Extent& extent, Parser& parser)
{
    const int line = scanner.line();
    const std::string_view text = scanner.upTo(extent.end);
    scanner.moveTo(extent.faultAt);
    const int faultLine = scanner.line();
    scanner.moveTo(extent.end);
    if (extent.fault != Fault::None)
        return source.fail(faultLine, describe(extent.fault));
    return parser.parseValue(text).map_error(
        [&](const Diagnostic& error) { return source.problem(line + error.line, error.message); });
}

class RowVisitor {
public:
    using Visit = std::function<void(const Value&, int)>;

    RowVisitor(const Source& source, const Visit& visit) : m_source(source), m_visit(visit) {}

    Result<Visited> run(std::string_view member)
    {
        skipToOpening(member.empty() ? '[' : '{');
        if (member.empty())
            readArray();
        else
            readObject(member);

        if (m_source.progress().cancelled())
            return m_source.fail(0, "cancelled");
        if (const auto& refusal = m_window.error() ? m_window.error() : m_refusal)
            return Failure(*refusal);
        if (!m_sawArray && m_cutOff)
            return m_source.fail(m_scanner.line(), describe(Fault::CutOff));
        if (!m_sawArray)
            return m_source.fail(0, member.empty() ? "holds no JSON array"
                                                   : "holds no array \"" + text::toQString(member) + '"');
        reportEnding();
        return Visited{Document(m_rest), std::move(m_problems), m_cutOff};
    }

private:
    static constexpr std::size_t batchBytes = std::size_t(32) << 10;
    static constexpr std::size_t listedProblems = 100;

    /// Redirected output can start with the program's own messages.
    void skipToOpening(char bracket)
    {
        m_window.reach(Source::headBytes);
        m_scanner.skip(blanks);
        if (m_scanner.peek() == bracket || m_scanner.peek() == '{')
            return;
        report(m_source.problem(m_scanner.line(), "the text before the JSON was not read"));
        const std::size_t found = m_scanner.text().find(std::string{'\n', bracket});
        m_scanner.moveTo(found == none ? none : found + 1);
    }

    /// Moves to the next element or member. False once the container or the file has ended.
    bool hasNext(char closing)
    {
        m_scanner.skip(separators);
        for (m_window.reach(1); !m_scanner.atEnd() && separators.find(m_scanner.peek()) != none;
             m_window.reach(1))
            m_scanner.skip(separators);
        m_cutOff = m_scanner.atEnd();
        return !m_cutOff && !m_scanner.take(closing) && !m_source.progress().cancelled();
    }

    void readObject(std::string_view member)
    {
        if (!m_scanner.take('{'))
            return;
        Parser parser(m_rest->arena);
        while (hasNext('}')) {
            const auto key = take(parser);
            if (!key)
                continue;
            m_window.reach(batchBytes);
            m_scanner.skip(": \t\r\n");
            if (key->text == member && m_scanner.peek() == '[') {
                readArray();
            } else if (auto value = take(parser)) {
                value->key = key->text;
                m_rest->members.push_back(*value);
            }
        }
        m_rest->roots.push_back({.type = Type::Object, .children = m_rest->members});
    }

    void readArray()
    {
        if (!m_scanner.take('['))
            return;
        m_sawArray = true;
        std::size_t previousEnd = none; // Counted from the file's start, like the next.
        std::size_t nextBatchAt = 0;
        while (hasNext(']')) {
            m_arena.release();
            const std::size_t passed = m_window.passed();
            const bool tryBatch =
                previousEnd != none && previousEnd >= passed && passed + m_scanner.position() >= nextBatchAt;
            if (tryBatch) {
                nextBatchAt = passed + m_scanner.position() + batchBytes;
                reportProgress();
            }
            if (!tryBatch || !readBatch(previousEnd - passed))
                readRow();
            m_window.reach(3 * batchBytes);
            previousEnd = m_window.passed() + m_scanner.position();
        }
    }

    void readRow()
    {
        const int line = m_scanner.line();
        if (const auto row = take(m_parser))
            m_visit(*row, line);
    }

    /// Measuring each row would cost as much as parsing it. So this guesses where a batch ends, by finding
    /// again the text that led from the previous row into this one. A wrong guess does not parse.
    bool readBatch(std::size_t previousEnd)
    {
        const std::string_view text = m_scanner.text();
        const std::size_t start = m_scanner.position();
        const std::size_t opening = text.substr(start, 64).find(':');
        const std::string_view joint = text.substr(
            previousEnd, start - previousEnd + (text[start] == '{' && opening != none ? opening : 0));
        if (!text::contains(joint, ",") || joint.size() > 256 || text.size() - start <= batchBytes)
            return false;
        const std::size_t found = text.substr(start + batchBytes, batchBytes).find(joint);
        if (found == none)
            return false;
        const auto rows = m_parser.parseList(text.substr(start, batchBytes + found));
        if (rows.empty())
            return false;
        for (const auto& [row, offset] : rows) {
            m_scanner.moveTo(start + offset);
            m_visit(row, m_scanner.line());
        }
        m_scanner.moveTo(start + batchBytes + found);
        return true;
    }

    std::optional<Value> take(Parser& parser)
    {
        const Extent extent = m_window.measure();
        const auto value = takeValue(m_source, m_scanner, extent, parser);
        if (extent.fault == Fault::TooDeep)
            m_refusal = value.error();
        // Whatever touches the end of the file may be incomplete, and the cut is reported once.
        if (m_scanner.atEnd() && (!value || value->type == Type::Number))
            return std::nullopt;
        if (value)
            return *value;
        report(value.error());
        return std::nullopt;
    }

    void report(const Diagnostic& problem)
    {
        if (++m_problemCount <= listedProblems)
            m_problems.push_back(problem);
    }

    void reportProgress() const
    {
        constexpr std::size_t step = std::size_t(4) << 20;
        if ((m_window.passed() + m_scanner.position()) % step < batchBytes)
            m_source.progress().report(m_window.fractionRead(), "Reading");
    }

    void reportEnding()
    {
        if (m_problemCount > listedProblems) {
            const auto unlisted = static_cast<qint64>(m_problemCount - listedProblems);
            m_problems.push_back(m_source.problem(0, counted(unlisted, "more row") + " could not be read"));
        }
        m_scanner.skip(blanks);
        if (m_cutOff)
            m_problems.push_back(m_source.problem(m_scanner.line(), describe(Fault::CutOff)));
        else if (!m_scanner.atEnd())
            m_problems.push_back(m_source.problem(m_scanner.line(), "the text after the JSON was not read"));
    }

    const Source& m_source;
    const Visit& m_visit;
    Window m_window{m_source};
    Scanner& m_scanner = m_window.scanner();
    /// Holds a batch and its values, so that an ordinary file allocates nothing as it goes.
    std::vector<std::byte> m_buffer = std::vector<std::byte>(8 * batchBytes);
    std::pmr::monotonic_buffer_resource m_arena{m_buffer.data(), m_buffer.size()};
    Parser m_parser{m_arena};
    std::shared_ptr<Document::Storage> m_rest = std::make_shared<Document::Storage>();
    std::vector<Diagnostic> m_problems;
    std::size_t m_problemCount = 0;
    std::optional<Diagnostic> m_refusal;
    bool m_sawArray = false;
    bool m_cutOff = false;
};

} // namespace

const Value& Value::operator[](std::string_view member) const
{
    if (type != Type::Object)
        return absent;
    for (const Value& child : children) {
        if (child.key == member)
            return child;
    }
    return absent;
}

QString Value::toString() const
{
    return text::toQString(text);
}

double Value::toNumber() const
{
    return type == Type::String ? parseNumber(text::trimmed(text)).value_or(missing) : numeric;
}

Document::Document(std::shared_ptr<const Storage> storage) : m_storage(std::move(storage)) {}

const Value& Document::root() const
{
    return m_storage->roots.empty() ? absent : m_storage->roots.front();
}

std::span<const Value> Document::roots() const
{
    return m_storage->roots;
}

Result<Document> parse(const Source& source)
{
    auto storage = std::make_shared<Document::Storage>();
    Parser parser(storage->arena);
    Scanner scanner(source.text());
    for (scanner.skip(blanks); !scanner.atEnd(); scanner.skip(separators)) {
        if (source.progress().cancelled())
            return source.fail(0, "cancelled");
        if (!storage->roots.empty() && scanner.peek() != '{' && scanner.peek() != '[')
            return source.fail(scanner.line(), "not valid JSON: there is text after its end");
        const auto value = takeValue(source, scanner, scanner.measure(), parser);
        if (!value)
            return Failure(value.error());
        storage->roots.push_back(*value);
    }
    if (storage->roots.empty())
        return source.fail(0, "empty");
    return Document(std::move(storage));
}

Result<Visited> visitRows(const Source& source, std::string_view member,
                          const std::function<void(const Value& row, int line)>& visit)
{
    return RowVisitor(source, visit).run(member);
}

} // namespace benchlens::json
