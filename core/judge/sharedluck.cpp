#include "core/judge/sharedluck.h"

#include "core/stats/descriptive.h"

namespace benchlens {
namespace {

constexpr std::size_t mostRowsLooked = 200;

/// How far each run strays in this case, in units of the case's own deviation.
void addStrays(const Measured& side, QHash<const Run*, std::vector<double>>& strays)
{
    std::vector<double> levels;
    std::ranges::transform(side.observations, std::back_inserter(levels), logCenterOf);
    const double mean = stats::mean(levels);
    double squares = 0;
    for (const double level : levels)
        squares += (level - mean) * (level - mean);
    if (!std::isnormal(squares))
        return;
    for (std::size_t index = 0; index < levels.size(); ++index)
        strays[side.observations[index].run].push_back(
            (levels[index] - mean) / std::sqrt(squares / static_cast<double>(levels.size())));
}

} // namespace

double logCenterOf(const Observation& observation)
{
    const Series* series = observation.series.get();
    if (!series)
        return missing;
    return std::log(series->samples.empty() ? series->summary.orDefault().mean
                                            : stats::median(series->samples));
}

double independentCases(std::span<Row* const> rows)
{
    QHash<const Run*, std::vector<double>> strays;
    std::vector<const Run*> runs;
    double looked = 0;
    for (std::size_t index = 0; index < rows.size(); index += rows.size() / mostRowsLooked + 1, ++looked) {
        for (const Measured* side : {&rows[index]->reference, &rows[index]->candidate}) {
            if (side->observations.size() < 2)
                continue;
            addStrays(*side, strays);
            for (const Observation& observation : side->observations)
                runs.push_back(observation.run);
        }
    }
    // The variance of a run's mean stray is 1 / n for n independent cases.
    double variance = 0;
    double weight = 0;
    for (const Run* run : runs) {
        if (const std::vector<double> own = strays.take(run); !own.empty()) {
            variance += std::pow(stats::mean(own), 2) * static_cast<double>(own.size());
            weight += static_cast<double>(own.size());
        }
    }
    return weight > 0 ? std::clamp(weight / variance, 1.0, looked) : missing;
}

Partners partnersInTime(std::span<Row* const> rows)
{
    constexpr std::size_t fewestPairs = 4;
    std::vector<std::pair<const Run*, bool>> runs;
    for (const bool isCandidate : {false, true}) {
        for (const Observation& observation :
             rows.empty() ? std::span<const Observation>()
                          : (isCandidate ? rows.front()->candidate : rows.front()->reference).observations)
            runs.emplace_back(observation.run, isCandidate);
    }
    const auto dateOf = [](const auto& run) { return run.first->info.date; };
    if (runs.size() < 2 * fewestPairs || runs.size() % 2 != 0 ||
        !std::ranges::all_of(runs, &QDateTime::isValid, dateOf))
        return {};
    std::ranges::stable_sort(runs, std::less(), dateOf);
    Partners partners;
    for (std::size_t index = 0; index < runs.size(); index += 2) {
        const auto& [first, firstIsCandidate] = runs[index];
        const auto& [second, secondIsCandidate] = runs[index + 1];
        if (firstIsCandidate == secondIsCandidate)
            return {};
        partners.insert(firstIsCandidate ? second : first, firstIsCandidate ? first : second);
    }
    return partners;
}

} // namespace benchlens
