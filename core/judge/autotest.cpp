#include "core/judge/autotest.h"

#include "core/judge/loadtests.h"
#include "core/judge/namedtests.h"
#include "core/judge/timerticks.h"
#include "core/stats/probability.h"
#include "core/stats/significance.h"

#include <array>
#include <cmath>

using namespace Qt::StringLiterals;

namespace benchlens {

namespace {

/// A second look at the same data must be this many times surer than the first.
constexpr double secondLookPenalty = 30;

/// The levels that a row is judged by.
struct View {
    const LevelPair* pair;
    double change;
    Uncertainty uncertainty;
    double penalty = 1;
    bool paired = false;
};

/// A change of up to one tick may be none.
double pOf(const View& view, double tick)
{
    const double t = std::max(0.0, std::abs(view.change) - std::log1p(tick)) / view.uncertainty.error;
    const double p = view.penalty * stats::studentTwoSided(t, view.uncertainty.freedom);
    return std::isnan(p) ? p : std::min(1.0, p);
}

View chooseView(const RunLevels& levels, const NoiseModel& noise,
                const std::function<bool(const View&)>& showsChange)
{
    if (levels.isPairedByWorkload || (levels.paired && noise.prefersPaired()))
        return {&levels.middle, levels.paired->value, noise.ofPaired(levels), 1, true};
    if (!levels.fast || !noise.prefersFast())
        return {&levels.middle, levels.change(levels.middle), noise.ofMiddle(levels)};
    const View fast{&*levels.fast, levels.change(*levels.fast), noise.ofFast(levels)};
    const View middle{&levels.middle, levels.change(levels.middle), noise.ofMiddle(levels),
                      secondLookPenalty};
    return !showsChange(fast) && showsChange(middle) ? middle : fast;
}

QString methodOf(const View& view, const RunLevels& levels)
{
    static const std::array rerun{QString(), u"t-test on reruns, median"_s, u"t-test on reruns, mean"_s,
                                  u"t-test on reruns, minimum"_s};
    static const std::array single{QString(), u"t-test with assumed run noise, median"_s,
                                   u"t-test with assumed run noise, mean"_s,
                                   u"t-test with assumed run noise, minimum"_s};
    if (view.paired)
        return levels.isPairedByWorkload ? u"paired t-test on reruns of the same workload"_s
                                         : u"paired t-test on runs made in turns, median"_s;
    if (view.pair != &levels.middle)
        return u"t-test on reruns, fast end"_s;
    return (levels.hasReruns() ? rerun : single)[static_cast<std::size_t>(levels.center)];
}

void setLevel(Measured& side, double center, double margin, ChangeScale scale, const Settings& settings)
{
    side.center = center;
    if (settings.interval == Interval::Bootstrap) {
        side.low = scale.moved(center, -margin);
        side.high = scale.moved(center, margin);
    }
}

/// A side with reruns takes its share of the pair's margin. A single run keeps its bootstrap interval.
void setLevels(Row& row, const View& view, ChangeScale scale, double margin, const Settings& settings)
{
    const auto& [reference, candidate] = *view.pair;
    const double dilution = 1 / reference.runs + 1 / candidate.runs;
    if (reference.runs > 1)
        setLevel(row.reference, reference.center, margin / std::sqrt(reference.runs * dilution), scale,
                 settings);
    if (candidate.runs > 1)
        setLevel(row.candidate, candidate.center, margin / std::sqrt(candidate.runs * dilution), scale,
                 settings);
}

Shift shiftOf(const RunLevels& levels, const View& view, double threshold)
{
    if (view.paired)
        return Shift::None;
    if (std::abs(levels.change(levels.middle)) > threshold)
        return Shift::Median;
    // A tail rests on few samples, so it gets more room.
    return std::abs(levels.tailChange) > 2 * threshold ? Shift::Tail : Shift::None;
}

Obstacle obstacleOf(const Row& row, const RunLevels& levels, bool summarised, const Settings& settings)
{
    if (levels.middle.reference.runs > 1 || levels.middle.candidate.runs > 1)
        return Obstacle::None;
    if (std::isnan(levels.spread))
        return std::max(row.reference.n, row.candidate.n) == 1 ? Obstacle::SingleSample : Obstacle::NoSpread;
    // A handful of samples says too little about the spread from which the unseen noise is guessed.
    constexpr qint64 plenty = 16;
    const qint64 fewest = std::min(row.reference.n, row.candidate.n);
    if (!summarised && fewest < plenty &&
        stats::smallestMannWhitneyP(row.reference.n, row.candidate.n) >= settings.alpha)
        return fewest == 1 ? Obstacle::SingleSample : Obstacle::TooFewSamples;
    return Obstacle::None;
}

} // namespace

RunLevels prepareAutoTest(Row& row, TestResult& tested, const Settings& settings, const Partners& partners)
{
    const Evidence reference(row.reference, settings);
    const Evidence candidate(row.candidate, settings);
    const Partners alike = partnersByWorkload(row);
    RunLevels levels =
        reduceRuns(reference, candidate, row.metric.better(), settings, alike.isEmpty() ? partners : alike);
    levels.isPairedByWorkload = levels.paired && !alike.isEmpty();
    if (levels.middle.reference.runs == 1 || settings.interval == Interval::Stdev)
        estimatePooled(row.reference, reference, levels.center, settings);
    if (levels.middle.candidate.runs == 1 || settings.interval == Interval::Stdev)
        estimatePooled(row.candidate, candidate, levels.center, settings);

    tested = beforeTesting(reference, candidate);
    tested.obstacle = obstacleOf(row, levels, tested.summarised, settings);
    if (const double tick = tickOf(reference, candidate, row.metric); tick > 0 && levels.scale.unit == 0)
        tested.tick = tick / std::min(levels.middle.reference.center, levels.middle.candidate.center);
    if (tested.obstacle == Obstacle::TooFewSamples) {
        const auto ours = reference.pooled();
        const auto theirs = candidate.pooled();
        tested.pIfUsual = ours.back() < theirs.front() || theirs.back() < ours.front() ? 0 : missing;
        row.p = stats::mannWhitney(reference.pooled(), candidate.pooled());
        // Ties can take its approximation below what the exact test allows.
        row.p = std::max(row.p, stats::smallestMannWhitneyP(row.reference.n, row.candidate.n));
        row.method = namedMethod(Test::MannWhitney, levels.center);
    } else if (tested.obstacle != Obstacle::None) {
        row.method = u"no test"_s;
    }
    return levels;
}

void applyAutoTest(Row& row, TestResult& tested, const RunLevels& levels, const NoiseModel& noise,
                   const Settings& settings)
{
    if (tested.pIfUsual == 0)
        tested.pIfUsual =
            pOf({&levels.middle, levels.change(levels.middle), noise.assumed(levels)}, tested.tick);
    if (tested.obstacle != Obstacle::None)
        return;
    const double threshold = std::log1p(row.threshold);
    const View view = chooseView(levels, noise, [&](const View& one) {
        return std::abs(one.change) >= threshold && pOf(one, tested.tick) < settings.alpha;
    });
    const auto& [reference, candidate] = *view.pair;
    const double margin = view.uncertainty.margin(settings.alpha / view.penalty) + std::log1p(tested.tick);
    setLevels(row, view, levels.scale, view.paired ? noise.ofMiddle(levels).margin(settings.alpha) : margin,
              settings);
    row.p = pOf(view, tested.tick);
    row.method = methodOf(view, levels);

    tested.change = view.paired ? view.change : missing;
    const double center = view.paired ? levels.scale.moved(reference.center, view.change) : candidate.center;
    tested.ratio = {levels.scale.moved(center, -margin) / reference.center,
                    levels.scale.moved(center, margin) / reference.center};
    tested.error = view.uncertainty.error;
    tested.freedom = view.uncertainty.freedom;
    tested.reruns = static_cast<int>(std::min({reference.runs, candidate.runs, 1e9}));
    tested.shift = shiftOf(levels, view, threshold);
}

void estimateByRuns(Measured& side, const Evidence& evidence, Better better, const Settings& settings)
{
    const Center center = commonCenter(evidence, evidence, settings);
    if (side.runs == 1 || settings.interval == Interval::Stdev)
        estimatePooled(side, evidence, center, settings);
    if (side.runs == 1 || center == Center::Auto)
        return;
    const RunLevels levels = reduceRuns(evidence, evidence, better, settings);
    const SideLevel& level = levels.middle.reference;
    setLevel(side, level.center, Uncertainty{std::sqrt(level.variance), level.freedom}.margin(settings.alpha),
             levels.scale, settings);
}

} // namespace benchlens
