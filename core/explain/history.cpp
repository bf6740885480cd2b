#include "core/explain/history.h"

#include "core/explain/historysteps.h"
#include "core/explain/steps.h"
#include "core/explain/timeline.h"
#include "core/judge/judge.h"
#include "core/judge/verdict.h"
#include "core/model/key.h"
#include "core/model/parallel.h"
#include "core/pair/pairing.h"
#include "core/stats/descriptive.h"

#include <QHash>

#include <algorithm>
#include <cmath>

using namespace Qt::StringLiterals;

namespace benchlens {

namespace {

/// With fewer points, the samples within runs say more about the noise than the series does.
constexpr std::size_t fewestForSeries = 8;

CaseHistory pointsOf(const CaseSeries& series, const QHash<const Run*, std::size_t>& positions,
                     const Settings& settings)
{
    CaseHistory history{series.item, series.metric};
    for (const Observation& observation : series.measured.observations) {
        HistoryPoint point{
            observation.run, positions.value(observation.run), {.observations = {observation}}};
        estimate(point.measured, series.metric, settings);
        if (std::isfinite(point.measured.center))
            history.points.push_back(std::move(point));
    }
    std::ranges::stable_sort(history.points, {}, &HistoryPoint::position);
    return history;
}

/// A case joins the one that has its new name, unless some run has both.
void followRenames(std::vector<CaseHistory>& cases, const std::vector<Rename>& renames)
{
    QHash<Key, CaseHistory*> byKey;
    for (CaseHistory& series : renames.empty() ? std::span<CaseHistory>() : std::span(cases))
        byKey.insert(Key(*series.item, series.metric), &series);
    for (CaseHistory& series : cases) {
        Key key(*series.item, series.metric);
        for (const Rename& rename : renames)
            key = key.replaced(rename.from, rename.to);
        CaseHistory* heir = byKey.value(key);
        if (!heir || heir == &series || heir->points.empty())
            continue;
        std::vector<HistoryPoint> both;
        std::ranges::set_union(series.points, heir->points, std::back_inserter(both), {},
                               &HistoryPoint::position, &HistoryPoint::position);
        if (both.size() == series.points.size() + heir->points.size()) {
            heir->points = std::move(both);
            series.points.clear();
        }
    }
    std::erase_if(cases, [](const CaseHistory& series) { return series.points.empty(); });
}

bool showsItsOwnNoise(const CaseHistory& series, const Settings& settings)
{
    const auto hasSpread = [](const HistoryPoint& point) { return !std::isnan(point.measured.low); };
    return series.points.size() >= fewestForSeries ||
           (settings.test != Test::None && std::ranges::none_of(series.points, hasSpread));
}

Query queryOf(const History& history, const CaseHistory& series, const Stretch& stretch)
{
    QStringList ids;
    for (const std::size_t index : stretch)
        ids << series.points[index].run->info.id;
    Query query = history.selection.query.with(fields::run, ids);
    query.pooled = true;
    return query;
}

ChangePoint describe(const History& history, const CaseHistory& series, const Step& step)
{
    const Better better = series.metric.better();
    ChangePoint change{.index = step.index,
                       .speedup = speedupOf(step.from, step.to, better),
                       .before = queryOf(history, series, step.before),
                       .after = queryOf(history, series, step.after),
                       .from = step.from};
    const RunInfo& before = series.points[step.before.back()].run->info;
    const RunInfo& after = series.points[step.after.front()].run->info;
    if (const QVariantList hardware = differenceBetween(before, after, spec::Role::Hardware);
        !hardware.isEmpty()) {
        change.cause = {{NoteKind::HardwareChanged, hardware}};
        return change;
    }
    change.verdict = directionOf(step.from, step.to, better);
    if (const QVariantList software = differenceBetween(before, after, spec::Role::Software);
        !software.isEmpty())
        change.cause = {{NoteKind::SetupChanged, software}};
    else if (history.machineOfRun[series.points[step.index - 1].position] !=
             history.machineOfRun[series.points[step.index].position])
        change.cause = {{NoteKind::HardwareChangedToo}};
    return change;
}

void findChanges(History& history, const Settings& settings, const Progress& progress)
{
    std::vector<CaseHistory*> longCases;
    std::vector<CaseHistory*> shortCases;
    for (CaseHistory& series : history.cases)
        (showsItsOwnNoise(series, settings) ? longCases : shortCases).push_back(&series);

    const auto record = [&history](CaseHistory& series, const std::vector<Step>& steps) {
        for (const Step& step : steps)
            series.changes.push_back(describe(history, series, step));
    };
    parallelFor(longCases.size(), [&](std::size_t index) {
        if (!progress.cancelled())
            record(*longCases[index], stepsInSeries(history, *longCases[index], settings));
    });
    const auto steps =
        stepsBetweenNeighbours(history, {shortCases.begin(), shortCases.end()}, settings, progress);
    for (std::size_t index = 0; index < steps.size(); ++index)
        record(*shortCases[index], steps[index]);
}

/// How far the latest run is from the level before it, if that is far beyond their scatter; else 1.
double latestSpeedup(const History& history, const CaseHistory& series, const Settings& settings)
{
    constexpr std::size_t fewest = 5;
    constexpr std::size_t most = 20;
    const HistoryPoint& latest = series.points.back();
    const std::size_t since = series.changes.empty() ? 0 : series.changes.back().index;
    std::vector<double> logs;
    for (std::size_t index = series.points.size() - 1; index-- > since && logs.size() < most;) {
        const HistoryPoint& point = series.points[index];
        if (history.machineOfRun[point.position] == history.machineOfRun[latest.position])
            logs.push_back(
                std::log(speedupOf(point.measured.center, latest.measured.center, series.metric.better())));
    }
    if (logs.size() < fewest || latest.position + 1 < history.runs.size() ||
        !std::ranges::all_of(logs, [](double log) { return std::isfinite(log); }))
        return 1;
    const auto [low, high] = std::ranges::minmax(logs);
    const double move = stats::median(logs);
    return std::abs(move) > std::max({3 * (high - low), std::log(1.1), std::log1p(settings.threshold / 100)})
               ? std::exp(move)
               : 1;
}

/// A step must last two runs, but a nightly job wants to hear of the first.
Notes latestStrays(const History& history, const Settings& settings)
{
    qint64 count = 0;
    std::pair<double, QString> worst(1, QString());
    for (const CaseHistory& series : history.cases) {
        const double speedup =
            series.metric.better() == Better::Unknown ? 1 : latestSpeedup(history, series, settings);
        count += speedup < 1 ? 1 : 0;
        worst = std::min(worst, {speedup, series.item->name});
    }
    return count == 0 ? Notes()
                      : Notes{{NoteKind::LatestStrays,
                               {count, worst.second, worst.first, history.runLabels.back()}}};
}

Notes cautionsOn(const History& history)
{
    Notes notes;
    if (history.runs.size() == 1)
        notes << Note{NoteKind::NoHistory};
    if (history.machines.size() > 1)
        notes << Note{NoteKind::MixedHardware, {history.machines.size()}};
    return notes;
}

} // namespace

Result<History> traceHistory(const Selection& selection, const Settings& settings, const Progress& progress,
                             const CommitSource& source)
{
    const auto grouped = groupCases(selection, settings);
    if (!grouped)
        return Failure(grouped.error());

    History history{.selection = selection};
    const QStringList versions = selection.runValues(fields::version);
    const auto commits = findCommits(source, versions, progress);
    if (!commits)
        return Failure(commits.error());
    arrangeRuns(history, *commits);
    QHash<const Run*, std::size_t> positions;
    for (std::size_t position = 0; position < history.runs.size(); ++position)
        positions.insert(history.runs[position], position);

    history.cases.resize(grouped->size());
    parallelFor(grouped->size(), [&](std::size_t index) {
        if (!progress.cancelled())
            history.cases[index] = pointsOf((*grouped)[index], positions, settings);
    });
    std::erase_if(history.cases, [](const CaseHistory& series) { return series.points.empty(); });
    if (history.cases.empty())
        return failure(u"No case in this selection has a value to follow."_s);

    followRenames(history.cases, settings.renames);
    findChanges(history, settings, progress);
    history.steps = mergeSteps(history, settings);
    history.cautions = cautionsOn(history);
    const auto unknown =
        std::ranges::count_if(versions, [&](const QString& version) { return !commits->contains(version); });
    if (!source.isEmpty() && unknown > 0)
        history.cautions << Note{NoteKind::NotInRepository, {static_cast<qint64>(unknown)}};
    if (source.isEmpty() && lacksOrder(history.runs))
        history.cautions.prepend({NoteKind::UnknownOrder});
    history.cautions = latestStrays(history, settings) + history.cautions;
    return history;
}

} // namespace benchlens
