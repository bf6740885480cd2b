#include "core/judge/disagreement.h"

#include "core/model/parallel.h"
#include "core/stats/descriptive.h"

namespace benchlens {
namespace {

/// Logarithms of a run's best and middle values. Interference moves the best one least.
struct Level {
    const Observation* observation = nullptr;
    double best = missing;
    double middle = missing;
};

Level bestAndMiddleOf(const Observation& observation)
{
    const Series& series = *observation.series;
    const bool higher = series.metric.better() == Better::Higher;
    if (series.samples.empty()) {
        const Summary summary = series.summary.orDefault();
        const double middle = std::isnan(summary.median) ? summary.mean : summary.median;
        const double best = higher ? summary.max : summary.min;
        const double reach = std::isnan(summary.stddev) ? 1 : 1 + 2 * summary.stddev / middle;
        return {&observation, std::log(std::isnan(best) ? (higher ? middle * reach : middle / reach) : best),
                std::log(middle)};
    }
    // A long series is looked at in part: only large gaps matter here.
    constexpr std::size_t mostSamples = 64;
    const std::size_t step = series.samples.size() / mostSamples + 1;
    std::vector<double> samples;
    for (std::size_t index = 0; index < series.samples.size(); index += step)
        samples.push_back(series.samples[index]);
    const auto [least, most] = std::ranges::minmax(series.samples);
    return {&observation, std::log(higher ? most : least), std::log(stats::median(std::move(samples)))};
}

struct Split {
    std::vector<Level> levels; ///< Ascending.
    std::size_t at = 0;        ///< Of the first in the upper group; 0 when the runs agree.
    double gap = 0;
};

Split splitOf(const Measured& side)
{
    constexpr double plainGap = 0.405; // 1.5 times
    constexpr double clearGap = 0.223; // 1.25 times
    constexpr double leastGap = 0.095; // 1.1 times
    constexpr double plainMargin = 5;
    constexpr double leastMargin = 10;

    Split split;
    for (const Observation& observation : side.observations) {
        if (const Level level = observation.series ? bestAndMiddleOf(observation) : Level();
            std::isfinite(level.best + level.middle))
            split.levels.push_back(level);
    }
    std::vector<Level>& levels = split.levels;
    std::ranges::sort(levels, {}, &Level::best);
    std::size_t at = 0;
    for (std::size_t index = 1; index < levels.size(); ++index) {
        if (const double gap = levels[index].best - levels[index - 1].best; gap > split.gap)
            std::tie(at, split.gap) = std::pair(index, gap);
    }
    if (split.gap < leastGap)
        return {};

    // There may be more than two levels, and the steps between them are no noise.
    double noise = 0;
    for (std::size_t index = 1, start = 0; index < levels.size(); ++index) {
        if (index == at || levels[index].best - levels[index - 1].best >= clearGap)
            start = index;
        noise = std::max(noise, levels[index].best - levels[start].best);
    }
    for (const Level& level : levels)
        noise = std::max(noise, std::abs(level.middle - level.best));
    const bool hasEnoughRuns = std::min(at, levels.size() - at) >= (split.gap >= clearGap ? 2 : 3);
    if (split.gap > leastMargin * noise ? split.gap >= plainGap || hasEnoughRuns
                                        : split.gap >= plainGap && split.gap > plainMargin * noise)
        split.at = at;
    return split;
}

/// The same whichever group is the upper one.
std::vector<const Run*> groupOfFirstRun(const Split& split)
{
    std::array<std::vector<const Run*>, 2> groups;
    for (std::size_t index = 0; index < split.levels.size(); ++index)
        groups[index < split.at ? 0 : 1].push_back(split.levels[index].observation->run);
    for (auto& group : groups)
        std::ranges::sort(group);
    return std::min(groups[0], groups[1]);
}

QVariant groupOf(std::span<const Level> levels)
{
    RunGroup group{.level = std::exp(levels[levels.size() / 2].middle)};
    for (const Level& level : levels) {
        group.runIds << level.observation->run->info.id;
        group.files << level.observation->item->file;
    }
    group.files.removeDuplicates();
    std::ranges::sort(group.files, naturalLess);
    return QVariant::fromValue(group);
}

} // namespace

std::optional<Note> findDisagreement(const std::vector<const Measured*>& cases)
{
    // Enough cases to tell a share.
    constexpr std::size_t mostCases = 2000;
    constexpr std::size_t grain = 64;
    std::vector<const Measured*> rerun;
    std::ranges::copy_if(cases, std::back_inserter(rerun),
                         [](const Measured* side) { return side->observations.size() > 1; });
    const std::size_t step = rerun.size() / mostCases + 1;
    std::vector<Split> splits(rerun.size() / step);
    parallelFor(
        splits.size(), [&](std::size_t index) { splits[index] = splitOf(*rerun[index * step]); }, grain);

    std::map<std::vector<const Run*>, std::vector<const Split*>> alike;
    QHash<const Run*, std::size_t> casesOfRun;
    for (std::size_t index = 0; index < splits.size(); ++index) {
        for (const Observation& observation : rerun[index * step]->observations)
            ++casesOfRun[observation.run];
        if (splits[index].at > 0)
            alike[groupOfFirstRun(splits[index])].push_back(&splits[index]);
    }
    const Split* widest = nullptr;
    for (const auto& [runs, same] : alike) {
        const Split* example = std::ranges::max(same, {}, &Split::gap);
        if (same.size() * 3 >= casesOfRun.value(runs.front()) && (!widest || example->gap > widest->gap))
            widest = example;
    }
    if (!widest)
        return std::nullopt;
    const std::span levels(widest->levels);
    const Observation& example = *levels.front().observation;
    return Note{NoteKind::RerunsDisagree,
                {example.item->name, example.series->metric.unit(), groupOf(levels.first(widest->at)),
                 groupOf(levels.subspan(widest->at))}};
}

} // namespace benchlens
