#include "core/readers/delimited.h"

#include "core/readers/text.h"

#include <csv.h>

#include <algorithm>
#include <new>
#include <vector>

namespace benchlens {

namespace {

/// libcsv, fed a line at a time so that each row knows where it starts.
class RowParser {
public:
    explicit RowParser(char separator)
    {
        csv_init(&m_parser, CSV_REPALL_NL);
        csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
        csv_set_term_func(&m_parser, [](unsigned char c) { return c == '\n' ? 1 : 0; });
        csv_set_blk_size(&m_parser, 1 << 16);
    }
    ~RowParser() { csv_free(&m_parser); }
    Q_DISABLE_COPY_MOVE(RowParser)

    /// Whether the line ends a row; it does not when it ends inside quotes.
    bool feed(const text::Line& line)
    {
        if (m_complete) {
            m_cells.clear();
            m_line = line.number;
            m_complete = false;
        }
        parse(line.text);
        parse("\n");
        return m_complete;
    }

    bool complete() const { return m_complete; }
    DelimitedRow row() const { return {m_cells, m_line}; }

private:
    void parse(std::string_view bytes)
    {
        const auto onCell = [](void* data, std::size_t size, void* self) {
            static_cast<RowParser*>(self)->m_cells.emplace_back(
                text::trimmed({static_cast<const char*>(data), size}));
        };
        const auto onRow = [](int, void* self) { static_cast<RowParser*>(self)->m_complete = true; };
        // Outside strict mode, libcsv stops early only when it cannot allocate.
        if (csv_parse(&m_parser, bytes.data(), bytes.size(), onCell, onRow, this) != bytes.size())
            throw std::bad_alloc();
    }

    csv_parser m_parser{};
    std::vector<std::string> m_cells;
    int m_line = 0;
    bool m_complete = true;
};

/// Excel's own way to name the separator: a first line "sep=;".
std::optional<char> declaredSeparator(std::string_view firstLine)
{
    const bool declared = firstLine.size() == 5 && text::equalsIgnoringCase(firstLine.substr(0, 4), "sep=");
    return declared ? std::optional(firstLine.back()) : std::nullopt;
}

bool startsLikeNumber(const std::string& cell)
{
    const std::size_t start = cell.find_first_not_of("+-.,");
    return start <= 2 && cell[start] >= '0' && cell[start] <= '9';
}

/// How well one separator explains the start of a text.
struct Evidence {
    int splitRows = 0;
    int dataRows = 0;            ///< Split rows that hold a number.
    std::size_t headerWidth = 0; ///< Of the row before the first row of data.
    bool decimalsOnly = true;    ///< Every row of data could be one number with a decimal comma.

    void add(std::span<const std::string> cells)
    {
        const auto endsInSeparator = [](const std::string& c) {
            return c.ends_with(',') || c.ends_with(';');
        };
        if (cells.empty() || cells.front().starts_with('#') ||
            std::ranges::count_if(cells, endsInSeparator) * 2 >= std::ssize(cells))
            return;
        const bool numeric = std::ranges::any_of(cells, startsLikeNumber);
        if (!numeric && dataRows == 0)
            headerWidth = cells.size();
        if (cells.size() < 2)
            return;
        ++splitRows;
        if (!numeric)
            return;
        ++dataRows;
        decimalsOnly = decimalsOnly && cells.size() == 2 && std::ranges::all_of(cells, startsLikeNumber) &&
                       !text::contains(cells[1], ".");
    }

    std::pair<int, int> score() const
    {
        return dataRows > 0 ? std::pair(dataRows, headerWidth > 1 ? 1 : 0) : std::pair(0, splitRows);
    }
};

Evidence weigh(std::string_view sample, char separator)
{
    constexpr int enoughLines = 100;
    Evidence evidence;
    RowParser parser(separator);
    for (const text::Line line : text::Lines(sample)) {
        if (line.number > enoughLines)
            break;
        if (parser.feed(line))
            evidence.add(parser.row().cells);
    }
    return evidence;
}

} // namespace

char detectSeparator(std::string_view text)
{
    const std::string_view sample = text.substr(0, Source::headBytes);
    if (const auto declared = declaredSeparator((*text::Lines(sample)).text))
        return *declared;

    const Evidence commas = weigh(sample, ',');
    char best = ',';
    auto bestScore = commas.score();
    // A comma is also a decimal mark and punctuation, so it loses a tie.
    for (const char separator : {';', '\t'}) {
        if (sample.find(separator) == std::string_view::npos)
            continue;
        if (const Evidence evidence = weigh(sample, separator);
            evidence.splitRows > 0 && evidence.score() >= bestScore) {
            best = separator;
            bestScore = evidence.score();
        }
    }
    const bool oneColumnOfDecimals = commas.headerWidth == 1 && commas.dataRows > 0 && commas.decimalsOnly;
    return best == ',' && oneColumnOfDecimals ? ';' : best;
}

Result<void> visitDelimited(const Source& source, char separator,
                            const std::function<bool(const DelimitedRow&)>& visit)
{
    constexpr int linesBetweenReports = 1 << 14;
    const std::string_view all = source.text();
    RowParser parser(separator);
    for (const text::Line line : text::Lines(all)) {
        if (line.number % linesBetweenReports == 0) {
            if (source.progress().cancelled())
                return source.fail(0, "cancelled");
            source.progress().report(double(line.text.data() - all.data()) / double(all.size()), {});
        }
        if ((line.number == 1 && declaredSeparator(line.text)) || !parser.feed(line))
            continue;
        const DelimitedRow row = parser.row();
        if (!std::ranges::all_of(row.cells, &std::string::empty) && !visit(row))
            return {};
    }
    if (!parser.complete())
        return source.fail(parser.row().line, "a quote opens in this row and is never closed");
    return {};
}

} // namespace benchlens
