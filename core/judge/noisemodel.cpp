#include "core/judge/noisemodel.h"

#include "core/stats/probability.h"
#include "core/stats/significance.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// No two sets of runs are trusted to agree better than this.
constexpr double leastError = 0.003;

/// The suite counts for this many degrees of freedom, and for fewer below this many pairs.
constexpr double suiteFreedom = 4;
constexpr double pairsForFullSuite = 9;
/// How much narrower, as a logarithm, one pair's fast interval must be to be preferred. Picking the narrower
/// of two by luck would raise false alarms.
constexpr double fastAdvantage = 1.7;
/// Errors are widened for the luck that remains in that choice.
constexpr double choiceAllowance = 1.05;

/// The unseen noise between single runs: multiples of the pair's own spread and of the suite's usual one.
/// They were chosen on recordings of unchanged code, and the few degrees of freedom give the heavy tails seen
/// there.
constexpr double ownSpreads = 0.7;
constexpr double usualSpreads = 2;
constexpr double leastShared = 0.012;
constexpr double mostShared = 0.075;
constexpr double assumedFreedom = 3;
constexpr std::size_t fewestForSuite = 5;

/// In a quiet suite that noise is cut to `calmScores` times the upper quartile of the changes, by at most
/// this much.
constexpr double mostCalm = 0.25;
constexpr double calmScores = 1.3;
constexpr double widestCalmSpread = 0.05;

/// Rounded down to a few values, whose critical points are then remembered.
double roundedFreedom(double freedom)
{
    const double step = freedom < 8 ? 0.25 : freedom < 64 ? 2 : 64;
    return std::min(1024.0, std::floor(freedom / step + 1e-9) * step);
}

double varianceOf(const LevelPair& pair)
{
    return pair.reference.variance + pair.candidate.variance;
}

/// What turns the variance of one run into that of the difference.
double dilution(const LevelPair& pair)
{
    return 1 / pair.reference.runs + 1 / pair.candidate.runs;
}

} // namespace

double Uncertainty::margin(double alpha) const
{
    return stats::studentCritical(alpha, freedom) * error;
}

NoiseModel::NoiseModel(const std::vector<const RunLevels*>& pairs, double alpha)
{
    std::vector<const RunLevels*> rerun;
    std::vector<const RunLevels*> single;
    for (const RunLevels* pair : pairs)
        (pair->hasReruns() ? rerun : single).push_back(pair);
    learnFromReruns(rerun, alpha);
    learnFromSingleRuns(single);
}

void NoiseModel::learnFromReruns(const std::vector<const RunLevels*>& pairs, double alpha)
{
    std::vector<const LevelPair*> middles;
    std::vector<const LevelPair*> fasts;
    for (const RunLevels* pair : pairs) {
        middles.push_back(&pair->middle);
        if (pair->fast)
            fasts.push_back(&*pair->fast);
    }
    m_middle = priorOf(middles);
    m_fast = priorOf(fasts);

    double advantage = 0;
    for (const RunLevels* pair : pairs) {
        if (pair->fast)
            advantage += std::log(ofMiddle(*pair).margin(alpha) / ofFast(*pair).margin(alpha));
    }
    m_prefersFast = advantage > fastAdvantage * std::sqrt(fasts.size());
}

void NoiseModel::learnFromSingleRuns(const std::vector<const RunLevels*>& pairs)
{
    std::vector<double> spreads;
    for (const RunLevels* pair : pairs) {
        if (std::isfinite(pair->spread) && !pair->constant)
            spreads.push_back(pair->spread);
    }
    if (spreads.size() >= fewestForSuite)
        m_usualSpread = stats::selectPercentile(spreads, 0.5);

    // Changes hold the noise between runs, so where most are tiny that noise is tiny too.
    std::vector<double> scores;
    for (const RunLevels* pair : pairs) {
        const double score = std::abs(pair->change(pair->middle)) / assumed(*pair).error;
        if (std::isfinite(score) && !pair->constant && !pair->coarse)
            scores.push_back(score);
    }
    if (scores.empty())
        return;
    const auto upperQuartile = scores.begin() + (std::ssize(scores) - 1) * 3 / 4;
    std::ranges::nth_element(scores, upperQuartile);
    m_calm = std::clamp(calmScores * *upperQuartile, std::max(mostCalm, 1 / std::sqrt(scores.size())), 1.0);
}

