#include "core/judge/judge.h"

#include "core/judge/autotest.h"
#include "core/judge/namedtests.h"
#include "core/judge/trust.h"
#include "core/judge/verdict.h"
#include "core/model/parallel.h"
#include "core/stats/corrections.h"

#include <cmath>

namespace benchlens {

namespace {

std::vector<double> corrected(const std::vector<double>& p, Correction correction)
{
    switch (correction) {
    case Correction::BenjaminiHochberg: return stats::benjaminiHochberg(p);
    case Correction::Holm: return stats::holm(p);
    case Correction::Bonferroni: return stats::bonferroni(p);
    case Correction::None: break;
    }
    return p;
}

double geometricMeanSpeedup(const std::vector<Row>& rows)
{
    std::vector<double> logs;
    for (const Row& row : rows) {
        if (!std::isnan(row.speedup))
            logs.push_back(std::log(row.speedup));
    }
    return std::exp(stats::mean(logs));
}

/// The p below which one more row would be significant after the correction.
double nextCutoff(const std::vector<double>& adjusted, const Settings& settings)
{
    const auto tests =
        static_cast<double>(std::ranges::count_if(adjusted, [](double p) { return !std::isnan(p); }));
    const auto found =
        static_cast<double>(std::ranges::count_if(adjusted, [&](double p) { return p < settings.alpha; }));
    if (settings.correction == Correction::None || tests == 0)
        return settings.alpha;
    const bool grows = settings.correction == Correction::BenjaminiHochberg;
    return settings.alpha * std::min(1.0, (grows ? found + 1 : 1) / tests);
}

void forEachRow(std::size_t count, const Progress& progress, const std::function<void(std::size_t)>& work)
{
    constexpr std::size_t shares = 256;
    parallelFor(
        count,
        [&](std::size_t index) {
            if (!progress.cancelled())
                work(index);
        },
        count / shares + 1);
}

std::vector<TestResult> testAutomatically(const std::vector<Row*>& pairs, const Settings& settings,
                                          const Progress& progress)
{
    std::vector<TestResult> results(pairs.size());
    std::vector<RunLevels> levels(pairs.size());
    forEachRow(pairs.size(), progress, [&](std::size_t index) {
        levels[index] = prepareAutoTest(*pairs[index], results[index], settings);
    });

    std::vector<const RunLevels*> testable;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        if (results[index].obstacle == Obstacle::None)
            testable.push_back(&levels[index]);
    }
    const NoiseModel noise(testable, settings.alpha);
    forEachRow(pairs.size(), progress, [&](std::size_t index) {
        applyAutoTest(*pairs[index], results[index], levels[index], noise, settings);
    });
    return results;
}

std::vector<TestResult> testByName(const std::vector<Row*>& pairs, const Settings& settings,
                                   const Progress& progress)
{
    std::vector<TestResult> results(pairs.size());
    forEachRow(pairs.size(), progress,
               [&](std::size_t index) { results[index] = applyNamedTest(*pairs[index], settings); });
    return results;
}

} // namespace

void judge(Comparison& comparison, const Settings& settings, const Progress& progress)
{
    std::vector<Row*> pairs;
    std::vector<Row*> others;
    for (Row& row : comparison.rows)
        (row.isPaired() ? pairs : others).push_back(&row);
    forEachRow(others.size(), progress, [&](std::size_t index) {
        estimate(others[index]->reference, others[index]->metric, settings);
        estimate(others[index]->candidate, others[index]->metric, settings);
    });

    const auto results =
        (settings.test == Test::Auto ? testAutomatically : testByName)(pairs, settings, progress);
    std::vector<double> p(pairs.size());
    std::ranges::transform(pairs, p.begin(), &Row::p);
    const std::vector<double> adjusted = corrected(p, settings.correction);
    const double cutoff = nextCutoff(adjusted, settings);
    forEachRow(pairs.size(), progress, [&](std::size_t index) {
        pairs[index]->pAdjusted = adjusted[index];
        decide(*pairs[index], results[index], cutoff, settings);
    });

    comparison.geomeanSpeedup = geometricMeanSpeedup(comparison.rows);
    comparison.cautions << trustNotes(comparison, pairs, results, settings);
}

void estimate(Measured& side, const Metric& metric, const Settings& settings)
{
    const Evidence evidence(side, settings);
    if (evidence.isEmpty())
        return;
    if (settings.test == Test::Auto)
        estimateByRuns(side, evidence, metric.better(), settings);
    else
        estimatePooled(side, evidence, commonCenter(evidence, evidence, settings), settings);
}

} // namespace benchlens
