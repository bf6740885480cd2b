#include "core/judge/trust.h"

#include "core/judge/loadtests.h"
#include "core/model/parallel.h"

#include <cmath>
#include <numeric>

namespace benchlens {

namespace {

struct Pairs {
    std::span<Row* const> rows;
    std::span<const TestResult> results;
};

/// The paired rows that have something in common.
class Tally {
public:
    template <typename Predicate>
    Tally(const Pairs& pairs, Predicate counts) : m_pairs(std::ssize(pairs.rows))
    {
        for (std::size_t index = 0; index < pairs.rows.size(); ++index) {
            if (counts(*pairs.rows[index], pairs.results[index])) {
                ++m_count;
                m_example = pairs.rows[index];
            }
        }
    }

    bool any() const { return m_count > 0; }
    bool isCommon() const { return any() && m_count * 10 >= m_pairs; }

    /// A note on these rows.
    Note note(NoteKind kind, const QVariantList& more = {}) const
    {
        return {kind, QVariantList{m_count, m_pairs,
                                   m_count == 1 && m_example->item ? m_example->item->name : QString()} +
                          more};
    }

private:
    qint64 m_count = 0;
    qint64 m_pairs = 0;
    const Row* m_example = nullptr;
};

void warnOfDifferences(Notes& notes, const Comparison& comparison)
{
    if (const QVariantList values = differencesIn(comparison.specDifferences, spec::Role::Hardware);
        !values.isEmpty())
        notes << Note{NoteKind::HardwareDiffers, values};
    if (const QVariantList values = differencesIn(comparison.specDifferences, spec::Role::Software);
        !values.isEmpty())
        notes << Note{NoteKind::SetupDiffers, values};
}

void warnOfConditions(Notes& notes, const Comparison& comparison)
{
    qint64 busy = 0;
    qint64 scaling = 0;
    double highestLoad = 0;
    for (const Selection* side : {&comparison.reference, &comparison.candidate}) {
        for (const Pick& pick : side->picks) {
            if (!pick.run->info.round.isEmpty()) // Pairing allows for both.
                continue;
            const Specs& specs = pick.run->info.specs;
            // The benchmark itself accounts for a load of 1.
            const double load = specs.number(spec::load).value_or(0);
            if (load > 1 + specs.number(spec::cpuCount).value_or(missing) / 2) {
                ++busy;
                highestLoad = std::max(highestLoad, load);
            }
            scaling += specs.value(spec::frequencyScaling) == u"on" ? 1 : 0;
        }
    }
    if (busy > 0)
        notes << Note{NoteKind::BusyMachine, {busy, highestLoad}};
    if (scaling > 0)
        notes << Note{NoteKind::FrequencyScaling, {scaling}};
}

void warnOfLoads(Notes& notes, std::span<Row* const> rows)
{
    if (const auto unlike = findUnlikeRequests(rows))
        notes << *unlike;
    if (const auto idle = belowSaturation(rows); !idle.empty())
        notes << Note{NoteKind::BelowSaturation,
                      {qint64(idle.size()), qint64(rows.size()),
                       rows.size() == 1 ? idle.front()->item->parameters.toString() : QString()}};
}

void warnOfObstacles(Notes& notes, const Pairs& pairs)
{
    const auto warn = [&](Obstacle obstacle, NoteKind kind) {
        const Tally tally(
            pairs, [obstacle](const Row&, const TestResult& tested) { return tested.obstacle == obstacle; });
        if (tally.any())
            notes << tally.note(kind);
    };
    warn(Obstacle::SingleSample, NoteKind::SingleSamples);
    warn(Obstacle::NoSpread, NoteKind::MissingSpread);
    warn(Obstacle::NeedsSamples, NoteKind::OnlySummaries);
    warn(Obstacle::TooFewSamples, NoteKind::FewSamples);
}

/// Waiting for a disk or a lock lengthens every sample, but losing the processor only some.
bool showsPreemption(const Measured& side)
{
    static const Metric cpuTime("cpu_time", "s", Better::Lower);
    constexpr double undisturbed = 1.05;
    constexpr double disturbed = 1.2;
    std::array<int, 3> counts{};
    for (const Observation& observation : side.observations) {
        const Series* cpu = observation.series && observation.series->metric == metrics::time()
                                ? observation.item->find(cpuTime)
                                : nullptr;
        for (std::size_t index = 0;
             cpu && index < std::min(cpu->samples.size(), observation.series->samples.size()); ++index) {
            const double ratio = observation.series->samples[index] / cpu->samples[index];
            ++counts[ratio > disturbed ? 2 : std::abs(ratio - 1) < undisturbed - 1 ? 0 : 1];
        }
    }
    return counts[0] > 0 && counts[2] > 1 && counts[2] * 4 >= counts[0] + counts[1] + counts[2];
}

void warnOfTimers(Notes& notes, const Pairs& pairs)
{
    const Tally coarse(pairs, [](const Row& row, const TestResult&) {
        return !row.notes.isEmpty() && row.notes.back().kind == NoteKind::CoarseTimer;
    });
    if (coarse.any())
        notes << coarse.note(NoteKind::CoarseTimers);
    const Tally preempted(pairs, [](const Row& row, const TestResult& tested) {
        return tested.rounds == 0 && (showsPreemption(row.reference) || showsPreemption(row.candidate));
    });
    if (preempted.isCommon())
        notes << preempted.note(NoteKind::Preempted, {"cpu_time"});
}

void warnOfEvidence(Notes& notes, const Pairs& pairs, const Settings& settings)
{
    const Tally single(pairs, [](const Row&, const TestResult& tested) { return tested.reruns == 1; });
    if (single.isCommon())
        notes << Note{NoteKind::OneRun};
    const Tally pooled(pairs, [](const Row& row, const TestResult&) {
        return std::max(row.reference.runs, row.candidate.runs) > 1;
    });
    if (pooled.any() && settings.test != Test::Auto && settings.test != Test::None)
        notes << pooled.note(NoteKind::PooledSamples);
}

void warnOfSensitivity(Notes& notes, const Comparison& comparison, const Settings& settings)
{
    std::vector<double> detectable;
    std::vector<double> reruns;
    std::size_t open = 0;
    for (const Row& row : comparison.rows) {
        if (!std::isfinite(row.detectable))
            continue;
        detectable.push_back(row.detectable * 100);
        open +=
            row.verdict == Verdict::Inconclusive && row.notes.back().kind != NoteKind::CoarseTimer ? 1 : 0;
        if (row.rerunsNeeded > 0)
            reruns.push_back(row.rerunsNeeded);
    }
    const double usual = stats::selectPercentile(detectable, 0.5);
    if (open * 4 < detectable.size() || !(usual > 2 * settings.threshold))
        return;
    const double share = static_cast<double>(open) / 3 / static_cast<double>(reruns.size());
    notes << Note{NoteKind::Sensitivity,
                  {usual, reruns.size() * 2 > open ? qRound(stats::selectPercentile(reruns, share)) : 0}};
}

void warnOfSamples(Notes& notes, const Pairs& pairs)
{
    const Tally drifting(pairs, [](const Row&, const TestResult& tested) { return tested.drifts; });
    if (drifting.isCommon())
        notes << drifting.note(NoteKind::Drift);
    const Tally split(pairs, [](const Row&, const TestResult& tested) { return tested.twoModes; });
    if (split.isCommon())
        notes << split.note(NoteKind::TwoModes);
    qint64 dropped = 0;
    const Tally warmed(pairs, [&dropped](const Row& row, const TestResult&) {
        dropped += row.reference.warmup + row.candidate.warmup;
        return row.reference.warmup + row.candidate.warmup > 0;
    });
    if (warmed.any())
        notes << warmed.note(NoteKind::WarmUp, {dropped});
}

} // namespace

Notes trustNotes(const Comparison& comparison, std::span<Row* const> rows,
                 std::span<const TestResult> results, const Settings& settings)
{
    const Pairs pairs{rows, results};
    // Each goes through all the rows, and adds to a list of its own.
    std::array<Notes, 8> lists;
    inParallel({[&] { warnOfDifferences(lists[0], comparison); }, [&] { warnOfLoads(lists[1], rows); },
                [&] { warnOfObstacles(lists[2], pairs); }, [&] { warnOfTimers(lists[3], pairs); },
                [&] { warnOfConditions(lists[4], comparison); },
                [&] { warnOfEvidence(lists[5], pairs, settings); },
                [&] { warnOfSensitivity(lists[6], comparison, settings); },
                [&] { warnOfSamples(lists[7], pairs); }});
    return std::accumulate(lists.begin(), lists.end(), Notes());
}

QVariantList differencesIn(const std::vector<SpecDifference>& differences, spec::Role role)
{
    QVariantList values;
    for (const SpecDifference& difference : differences) {
        if (spec::term(difference.key).role == role && !difference.reference.isEmpty() &&
            !difference.candidate.isEmpty())
            values << difference.key << difference.reference << difference.candidate;
    }
    return values;
}

} // namespace benchlens
