#include "core/analysis/verdict.h"

#include "core/model/units.h"
#include "core/stats/probability.h"
#include "core/stats/significance.h"

#include <array>
#include <cmath>

using namespace Qt::StringLiterals;

namespace benchlens {

namespace {

/// So that 100 against 102 is 2%, whatever rounding their units brought.
constexpr double roundingSlack = 1e-12;
/// Beyond this, more reruns are no advice.
constexpr int mostReruns = 100;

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
    if (byThreshold || (!std::isnan(row.p) && finding.obstacle == Obstacle::None &&
                        finding.shift == Shift::None && rulesOutChange(row, settings)))
        return Verdict::Unchanged;
    return Verdict::Inconclusive;
}

/// Enough to confirm the change as it stands or, if it is below the threshold, to rule a larger one out.
int rerunsToSettle(const Row& row, const Finding& finding, double cutoff, const Settings& settings)
{
    if (finding.reruns == 0 || rulesOutChange(row, settings))
        return 0;
    const double change = std::abs(std::log(row.speedup));
    const double threshold = std::log1p(settings.threshold / 100);
    const bool confirm = change >= threshold;
    constexpr double freedomThen = 10;
    const double margin =
        stats::studentCritical(confirm ? cutoff : settings.alpha, freedomThen) * finding.error;
    const double total = finding.reruns * std::pow(margin / (confirm ? change : threshold - change), 2);
    if (!(total <= finding.reruns + mostReruns))
        return 0;
    constexpr int fewestUseful = 3;
    return std::max({static_cast<int>(std::ceil(total)), finding.reruns + 1, fewestUseful}) - finding.reruns;
}

enum class Doubt { Noise, ManyCases, Small };

/// One string for all the rows that share it.
const QString& doubtNote(Doubt doubt, int reruns, bool byRuns)
{
    static const auto notes = [] {
        const std::array reasons{u"within the noise"_s, u"not significant among so many cases"_s,
                                 u"significant, but perhaps below the threshold"_s};
        std::array<QStringList, 3> all;
        for (std::size_t index = 0; index < reasons.size(); ++index) {
            all[index] << reasons[index] + "; more samples could settle it"
                       << reasons[index] + "; a quieter machine or a higher threshold could settle it";
            for (int count = 1; count <= mostReruns; ++count)
                all[index] << u"%1; about %2 a side would settle it"_s.arg(reasons[index],
                                                                           counted(count, "more rerun"));
        }
        return all;
    }();
    return notes[static_cast<std::size_t>(doubt)][byRuns ? 1 + reruns : 0];
}

QString tooFewSamplesNote(const Row& row, double alpha)
{
    qint64 needed = 2;
    while (stats::smallestMannWhitneyP(needed, needed) >= alpha && needed < 1000)
        ++needed;
    return u"%1 against %2 samples cannot give p below %3; at least %4 a side are needed, or a t-test"_s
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
    if (rulesOutChange(row, settings) && finding.shift != Shift::None)
        return finding.shift == Shift::Median
                   ? u"the fast end is steady, but the median moved; see the distribution"_s
                   : u"the centre is steady, but the slow tail moved; see the distribution"_s;
    const Doubt doubt = row.pAdjusted < settings.alpha ? Doubt::Small
                        : row.p < settings.alpha       ? Doubt::ManyCases
                                                       : Doubt::Noise;
    return doubtNote(doubt, row.rerunsNeeded, finding.reruns > 0);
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

void decide(Row& row, const Finding& finding, double cutoff, const Settings& settings)
{
    const bool inverted = row.metric.better() == Better::Lower;
    row.speedup = speedupOf(row.reference.center, row.candidate.center, row.metric.better());
    if (!std::isnan(row.speedup) && finding.ratio.low > 0 && std::isfinite(finding.ratio.high)) {
        row.speedupLow = std::min(row.speedup, inverted ? 1 / finding.ratio.high : finding.ratio.low);
        row.speedupHigh = std::max(row.speedup, inverted ? 1 / finding.ratio.low : finding.ratio.high);
    }
    row.verdict = verdictOf(row, finding, settings);
    if (finding.error >= 0)
        row.detectable =
            std::max(settings.threshold / 100,
                     std::expm1(stats::studentCritical(cutoff, finding.freedom) * finding.error));
    if (row.verdict == Verdict::Inconclusive)
        row.rerunsNeeded = rerunsToSettle(row, finding, cutoff, settings);
    if (const QString note = noteOf(row, finding, settings); !note.isEmpty())
        row.note = row.note.isEmpty() ? note : row.note + "; " + note;
}

} // namespace benchlens
