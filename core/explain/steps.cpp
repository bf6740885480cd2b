#include "core/explain/steps.h"

#include "core/judge/judge.h"
#include "core/judge/runlevels.h"
#include "core/stats/changepoints.h"
#include "core/stats/probability.h"

#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace benchlens {

namespace {

constexpr std::size_t lastingRuns = 3;

Stretch stretchOf(std::size_t from, std::size_t to)
{
    Stretch stretch(to - from);
    std::iota(stretch.begin(), stretch.end(), from);
    return stretch;
}

/// A case's centres as changes from the first, less the offset of the machine that each was measured on.
class AdjustedSeries {
public:
    AdjustedSeries(const History& history, const CaseHistory& series)
        : m_origin(series.points.front().measured.center)
    {
        const auto [least, greatest] = std::ranges::minmax_element(
            series.points, {}, [](const HistoryPoint& point) { return point.measured.center; });
        const double low = least->measured.center;
        const double high = greatest->measured.center;
        if (low <= 0 || !std::isfinite(high / low))
            m_scale.unit = std::max({std::abs(low), std::abs(high), std::numeric_limits<double>::min()});
        for (const HistoryPoint& point : series.points) {
            m_values.push_back(m_scale.between(m_origin, point.measured.center));
            m_machines.push_back(history.machineOfRun[point.position]);
        }
        removeOffsets();
    }

    const std::vector<double>& values() const { return m_values; }
    const std::vector<int>& machines() const { return m_machines; }
    double offset(std::size_t index) const { return m_offsets.at(m_machines[index]); }

    /// The stretch's level, as it would be on the machine of point `seenFrom`.
    double level(const Stretch& stretch, std::size_t seenFrom) const
    {
        std::vector<double> values;
        for (const std::size_t index : stretch)
            values.push_back(m_values[index]);
        return m_scale.moved(m_origin, stats::median(values) + offset(seenFrom));
    }

private:
    /// A machine's offset is the median distance of its points from the nearest ones that are settled
    /// already.
    void removeOffsets()
    {
        std::map<int, Stretch> byMachine;
        for (std::size_t index = 0; index < m_machines.size(); ++index)
            byMachine[m_machines[index]].push_back(index);
        std::vector<Stretch> groups;
        groups.reserve(byMachine.size());
        for (auto& [machine, points] : byMachine)
            groups.push_back(std::move(points));
        std::ranges::stable_sort(groups, std::greater(), &Stretch::size);

        std::map<std::size_t, double> settled;
        for (const Stretch& group : groups) {
            const double offset = settled.empty() ? 0 : distanceFrom(settled, group);
            m_offsets[m_machines[group.front()]] = offset;
            for (const std::size_t index : group)
                settled[index] = m_values[index] -= offset;
        }
    }

    double distanceFrom(const std::map<std::size_t, double>& settled, const Stretch& group) const
    {
        constexpr std::size_t reach = 8;
        std::vector<double> near;
        std::vector<double> far;
        for (const std::size_t index : group) {
            for (auto other = settled.lower_bound(index - std::min(index, reach));
                 other != settled.end() && other->first <= index + reach; ++other)
                near.push_back(m_values[index] - other->second);
            const auto next = settled.lower_bound(index);
            far.push_back(m_values[index] - (next == settled.end() ? std::prev(next) : next)->second);
        }
        return stats::median(near.empty() ? far : near);
    }

