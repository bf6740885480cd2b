#include "core/readers/json.h"
#include "core/readers/records/sources.h"
#include "core/readers/tables/heading.h"
#include "core/readers/text.h"

#include <numeric>

namespace benchlens::tables {
namespace {

using json::Type;
using json::Value;

constexpr std::size_t longestPath = 200;

bool allAre(const Value& list, Type type)
{
    return !list.children.empty() &&
           std::ranges::all_of(list, [&](const Value& child) { return child.type == type; });
}

bool isNested(const Value& value)
{
    return value.type == Type::Array || value.type == Type::Object;
}

/// pandas writes a column as an object whose keys count from 0.
bool isPlainList(const Value& value)
{
    std::size_t index = 0;
    return isNested(value) && !value.children.empty() && std::ranges::all_of(value, [&](const Value& child) {
               return !isNested(child) && (value.type == Type::Array || child.key == std::to_string(index++));
           });
}

std::string cellOf(const Value& value)
{
    return value.type == Type::Null ? std::string() : std::string(text::trimmed(value.text));
}

std::string joined(const std::string& path, std::string_view key)
{
    return (path.empty() || key.empty() ? path + std::string(key) : path + ' ' + std::string(key))
        .substr(0, longestPath);
}

void appendItem(std::string& list, std::string_view item)
{
    list.insert(list.size() - 1, (list.size() > 2 ? "," : "") + std::string(item));
}

/// Lists of numbers stay in one cell. Of a list of texts only a single one is kept, as a name.
void addList(const Value& list, const std::string& name, Record& record)
{
    std::string numbers = "[]";
    std::string sums = "[]";
    for (const Value& item : list) {
        if (item.type == Type::Number)
            appendItem(numbers, item.text);
        if (item.type != Type::Array)
            continue;
        double sum = 0;
        for (const Value& inner : item) {
            appendItem(numbers, inner.type == Type::Number ? inner.text : "?");
            sum += inner.numeric;
        }
        appendItem(sums, exactNumber(sum).toStdString());
    }
    if (list.children.size() == 1 && allAre(list, Type::String))
        record.emplace_back(name, cellOf(list.children.front()));
    if (numbers.size() > 2)
        record.emplace_back(name, numbers);
    if (sums.size() > 2)
        record.emplace_back(joined(name, "sum"), sums);
}

/// Whether the members are alike, and named after what was measured and not after measurements.
bool holdsNamedRows(const Value& object)
{
    const auto isRow = [&](const Value& member) {
        const Heading heading = parseHeading(text::toQString(member.key));
        const Value& first = object.children.front();
        const auto shared =
            std::ranges::count_if(first.children.first(std::min<std::size_t>(first.children.size(), 32)),
                                  [&](const Value& field) { return member.has(field.key); });
        return !heading.namesQuantity && !heading.unit && !isPlainList(member) && !member.has("unit") &&
               shared > 0;
    };
    return object.children.size() > 1 && allAre(object, Type::Object) && std::ranges::all_of(object, isRow);
}

/// Lists of one length are columns if one of them says what the others were measured at.
std::size_t lengthOfColumns(const Value& object)
{
    for (const Value& member : object) {
        if (!isPlainList(member) || member.children.size() < 2)
            continue;
        const auto isAsLong = [&](const Value& other) {
            return isPlainList(other) && other.children.size() == member.children.size();
        };
        if (!holdsValues(parseHeading(text::toQString(member.key)).role) &&
            std::ranges::count_if(object, isAsLong) > 1)
            return member.children.size();
        if (object.children.size() > mostColumns / 100)
            break;
    }
    return 0;
}

class Flattener {
public:
    Flattener(const Source& source, bool findsRows) : m_source(source), m_findsRows(findsRows) {}

    void addRoot(const Value& value, int line, bool isListed)
    {
        m_line = line;
        m_isTable = m_isTable || isListed;
        if (value.type == Type::Object)
            addRows(value, {}, {}, 0);
    }

    Result<Sheets> sheets() const
    {
        if (isSpent())
            return m_source.fail(0, "not a table: too many fields are shared by too many records");
        Sheets all;
        for (const auto& [name, records] : m_lists) {
            auto sheet = records.sheet(m_source, m_isTable ? Sheet::Shape::Records : Sheet::Shape::Fields);
            if (!sheet)
                return Failure(sheet.error());
            sheet->name = text::toQString(name);
            all.push_back(std::move(*sheet));
        }
        return all;
    }

private:
    struct Rows {
        const Value* value;
        std::string path;
    };

    bool holdsRows(const Value& value) const
    {
        if (!m_findsRows)
            return false;
        return value.type == Type::Array ? allAre(value, Type::Object)
                                         : holdsNamedRows(value) || lengthOfColumns(value) > 0;
    }

