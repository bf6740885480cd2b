#include "core/analysis/verdict.h"

#include "core/stats/significance.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace benchlens {

namespace {

/// So that 100 against 102 is 2%, whatever rounding their units brought.
constexpr double roundingSlack = 1e-12;

bool reachesThreshold(const Row& row, const Settings& settings)
{
    const double size = sizeOfChange(row.reference.center, row.candidate.center);
    return size > roundingSlack && size + roundingSlack >= settings.threshold / 100;
}

bool rulesOutChange(const Row& row, const Settings& settings)
{
    const double limit = settings.threshold / 100 + roundingSlack;
    if (!std::isnan(row.speedupLow))
        return row.speedupLow >= 1 / (1 + limit) && row.speedupHigh <= 1 + limit;
    return sizeOfChange(row.reference.low, row.candidate.high) <= limit &&
           sizeOfChange(row.reference.high, row.candidate.low) <= limit;
}

Verdict verdictOf(const Row& row, const Finding& finding, const Settings& settings)
{
    const bool byThreshold = settings.test == Test::None;
    if (std::isnan(row.reference.center) || std::isnan(row.candidate.center))
        return Verdict::Inconclusive;
    if (reachesThreshold(row, settings) && (byThreshold || row.pAdjusted < settings.alpha))
        return directionOf(row.reference.center, row.candidate.center, row.metric.better());
    if (byThreshold || (!std::isnan(row.p) && !finding.shapeChanged && rulesOutChange(row, settings)))
        return Verdict::Unchanged;
    return Verdict::Inconclusive;
}

QString tooFewSamplesNote(const Row& row, double alpha)
{
    qint64 needed = 2;
    while (stats::smallestMannWhitneyP(needed, needed) >= alpha && needed < 1000)
        ++needed;
    return u"%1 against %2 samples cannot give p below %3; at least %4 a side are needed"_s
        .arg(row.reference.n)
        .arg(row.candidate.n)
        .arg(alpha)
        .arg(needed);
}

QString inconclusiveNote(const Row& row, const Finding& finding, const Settings& settings)
{
    if (std::isnan(row.reference.center) || std::isnan(row.candidate.center))
        return u"the two summaries have no centre in common"_s;
    switch (finding.obstacle) {
    case Obstacle::SingleSample:
        return u"no test is possible on one sample; repetitions are needed, or judge by threshold alone"_s;
    case Obstacle::NoSpread:
        return u"no test is possible without a deviation and a count; add reruns, or judge by threshold alone"_s;
    case Obstacle::NeedsSamples:
        return u"a rank test needs raw samples, and there is only a summary; use Welch's test"_s;
    case Obstacle::TooFewSamples: return tooFewSamplesNote(row, settings.alpha);
    case Obstacle::None: break;
    }
    if (row.pAdjusted < settings.alpha)
        return u"significant, but it may be smaller than the threshold; more samples would settle it"_s;
    if (row.p < settings.alpha)
        return u"not significant once the number of cases is allowed for; more samples would settle it"_s;
    return u"within the noise; more samples would settle it"_s;
}

QString noteOf(const Row& row, const Finding& finding, const Settings& settings)
{
    if (row.verdict == Verdict::Inconclusive)
        return inconclusiveNote(row, finding, settings);
    if (std::isnan(row.speedup))
        return u"no ratio: a value is zero or negative"_s;
    if (row.verdict != Verdict::Unchanged && settings.test != Test::None && row.speedupLow <= 1 &&
        row.speedupHigh >= 1)
        return u"the test finds a shift, though the centre's own interval includes no change"_s;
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

void decide(Row& row, const Finding& finding, const Settings& settings)
{
    const bool inverted = row.metric.better() == Better::Lower;
    row.speedup = speedupOf(row.reference.center, row.candidate.center, row.metric.better());
    if (!std::isnan(row.speedup) && finding.ratio.low > 0 && std::isfinite(finding.ratio.high)) {
        row.speedupLow = std::min(row.speedup, inverted ? 1 / finding.ratio.high : finding.ratio.low);
        row.speedupHigh = std::max(row.speedup, inverted ? 1 / finding.ratio.low : finding.ratio.high);
    }
    row.verdict = verdictOf(row, finding, settings);
    if (QString note = noteOf(row, finding, settings); !note.isEmpty())
        row.note = row.note.isEmpty() ? std::move(note) : row.note + "; " + note;
}

} // namespace benchlens
