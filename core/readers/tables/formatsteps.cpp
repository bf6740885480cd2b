#include "core/readers/tables/formatsteps.h"

#include "core/readers/tables/serving.h"
#include "core/stats/descriptive.h"

namespace benchlens::tables {
namespace {

double costOf(const Case& item)
{
    const Series& series = item.series.front();
    const double median = stats::median(series.samples);
    return series.metric.better() == Better::Higher ? -median : median;
}

void addBestCases(Run& run, const QStringList& tuning)
{
    std::vector<Case> best;
    QHash<QString, std::size_t> places;
    for (const Case& item : run.cases) {
        if (item.series.empty())
            continue;
        Case problem = item;
        problem.suite += " best";
        problem.name = problem.suite;
        problem.family.clear();
        problem.message = item.name;
        for (const QString& key : tuning) {
            if (item.parameters.contains(key))
                problem.message += ", " + key + '=' + item.parameters.value(key).toString();
            problem.parameters.remove(key);
        }
        const QString key = problem.suite + '\n' + problem.parameters.packed();
        const std::size_t place = *places.insert(key, places.value(key, best.size()));
        if (place == best.size())
            best.push_back(std::move(problem));
        else if (costOf(problem) < costOf(best[place]))
            best[place] = std::move(problem);
    }
    // The best of another search is no rerun.
    run.info.settings.set("tried", static_cast<double>(run.cases.size()));
    run.cases.insert(run.cases.begin(), best.begin(), best.end());
}

QStringList sweptParameters(const std::vector<Run>& runs)
{
    QStringList keys;
    for (const Run& run : runs) {
        for (const Parameter parameter : run.cases.front().parameters) {
            if (runs.front().cases.front().parameters.value(parameter.key) != parameter.value &&
                !keys.contains(parameter.key))
                keys << parameter.key.toString();
        }
    }
    return keys;
}

/// Only named fields are kept, so records that differ in another could pass for reruns.
void questionUnreadFields(const std::vector<Run>& runs, const DescribedTable& table,
                          const DescribedFormat& format, ProblemList& problems)
{
    const Grid& grid = table.grid;
    QHash<QString, std::size_t> firstRows;
    for (std::size_t row = 0; row < runs.size() && runs.size() == grid.rows.rowCount(); ++row) {
        const RunInfo& info = runs[row].info;
        const Case& item = runs[row].cases.front();
        const QString key = QStringList{info.toolkit,           info.target, info.version,
                                        info.settings.packed(), item.suite,  item.parameters.packed()}
                                .join('\n');
        const std::size_t first = *firstRows.insert(key, firstRows.value(key, row));
        for (std::size_t column = 0; column < grid.width() && first != row; ++column) {
            const QString& header = grid.headers[column];
            if (table.proposal.columns[column].role != ColumnRole::Ignore || header.contains(' ') ||
                table.values.survey(column).isNumeric() || table.values.survey(column).lists > 0 ||
                grid.rows.cell(row, column) == grid.rows.cell(first, column) ||
                format.description.choiceFor(header))
                continue;
            problems.add(mappingProblem(
                grid.file, grid.headerLine,
                "records that count as reruns differ in " + quoted(header) + ", which is not read",
                "--column " + shellQuoted(columnKey(header) + "=parameter") + " (or target)"));
        }
    }
}

} // namespace

void applyFormatSteps(std::vector<Run>& runs, const DescribedTable& table, const DescribedFormat& format,
                      ProblemList& problems)
{
    const QStringList swept = format.serving ? sweptParameters(runs) : QStringList();
    for (Run& run : runs) {
        if (format.serving && run.cases.size() == 1) {
            finishLoadTest(run);
            placeLoadTest(run, table.grid.file, swept);
        }
        for (Case& item : format.primary.isEmpty() ? std::span<Case>() : std::span(run.cases))
            std::ranges::stable_partition(
                item.series, [&](const Series& one) { return one.metric.name() == format.primary; });
        if (!format.bestOf.isEmpty())
            addBestCases(run, format.bestOf);
    }
    if (format.serving)
        questionUnreadFields(runs, table, format, problems);
}

} // namespace benchlens::tables
