#include "core/readers/tables/columnvalues.h"

#include "core/model/numbers.h"
#include "core/readers/text.h"

#include <cmath>

namespace benchlens::tables {

namespace {

ColumnSurvey surveyColumn(const CellStore& rows, std::size_t column)
{
    ColumnSurvey survey;
    bool doubtfulComma = false;
    for (std::size_t row = 0; row < rows.rowCount(); ++row) {
        const std::string_view cell = rows.cell(row, column);
        const auto number = parseCellNumber(cell);
        survey.failures += survey.failures == survey.filled && !number &&
                                   (isFailureCell(cell) || text::equalsIgnoringCase(cell, "nan"))
                               ? 1
                               : 0;
        survey.filled += number || !isBlankCell(cell) ? 1 : 0;
        survey.lists += cell.starts_with('[') ? 1 : 0;
        survey.longest = std::max(survey.longest, cell.size());
        survey.factors = survey.factors || (number && number->mark != DecimalMark::Automatic);
        if (!number || (!number->suffix.empty() && !isUnit(number->suffix)))
            continue;
        ++survey.numbers;
        survey.unmarked += number->mark == DecimalMark::Automatic ? 1 : 0;
        survey.fractional = survey.fractional || number->value != std::trunc(number->value);
        if (!number->suffix.empty() && !survey.unit)
            survey.unit = parseUnit(text::toQString(number->suffix));
        if (!number->doubtful) {
            survey.showsPoint = survey.showsPoint || number->mark == DecimalMark::Point;
            survey.showsComma = survey.showsComma || number->mark == DecimalMark::Comma;
        } else if (!survey.doubtfulRow || (number->mark == DecimalMark::Comma && !doubtfulComma)) {
            survey.doubtfulRow = row;
            doubtfulComma = number->mark == DecimalMark::Comma;
        }
    }
    return survey;
}

DecimalMark soleMark(bool point, bool comma)
{
    if (point == comma)
        return DecimalMark::Automatic;
    return point ? DecimalMark::Point : DecimalMark::Comma;
}

} // namespace

bool plainlyMeasures(const Grid& grid)
{
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const Heading& heading = grid.headings[column];
        const ColumnSurvey survey = surveyColumn(grid.rows, column);
        const bool measured = heading.unit || (heading.namesQuantity && (grid.width() > 1 || survey.unit));
        if (holdsValues(heading.role) && measured && survey.numbers > 0 &&
            survey.numbers * 5 >= grid.rows.rowCount() * 4)
            return true;
    }
    return false;
}

ColumnValues::ColumnValues(const Grid& grid, DecimalMark stated) : m_grid(grid), m_tableMark(stated)
{
    for (std::size_t column = 0; column < grid.width(); ++column)
        m_surveys.push_back(surveyColumn(grid.rows, column));
}

Result<void> ColumnValues::settleDecimalMarks(const std::vector<std::size_t>& columns, ProblemList& problems)
{
    const auto anyShows = [&](bool ColumnSurvey::*mark) {
        return std::ranges::any_of(columns, [&](std::size_t column) { return m_surveys[column].*mark; });
    };
    const bool commas = anyShows(&ColumnSurvey::showsComma);
    if (m_tableMark == DecimalMark::Automatic)
        m_tableMark = soleMark(anyShows(&ColumnSurvey::showsPoint), commas);

    std::optional<Diagnostic> assumption;
    for (const std::size_t column : columns) {
        const ColumnSurvey& survey = m_surveys[column];
        if (!survey.doubtfulRow || markOf(column) != DecimalMark::Automatic)
            continue;
        const std::string_view cell = m_grid.rows.cell(*survey.doubtfulRow, column);
        const CellNumber number = *parseCellNumber(cell);
        const QString asPoint = exactNumber(number.valueUnder(DecimalMark::Point));
        const auto problem = [&](const QString& verb) {
            return mappingProblem(m_grid.file, m_grid.rows.line(*survey.doubtfulRow),
                                  QString("%1 in column %2 %3 %4, but is %5 with a decimal comma")
                                      .arg(quoted(text::toQString(cell)), quoted(m_grid.headers[column]),
                                           verb, asPoint, exactNumber(number.valueUnder(DecimalMark::Comma))),
                                  "--decimal point or --decimal comma");
        };
        // Three decimals in every cell are a script's "%.3f"; "987" beside "1.234" could be a spreadsheet's
        // thousands, unless commas separate the cells.
        const bool pointsOnly = number.mark == DecimalMark::Point && !commas;
        if (!pointsOnly || (m_grid.separator != ',' && survey.unmarked > 0))
            return Failure(problem("could be"));
        if (m_grid.separator == ';' && !assumption)
            assumption = problem("is read as");
    }
    if (assumption)
        problems.add(*assumption);
    if (m_tableMark == DecimalMark::Automatic)
        m_tableMark = DecimalMark::Point;
    return {};
}

DecimalMark ColumnValues::markOf(std::size_t column) const
{
    const DecimalMark own = soleMark(m_surveys[column].showsPoint, m_surveys[column].showsComma);
    return own == DecimalMark::Automatic ? m_tableMark : own;
}

std::optional<CellNumber> ColumnValues::read(std::size_t row, std::size_t column, ProblemList& problems) const
{
    const std::string_view cell = m_grid.rows.cell(row, column);
    auto number = parseCellNumber(cell);
    if (number && (number->suffix.empty() || isUnit(number->suffix))) {
        number->value = number->valueUnder(markOf(column));
        return number;
    }
    if (!isBlankCell(cell)) {
        problems.add({m_grid.file, m_grid.rows.line(row),
                      quoted(text::toQString(cell)) + " in column " + quoted(m_grid.headers[column]) +
                          " is not a finite number, so it is left out"});
    }
    return std::nullopt;
}

double ColumnValues::spreadOf(const CellNumber& number, std::size_t column) const
{
    const auto spread = number.spread.empty() ? std::nullopt : parseCellNumber(number.spread);
    if (!spread || spread->value < 0)
        return missing;
    const double value = spread->valueUnder(markOf(column));
    if (spread->suffix == "%")
        return std::abs(number.value) * value / 100;
    const Unit own = statedUnit(text::toQString(spread->suffix));
    const Unit centre = statedUnit(text::toQString(number.suffix));
    return spread->suffix.empty()    ? value
           : own.base == centre.base ? value * own.factor / centre.factor
                                     : missing;
}

QString ColumnValues::parameter(std::size_t row, std::size_t column) const
{
    constexpr double exactBelow = 1e15;
    const std::string_view cell = m_grid.rows.cell(row, column);
    if (text::equalsIgnoringCase(cell, "infinity"))
        return "inf";
    const auto number = m_surveys[column].isNumeric() ? parseCellNumber(cell) : std::nullopt;
    if (!number || !number->suffix.empty() || std::abs(number->value) >= exactBelow)
        return text::toQString(cell);
    return exactNumber(number->valueUnder(markOf(column)));
}

} // namespace benchlens::tables
