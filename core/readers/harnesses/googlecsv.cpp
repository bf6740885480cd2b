#include "core/readers/delimited.h"
#include "core/readers/harnesses/cellnumbers.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/googlecontext.h"
#include "core/readers/harnesses/googlerows.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens::harness {

namespace {

struct Header {
    int line = 0;
    char separator = ',';
};

/// The library's first four columns in its order, or those and its error column in any order.
bool isHeader(const QStringList& cells)
{
    static const QStringList first = {"name", "iterations", "real_time", "cpu_time"};
    const auto isPresent = [&](const QString& column) { return cells.contains(column); };
    return cells.mid(0, first.size()) == first ||
           (isPresent("error_occurred") && std::ranges::all_of(first, isPresent));
}

std::optional<Header> findHeader(std::string_view head)
{
    static const QRegularExpression padding("[\" ]");
    for (const auto [line, number] : text::Lines(head)) {
        if (!text::contains(line, "_time") && !text::contains(line, "_Time") &&
            !text::contains(line, "_TIME"))
            continue;
        const QString plain = text::toQString(line.substr(0, 1000)).toLower().remove(padding);
        for (const char separator : {',', ';', '\t'}) {
            if (isHeader(plain.split(separator)))
                return Header{number, separator};
        }
    }
    return std::nullopt;
}

GoogleContext readPreamble(std::string_view content, const Header& header)
{
    // A spreadsheet pads these lines with empty cells, and may quote them.
    constexpr std::string_view padding = " \t,;\"";
    GoogleContext context;
    for (const auto [line, number] : text::Lines(content)) {
        if (number == header.line)
            break;
        const std::string_view filled = line.substr(0, line.find_last_not_of(padding) + 1);
        context.addLine(text::toQString(filled).remove('"').trimmed());
    }
    return context;
}

class RowReader {
public:
    RowReader(const Source& source, const Header& header, std::vector<Diagnostic>& problems)
        : m_source(source), m_numbers(source, header.separator, header.line), m_problems(problems)
    {
    }

    /// The first row given is the header.
    std::optional<GoogleRow> read(const DelimitedRow& cells)
    {
        if (m_header.empty())
            readHeader(cells);
        if (std::ranges::equal(cells.cells, m_header) || cells.cells.front().starts_with('#'))
            return std::nullopt;
        if (const QString fault = faultOf(cells.cells); !fault.isEmpty()) {
            m_problems.push_back(m_source.problem(cells.line, fault));
            return std::nullopt;
        }
        GoogleRow row{.timeUnit = m_hasUnits ? "" : "ns", .line = cells.line};
        for (std::size_t index = 0; index < cells.cells.size(); ++index)
            readCell(row, index, cells.cells[index]);
        if (row.realTime && row.status == Status::Skipped)
            row.status = Status::Measured;
        return row;
    }

private:
    /// Empty for a row that can be read.
    QString faultOf(std::span<const std::string> cells) const
    {
        if (cells.size() < 4)
            return "not a benchmark's row: it has too few cells";
        // A spreadsheet pads the header to the longest row, which leaves only a number in place of the unit.
        const std::size_t unit = std::ranges::find(m_columns, "time_unit") - m_columns.begin();
        if (cells.size() > m_columns.size() || (unit < cells.size() && parseNumber(cells[unit])))
            return "the row has too many cells, as when a locale puts commas into its numbers";
        for (std::size_t index = 0; index < cells.size(); ++index) {
            if (m_ignored[index] || m_columns[index] == "label" || m_columns[index] == "iterations")
                continue;
            if (QString doubt = m_numbers.ambiguityOf(cells[index]); !doubt.isEmpty())
                return doubt;
        }
        return {};
    }