NoiseModel::Prior NoiseModel::priorOf(const std::vector<const LevelPair*>& pairs)
{
    std::vector<double> variances;
    for (const LevelPair* pair : pairs) {
        // An estimated variance's median lies below its mean (Wilson and Hilferty).
        const double freedom = pair->reference.freedom + pair->candidate.freedom;
        const double variance = varianceOf(*pair) / dilution(*pair) / std::pow(1 - 2 / (9 * freedom), 3);
        if (std::isnormal(variance))
            variances.push_back(variance);
    }
    if (variances.empty())
        return {};
    const double others = static_cast<double>(variances.size()) - 1;
    return {stats::selectPercentile(variances, 0.5),
            suiteFreedom * std::min(1.0, others / (pairsForFullSuite - 1))};
}

Uncertainty NoiseModel::fromReruns(const LevelPair& pair, Prior prior)
{
    const double own = stats::combinedFreedom(pair.reference.variance, pair.reference.freedom,
                                              pair.candidate.variance, pair.candidate.freedom);
    const double freedom = own + prior.freedom;
    const double variance =
        (own * varianceOf(pair) + prior.freedom * prior.variance * dilution(pair)) / freedom;
    return {choiceAllowance * std::sqrt(variance + leastError * leastError), roundedFreedom(freedom)};
}

Uncertainty NoiseModel::assumed(const RunLevels& pair) const
{
    if (!std::isfinite(pair.spread))
        return {};
    const double usual = std::isnan(m_usualSpread) ? pair.spread : m_usualSpread;
    const double shared = std::clamp(usualSpreads * usual, leastShared, mostShared);
    const double own = ownSpreads * pair.spread;
    return {std::sqrt(own * own + shared * shared), assumedFreedom};
}

double NoiseModel::calmOf(const RunLevels& pair) const
{
    if (pair.constant)
        return mostCalm;
    // A median among widely spread or equal samples can jump, however quiet the other cases are.
    return pair.coarse ? 1 : std::clamp(pair.spread / widestCalmSpread, m_calm, 1.0);
}

Uncertainty NoiseModel::fromOneRun(const RunLevels& pair) const
{
    Uncertainty guess = assumed(pair);
    if (std::isnan(guess.error)) {
        guess = {0, 0};
    } else {
        const double calm = calmOf(pair);
        guess = {guess.error * calm, guess.freedom / calm};
    }

    // The other side's reruns, if it has any, show how far a single run may stray.
    const SideLevel& rerun = pair.middle.reference.runs > 1 ? pair.middle.reference : pair.middle.candidate;
    const double freedom = guess.freedom + rerun.freedom;
    if (freedom == 0)
        return {};
    const double guessed = guess.error * guess.error / 2;
    const double seen = rerun.variance * rerun.runs;
    const double perRun = std::max(seen, (guess.freedom * guessed + rerun.freedom * seen) / freedom);
    return {std::max(leastError, std::sqrt(perRun * dilution(pair.middle))),
            roundedFreedom(rerun.freedom > 0 ? rerun.freedom + std::min(guess.freedom, assumedFreedom)
                                             : freedom)};
}

Uncertainty NoiseModel::ofMiddle(const RunLevels& pair) const
{
    return pair.hasReruns() ? fromReruns(pair.middle, m_middle) : fromOneRun(pair);
}

Uncertainty NoiseModel::ofFast(const RunLevels& pair) const
{
    return fromReruns(*pair.fast, m_fast);
}

} // namespace benchlens
