#include "core/analysis/trust.h"

#include "core/model/units.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace benchlens {

namespace {

struct Pairs {
    std::span<Row* const> rows;
    std::span<const Finding> findings;
};

/// The paired rows that have something in common.
class Tally {
public:
    template <typename Predicate>
    Tally(const Pairs& pairs, Predicate counts) : m_pairs(std::ssize(pairs.rows))
    {
        for (std::size_t index = 0; index < pairs.rows.size(); ++index) {
            if (counts(*pairs.rows[index], pairs.findings[index])) {
                ++m_count;
                m_example = pairs.rows[index];
            }
        }
    }

    bool any() const { return m_count > 0; }
    bool isCommon() const { return any() && m_count * 10 >= m_pairs; }

    /// "sort/1024", "all 12 cases" or "3 of 12 cases".
    QString text() const
    {
        if (m_count == 1 && m_example->item)
            return m_example->item->name;
        return m_count == m_pairs ? u"all %1 cases"_s.arg(m_pairs)
                                  : u"%1 of %2 cases"_s.arg(m_count).arg(m_pairs);
    }

private:
    qint64 m_count = 0;
    qint64 m_pairs = 0;
    const Row* m_example = nullptr;
};

void warnOfDifferences(QStringList& warnings, const Comparison& comparison)
{
    if (const QString text = describeDifferences(comparison.specDifferences, spec::Role::Hardware);
        !text.isEmpty())
        warnings << u"The hardware differs (%1), which can explain a change."_s.arg(text);
    if (const QString text = describeDifferences(comparison.specDifferences, spec::Role::Software);
        !text.isEmpty())
        warnings << u"The set-up differs (%1), which can explain a change."_s.arg(text);
}

void warnOfConditions(QStringList& warnings, const Comparison& comparison)
{
    qint64 busy = 0;
    qint64 scaling = 0;
    double highestLoad = 0;
    for (const Selection* side : {&comparison.reference, &comparison.candidate}) {
        for (const Pick& pick : side->picks) {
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
        warnings << u"The machine was busy in %1 (load average up to %2)."_s.arg(
            counted(busy, "run"), formatNumber(highestLoad, 3));
    if (scaling > 0)
        warnings << u"CPU frequency scaling was on in %1, which adds noise."_s.arg(counted(scaling, "run"));
}

void warnOfObstacles(QStringList& warnings, const Pairs& pairs)
{
    const auto warn = [&](Obstacle obstacle, const QString& sentence) {
        const Tally tally(
            pairs, [obstacle](const Row&, const Finding& finding) { return finding.obstacle == obstacle; });
        if (tally.any())
            warnings << sentence.arg(tally.text());
    };
    warn(
        Obstacle::SingleSample,
        u"A single sample cannot be tested, in %1: add repetitions, or judge by threshold alone (--test none)."_s);
    warn(
        Obstacle::NoSpread,
        u"A deviation or a count is missing for %1: add reruns, or judge by threshold alone (--test none)."_s);
    warn(Obstacle::NeedsSamples,
         u"A rank test cannot use the summaries of %1: choose auto or Welch's test."_s);
    warn(Obstacle::TooFewSamples, u"With so few samples no result could be significant for %1."_s);
}

void warnOfEvidence(QStringList& warnings, const Pairs& pairs, const Settings& settings)
{
    const Tally single(pairs, [](const Row&, const Finding& finding) { return finding.reruns == 1; });
    if (single.isCommon())
        warnings << u"A side has only one run, so the noise between runs is estimated, not measured. "
                    "Five reruns a side give firmer verdicts."_s;

    const Tally pooled(pairs, [](const Row& row, const Finding&) {
        return std::max(row.reference.runs, row.candidate.runs) > 1;
    });
    if (pooled.any() && settings.test != Test::Auto && settings.test != Test::None)
        warnings << u"This test pools the samples of reruns for %1, which overstates the evidence; "
                    "auto weighs whole runs."_s.arg(pooled.text());
}

void warnOfSensitivity(QStringList& warnings, const Comparison& comparison, const Settings& settings)
{
    std::vector<double> detectable;
    std::vector<double> reruns;
    std::size_t open = 0;
    for (const Row& row : comparison.rows) {
        if (!std::isfinite(row.detectable))
            continue;
        detectable.push_back(row.detectable * 100);
        open += row.verdict == Verdict::Inconclusive ? 1 : 0;
        if (row.rerunsNeeded > 0)
            reruns.push_back(row.rerunsNeeded);
    }
    const double usual = stats::selectPercentile(detectable, 0.5);
    if (open * 4 < detectable.size() || !(usual > 2 * settings.threshold))
        return;
    QString sentence = u"In a typical case, the smallest change that these data could confirm is %1%."_s.arg(
        formatNumber(usual, usual < 100 ? 2 : 3));
    if (reruns.size() * 2 > open)
        sentence += u" About %1 a side would settle a third of the inconclusive cases."_s.arg(
            counted(std::lround(stats::selectPercentile(reruns, static_cast<double>(open) / 3 /
                                                                    static_cast<double>(reruns.size()))),
                    "more rerun"));
    warnings << sentence;
}

void warnOfSamples(QStringList& warnings, const Pairs& pairs)
{
    const Tally drifting(pairs, [](const Row&, const Finding& finding) { return finding.drifts; });
    if (drifting.isCommon())
        warnings << u"Samples drift within a run in %1."_s.arg(drifting.text());
    const Tally split(pairs, [](const Row&, const Finding& finding) { return finding.twoModes; });
    if (split.isCommon())
        warnings << u"Samples fall into two modes in %1, so a centre tells only part."_s.arg(split.text());

    qint64 dropped = 0;
    const Tally warmed(pairs, [&dropped](const Row& row, const Finding&) {
        dropped += row.reference.warmup + row.candidate.warmup;
        return row.reference.warmup + row.candidate.warmup > 0;
    });
    if (warmed.any())
        warnings << u"Left out %1 in %2."_s.arg(counted(dropped, "warm-up sample"), warmed.text());
}

} // namespace

QStringList trustWarnings(const Comparison& comparison, std::span<Row* const> rows,
                          std::span<const Finding> findings, const Settings& settings)
{
    const Pairs pairs{rows, findings};
    QStringList warnings;
    warnOfDifferences(warnings, comparison);
    warnOfObstacles(warnings, pairs);
    warnOfConditions(warnings, comparison);
    warnOfEvidence(warnings, pairs, settings);
    warnOfSensitivity(warnings, comparison, settings);
    warnOfSamples(warnings, pairs);
    return warnings;
}

QString describeDifferences(const std::vector<SpecDifference>& differences, spec::Role role)
{
    QStringList parts;
    for (const SpecDifference& difference : differences) {
        const spec::Term term = spec::term(difference.key);
        if (term.role == role && !difference.reference.isEmpty() && !difference.candidate.isEmpty())
            parts << u"%1: %2 → %3"_s.arg(term.title, difference.reference, difference.candidate);
    }
    return parts.join("; ");
}

} // namespace benchlens
