#include "core/readers/harnesses/cellnumbers.h"

#include "core/model/numbers.h"
#include "core/readers/delimited.h"
#include "core/readers/tables/cellnumber.h"
#include "core/readers/text.h"

#include <set>

namespace benchlens::harness {

namespace {

std::set<DecimalMark> marksShown(const Source& source, char separator, int headerLine)
{
    constexpr int enoughRows = 1000;
    std::set<DecimalMark> marks;
    // A quote that is never closed is reported when the rows are read.
    std::ignore = visitDelimited(source, separator, [&](const DelimitedRow& row) {
        for (const std::string& cell : row.line > headerLine ? row.cells : row.cells.first(0)) {
            const auto number = tables::parseCellNumber(cell);
            if (number && number->suffix.empty() && !number->doubtful &&
                number->mark != DecimalMark::Automatic)
                marks.insert(number->mark);
        }
        return marks.empty() || row.line < headerLine + enoughRows;
    });
    return marks;
}

} // namespace

CellNumbers::CellNumbers(const Source& source, char separator, int headerLine)
    : m_mark(Description::inForce(source.options(), {}).decimal)
{
    if (m_mark != DecimalMark::Automatic)
        return;
    const auto marks = marksShown(source, separator, headerLine);
    const DecimalMark usual = separator == ';' ? DecimalMark::Comma : DecimalMark::Point;
    m_isSettled = marks.size() == 1;
    m_mark = m_isSettled ? *marks.begin() : usual;
}

std::optional<double> CellNumbers::read(std::string_view cell) const
{
    if (const auto plain = parseNumber(cell); plain && m_mark == DecimalMark::Point)
        return plain;
    const auto number = tables::parseCellNumber(cell);
    if (!number)
        return parseNumber(cell);
    if (!number->suffix.empty() || !ambiguityOf(cell).isEmpty())
        return std::nullopt;
    return number->valueUnder(m_mark);
}

QString CellNumbers::ambiguityOf(std::string_view cell) const
{
    const auto number = m_isSettled ? std::nullopt : tables::parseCellNumber(cell);
    if (!number || !number->suffix.empty() || !number->doubtful || number->mark == m_mark)
        return {};
    return '\'' + text::toQString(cell) +
           "' may have a decimal or a thousands mark; settle it with --decimal point or --decimal comma";
}

} // namespace benchlens::harness
