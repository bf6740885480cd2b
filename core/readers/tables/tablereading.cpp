#include "core/readers/tables/tablereading.h"

#include "core/readers/records/sources.h"
#include "core/readers/tables/formatsteps.h"
#include "core/readers/tables/resultlines.h"
#include "core/readers/tables/tableruns.h"
#include "core/readers/text.h"

#include <QSet>
#include <deque>

namespace benchlens::tables {

namespace {

constexpr std::size_t mostLabelColumns = 64;

/// Why a table holds no results and, if it has numbers, how to say that they are.
Diagnostic whyNoResults(const Grid& grid, const ColumnValues& values, const Proposal& proposal)
{
    if (grid.rows.rowCount() == 0)
        return {.message = "a table with no rows"};
    std::vector<std::size_t> unknown;
    bool numbers = false;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        numbers = numbers || values.survey(column).isNumeric();
        if (values.survey(column).isNumeric() && grid.headings[column].role == ColumnRole::Automatic &&
            proposal.columns[column].role != ColumnRole::Ignore)
            unknown.push_back(column);
    }
    if (!numbers)
        return {.message = "a table with no column of numbers"};
    const QString cause = grid.headerLine == 0 ? "a table with no header"
                                               : "a table in which no header names a measurement or its unit";
    QString argument = "NAME=metric:ms";
    if (unknown.size() > 1 && grid.headerLine > 0)
        argument =
            proposal.has(ColumnRole::Name) || proposal.has(ColumnRole::Suite) ? "*=sample:ms" : "*=cases:ms";
    else if (!unknown.empty())
        argument = columnKey(grid.headers[unknown.back()]) + "=metric:ms";
    return mappingProblem(grid.file, 0, cause, "for example --column " + shellQuoted(argument));
}

Result<void> checkColumns(const Grid& grid, const Proposal& proposal)
{
    QSet<QString> seen;
    std::size_t labels = 0;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const ColumnRole role = proposal.columns[column].role;
        if (role == ColumnRole::Ignore || role == ColumnRole::Sample || role == ColumnRole::Setting)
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

void questionRoles(const DescribedTable& table, ProblemList& problems)
{
    const Grid& grid = table.grid;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const ColumnPlan& plan = table.proposal.columns[column];
        if (!plan.doubtful)
            continue;
        const QString choice = columnKey(grid.headers[column]) + '=' + columnRoleNames()[int(plan.role)];
        problems.add(mappingProblem(grid.file, grid.headerLine,
                                    "column " + quoted(grid.headers[column]) + ' ' + plan.reason,
                                    "--column " + shellQuoted(choice) +
                                        (plan.role == ColumnRole::Parameter ? " (or metric, or ignore)"
                                                                            : " (or metric, or parameter)")));
    }
}

Result<Sheets> sheetsOf(const Source& source, const Route& route, ProblemList& problems, std::string& rest)
{
    const auto alone = [](Sheet sheet) {
        Sheets sheets;
        sheets.push_back(std::move(sheet));
        return sheets;
    };
    const DescribedFormat& format = route.format;
    switch (route.syntax) {
    case Syntax::Delimited: return delimitedSheet(source, problems).map(alone);
    case Syntax::Json:
        return jsonSheets(source, format.description.others == ColumnRole::Automatic, problems);
    case Syntax::Markdown: return markdownSheets(source, problems);
    case Syntax::Workbook: return workbookSheets(source);
    case Syntax::AlignedText: return alignedSheets(source.path(), source.text(), problems, &rest);
    case Syntax::Labels: return labelledSheet(source, format.starts, format.ends, problems).map(alone);
    case Syntax::Pattern: break;
    }
    return compileLogPattern(format.description.pattern)
        .and_then([&](const QRegularExpression& pattern) { return patternSheet(source, pattern, rest); })
        .map(alone);
}

/// A user who has described the column "value" means the table as it stands.
bool isDescribedByRows(const Source& source, const Sheet& sheet)
{
    QStringList headers;
    for (std::size_t column = 0; sheet.rows.rowCount() > 0 && column < sheet.rows.extent(0); ++column)
        headers << text::toQString(sheet.rows.cell(0, column));
    return Description::inForce(source.options(), tableSignature(headers)).columns.contains("value");
}

/// Whether a table in a log is one of results, and no list of GPUs or packages.
bool isOfResults(const Source& source, const DescribedTable& table, const Route& route)
{
    const auto isSpeed = [](const ColumnPlan& plan) {
        return holdsValues(plan.role) && isTimeOrRate(plan.base);
    };
    return route.syntax != Syntax::AlignedText ||
           source.options().tableMappings.contains(table.grid.signature()) ||
           std::ranges::any_of(table.proposal.columns, [&](const ColumnPlan& plan) {
               return isSpeed(plan) || plan.role == ColumnRole::Versions;
           });
}

/// Empty for a table alone. Tables of one file are never pooled, whatever they are called.
QString nameAmong(const std::deque<DescribedTable>& tables, const Grid& grid, QHash<QString, int>& uses)
{
    constexpr qsizetype longest = 80;
    if (tables.size() < 2)
        return {};
    const QString name = grid.name.left(longest);
    const int use = ++uses[name];
    return use > 1 || name.isEmpty() ? (name + ' ' + QString::number(use)).trimmed() : name;
}

Result<void> addRuns(Parsed& parsed, const Source& source, DescribedTable& table, const Route& route,
                     const QString& name, ProblemList& problems)
{
    return checkColumns(table.grid, table.proposal)
        .and_then([&] { return table.values.settleDecimalMarks(table.proposal.valueColumns(), problems); })
        .map([&] {
            questionRoles(table, problems);
            std::vector<Run> runs = collectRuns(source, table, route.format, name, problems);
            applyFormatSteps(runs, table, route.format, problems);
            for (Run& run : runs) {
                if (std::ranges::any_of(run.cases,
                                        [](const Case& item) { return item.status != Status::Skipped; }))
                    parsed.runs.push_back(std::move(run));
            }
        });
}

/// What stands in the way is the reason for skipping a file without results, and otherwise a problem.
Parsed concluded(Parsed parsed, ProblemList& problems, const std::vector<Diagnostic>& obstacles,
                 const QString& otherwise)
{
    const bool isSkipped = parsed.runs.empty() && problems.isEmpty();
    for (const Diagnostic& obstacle : isSkipped ? std::span<const Diagnostic>() : std::span(obstacles)) {
        if (!obstacle.question.isEmpty())
            problems.add(obstacle);
    }
    parsed.problems = problems.list();
    if (isSkipped) {
        const auto asked =
            std::ranges::find_if(obstacles, [](const Diagnostic& one) { return !one.question.isEmpty(); });
        const Diagnostic reason = asked != obstacles.end() ? *asked
                                  : obstacles.empty()      ? Diagnostic{.message = otherwise}
                                                           : obstacles.front();
        parsed.skipped =
            (reason.line > 0 ? QString("line %1: ").arg(reason.line) : QString()) + reason.message;
        parsed.question = reason.question;
    }
    return parsed;
}

} // namespace

