#include "core/judge/verdict.h"

#include "core/select/percentiles.h"
#include "core/stats/probability.h"
#include "core/stats/significance.h"

#include <array>
#include <cmath>

namespace benchlens {

namespace {

/// So that 100 against 102 is 2%, whatever rounding their units brought.
constexpr double roundingSlack = 1e-12;
/// Beyond this, more reruns are no advice.
constexpr int mostReruns = 100;

/// The candidate's level as the test sees it: pairs of runs can tell the change better than the two centres
/// do.
double judgedLevel(const Row& row, const TestResult& tested)
{
    return std::isnan(tested.change) ? row.candidate.center : row.reference.center * std::exp(tested.change);
}

bool reachesThreshold(const Row& row, const TestResult& tested)
{
    const double size = sizeOfChange(row.reference.center, judgedLevel(row, tested));
    return size > roundingSlack && size + roundingSlack >= row.threshold;
}

bool rulesOutChange(const Row& row)
{
    const double limit = row.threshold + roundingSlack;
    if (!std::isnan(row.speedupLow))
        return row.speedupLow >= 1 / (1 + limit) && row.speedupHigh <= 1 + limit;
    return sizeOfChange(row.reference.low, row.candidate.high) <= limit &&
           sizeOfChange(row.reference.high, row.candidate.low) <= limit;
}

Verdict verdictOf(const Row& row, const TestResult& tested, const Settings& settings)
{
    const bool byThreshold = settings.test == Test::None;
    if (std::isnan(row.reference.center) || std::isnan(row.candidate.center))
        return Verdict::Inconclusive;
    // More pairs can be had, so a change waits until its interval agrees.
    const bool waits = tested.rounds > 0 && row.speedupLow < 1 && row.speedupHigh > 1;
    if (reachesThreshold(row, tested) && !waits && (byThreshold || row.pAdjusted < settings.alpha))
        return directionOf(row.reference.center, judgedLevel(row, tested), row.metric.better());
    if (byThreshold ||
        (!std::isnan(row.p) && tested.obstacle == Obstacle::None && tested.shift == Shift::None &&
         (tested.rounds == 0 || tested.bounded) && rulesOutChange(row)))
        return Verdict::Unchanged;
    return Verdict::Inconclusive;
}

/// No number of reruns could settle it.
bool isTooCoarse(const Row& row, const TestResult& tested)
{
    return tested.tick > row.threshold / 2 &&
           sizeOfChange(row.reference.center, judgedLevel(row, tested)) <= tested.tick + row.threshold;
}

/// Too few samples for a test can still lie too far apart for noise. Returns the note that says so.
Notes lean(Row& row, const TestResult& tested, const Settings& settings)
{
    constexpr double beyondNoise = 2; // The larger is three times the smaller.
    const double size = sizeOfChange(row.reference.center, row.candidate.center);
    const bool isApart = tested.pIfUsual < settings.alpha;
    if (tested.obstacle == Obstacle::None || !reachesThreshold(row, tested) || std::isnan(row.speedup) ||
        !(isApart || size >= beyondNoise))
        return {};
    row.likely = directionOf(row.reference.center, row.candidate.center, row.metric.better());
    const QString direction = verdictName(row.likely);
    return {isApart ? Note{NoteKind::FewButApart, {direction, tested.pIfUsual}}
                    : Note{NoteKind::FarApart, {direction}}};
}

/// Enough to confirm the change as it stands or, if it is below the threshold, to rule a larger one out.
int rerunsToSettle(const Row& row, const TestResult& tested, double cutoff, const Settings& settings)
{
    if (tested.reruns == 0 || isTooCoarse(row, tested) || rulesOutChange(row))
        return 0;
    const double change = std::abs(std::log(row.speedup));
    const double threshold = std::log1p(row.threshold);
    const bool confirm = change >= threshold;
    constexpr double freedomThen = 10;
    const double margin =
        stats::studentCritical(confirm ? cutoff : settings.alpha, freedomThen) * tested.error;
    const double total = tested.reruns * std::pow(margin / (confirm ? change : threshold - change), 2);
    if (!(total <= tested.reruns + mostReruns))
        return 0;
    constexpr int fewestUseful = 3;
    return std::max({static_cast<int>(std::ceil(total)), tested.reruns + 1, fewestUseful}) - tested.reruns;
}

/// One list for all the rows that share it.
const Notes& sharedNote(NoteKind kind, int reruns = 0)
{
    static const auto notes = [] {
        std::map<std::pair<NoteKind, int>, Notes> all;
        for (auto index = static_cast<int>(NoteKind::NoCommonCentre);
             index <= static_cast<int>(NoteKind::ShiftOnly); ++index) {
            const auto each = static_cast<NoteKind>(index);
            const bool isDoubt = each >= NoteKind::WithinNoise && each <= NoteKind::NearThreshold;
            for (int count = isDoubt ? -1 : 0; count <= (isDoubt ? mostReruns : 0); ++count)
                all[{each, count}] = {{each, isDoubt ? QVariantList{count} : QVariantList()}};
        }
        return all;
    }();
    return notes.at({kind, reruns});
}

Notes tooFewSamplesNote(const Row& row, double alpha)
{
    qint64 needed = 2;
    while (stats::smallestMannWhitneyP(needed, needed) >= alpha && needed < 1000)
        ++needed;
    return {{NoteKind::TooFewSamples, {row.reference.n, row.candidate.n, alpha, needed}}};
}

Notes inconclusiveNote(const Row& row, const TestResult& tested, const Settings& settings)
{
    if (std::isnan(row.reference.center) || std::isnan(row.candidate.center))
        return sharedNote(NoteKind::NoCommonCentre);
    switch (tested.obstacle) {
    case Obstacle::SingleSample: return sharedNote(NoteKind::OneSample);
    case Obstacle::NoSpread: return sharedNote(NoteKind::NoDeviation);
    case Obstacle::NeedsSamples: return sharedNote(NoteKind::NeedsSamples);
    case Obstacle::TooFewSamples: return tooFewSamplesNote(row, settings.alpha);
    case Obstacle::ThinTail:
        return {{NoteKind::ThinTail, {Percentile::named(row.metric.name())->samplesNeeded()}}};
    case Obstacle::None: break;
    }
    if (isTooCoarse(row, tested))
        return {{NoteKind::CoarseTimer, {tested.tick}}};
    if (tested.rounds > 0)
        return {{NoteKind::RoundsUnsettled, {tested.rounds}}};
    if (rulesOutChange(row) && tested.shift != Shift::None)
        return sharedNote(tested.shift == Shift::Median ? NoteKind::MedianMoved : NoteKind::TailMoved);
    const NoteKind doubt = row.pAdjusted < settings.alpha ? NoteKind::NearThreshold
                           : row.p < settings.alpha       ? NoteKind::AmongManyCases
                                                          : NoteKind::WithinNoise;
    return sharedNote(doubt, tested.reruns > 0 ? row.rerunsNeeded : -1);
}

Notes notesOnRow(const Row& row, const TestResult& tested, const Settings& settings)
{
    if (row.verdict == Verdict::Inconclusive)
        return inconclusiveNote(row, tested, settings);
    if (std::isnan(row.speedup))
        return sharedNote(NoteKind::NoRatio);
    if (row.verdict != Verdict::Unchanged && settings.test != Test::None && row.speedupLow <= 1 &&
        row.speedupHigh >= 1)
        return sharedNote(NoteKind::ShiftOnly);
    return {};
}

} // namespace

double speedupOf(double reference, double candidate, Better better)
{
    if (reference == candidate)
        return 1;
    const double speedup = better == Better::Lower ? reference / candidate : candidate / reference;
    return reference > 0 && candidate > 0 && std::isnormal(speedup) ? speedup : missing;
}

Verdict directionOf(double reference, double candidate, Better better)
{
    if (better == Better::Unknown)
        return Verdict::Changed;
    return (candidate < reference) == (better == Better::Lower) ? Verdict::Improved : Verdict::Regressed;
}

double sizeOfChange(double reference, double candidate)
{
    if (reference == candidate)
        return 0;
    return std::abs(candidate - reference) / std::min(std::abs(reference), std::abs(candidate));
}

void decide(Row& row, const TestResult& tested, double cutoff, const Settings& settings)
{
    const bool inverted = row.metric.better() == Better::Lower;
    row.speedup = speedupOf(row.reference.center, judgedLevel(row, tested), row.metric.better());
    if (!std::isnan(row.speedup) && tested.ratio.low > 0 && std::isfinite(tested.ratio.high)) {
        row.speedupLow = std::min(row.speedup, inverted ? 1 / tested.ratio.high : tested.ratio.low);
        row.speedupHigh = std::max(row.speedup, inverted ? 1 / tested.ratio.low : tested.ratio.high);
    }
    row.error = static_cast<float>(tested.error);
    row.freedom = static_cast<float>(tested.freedom);
    row.tick = static_cast<float>(tested.tick);
    row.verdict = verdictOf(row, tested, settings);
    if (tested.error >= 0 && tested.rounds == 0)
        row.detectable =
            std::max(row.threshold,
                     tested.tick + std::expm1(stats::studentCritical(cutoff, tested.freedom) * tested.error));
    if (row.verdict == Verdict::Inconclusive)
        row.rerunsNeeded = rerunsToSettle(row, tested, cutoff, settings);
    row.notes = notesOnRow(row, tested, settings);
    if (const Notes leaning = row.verdict == Verdict::Inconclusive ? lean(row, tested, settings) : Notes();
        !leaning.isEmpty())
        row.notes = leaning + row.notes;
}

} // namespace benchlens
