#include "core/judge/runlevels.h"

#include "core/stats/bootstrap.h"
#include "core/stats/robust.h"

#include <QVarLengthArray>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

constexpr double fastShareOfRuns = 0.4;
constexpr double fastShareOfSamples = 0.05;
constexpr std::size_t trimmedOneIn = 5;
constexpr std::size_t fewestRunsForFast = 3;

using Values = QVarLengthArray<double, 16>;

/// One value for each run, in the metric's unit. A list is sorted, and lacks the runs that cannot give it.
struct SideRuns {
    Values centers;
    Values bests;
    Values tails;
    Values spreads;
    double samplesPerRun = 1;
    bool constant = true;
    bool coarse = false;
};

std::span<const double> spanOf(const Values& values)
{
    return {values.data(), static_cast<std::size_t>(values.size())};
}

double medianOf(const Values& sorted)
{
    return stats::percentileOfSorted(spanOf(sorted), 0.5);
}

/// Separate processes are reruns, unless whole batches of them were rerun too.
bool samplesAreRuns(const Evidence& side)
{
    return side.isIndependent() && !side.isSummarised() && side.sampledRuns().size() < fewestRunsForFast;
}

std::size_t longestRun(const Evidence& side)
{
    std::size_t longest = 1;
    if (!samplesAreRuns(side)) {
        for (const auto& run : side.sampledRuns())
            longest = std::max(longest, run.size());
    }
    return longest;
}

double tailOf(std::span<const double> sorted, Better better)
{
    const std::size_t count = (sorted.size() + 9) / 10;
    return stats::mean(better == Better::Higher ? sorted.first(count) : sorted.last(count));
}

/// The value with a share `fastShare` of all possible samples beyond it, whatever the number taken.
double bestOf(std::span<const double> sorted, double fastShare, Better better)
{
    const auto n = static_cast<double>(sorted.size());
    const double fraction = std::clamp((fastShare * (n + 1) - 1) / std::max(1.0, n - 1), 0.0, 0.5);
    return stats::percentileOfSorted(sorted, better == Better::Higher ? 1 - fraction : fraction);
}

void addSampledRun(SideRuns& side, std::span<const double> sorted, Center center, double fastShare,
                   Better better)
{
    side.centers.append(center == Center::Mean
                            ? stats::mean(sorted)
                            : stats::percentileOfSorted(sorted, center == Center::Min ? 0 : 0.5));
    side.bests.append(bestOf(sorted, fastShare, better));
    side.tails.append(tailOf(sorted, better));
    if (sorted.size() > 1)
        side.spreads.append(center == Center::Mean ? stats::describeSorted(sorted).stddev
                                                   : stats::robustDeviation(sorted));
    const std::size_t middle = sorted.size() / 2;
    side.constant = side.constant && sorted.front() == sorted.back();
    side.coarse = side.coarse || (sorted.size() > 2 && sorted[middle - 1] == sorted[middle + 1]);
}

void addSummarisedRun(SideRuns& side, const stats::Description& summary, Center center)
{
    const double value = center == Center::Mean  ? summary.mean
                         : center == Center::Min ? summary.min
                                                 : summary.median;
    if (!std::isfinite(value))
        return;
    side.centers.append(value);
    side.bests.append(value);
    if (summary.n > 1 && summary.stddev >= 0 && std::isfinite(summary.stddev))
        side.spreads.append(summary.stddev);
    side.samplesPerRun = std::max(side.samplesPerRun, static_cast<double>(summary.n));
    side.constant = false;
}

SideRuns runsOf(const Evidence& evidence, Center center, double fastShare, Better better)
{
    SideRuns side;
    side.samplesPerRun = static_cast<double>(longestRun(evidence));
    if (samplesAreRuns(evidence)) {
        const auto all = evidence.pooled();
        side.centers.append(all.data(), std::ssize(all));
        side.bests = side.centers;
        side.tails.append(tailOf(all, better));
        return side;
    }
    for (const auto& run : evidence.sampledRuns())
        addSampledRun(side, run, center, fastShare, better);
    for (const auto& summary : evidence.summarisedRuns())
        addSummarisedRun(side, summary, center);
    for (Values* values : {&side.centers, &side.bests, &side.tails, &side.spreads})
        std::sort(values->begin(), values->end());
    return side;
}

ChangeScale scaleOf(const SideRuns& a, const SideRuns& b)
{
    const double least = std::min({a.centers.front(), a.bests.front(), b.centers.front(), b.bests.front()});
    const double greatest = std::max({a.centers.back(), a.bests.back(), b.centers.back(), b.bests.back()});
    if (least > 0 && std::isfinite(greatest / least))
        return {};
    const double size = std::max(std::abs(least), std::abs(greatest));
    return {.unit = size > 0 ? size : 1};
}

SideLevel levelOf(const Values& sorted, ChangeScale scale, std::size_t dropLow, std::size_t dropHigh)
{
    if (sorted.size() == 1)
        return {.center = sorted.front()};
    Values changes;
    for (const double value : sorted)
        changes.append(scale.between(sorted.front(), value));
    const stats::Location location = stats::trimmedMean(spanOf(changes), dropLow, dropHigh);
    return {scale.moved(sorted.front(), location.value),
            location.variance,
            location.freedom,
            static_cast<double>(sorted.size()),
            stats::trimmedMean(spanOf(changes), 0, 0).variance * static_cast<double>(sorted.size()),
            std::max(location.value, changes.back() - location.value)};
}