Result<std::vector<Grid>> readGrids(const Source& source, const Route& route, ProblemList& problems,
                                    std::string& rest)
{
    auto sheets = sheetsOf(source, route, problems, rest);
    if (!sheets)
        return Failure(sheets.error());
    std::vector<Grid> grids;
    ProblemList unwanted; // Of rows that a format does not name.
    for (Sheet& sheet : *sheets) {
        const bool mayListFields = sheet.shape < Sheet::Shape::Records && !isDescribedByRows(source, sheet);
        auto fields =
            mayListFields
                ? asFields(source, sheet,
                           route.format.description.others == ColumnRole::Ignore ? unwanted : problems)
                : std::nullopt;
        auto grid =
            (fields ? std::move(*fields) : Result<Sheet>(std::move(sheet))).and_then([&](Sheet cells) {
                return gridOf(source, std::move(cells), problems);
            });
        if (!grid)
            return Failure(grid.error());
        grids.push_back(std::move(*grid));
    }
    return grids;
}

QString signatureOf(const Grid& grid, const Route& route)
{
    return route.syntax == Syntax::Pattern ? tableSignature({route.format.description.pattern})
                                           : grid.signature();
}

Description descriptionOf(const Source& source, const Grid& grid, const Route& route)
{
    Description description;
    const auto& own = source.options().formats;
    for (const DescribedFormat& format :
         own&& route.format.name.isEmpty() ? std::span(*own) : std::span<const DescribedFormat>()) {
        if (!format.isRecognisable())
            description.overrideWith(format.description);
    }
    description.overrideWith(route.format.description);
    description.overrideWith(Description::inForce(source.options(), signatureOf(grid, route)));
    return description;
}

Result<Parsed> readRecords(const Source& source, const Route& route)
{
    ProblemList problems;
    std::string rest;
    auto grids = readGrids(source, route, problems, rest);
    if (!grids)
        return Failure(grids.error());

    std::deque<DescribedTable> tables;
    std::vector<Diagnostic> obstacles;
    for (Grid& grid : *grids) {
        const Description description = descriptionOf(source, grid, route);
        const DescribedTable& table = tables.emplace_back(std::move(grid), description);
        const bool isEmpty = table.proposal.valueColumns().empty() || table.grid.rows.rowCount() == 0;
        if (isEmpty && route.syntax != Syntax::AlignedText)
            obstacles.push_back(whyNoResults(table.grid, table.values, table.proposal));
        if (isEmpty || !isOfResults(source, table, route))
            tables.pop_back();
    }
    // Someone's own file can quote a tool's words.
    if (tables.empty() && (!route.format.marks.isEmpty() || route.syntax == Syntax::Pattern))
        return readRecords(source, plainRoute(source));

    Parsed parsed;
    QHash<QString, int> uses;
    for (DescribedTable& table : tables) {
        const QString name = nameAmong(tables, table.grid, uses);
        auto added = addRuns(parsed, source, table, route, name, problems);
        if (!added && name.isEmpty())
            return Failure(added.error());
        if (!added) {
            added.error().message.prepend("in " + quoted(name) + ", ");
            problems.add(added.error());
        }
    }
    if (const auto unread = route.format.name.isEmpty() ? unreadResults(source.path(), rest) : std::nullopt)
        obstacles.push_back(*unread);
    const bool hasTable = !tables.empty() || route.syntax == Syntax::Delimited;
    return concluded(std::move(parsed), problems, obstacles,
                     hasTable ? "a table with no measured values" : "not in a known result format");
}

} // namespace benchlens::tables