    void readHeader(const DelimitedRow& header)
    {
        // rocRAND adds these, which repeat what the name and the rates say.
        static const QStringList ignored = {"engine", "distribution", "mode", "lambda",
                                            "throughput_gigabytes_per_second"};
        static const QStringList standard = {
            "name",           "iterations",       "real_time",        "cpu_time",
            "time_unit",      "bytes_per_second", "items_per_second", "label",
            "error_occurred", "error_message"};
        m_header.assign(header.cells.begin(), header.cells.end());
        const bool fromRocrand = text::equalsIgnoringCase(header.cells.front(), "engine");
        for (const std::string& cell : header.cells) {
            const QString lower = QString::fromStdString(cell).toLower();
            m_columns.push_back(standard.contains(lower) ? lower.toStdString() : cell);
            m_ignored.push_back(cell.empty() || (fromRocrand && ignored.contains(lower)));
            m_hasUnits = m_hasUnits || lower == "time_unit";
        }
    }

    void readCell(GoogleRow& row, std::size_t index, const std::string& cell)
    {
        const std::string& column = m_columns[index];
        if (column == "time_unit")
            row.timeUnit = cell;
        else if (cell.empty() || m_ignored[index])
            return;
        else if (column == "name")
            row.name = cell;
        else if (column == "iterations")
            row.iterations = toCount(m_numbers.read(cell).value_or(0));
        else if (column == "real_time")
            row.realTime = m_numbers.read(cell).value_or(missing);
        else if (column == "cpu_time")
            row.cpuTime = m_numbers.read(cell).value_or(missing);
        else if (column == "label" || column == "error_message")
            row.message = cell;
        else if (column == "error_occurred") // A spreadsheet translates "true" and "false".
            row.status = cell.starts_with('f') || cell.starts_with('F') ? Status::Skipped : Status::Failed;
        else
            readCounter(row, index, cell);
    }

    void readCounter(GoogleRow& row, std::size_t index, const std::string& cell)
    {
        if (const auto number = m_numbers.read(cell)) {
            row.counters.emplace_back(m_columns[index], *number);
            return;
        }
        m_ignored[index] = true;
        m_problems.push_back(m_source.problem(
            row.line, QString("'%1' is not a number, so column %2 is not read from here on")
                          .arg(QString::fromStdString(cell), QString::fromStdString(m_columns[index]))));
    }

    const Source& m_source;
    CellNumbers m_numbers;
    std::vector<Diagnostic>& m_problems;
    std::vector<std::string> m_header;
    std::vector<std::string> m_columns; ///< The header, with the library's own columns in lower case.
    std::vector<bool> m_ignored;
    bool m_hasUnits = false; ///< Version 1.0 has no such column, and writes nanoseconds.
};

bool recognises(const Source& source)
{
    return findHeader(source.head()).has_value();
}

Result<Parsed> read(Source& source)
{
    const auto header = findHeader(source.head());
    if (!header)
        return source.fail(0, "has no header that starts with name,iterations,real_time,cpu_time");
    Parsed parsed;
    GoogleBenchmarks benchmarks(source, parsed.problems);
    RowReader reader(source, *header, parsed.problems);
    const auto visited = visitDelimited(source, header->separator, [&](const DelimitedRow& cells) {
        if (const auto row = cells.line >= header->line ? reader.read(cells) : std::nullopt)
            benchmarks.add(*row);
        return true;
    });
    if (!visited)
        parsed.problems.push_back(visited.error());
    parsed.runs.push_back(readPreamble(source.text(), *header).toRun(source, benchmarks.takeCases()));
    constexpr int separatorsBeforeUnit = 4;
    if (const std::string_view last = unfinishedLine(source);
        !text::trimmed(last).empty() &&
        std::ranges::count(last.substr(last.rfind('"') + 1), header->separator) <= separatorsBeforeUnit &&
        std::ranges::count(last, '"') <= 2)
        markCutOff(parsed);
    explainIfEmpty(parsed);
    return parsed;
}

} // namespace

Reader googleCsvReader()
{
    return {"Google Benchmark CSV", recognises, read};
}

} // namespace benchlens::harness
