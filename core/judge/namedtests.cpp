#include "core/judge/namedtests.h"

#include "core/judge/evidence.h"
#include "core/stats/bootstrap.h"
#include "core/stats/probability.h"
#include "core/stats/significance.h"

#include <array>
#include <cmath>

namespace benchlens {

namespace {

using stats::Bootstrap;

Bootstrap bootstrapOf(const Evidence& evidence, Center center)
{
    if (center == Center::Mean)
        return Bootstrap::ofMean(evidence.pooled());
    return center == Center::Min ? Bootstrap::ofMin(evidence.pooled())
                                 : Bootstrap::ofMedian(evidence.pooled());
}

/// Summaries cannot be resampled, so theirs is the mean's t interval, laid around the centre.
stats::Range summaryInterval(const Evidence& evidence, double center, double alpha)
{
    const stats::Description whole = evidence.description();
    const auto n = static_cast<double>(whole.n);
    const double margin = stats::studentCritical(alpha, n - 1) * whole.stddev / std::sqrt(n);
    return {center - margin, center + margin};
}

stats::Range summaryRatioInterval(const Row& row, const Evidence& reference, const Evidence& candidate,
                                  const Settings& settings)
{
    const auto difference = (settings.test == Test::Student ? stats::student : stats::welch)(
        reference.description(), candidate.description());
    // Scaled so that it reaches 1 exactly when the difference's own interval reaches 0.
    const double ratio = row.candidate.center / row.reference.center;
    const double gap = row.candidate.center - row.reference.center;
    const double logPerUnit = gap == 0 ? 1 / row.reference.center : std::log(ratio) / gap;
    const double margin =
        std::exp(stats::studentCritical(settings.alpha, difference.freedom) * difference.error * logPerUnit);
    return {ratio / margin, ratio * margin};
}

double testP(Test test, const Evidence& reference, const Evidence& candidate)
{
    const bool sampled = !reference.isSummarised() && !candidate.isSummarised();
    switch (test) {
    case Test::MannWhitney:
        return sampled ? stats::mannWhitney(reference.pooled(), candidate.pooled()) : missing;
    case Test::Moods: return sampled ? stats::moodsMedian(reference.pooled(), candidate.pooled()) : missing;
    case Test::Student: return stats::student(reference.description(), candidate.description()).p();
    case Test::Welch: return stats::welch(reference.description(), candidate.description()).p();
    default: return missing;
    }
}

Obstacle obstacleToNamedTest(const Row& row, bool summarised, const Settings& settings)
{
    const bool byRank = settings.test == Test::MannWhitney || settings.test == Test::Moods;
    const qint64 fewest = std::min(row.reference.n, row.candidate.n);
    if (settings.test == Test::None)
        return Obstacle::None;
    if (fewest == 1 && (std::isnan(row.p) || row.reference.n == row.candidate.n))
        return Obstacle::SingleSample;
    if (std::isnan(row.p))
        return byRank && summarised ? Obstacle::NeedsSamples : Obstacle::NoSpread;
    if (byRank && row.p >= settings.alpha &&
        stats::smallestMannWhitneyP(row.reference.n, row.candidate.n) >= settings.alpha)
        return Obstacle::TooFewSamples;
    return Obstacle::None;
}

} // namespace

const QString& namedMethod(Test test, Center center)
{
    static const auto names = [] {
        const std::array tests{"",          "Mann-Whitney", "Mood's median test", "Student's t",
                               "Welch's t", "threshold"};
        const std::array centers{"", ", median", ", mean", ", minimum"};
        std::array<std::array<QString, centers.size()>, tests.size()> all;
        for (std::size_t row = 0; row < tests.size(); ++row) {
            for (std::size_t column = 0; column < centers.size(); ++column)
                all[row][column] = QString(tests[row]) + centers[column];
        }
        return all;
    }();
    return names[static_cast<std::size_t>(test)][static_cast<std::size_t>(center)];
}

TestResult applyNamedTest(Row& row, const Settings& settings)
{
    const Evidence reference(row.reference, settings);
    const Evidence candidate(row.candidate, settings);
    const Center center = commonCenter(reference, candidate, settings);
    estimatePooled(row.reference, reference, center, settings);
    estimatePooled(row.candidate, candidate, center, settings);
    row.p = testP(settings.test, reference, candidate);
    row.method = namedMethod(settings.test, center);

    TestResult tested = beforeTesting(reference, candidate);
    tested.obstacle = obstacleToNamedTest(row, tested.summarised, settings);
    if (tested.obstacle == Obstacle::SingleSample)
        row.p = missing;
    if (!tested.summarised && std::min(row.reference.n, row.candidate.n) > 1)
        tested.ratio =
            bootstrapOf(candidate, center).ratioInterval(bootstrapOf(reference, center), settings.alpha);
    else if (tested.summarised && row.reference.center > 0 && row.candidate.center > 0)
        tested.ratio = summaryRatioInterval(row, reference, candidate, settings);
    if (tested.obstacle == Obstacle::None && !std::isnan(row.p)) {
        tested.freedom = std::min(1000.0, static_cast<double>(row.reference.n + row.candidate.n - 2));
        tested.error = std::log(tested.ratio.high / tested.ratio.low) / 2 /
                       stats::studentCritical(settings.alpha, tested.freedom);
    }
    return tested;
}

void estimatePooled(Measured& side, const Evidence& evidence, Center center, const Settings& settings)
{
    if (center == Center::Auto)
        return;
    side.center = evidence.center(center);
    stats::Range range;
    if (settings.interval == Interval::Stdev)
        range = evidence.deviationBand();
    else if (evidence.isSummarised())
        range = summaryInterval(evidence, side.center, settings.alpha);
    else if (side.n > 1 && center == Center::Median)
        range = Bootstrap::medianInterval(evidence.pooled(), settings.alpha);
    else if (side.n > 1)
        range = bootstrapOf(evidence, center).interval(settings.alpha);
    side.low = range.low;
    side.high = range.high;
}

} // namespace benchlens
