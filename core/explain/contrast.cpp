#include "core/explain/contrast.h"

#include "core/judge/sharedluck.h"
#include "core/stats/descriptive.h"
#include "core/stats/probability.h"

#include <QHash>

#include <cmath>

namespace benchlens {
namespace {

double varianceAt(std::span<const double> scores, std::span<const int> cases)
{
    const double mean = meanAt(scores, cases);
    double squares = 0;
    for (const int line : cases)
        squares += (scores[line] - mean) * (scores[line] - mean);
    return squares / std::max(1.0, static_cast<double>(cases.size()) - 1);
}

/// For each run of a side, how far it strays from the side's level in these cases, on average.
QHash<const Run*, double> straysIn(std::span<const Row* const> rows, std::span<const int> cases,
                                   Measured Row::*side)
{
    constexpr std::size_t mostLooked = 400;
    QHash<const Run*, std::vector<double>> strays;
    for (std::size_t index = 0; index < cases.size(); index += cases.size() / mostLooked + 1) {
        std::vector<const Run*> runs;
        std::vector<double> levels;
        for (const Observation& observation : (rows[cases[index]]->*side).observations) {
            const double level = logCenterOf(observation);
            if (std::isfinite(level)) {
                runs.push_back(observation.run);
                levels.push_back(level);
            }
        }
        const double mean = stats::mean(levels);
        for (std::size_t run = 0; runs.size() > 1 && run < runs.size(); ++run)
            strays[runs[run]].push_back(levels[run] - mean);
    }
    QHash<const Run*, double> means;
    for (const auto [run, own] : strays.asKeyValueRange())
        means.insert(run, stats::mean(own));
    return means;
}

} // namespace

double meanAt(std::span<const double> scores, std::span<const int> cases)
{
    double sum = 0;
    for (const int line : cases)
        sum += scores[line];
    return sum / static_cast<double>(cases.size());
}

double differenceP(std::span<const double> logs, std::span<const int> inside, std::span<const int> outside)
{
    const auto [small, large] =
        inside.size() < outside.size() ? std::pair(inside, outside) : std::pair(outside, inside);
    const double usual = std::max(1e-12, varianceAt(logs, large));
    const auto few = static_cast<double>(small.size());
    const double error =
        std::sqrt(std::max(usual, varianceAt(logs, small)) / few + usual / static_cast<double>(large.size()));
    return stats::studentTwoSided((meanAt(logs, inside) - meanAt(logs, outside)) / error, 2 * few - 2);
}

double consistencyP(std::span<const double> signs, std::span<const int> inside, std::span<const int> outside)
{
    constexpr double leastShare = 0.75;
    const auto size = static_cast<double>(inside.size());
    const auto others = static_cast<double>(outside.size());
    const double lean = meanAt(signs, inside);
    const double difference = lean - meanAt(signs, outside);
    if (std::abs(lean) < leastShare || lean * difference <= 0)
        return 1;
    const double variance = (size * varianceAt(signs, inside) + others * varianceAt(signs, outside) +
                             difference * difference * size * others / (size + others)) /
                            (size + others);
    const auto moved =
        static_cast<double>(std::ranges::count_if(inside, [&](int line) { return signs[line] != 0; }));
    return std::max(stats::normalTwoSided(difference / std::sqrt(variance * (1 / size + 1 / others))),
                    stats::normalTwoSided(lean * size / std::sqrt(moved)));
}

double unanimityP(std::span<const double> signs, std::span<const int> inside, std::span<const int> outside)
{
    const auto agrees = [&](int line) { return signs[line] == signs[inside.front()]; };
    if (signs[inside.front()] == 0 || !std::ranges::all_of(inside, agrees))
        return 1;
    const auto agreeing = static_cast<std::size_t>(std::ranges::count_if(outside, agrees));
    double p = 1;
    for (std::size_t drawn = 1; drawn <= inside.size(); ++drawn)
        p *= static_cast<double>(agreeing + drawn) / static_cast<double>(outside.size() + drawn);
    return p;
}

double measuredError(std::span<const Row* const> rows, std::span<const int> inside,
                     std::span<const int> outside)
{
    double variance = 0;
    for (const std::span<const int> cases : {inside, outside}) {
        for (const int line : cases) {
            if (const double error = rows[line]->error; std::isfinite(error))
                variance += std::pow(error / static_cast<double>(cases.size()), 2);
        }
    }
    return std::sqrt(variance);
}

double rerunsP(std::span<const Row* const> rows, std::span<const int> inside, std::span<const int> outside,
               double difference)
{
    // The scatter of the cases has vouched for the difference already, which counts for a few reruns.
    double freedom = 3;
    double variance = 0;
    for (const auto side : {&Row::reference, &Row::candidate}) {
        const QHash<const Run*, double> own = straysIn(rows, inside, side);
        const QHash<const Run*, double> others = straysIn(rows, outside, side);
        const double runs = (rows[inside.front()]->*side).runs;
        if (own.size() < 2 || runs < 2)
            return missing;
        double squares = 0;
        for (const auto [run, stray] : own.asKeyValueRange())
            squares += std::pow(stray - others.value(run), 2);
        variance += squares / static_cast<double>(own.size()) / (runs - 1);
        freedom += runs - 1;
    }
    return stats::studentTwoSided(difference / std::sqrt(std::max(1e-12, variance)), freedom);
}

} // namespace benchlens
