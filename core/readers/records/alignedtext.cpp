#include "core/readers/consoletext.h"
#include "core/readers/records/sources.h"
#include "core/readers/tables/cellnumber.h"
#include "core/readers/text.h"

namespace benchlens::tables {
namespace {

using Cells = std::vector<std::string>;

enum class Gap { Bar, Blanks, Blank };

Cells cellsOf(const QString& line, Gap gap)
{
    static const std::array gaps{QRegularExpression("[|│┃║]"), QRegularExpression(R"(\t\s*| \s+)"),
                                 QRegularExpression(R"(\s+(?![\s(\[±])(?<!± ))")};
    static const QRegularExpression frame("^[|│┃║]|[|│┃║]$");
    Cells cells;
    for (const QString& cell : QString(line).remove(frame).split(gaps[static_cast<std::size_t>(gap)]))
        cells.push_back(cell.trimmed().toStdString());
    return cells;
}

bool isRule(const QString& line)
{
    static const QRegularExpression rule(R"(^[-=+|:_ \x{2500}-\x{257f}]{3,}$)");
    return line.contains(rule);
}

bool hasNumber(const Cells& cells)
{
    return std::ranges::any_of(cells, [](const std::string& cell) { return isNumberCell(cell); });
}

struct TextLine {
    QString text;
    int number = 0;
};

class TableFinder {
public:
    TableFinder(const QString& file, ProblemList& problems) : m_file(file), m_problems(problems) {}

    /// Whether the line is part of a table.
    bool take(const TextLine& line)
    {
        if (isRule(line.text))
            return false;
        if (m_gap && continueTable(line))
            return true;
        m_gap.reset();
        if (!line.text.isEmpty() && !m_previous.text.isEmpty() && startTable(line)) {
            m_previous = {};
            return true;
        }
        if (!m_previous.text.isEmpty())
            m_title = m_previous.text;
        m_previous = line;
        return false;
    }

    Sheets takeSheets() { return std::move(m_sheets); }

private:
    bool startTable(const TextLine& line)
    {
        static const QRegularExpression prose(R"([:=]\s|[.:]$|=)");
        static const QRegularExpression decoration(R"(^[-=#*\s]+|[-=#*:\s]+$)");
        if (m_previous.text.contains(prose))
            return false;
        for (const Gap gap : {Gap::Bar, Gap::Blanks, Gap::Blank}) {
            Cells header = cellsOf(m_previous.text, gap);
            const Cells row = cellsOf(line.text, gap);
            // pandas numbers the rows in a column without a header.
            if (gap != Gap::Bar && row.size() == header.size() + 1 && row.front() == "0")
                header.emplace(header.begin());
            if (header.size() < 2 || row.size() != header.size() || hasNumber(header) || !hasNumber(row))
                continue;
            // Single blanks also part the words of a sentence.
            if (gap == Gap::Blank && std::ranges::count_if(row, isNumberCell) * 2 < std::ssize(row))
                continue;
            const QString title = QString(m_title).remove(decoration);
            m_sheets.push_back({.shape = Sheet::Shape::Headed, .name = title, .titles = {title}});
            m_sheets.back().rows.append({header, m_previous.number});
            m_sheets.back().rows.append({row, line.number});
            m_gap = gap;
            return true;
        }
        return false;
    }

    bool continueTable(const TextLine& line)
    {
        CellStore& rows = m_sheets.back().rows;
        Cells cells = cellsOf(line.text, *m_gap);
        // A wide number can leave a single blank.
        if (m_gap == Gap::Blanks && cells.size() < rows.width(0))
            cells = cellsOf(line.text, Gap::Blank);
        if (cells.size() == rows.width(0) && (m_gap == Gap::Bar || hasNumber(cells))) {
            rows.append({cells, line.number});
            return true;
        }
        const bool isRowLike =
            cellsOf(line.text, *m_gap).size() * 2 > rows.width(0) && hasNumber(cells) && m_gap != Gap::Blank;
        if (isRowLike)
            m_problems.add(
                {m_file, line.number, "the row does not have the header's columns, so it is left out"});
        return isRowLike;
    }

    const QString& m_file;
    ProblemList& m_problems;
    Sheets m_sheets;
    std::optional<Gap> m_gap; ///< Of the table that is being read.
    TextLine m_previous;
    QString m_title;
};

} // namespace

Sheets alignedSheets(const QString& file, std::string_view content, ProblemList& problems, std::string* rest)
{
    constexpr std::size_t longestLine = 4096;
    const QByteArray plain = plainText(content);
    TableFinder finder(file, problems);
    for (const auto [line, number] : text::Lines(text::view(plain))) {
        const bool taken =
            finder.take({line.size() > longestLine ? QString() : text::toQString(line).trimmed(), number});
        if (rest)
            rest->append(taken ? std::string_view() : line).push_back('\n');
    }
    return finder.takeSheets();
}

} // namespace benchlens::tables