    double m_origin;
    ChangeScale m_scale;
    std::vector<double> m_values;
    std::vector<int> m_machines;
    std::map<int, double> m_offsets;
};

/// The points of a stretch that share a machine with one of them, so that a comparison mixes none.
Stretch onMachine(Stretch stretch, const std::vector<int>& machines, int machine)
{
    std::erase_if(stretch, [&](std::size_t index) { return machines[index] != machine; });
    return stretch;
}

/// The machine with the most points on the scarcer side; -1 when none ran on both.
int sharedMachine(const Step& step, const std::vector<int>& machines)
{
    std::map<int, std::pair<int, int>> counts;
    for (const std::size_t index : step.before)
        ++counts[machines[index]].first;
    for (const std::size_t index : step.after)
        ++counts[machines[index]].second;
    const auto scarcer = [](const auto& entry) { return std::min(entry.second.first, entry.second.second); };
    const auto best = std::ranges::max_element(counts, {}, scarcer);
    return scarcer(*best) > 0 ? best->first : -1;
}

void addLevelSteps(std::map<std::size_t, Step>& steps, const AdjustedSeries& series, const Settings& settings)
{
    std::vector<std::size_t> cuts =
        stats::findSteps(series.values(), std::log1p(settings.threshold / 100), settings.alpha);
    cuts.insert(cuts.begin(), 0);
    cuts.push_back(series.values().size());
    for (std::size_t cut = 1; cut + 1 < cuts.size(); ++cut) {
        Step step{stretchOf(cuts[cut - 1], cuts[cut]), stretchOf(cuts[cut], cuts[cut + 1])};
        const int machine = sharedMachine(step, series.machines());
        const bool shared = machine >= 0;
        step.from = series.level(step.before, shared ? cuts[cut] : cuts[cut] - 1);
        step.to = series.level(step.after, cuts[cut]);
        step.index = cuts[cut];
        if (shared) {
            step.before = onMachine(step.before, series.machines(), machine);
            step.after = onMachine(step.after, series.machines(), machine);
        }
        steps.emplace(step.index, std::move(step));
    }
}

/// Runs of neighbouring points that have the same key.
template <typename Same>
std::vector<Stretch> stretchesOf(std::size_t size, Same same)
{
    std::vector<Stretch> stretches;
    for (std::size_t index = 0; index < size; ++index) {
        if (index == 0 || !same(index - 1, index))
            stretches.emplace_back();
        stretches.back().push_back(index);
    }
    return stretches;
}

void addMachineSteps(std::map<std::size_t, Step>& steps, const AdjustedSeries& series,
                     const Settings& settings)
{
    const std::vector<int>& machines = series.machines();
    const auto stretches = stretchesOf(
        machines.size(), [&](std::size_t a, std::size_t b) { return machines[a] == machines[b]; });
    const double least =
        std::max(std::log1p(settings.threshold / 100), stats::normalQuantile(1 - settings.alpha / 2) *
                                                           stats::noiseBetweenNeighbours(series.values()));
    std::set<int> seen{machines.front()};
    for (std::size_t next = 1; next < stretches.size(); ++next) {
        const Stretch& before = stretches[next - 1];
        const Stretch& after = stretches[next];
        const std::size_t index = after.front();
        const bool isNew = seen.insert(machines[index]).second;
        const bool lasts = std::min(before.size(), after.size()) >= lastingRuns;
        const double step = series.offset(index) - series.offset(index - 1);
        if ((isNew || lasts) && std::abs(step) > least)
            steps.emplace(index, Step{before, after, series.level(after, index - 1),
                                      series.level(after, index), index});
    }
}

/// Each version's reruns, or each run where all have one version.
std::vector<Stretch> versionsOf(const History& history, const CaseHistory& series)
{
    const auto same = [&](std::size_t a, std::size_t b) {
        const HistoryPoint& first = series.points[a];
        const HistoryPoint& second = series.points[b];
        return first.run->info.version == second.run->info.version &&
               !overwrites(second.run->info, first.run->info) &&
               history.machineOfRun[first.position] == history.machineOfRun[second.position];
    };
    auto stretches = stretchesOf(series.points.size(), same);
    if (stretches.size() > 1)
        return stretches;
    return stretchesOf(series.points.size(), [](std::size_t, std::size_t) { return false; });
}

Measured observed(const CaseHistory& series, const Stretch& stretch)
{
    Measured side;
    for (const std::size_t index : stretch) {
        const auto& observations = series.points[index].measured.observations;
        side.observations.insert(side.observations.end(), observations.begin(), observations.end());
    }
    return side;
}

/// The cases that are compared between the same two runs, and so are judged together.
struct Transition {
    Comparison comparison;
    std::vector<std::pair<std::size_t, Step>> steps; ///< For each row, its case and the step in question.
};

} // namespace

std::vector<Step> stepsInSeries(const History& history, const CaseHistory& series, const Settings& settings)
{
    const AdjustedSeries adjusted(history, series);
    std::map<std::size_t, Step> byIndex;
    addLevelSteps(byIndex, adjusted, settings);
    addMachineSteps(byIndex, adjusted, settings);
    std::vector<Step> steps;
    steps.reserve(byIndex.size());
    for (auto& [index, step] : byIndex)
        steps.push_back(std::move(step));
    return steps;
}

std::vector<std::vector<Step>> stepsBetweenNeighbours(const History& history,
                                                      const std::vector<const CaseHistory*>& cases,
                                                      const Settings& settings, const Progress& progress)
{
    std::map<std::size_t, Transition> transitions;
    for (std::size_t number = 0; number < cases.size(); ++number) {
        const CaseHistory& series = *cases[number];
        const std::vector<Stretch> versions = versionsOf(history, series);
        std::map<int, const Stretch*> latest;
        for (std::size_t next = 0; next < versions.size(); ++next) {
            const Stretch& after = versions[next];
            const std::size_t position = series.points[after.front()].position;
            const Stretch* earlier = std::exchange(latest[history.machineOfRun[position]], &after);
            if (next == 0)
                continue;
            const Stretch& before = earlier ? *earlier : versions[next - 1];
            Transition& transition = transitions[position];
            transition.comparison.rows.push_back(
                {series.item, series.metric, observed(series, before), observed(series, after)});
            transition.steps.emplace_back(number,
                                          Step{.before = before, .after = after, .index = after.front()});
        }
    }

    std::vector<std::vector<Step>> found(cases.size());
    for (auto& [position, transition] : transitions) {
        judge(transition.comparison, settings, progress);
        for (std::size_t index = 0; index < transition.steps.size(); ++index) {
            const Row& row = transition.comparison.rows[index];
            auto& [number, step] = transition.steps[index];
            step.from = row.reference.center;
            step.to = row.candidate.center;
            if (row.verdict != Verdict::Inconclusive && row.verdict != Verdict::Unchanged)
                found[number].push_back(std::move(step));
        }
    }
    return found;
}

} // namespace benchlens
