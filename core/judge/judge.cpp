#include "core/judge/judge.h"

#include "core/judge/autotest.h"
#include "core/judge/loadtests.h"
#include "core/judge/namedtests.h"
#include "core/judge/overall.h"
#include "core/judge/percentiletest.h"
#include "core/judge/roundstest.h"
#include "core/judge/trust.h"
#include "core/judge/verdict.h"
#include "core/model/parallel.h"
#include "core/pair/casegroups.h"
#include "core/readers/journal.h"
#include "core/stats/corrections.h"

#include <cmath>

namespace benchlens {

namespace {

/// The last rule of the project file that matches a case outranks the general threshold. That is the one
/// given, else the one measured for, else the file's.
void setThresholds(Comparison& comparison, const Settings& settings)
{
    const ProjectFile& rules = comparison.rules;
    const auto recorded = comparison.candidate.isEmpty()
                              ? std::nullopt
                              : comparison.candidate.picks.front().run->info.specs.number(measuredThreshold);
    double general = recorded.value_or(rules.threshold);
    general = settings.thresholdGiven || std::isnan(general) ? settings.threshold : general;
    comparison.applied.threshold = general;
    if (general != settings.threshold)
        comparison.cautions << Note{NoteKind::OwnThreshold,
                                    {recorded ? journalFileName : projectFileName, general}};
    std::vector<std::pair<NameFilter, double>> filters;
    for (const CaseRule& rule : rules.cases) {
        if (!std::isnan(rule.threshold))
            filters.emplace_back(NameFilter::compile(rule.pattern).value(), rule.threshold);
    }
    int overruled = 0;
    for (Row& row : comparison.rows) {
        double percent = general;
        for (const auto& [filter, threshold] : filters)
            percent = filter.accepts(*row.item) ? threshold : percent;
        row.threshold = percent / 100;
        overruled += percent != general ? 1 : 0;
    }
    if (overruled > 0)
        comparison.cautions << Note{NoteKind::CaseThresholds, {projectFileName, overruled}};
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

std::vector<TestResult> testAutomatically(const std::vector<Row*>& pairs, double independent,
                                          const Settings& settings, const Progress& progress)
{
    const Partners partners = partnersInTime(pairs);
    std::vector<TestResult> results(pairs.size());
    std::vector<RunLevels> levels(pairs.size());
    forEachRow(pairs.size(), progress, [&](std::size_t index) {
        if (!applyRoundsTest(*pairs[index], results[index], settings))
            levels[index] = prepareAutoTest(*pairs[index], results[index], settings, partners);
    });

    std::vector<const RunLevels*> testable;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        if (results[index].obstacle == Obstacle::None && results[index].rounds == 0)
            testable.push_back(&levels[index]);
    }
    const NoiseModel noise(testable, independent, settings.alpha);
    forEachRow(pairs.size(), progress, [&](std::size_t index) {
        if (results[index].rounds == 0)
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

/// Puts the pairs in the order of the results.
std::vector<TestResult> testAll(std::vector<Row*>& pairs, double independent, const Settings& settings,
                                const Progress& progress)
{
    const auto tails =
        std::ranges::stable_partition(pairs, [](const Row* row) { return !needsPercentileTest(*row); });
    const std::vector<Row*> usual(pairs.begin(), tails.begin());
    forEachRow(usual.size(), progress, [&](std::size_t index) {
        dropWarmupFromPercentiles(usual[index]->reference, usual[index]->metric, settings);
        dropWarmupFromPercentiles(usual[index]->candidate, usual[index]->metric, settings);
    });
    auto results = settings.test == Test::Auto ? testAutomatically(usual, independent, settings, progress)
                                               : testByName(usual, settings, progress);
    results.resize(pairs.size());
    forEachRow(tails.size(), progress, [&](std::size_t index) {
        results[usual.size() + index] = applyPercentileTest(*tails[index], settings);
    });
    return results;
}

} // namespace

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

void judge(Comparison& comparison, const Settings& settings, const Progress& progress)
{
    comparison.applied = settings;
    setThresholds(comparison, settings);
    std::vector<Row*> pairs;
    std::vector<Row*> others;
    for (Row& row : comparison.rows)
        (row.isPaired() ? pairs : others).push_back(&row);
    forEachRow(others.size(), progress, [&](std::size_t index) {
        estimate(others[index]->reference, others[index]->metric, settings);
        estimate(others[index]->candidate, others[index]->metric, settings);
    });

    const double independent = independentCases(pairs);
    const std::vector<TestResult> results = testAll(pairs, independent, settings, progress);
    // Only Holm's correction keeps its promise when each case stops as soon as it is settled.
    const bool inRounds =
        std::ranges::any_of(results, [](const TestResult& tested) { return tested.rounds > 0; });
    if (inRounds && settings.correction == Correction::BenjaminiHochberg)
        comparison.applied.correction = Correction::Holm;
    std::vector<double> p(pairs.size());
    std::ranges::transform(pairs, p.begin(), &Row::p);
    const std::vector<double> adjusted = corrected(p, comparison.applied.correction);
    const double cutoff = nextCutoff(adjusted, settings);
    forEachRow(pairs.size(), progress, [&](std::size_t index) {
        pairs[index]->pAdjusted = adjusted[index];
        decide(*pairs[index], results[index], cutoff, settings);
        discountFailures(*pairs[index]);
    });

    // Each case of a round has processes of its own.
    const double worth = inRounds ? static_cast<double>(pairs.size()) : independent;
    comparison.sections = {
        {comparison.plan.candidateMetric, 0, comparison.rows.size(), worth, meanOf(pairs, worth, settings)}};
    comparison.cautions << trustNotes(comparison, pairs, results, settings);
}

void estimate(Measured& side, const Metric& metric, const Settings& settings)
{
    if (estimatePercentile(side, metric, settings))
        return;
    const Evidence evidence(side, settings);
    if (evidence.isEmpty())
        return;
    if (settings.test == Test::Auto)
        estimateByRuns(side, evidence, metric.better(), settings);
    else
        estimatePooled(side, evidence, commonCenter(evidence, evidence, settings), settings);
}

} // namespace benchlens