    void flatten(const Value& object, const std::string& path, Record& record, std::vector<Rows>& rows) const
    {
        // These only sort a file's fields, and say nothing about them.
        static const QRegularExpression folder(
            "^(config(uration)?|args|arguments|params|parameters|settings|options|metrics|results?|summary|"
            "stats|statistics|meta(data)?|data|benchmarks?)$",
            QRegularExpression::CaseInsensitiveOption);
        const Value& unit = object[object.has("units") ? "units" : "unit"];
        const bool sharesUnit = !path.empty() && unit.type == Type::String;
        const std::size_t columnLength = m_findsRows ? lengthOfColumns(object) : 0;
        for (const Value& member : object) {
            const bool isFolder =
                m_findsRows && isNested(member) && text::toQString(member.key).contains(folder);
            const std::string name = joined(path, member.key) + (sharesUnit ? " (" + cellOf(unit) + ')' : "");
            if ((sharesUnit && &member == &unit) ||
                (columnLength > 0 && isPlainList(member) && member.children.size() == columnLength))
                continue;
            if (holdsRows(member))
                rows.push_back({&member, isFolder ? path : joined(path, member.key)});
            else if (member.type == Type::Object)
                flatten(member, isFolder ? path : joined(path, member.key), record, rows);
            else if (member.type == Type::Array)
                addList(member, name, record);
            else
                record.emplace_back(name, cellOf(member));
        }
    }

    void addRecord(const Record& own, const Record& shared, const std::string& path)
    {
        Record record = own;
        record.insert(record.end(), shared.begin(), shared.end());
        m_copied =
            std::accumulate(record.begin(), record.end(), m_copied, [](std::size_t sum, const auto& field) {
                return sum + field.first.size() + field.second.size();
            });
        m_lists[path].add(record, m_line);
    }

    bool isSpent() const { return m_copied > 64 * m_source.text().size() + 1'000'000; }

    void addColumns(const Value& object, const Record& shared, const std::string& path)
    {
        const std::size_t length = lengthOfColumns(object);
        std::vector<const Value*> columns;
        for (const Value& member : object) {
            if (isPlainList(member) && member.children.size() == length)
                columns.push_back(&member);
        }
        for (std::size_t row = 0; row < length && !isSpent(); ++row) {
            Record record;
            for (const Value* column : columns)
                record.emplace_back(column->key, cellOf(column->children[row]));
            addRecord(record, shared, path);
        }
    }

    /// A row also has the fields of the objects around it.
    void addRows(const Value& value, const Record& around, const std::string& path, int depth)
    {
        if (isSpent())
            return;
        const bool isNamed = m_findsRows && value.type == Type::Object && holdsNamedRows(value);
        if (value.type == Type::Array || isNamed) {
            m_isTable = true;
            for (const Value& row : value) {
                Record shared = isSpent() ? Record() : around;
                if (isNamed)
                    shared.emplace_back(depth == 0 ? "name" : "key " + std::to_string(depth + 1), row.key);
                addRows(row, shared, path, depth + (isNamed ? 1 : 0));
            }
            return;
        }
        Record record;
        std::vector<Rows> rows;
        flatten(value, {}, record, rows);
        const bool hasColumns = m_findsRows && lengthOfColumns(value) > 0;
        if (rows.empty() && !hasColumns)
            return addRecord(record, around, path);

        // Measurements beside the rows are no part of them.
        m_isTable = true;
        Record shared;
        Record totals;
        for (auto& field : record)
            (holdsValues(parseHeading(text::toQString(field.first)).role) ? totals : shared)
                .push_back(std::move(field));
        shared.insert(shared.end(), around.begin(), around.end());
        if (hasColumns)
            addColumns(value, shared, path);
        for (const Rows& more : rows)
            addRows(*more.value, shared, joined(path, more.path), depth);
        if (!totals.empty())
            addRecord(totals, shared, joined(path, "overall"));
    }

    const Source& m_source;
    bool m_findsRows;
    bool m_isTable = false;
    int m_line = 1;
    std::size_t m_copied = 0;
    std::map<std::string, RecordList> m_lists;
};

/// False, with nothing added, unless the first line is a whole value.
bool addLines(const Source& source, Flattener& flattener, ProblemList& problems)
{
    bool isFirst = true;
    for (const auto [line, number] : text::Lines(source.text())) {
        if (text::trimmed(line).empty() || source.progress().cancelled())
            continue;
        const Source one = Source::fromBytes(source.path(), QByteArrayView(line).toByteArray());
        const auto document = json::parse(one);
        if (!document && isFirst)
            return false;
        if (document)
            for (const Value& root : document->roots())
                flattener.addRoot(root, number, !isFirst);
        else
            problems.add(source.problem(number, document.error().message));
        isFirst = false;
    }
    return true;
}

} // namespace

bool startsLikeJson(std::string_view head)
{
    static const QRegularExpression opening(R"(^\s*(\[\s*)?\{\s*")");
    return text::toQString(head.substr(0, 256)).contains(opening);
}

Result<Sheets> jsonSheets(const Source& source, bool findsRows, ProblemList& problems)
{
    Flattener flattener(source, findsRows);
    if (text::trimmed(source.head()).starts_with('[')) {
        const auto visited = json::visitRows(
            source, {}, [&](const Value& row, int line) { flattener.addRoot(row, line, true); });
        if (!visited)
            return Failure(visited.error());
        std::ranges::for_each(visited->problems, [&](const Diagnostic& problem) { problems.add(problem); });
    } else if (!addLines(source, flattener, problems)) {
        const auto document = json::parse(source);
        if (!document)
            return Failure(document.error());
        for (const Value& root : document->roots())
            flattener.addRoot(root, 1, document->roots().size() > 1);
    }
    return flattener.sheets();
}

} // namespace benchlens::tables