double relativeSpread(const SideRuns& side, ChangeScale scale)
{
    return medianOf(side.spreads) / (scale.unit > 0 ? scale.unit : medianOf(side.centers));
}

/// The error that the centre would have if all runs were alike. A median between two modes has a large one.
double samplingError(const Evidence& evidence, const SideRuns& side, ChangeScale scale, Center center)
{
    if (center != Center::Median || evidence.isSummarised() || side.spreads.empty())
        return relativeSpread(side, scale) /
               std::sqrt(side.samplesPerRun * static_cast<double>(side.centers.size()));
    constexpr double twoErrors = 0.0455;
    const stats::Range range = stats::Bootstrap::medianInterval(evidence.pooled(), twoErrors);
    const double median = evidence.center(center);
    return std::fmax(scale.between(range.low, median), scale.between(median, range.high)) / 2;
}

SideLevel middleOf(const Evidence& evidence, const SideRuns& side, ChangeScale scale, Center center)
{
    const std::size_t dropped = center == Center::Mean ? 0 : side.centers.size() / trimmedOneIn;
    SideLevel level = levelOf(side.centers, scale, dropped, dropped);
    // A few runs can agree by luck, but never better than their own samples allow.
    const double least = level.runs > 1 ? std::pow(samplingError(evidence, side, scale, center), 2) : 0;
    if (least > level.variance && std::isfinite(least)) {
        level.variance = least;
        level.freedom = level.runs - 1;
    }
    return level;
}

SideLevel fastOf(const SideRuns& side, ChangeScale scale, double share, Better better)
{
    const auto runs = static_cast<double>(side.bests.size());
    const auto dropped = static_cast<std::size_t>(runs - std::round(share * runs));
    return better == Better::Lower ? levelOf(side.bests, scale, 0, dropped)
                                   : levelOf(side.bests, scale, dropped, 0);
}

std::optional<stats::Location> pairedChange(const Evidence& reference, const Evidence& candidate,
                                            ChangeScale scale, const Partners& partners)
{
    const std::vector<const Run*>& theirs = candidate.origins();
    if (partners.isEmpty() || std::ssize(reference.origins()) != partners.size() ||
        std::ssize(theirs) != partners.size())
        return std::nullopt;
    Values changes;
    for (std::size_t index = 0; index < theirs.size(); ++index) {
        const auto partner = std::ranges::find(theirs, partners.value(reference.origins()[index]));
        if (partner == theirs.end())
            return std::nullopt;
        changes.append(
            scale.between(stats::percentileOfSorted(reference.sampledRuns()[index], 0.5),
                          stats::percentileOfSorted(candidate.sampledRuns()[partner - theirs.begin()], 0.5)));
    }
    std::sort(changes.begin(), changes.end());
    return stats::trimmedMean(spanOf(changes), changes.size() / trimmedOneIn / 2,
                              changes.size() / trimmedOneIn / 2);
}

/// The root mean square of those that are known.
double commonSpread(double a, double b)
{
    return std::isnan(a) || std::isnan(b) ? std::fmax(a, b) : std::sqrt((a * a + b * b) / 2);
}

} // namespace

double ChangeScale::between(double from, double to) const
{
    return unit > 0 ? to / unit - from / unit : std::log(to / from);
}

double ChangeScale::moved(double from, double change) const
{
    return unit > 0 ? from + change * unit : from * std::exp(change);
}

RunLevels reduceRuns(const Evidence& reference, const Evidence& candidate, Better better,
                     const Settings& settings, const Partners& partners)
{
    RunLevels levels;
    levels.center = commonCenter(reference, candidate, settings);
    if (levels.center == Center::Auto)
        return levels;

    const auto samples = static_cast<double>(std::min(longestRun(reference), longestRun(candidate)));
    const double fastShare = std::max(fastShareOfSamples, 1 / (samples + 1));
    const SideRuns a = runsOf(reference, levels.center, fastShare, better);
    const SideRuns b = runsOf(candidate, levels.center, fastShare, better);
    levels.scale = scaleOf(a, b);
    levels.middle = {middleOf(reference, a, levels.scale, levels.center),
                     middleOf(candidate, b, levels.scale, levels.center)};
    levels.spread = commonSpread(relativeSpread(a, levels.scale), relativeSpread(b, levels.scale));
    levels.tailChange = levels.scale.between(medianOf(a.tails), medianOf(b.tails));
    levels.constant = a.constant && b.constant;
    levels.coarse = !levels.constant && (a.coarse || b.coarse);

    if (levels.center == Center::Median && levels.scale.unit == 0 && !samplesAreRuns(reference))
        levels.paired = pairedChange(reference, candidate, levels.scale, partners);

    const auto fewest = static_cast<std::size_t>(std::min(a.centers.size(), b.centers.size()));
    if (fewest >= fewestRunsForFast && settings.center == Center::Auto && better != Better::Unknown &&
        reference.isSummarised() == candidate.isSummarised()) {
        const double share = std::max(fastShareOfRuns, 2 / static_cast<double>(fewest));
        levels.fast =
            LevelPair{fastOf(a, levels.scale, share, better), fastOf(b, levels.scale, share, better)};
    }
    return levels;
}

} // namespace benchlens
