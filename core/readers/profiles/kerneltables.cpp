// Finds the profilers' tables in CSV, and among the lines of a log.

#include "core/readers/consoletext.h"
#include "core/readers/folders.h"
#include "core/readers/profiles/kernelrows.h"
#include "core/readers/profiles/profilerun.h"
#include "core/readers/text.h"

#include <QRegularExpression>

namespace benchlens::profiles {

namespace {

constexpr char aligned = ' ';

/// A quick test, since every line of every unknown file is asked.
bool mayBeHeader(std::string_view line)
{
    constexpr std::string_view words[] = {"total time",  "totalduration", "grdx",
                                          "kernel name", "kernel_name",   "kernelname"};
    constexpr std::size_t lookedAt = 1024;
    std::string lower(line.substr(0, lookedAt));
    for (char& character : lower)
        character =
            character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    return std::ranges::any_of(words, [&](std::string_view word) { return text::contains(lower, word); });
}

/// Nsight's columns have two spaces between them, and the name comes last.
std::vector<std::string> alignedCells(std::string_view line, std::size_t most)
{
    std::vector<std::string> cells;
    for (line = text::trimmed(line); !line.empty();) {
        const std::size_t end =
            cells.size() + 1 == most ? line.size() : std::min(line.find("  "), line.size());
        cells.emplace_back(line.substr(0, end));
        line = text::trimmed(line.substr(end));
    }
    return cells;
}

struct Header {
    text::Line line;
    char separator = ',';
};

std::optional<Header> firstHeader(std::string_view content)
{
    constexpr int mostTried = 64;
    int tried = 0;
    for (const text::Line line : text::Lines(content)) {
        if (!mayBeHeader(line.text))
            continue;
        const char separator = separatorOfHeader(line.text);
        const std::vector<std::string_view> cells = splitLogCells(line.text, separator);
        if (KernelColumns::of(std::vector<std::string>(cells.begin(), cells.end())))
            return Header{line, separator};
        if (KernelColumns::of(alignedCells(line.text, 0)))
            return Header{line, aligned};
        if (++tried == mostTried)
            break;
    }
    return std::nullopt;
}

class TableFinder {
public:
    explicit TableFinder(const Source& source) : m_source(source) {}

    void readDelimited(const Header& header)
    {
        // What the program printed before the table need not be valid CSV.
        const std::string_view rest =
            m_source.text().substr(header.line.text.data() - m_source.text().data());
        const int before = header.line.number - 1;
        const Source table = Source::fromBytes(m_source.path(), QByteArrayView(rest).toByteArray());
        const auto visit = [&](const DelimitedRow& row) {
            const auto filled =
                std::ranges::count_if(row.cells, [](const auto& cell) { return !cell.empty(); });
            const std::string_view first = row.cells.front();
            if (first.starts_with("Processing [") || first.starts_with("** "))
                m_isOpen = false;
            else if (!open(row.cells, before + row.line) && !first.starts_with("==") &&
                     (filled > 1 || decimalsOfUnit(text::toQString(first))))
                add({row.cells, before + row.line});
            return !m_source.progress().cancelled();
        };
        if (const auto read = visitDelimited(table, header.separator, visit); !read) {
            m_parsed.problems.push_back(m_source.problem(before + read.error().line, read.error().message));
            m_isCutOff = true;
        }
    }

    void readAligned()
    {
        std::size_t columns = 0;
        bool hasRows = false;
        const QByteArray plain = plainText(m_source.text());
        for (const auto [line, number] : text::Lines(text::view(plain))) {
            const std::string_view content = text::trimmed(line);
            if (const auto cells = alignedCells(mayBeHeader(line) ? line : "", 0); open(cells, number)) {
                columns = cells.size();
                hasRows = false;
            } else if (!content.empty() && content.front() >= '0' && content.front() <= '9') {
                add({alignedCells(line, columns), number});
                hasRows = true;
            } else if (hasRows && !content.empty()) {
                m_isOpen = false;
            }
        }
    }

    Parsed finish()
    {
        static const QRegularExpression otherStats(
            R"([._](?:hip|hsa|copy|domain|\w+_api|marker\w*)_stats\.)");
        std::erase_if(m_tables, [](const KernelRows& rows) { return rows.isEmpty(); });
        if (m_tables.empty()) {
            m_parsed.skipped =
                m_parsed.problems.empty() ? m_refusal : "a profiler's table of which no row could be read";
            return std::move(m_parsed);
        }
        KernelRows& fullest = *std::ranges::max_element(m_tables, {}, &KernelRows::hasTimeline);
        for (const KernelRows& rows : m_tables) {
            if (&rows != &fullest && &rows.table() == &fullest.table())
                m_parsed.problems.push_back(m_source.problem(
                    rows.line(),
                    "a second table of kernels was left out. Save each profile in a file of its own"));
        }
        if (fullest.holdsNoKernels() || folderName(m_source.path(), 0).contains(otherStats))
            m_parsed.skipped = "a summary of calls or copies, without kernels";
        else
            addProfile(m_parsed, runOf(fullest), m_source, fullest.gpu());
        return std::move(m_parsed);
    }

private:
    Run runOf(KernelRows& rows) const
    {
        Run run = rows.takeRun();
        if (m_isCutOff)
            run.info.caveats << Note{NoteKind::IncompleteRun};
        return run;
    }

    /// Starts a table if the row is a header.
    bool open(std::span<const std::string> cells, int line)
    {
        const auto isText = [](const std::string& cell) {
            return cell.empty() || cell.front() < '0' || cell.front() > '9';
        };
        auto columns = std::ranges::all_of(cells, isText) ? KernelColumns::of(cells) : std::nullopt;
        if (!columns)
            return false;
        const char* refusal = columns->table().refusal;
        m_isOpen = refusal == nullptr;
        if (m_isOpen)
            m_tables.emplace_back(std::move(*columns), line);
        else
            m_refusal = refusal;
        return true;
    }

    void add(const DelimitedRow& row)
    {
        constexpr std::size_t listedProblems = 20;
        const auto added = m_isOpen ? m_tables.back().add(row) : Result<void>();
        if (!added && m_parsed.problems.size() < listedProblems)
            m_parsed.problems.push_back(m_source.problem(row.line, added.error().message));
    }

    const Source& m_source;
    std::deque<KernelRows> m_tables;
    bool m_isOpen = false; ///< Rows go to the last table.
    bool m_isCutOff = false;
    QString m_refusal =
        "a profiler's table without kernel times. With ncu, add --metrics gpu__time_duration.sum";
    Parsed m_parsed;
};

Result<Parsed> readTables(Source& source)
{
    const auto header = firstHeader(source.text());
    if (!header)
        return source.fail(0, "the table's header is cut off");
    TableFinder finder(source);
    if (header->separator == aligned)
        finder.readAligned();
    else
        finder.readDelimited(*header);
    return finder.finish();
}

} // namespace

Reader kernelTableReader()
{
    return {.name = "Kernel table",
            .recognises = [](const Source& source) { return firstHeader(source.head()).has_value(); },
            .read = readTables,
            .join = keepFullestExport};
}

} // namespace benchlens::profiles
