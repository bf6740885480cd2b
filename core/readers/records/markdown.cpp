#include "core/readers/records/sources.h"
#include "core/readers/text.h"

#include <md4c.h>

namespace benchlens::tables {
namespace {

constexpr qsizetype mostTitles = 30;

/// Collects the tables of a document, and blanks them out of a copy of its text.
class TableCollector {
public:
    explicit TableCollector(std::string_view content) : m_content(content), m_rest(content) {}

    bool parse()
    {
        MD_PARSER parser{};
        parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTMLBLOCKS | MD_FLAG_NOINDENTEDCODEBLOCKS;
        parser.enter_block = [](MD_BLOCKTYPE type, void*, void* self) { return of(self).enter(type); };
        parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) { return of(self).leave(type); };
        parser.enter_span = [](MD_SPANTYPE type, void*, void* self) { return of(self).mark(type, true); };
        parser.leave_span = [](MD_SPANTYPE type, void*, void* self) { return of(self).mark(type, false); };
        parser.text = [](MD_TEXTTYPE type, const MD_CHAR* start, MD_SIZE size, void* self) {
            return of(self).add(type, {start, size});
        };
        return md_parse(m_content.data(), static_cast<MD_SIZE>(m_content.size()), &parser, this) == 0;
    }

    Sheets takeSheets() { return std::move(m_sheets); }
    const std::string& rest() const { return m_rest; }

private:
    static TableCollector& of(void* self) { return *static_cast<TableCollector*>(self); }

    int enter(MD_BLOCKTYPE type)
    {
        m_text.clear();
        if (type == MD_BLOCK_TABLE) {
            m_sheets.push_back({.shape = Sheet::Shape::Headed, .name = m_name, .titles = m_titles});
            m_introduced = true;
            m_titles = m_sheets.front().titles;
            m_inTable = true;
        }
        return 0;
    }

    int leave(MD_BLOCKTYPE type)
    {
        if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
            m_cells.emplace_back(text::trimmed(m_text));
        } else if (type == MD_BLOCK_TR) {
            CellStore& rows = m_sheets.back().rows;
            while (rows.rowCount() > 0 && !m_cells.empty() && m_cells.back().empty())
                m_cells.pop_back();
            if (!m_cells.empty())
                rows.append({m_cells, m_line});
            m_cells.clear();
        } else if (type == MD_BLOCK_TABLE) {
            m_inTable = false;
        } else if (const QString line = text::toQString(m_text).simplified(); !line.isEmpty()) {
            constexpr qsizetype longestName = 80;
            if (type == MD_BLOCK_H || (line.size() <= longestName && !line.endsWith('.')))
                m_name = line;
            if (m_titles.size() < (m_introduced ? 2 : 1) * mostTitles)
                m_titles << line;
        }
        m_text.clear();
        return 0;
    }

    /// The stars of "4*8*2" are no emphasis.
    int mark(MD_SPANTYPE type, bool opens)
    {
        if (type == MD_SPAN_EM && opens)
            m_keepsStars = !m_text.empty() && m_text.back() != ' ';
        if (type == MD_SPAN_EM && m_keepsStars)
            m_text += '*';
        return 0;
    }

    int add(MD_TEXTTYPE type, std::string_view piece)
    {
        static const QHash<QString, QByteArray> entities = {
            {"&plusmn;", "±"}, {"&micro;", "µ"}, {"&mu;", "µ"}, {"&nbsp;", " "},
            {"&amp;", "&"},    {"&lt;", "<"},    {"&gt;", ">"}, {"&times;", "×"}};
        static const QRegularExpression markup(
            R"(^</?(br|b|i|em|strong|code|su[bp]|span|font|div|center)\b)");
        const std::less<> before;
        if (!before(piece.data(), m_content.data()) &&
            before(piece.data(), m_content.data() + m_content.size()))
            advanceTo(static_cast<std::size_t>(piece.data() - m_content.data()));
        if (type == MD_TEXT_ENTITY && entities.contains(text::toQString(piece)))
            m_text += entities[text::toQString(piece)].toStdString();
        else if (type == MD_TEXT_SOFTBR || (type == MD_TEXT_HTML && text::toQString(piece).contains(markup)))
            m_text += ' ';
        else
            m_text += piece;
        return 0;
    }

    void advanceTo(std::size_t offset)
    {
        for (; m_offset < offset; ++m_offset) {
            if (m_content[m_offset] == '\n') {
                ++m_line;
                m_lineStart = m_offset + 1;
            }
        }
        if (m_inTable && std::exchange(m_blankedLine, m_line) != m_line) {
            const std::size_t end = std::min(m_content.find('\n', m_lineStart), m_content.size());
            m_rest.replace(m_lineStart, end - m_lineStart, end - m_lineStart, ' ');
        }
    }

    std::string_view m_content;
    std::string m_rest;
    Sheets m_sheets;
    QStringList m_titles; ///< The text before the first table, and then that since the last.
    QString m_name;       ///< The last heading, or a short line that stands for one.
    std::vector<std::string> m_cells;
    std::string m_text;
    std::size_t m_offset = 0;
    std::size_t m_lineStart = 0;
    int m_line = 1;
    int m_blankedLine = 0;
    bool m_introduced = false;
    bool m_inTable = false;
    bool m_keepsStars = false;
};

/// GitHub takes a single dash under a header, but md4c wants three.
std::string withLongRules(std::string_view content)
{
    std::string all;
    bool isOutside = true;
    int row = 0;
    for (const text::Line line : text::Lines(content)) {
        row = isOutside ? 0 : row + 1;
        isOutside = !text::contains(line.text, "|");
        const bool isRule =
            row == 1 && !isOutside && line.text.find_first_not_of("|:- \t") == std::string_view::npos;
        all += isRule ? text::toQString(line.text).replace('-', "---").toStdString() : std::string(line.text);
        all += '\n';
    }
    return all;
}

} // namespace

Result<Sheets> markdownSheets(const Source& source, ProblemList& problems)
{
    constexpr std::size_t largest = std::size_t(64) << 20;
    if (source.text().size() > largest)
        return source.fail(0, "larger than the limit of 64 MiB for Markdown");
    const std::string content = withLongRules(source.text());
    TableCollector collector(content);
    if (!collector.parse())
        return source.fail(0, "cannot be read as Markdown");
    Sheets sheets = collector.takeSheets();
    std::ranges::move(alignedSheets(source.path(), collector.rest(), problems), std::back_inserter(sheets));
    return sheets;
}

} // namespace benchlens::tables
