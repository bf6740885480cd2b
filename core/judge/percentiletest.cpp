#include "core/judge/percentiletest.h"

#include "core/judge/judge.h"
#include "core/judge/noisemodel.h"
#include "core/select/percentiles.h"
#include "core/stats/bootstrap.h"
#include "core/stats/probability.h"
#include "core/stats/robust.h"
#include "core/stats/significance.h"

#include <cmath>

namespace benchlens {
namespace {

/// Null for an observation that has none.
SeriesPtr samplesOf(const Observation& observation, const Percentile& percentile)
{
    return observation.series ? percentile.samplesIn(observation.run->info, *observation.item) : nullptr;
}

std::vector<double> sortedAfterWarmup(const Series& series, const Settings& settings)
{
    std::vector<double> kept(series.samples.begin() + warmupCount(series, settings), series.samples.end());
    stats::sortValues(kept);
    return kept;
}

bool isSampled(const Measured& side, const Percentile& percentile)
{
    return std::ranges::all_of(side.observations, [&](const Observation& observation) {
        return !observation.series || samplesOf(observation, percentile);
    });
}

qint64 measuredRuns(const Measured& side)
{
    return std::ranges::count_if(side.observations,
                                 [](const Observation& one) { return one.series != nullptr; });
}

struct Tail {
    double error = missing; ///< Of the logarithm.
    double spread = 0;      ///< Of the samples, where runs can differ unseen.
};

/// Takes the percentile of all the side's samples, with its distribution-free interval.
Tail estimateFromSamples(Measured& side, const Percentile& percentile, const Settings& settings)
{
    std::vector<double> pooled;
    bool independent = true;
    side.warmup = 0;
    for (const Observation& observation : side.observations) {
        if (const SeriesPtr series = samplesOf(observation, percentile)) {
            std::ranges::copy(sortedAfterWarmup(*series, settings), std::back_inserter(pooled));
            side.warmup += warmupCount(*series, settings);
            independent = independent && series->independent;
        }
    }
    stats::sortValues(pooled);
    side.n = std::ssize(pooled);
    side.runs = static_cast<int>(measuredRuns(side));
    side.center = stats::percentileOfSorted(pooled, percentile.percent / 100);
    if (side.n + side.warmup < percentile.samplesNeeded())
        return {};
    const stats::Range range = stats::percentileInterval(pooled, percentile.percent / 100, settings.alpha);
    side.low = range.low;
    side.high = range.high;
    return {std::log(range.high / range.low) / 2 / stats::normalQuantile(1 - settings.alpha / 2),
            independent ? 0 : stats::robustDeviation(pooled) / stats::percentileOfSorted(pooled, 0.5)};
}

} // namespace

void dropWarmupFromPercentiles(Measured& side, const Metric& metric, const Settings& settings)
{
    const auto percentile = Percentile::named(metric.name());
    for (Observation& observation : percentile ? std::span(side.observations) : std::span<Observation>()) {
        if (const SeriesPtr series = samplesOf(observation, *percentile))
            observation.series = std::make_shared<const Series>(
                Series{metric,
                       {stats::percentileOfSorted(sortedAfterWarmup(*series, settings),
                                                  percentile->percent / 100)}});
    }
}

bool estimatePercentile(Measured& side, const Metric& metric, const Settings& settings)
{
    const auto percentile = Percentile::named(metric.name());
    dropWarmupFromPercentiles(side, metric, settings);
    if (!percentile || measuredRuns(side) != 1 || !isSampled(side, *percentile))
        return false;
    estimateFromSamples(side, *percentile, settings);
    return true;
}

bool needsPercentileTest(const Row& row)
{
    const auto percentile = Percentile::named(row.metric.name());
    return percentile && std::min(measuredRuns(row.reference), measuredRuns(row.candidate)) == 1 &&
           isSampled(row.reference, *percentile) && isSampled(row.candidate, *percentile);
}

TestResult applyPercentileTest(Row& row, const Settings& settings)
{
    const Percentile percentile = *Percentile::named(row.metric.name());
    const Tail ours = estimateFromSamples(row.reference, percentile, settings);
    const Tail theirs = estimateFromSamples(row.candidate, percentile, settings);
    const double sampling = ours.error * ours.error + theirs.error * theirs.error;
    const double ratio = row.candidate.center / row.reference.center;
    row.method = QStringLiteral("no test");
    if (!std::isfinite(sampling) || !std::isnormal(ratio) || ratio < 0)
        return {.obstacle = Obstacle::ThinTail};

    // The interval of a tail rests on a few samples, so its width is itself unsure.
    constexpr double samplingFreedom = 20;
    const Uncertainty runs = assumedRunNoise(std::max(ours.spread, theirs.spread));
    const double unseen = runs.error * runs.error;
    const Uncertainty whole{
        std::sqrt(sampling + unseen),
        std::floor(stats::combinedFreedom(sampling, samplingFreedom, unseen, runs.freedom))};
    const double margin = std::exp(whole.margin(settings.alpha));
    if (settings.test != Test::None) {
        row.p = stats::studentTwoSided(std::log(ratio) / whole.error, whole.freedom);
        row.method = QStringLiteral("t-test on order statistics, with assumed run noise");
    }
    return {.ratio = {ratio / margin, ratio * margin}, .error = whole.error, .freedom = whole.freedom};
}

} // namespace benchlens
