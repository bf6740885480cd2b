#include "core/runner/measureplan.h"

#include "core/readers/journal.h"
#include "core/readers/projectfile.h"
#include "core/readers/tables/description.h"
#include "core/runner/harness.h"

namespace benchlens {
namespace {

bool resume(MeasurePlan& plan, const Comparison& comparison)
{
    const QString file = comparison.reference.picks.front().run->info.sources.value(0);
    MeasurePlan resumed = plan;
    resumed.results = QFileInfo(QFileInfo(file).path()).path();
    for (const std::size_t side : {0U, 1U}) {
        const auto journal = file.endsWith('/' + journalFileName)
                                 ? readJournal(resumed.folderOf(side) + '/' + journalFileName)
                                 : failure({});
        if (!journal)
            return false;
        resumed.commands[side] = journal->start.command;
        resumed.labels[side] = journal->start.label;
        resumed.harness = journal->start.harness;
        resumed.directory = journal->start.directory;

        resumed.cases << journal->start.units;
    }
    resumed.cases.removeDuplicates();
    plan = resumed;
    return true;
}

} // namespace

QString MeasurePlan::folderOf(std::size_t side) const
{
    return QDir(results).filePath(sideFolders[side]);
}

Result<void> MeasurePlan::completeFrom(const QString& folder)
{
    const QString home = projectFolderAbove(folder);
    const auto file = home.isEmpty() ? ProjectFile() : readProjectFile(home);
    if (!file)
        return Failure(file.error());
    const QMap<QString, QString>& given = file->measure;
    if (commands[0].isEmpty() && commands[1].isEmpty() && !given.isEmpty())
        directory = home;
    for (const std::size_t side : {0U, 1U})
        commands[side] = commands[side].isEmpty() ? given.value(sideFolders[side]) : commands[side];
    harness = harness.isEmpty() ? given.value("harness") : harness;
    if (!given.contains("budget"))
        return {};
    return parseDuration(given["budget"])
        .map([this](double seconds) { budget = seconds; })
        .map_error([&](Diagnostic error) {
            error.file = file->path;
            return error;
        });
}

Result<double> parseDuration(const QString& text)
{
    constexpr double longest = 30 * 24 * 3600;
    static const QRegularExpression duration(R"(^\s*([\d.]+)\s*(ms|s|sec|m|min|h|)\s*$)");
    static const QHash<QString, double> factors = {{"ms", 1e-3}, {"m", 60}, {"min", 60}, {"h", 3600}};
    const auto match = duration.match(text.toLower());
    const double seconds =
        parseNumber(match.captured(1)).value_or(missing) * factors.value(match.captured(2), 1);
    if (!(seconds > 0 && seconds <= longest))
        return failure(QString("'%1' is no length of time up to 30 days, such as 90s, 5m or 1h").arg(text));
    return seconds;
}

QString newResultsFolder(const QString& directory)
{
    const QString stem = QDir(directory).filePath(
        "benchlens-results/" + QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss"));
    QString folder = stem;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = stem + '_' + QString::number(number);
    return folder;
}

MeasurePlan planToSettle(const Comparison& comparison, const Settings& settings)
{
    MeasurePlan plan{.directory = QDir::currentPath(), .settings = settings};
    plan.settings.test = Test::Auto;
    plan.settings.thresholdGiven = true; // The results are to open with it, wherever it came from.
    if (resume(plan, comparison))
        return plan;

    const std::array sides = {&comparison.reference, &comparison.candidate};
    const RunInfo& first = comparison.candidate.picks.front().run->info;
    // A mistake in the project file has been reported with the comparison.
    std::ignore = plan.completeFrom(QFileInfo(first.sources.value(0)).path());
    for (const std::size_t side : {0U, 1U}) {
        plan.labels[side] = sides[side]->label;
        const QString program = sides[side]->picks.front().run->info.specs.value("executable");
        if (plan.commands[side].isEmpty() && !program.isEmpty())
            plan.commands[side] = shellQuoted(program);
    }
    const auto byFormat = std::ranges::find_if(
        allHarnesses(), [&](const Harness& harness) { return first.format.startsWith(harness.format); });
    plan.harness = plan.harness.isEmpty() ? byFormat->name : plan.harness;
    const Harness* harness = harnessNamed(plan.harness);
    for (const Row& row : comparison.rows) {
        if (row.verdict != Verdict::Inconclusive || !harness)
            continue;
        Case item{.suite = row.item->suite, .name = row.item->name};
        if (harness->tidy)
            harness->tidy(item);
        plan.cases << (harness->listedUnit ? harness->listedUnit(item) : item.name);
    }
    plan.cases.removeDuplicates();
    return plan;
}

} // namespace benchlens
