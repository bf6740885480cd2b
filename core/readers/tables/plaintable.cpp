#include "core/readers/tables/tablereaders.h"
#include "core/readers/tables/tableruns.h"
#include "core/readers/text.h"

#include <QSet>

namespace benchlens::tables {

namespace {

constexpr std::size_t mostLabelColumns = 64;

bool isNamedAsTable(const QString& path)
{
    return path.endsWith(u".csv", Qt::CaseInsensitive) || path.endsWith(u".tsv", Qt::CaseInsensitive);
}

/// Under any other name a file must be a table beyond doubt: a log can have commas, numbers and the word
/// "time".
bool isPlainlyTable(const Source& source)
{
    constexpr std::size_t openingBytes = 8 << 10;
    constexpr int latestHeader = 12;
    constexpr qsizetype longestHeader = 40;
    ProblemList problems;
    const auto grid = readGrid(openingOf(source, openingBytes), problems);
    if (!grid || !problems.isEmpty() || grid->headerLine > latestHeader || grid->rows.rowCount() == 0)
        return false;
    const auto isProse = [](const QString& header) {
        return header.size() > longestHeader || header.contains(':') || header.contains('=') ||
               header.contains('<');
    };
    if (source.options().tableMappings.contains(grid->signature()))
        return true;
    if (std::ranges::any_of(grid->headers, isProse))
        return false;
    const ColumnValues values(*grid, DecimalMark::Automatic);
    for (std::size_t column = 0; column < grid->width(); ++column) {
        const Heading& heading = grid->headings[column];
        const ColumnSurvey& survey = values.survey(column);
        const bool measured = heading.unit || (heading.namesQuantity && (grid->width() > 1 || survey.unit));
        if (holdsValues(heading.role) && measured && survey.numbers * 5 >= grid->rows.rowCount() * 4)
            return true;
    }
    return false;
}

bool recognises(const Source& source)
{
    const std::string_view opening = source.head().substr(0, 1024);
    if (text::trimmed(source.head()).empty() || opening.find('\0') != std::string_view::npos)
        return false;
    return isNamedAsTable(source.path()) || isPlainlyTable(source);
}

/// Why a table holds no results and, if it has numbers, how to say that they are.
Diagnostic whyNoResults(const Grid& grid, const ColumnValues& values, const Layout& layout)
{
    if (grid.rows.rowCount() == 0)
        return {.message = "a table with no rows"};
    std::vector<std::size_t> unknown;
    bool numbers = false;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        numbers = numbers || values.survey(column).isNumeric();
        if (values.survey(column).isNumeric() && grid.headings[column].role == ColumnRole::Automatic &&
            layout.columns[column].role != ColumnRole::Ignore)
            unknown.push_back(column);
        if (const std::string_view cell = grid.rows.cell(0, column);
            text::contains(cell, "±") || text::contains(cell, "+/-"))
            return {.message = "a table whose cells hold a value and its spread; give each a column, such as "
                               "mean_ms and stddev_ms"};
    }
    if (!numbers)
        return {.message = "a table with no column of numbers"};
    const QString cause = grid.headerLine == 0 ? "a table with no header"
                                               : "a table in which no header names a measurement or its unit";
    QString argument = "NAME=metric:ms";
    if (unknown.size() > 1 && grid.headerLine > 0)
        argument =
            layout.has(ColumnRole::Name) || layout.has(ColumnRole::Suite) ? "*=sample:ms" : "*=cases:ms";
    else if (!unknown.empty())
        argument = columnKey(grid.headers[unknown.back()]) + "=metric:ms";
    return mappingProblem(grid.file, 0, cause, "for example --column " + shellQuoted(argument));
}

Result<void> checkColumns(const Grid& grid, const Layout& layout)
{
    QSet<QString> seen;
    std::size_t labels = 0;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const ColumnRole role = layout.columns[column].role;
        if (role == ColumnRole::Ignore || role == ColumnRole::Sample)
            continue;
        labels += holdsValues(role) ? 0 : 1;
        const QString key = columnKey(grid.headers[column]);
        if (seen.contains(key) && holdsValues(role)) {
            return Failure(mappingProblem(
                grid.file, grid.headerLine, "several columns are headed " + quoted(grid.headers[column]),
                "different headers or, if they are repetitions, --column " + shellQuoted(key + "=sample")));
        }
        if (seen.contains(key) && role == ColumnRole::Parameter)
            return failure(grid.file, grid.headerLine,
                           "several columns are headed " + quoted(grid.headers[column]));
        seen << key;
    }
    if (labels > mostLabelColumns)
        return failure(grid.file, grid.headerLine,
                       "more than the limit of 64 columns of names and parameters");
    return {};
}

void questionRoles(const Grid& grid, const ColumnValues& values, const Layout& layout, ProblemList& problems)
{
    const std::size_t firstValues = layout.valueColumns().front();
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const ColumnPlan& plan = layout.columns[column];
        const bool parameter = plan.role == ColumnRole::Parameter;
        QString doubt = plan.doubt;
        // Settings usually stand before the measurements, so unknown numbers after them could be either.
        if (parameter && column > firstValues && !plan.stated && values.survey(column).isNumeric() &&
            grid.headings[column].role == ColumnRole::Automatic)
            doubt = "is read as a parameter, but could be a measurement";
        if (doubt.isEmpty())
            continue;
        const QString choice = columnKey(grid.headers[column]) + '=' + columnRoleNames()[int(plan.role)];
        problems.add(mappingProblem(
            grid.file, grid.headerLine, "column " + quoted(grid.headers[column]) + ' ' + doubt,
            "--column " + shellQuoted(choice) + (parameter ? " (or metric, or ignore)" : " (or metric)")));
    }
}

Result<Parsed> readTable(Source& source)
{
    ProblemList problems;
    const auto grid = readGrid(source, problems);
    if (!grid)
        return Failure(grid.error());
    const TableMapping mapping = TableMapping::inForce(source.options(), grid->signature());
    ColumnValues values(*grid, mapping.decimal);
    const Layout layout = planColumns(*grid, values, mapping);
    if (grid->rows.rowCount() == 0 && !problems.isEmpty() &&
        std::ranges::any_of(grid->headings, holdsValues, &Heading::role))
        return Parsed{.problems = problems.list()};
    if (layout.valueColumns().empty() || grid->rows.rowCount() == 0) {
        const Diagnostic reason = whyNoResults(*grid, values, layout);
        return Parsed{.skipped = reason.message, .question = reason.question};
    }

    const auto ready = checkColumns(*grid, layout).and_then([&] {
        return values.settleDecimalMarks(layout.valueColumns(), problems);
    });
    if (!ready)
        return Failure(ready.error());
    questionRoles(*grid, values, layout, problems);
    Parsed parsed{.runs = collectRuns(source, *grid, values, layout, problems), .problems = problems.list()};
    const auto hasValues = [](const Run& run) {
        return std::ranges::any_of(run.cases,
                                   [](const Case& item) { return item.status != Status::Skipped; });
    };
    std::erase_if(parsed.runs, std::not_fn(hasValues));
    if (parsed.runs.empty() && parsed.problems.empty())
        parsed.skipped = "a table with no measured values";
    return parsed;
}

} // namespace

Reader plainTableReader()
{
    return {.name = plainTableFormat, .recognises = recognises, .read = readTable};
}

} // namespace benchlens::tables
