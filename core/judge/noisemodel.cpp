#include "core/judge/noisemodel.h"

#include "core/stats/probability.h"
#include "core/stats/significance.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace benchlens {

namespace {

/// No two sets of runs are trusted to agree better than this.
constexpr double leastError = 0.003;

/// The suite counts for this many degrees of freedom, and for fewer below this many pairs.
constexpr double suiteFreedom = 4;
constexpr double pairsForFullSuite = 9;
/// Samples up to this many times tighter or looser than the suite's are no sign of another kind of case.
constexpr double usualRange = 3;
/// Likewise for the variance between a case's runs.
constexpr double noisierBy = 8;
constexpr double steadierBy = 50;
constexpr double mostStrayFreedom = 30;
/// How much narrower, as a logarithm, one pair's fast interval must be to be preferred. Picking the narrower
/// of two by luck would raise false alarms.
constexpr double fastAdvantage = 1.7;
/// Errors are widened for the luck that remains in that choice.
constexpr double choiceAllowance = 1.15;

/// The unseen noise between single runs: multiples of the pair's own spread and of the suite's usual one.
/// They were chosen on recordings of unchanged code, and the few degrees of freedom give the heavy tails seen
/// there.
constexpr double ownSpreads = 0.7;
constexpr double usualSpreads = 2.3;
constexpr double leastShared = 0.012;
constexpr double mostShared = 0.085;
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

double freedomOf(const LevelPair& pair)
{
    return stats::combinedFreedom(pair.reference.variance, pair.reference.freedom, pair.candidate.variance,
                                  pair.candidate.freedom);
}

const SideLevel& rerunSideOf(const RunLevels& pair)
{
    return pair.middle.reference.runs > 1 ? pair.middle.reference : pair.middle.candidate;
}

/// What turns the variance of one run into that of the difference.
double dilution(const LevelPair& pair)
{
    return 1 / pair.reference.runs + 1 / pair.candidate.runs;
}

} // namespace

Uncertainty assumedRunNoise(double spread)
{
    return {std::clamp(usualSpreads * spread, leastShared, mostShared), assumedFreedom};
}

double Uncertainty::margin(double alpha) const
{
    return stats::studentCritical(alpha, freedom) * error;
}

NoiseModel::NoiseModel(const std::vector<const RunLevels*>& pairs, double independent, double alpha)
    : m_worth(std::pow(std::fmin(independent, static_cast<double>(pairs.size())), 2))
{
    std::vector<const RunLevels*> rerun;
    std::vector<const RunLevels*> single;
    std::vector<double> spreads;
    for (const RunLevels* pair : pairs) {
        (pair->hasReruns() ? rerun : single).push_back(pair);
        if (std::isfinite(pair->spread) && !pair->constant)
            spreads.push_back(pair->spread);
    }
    if (spreads.size() >= fewestForSuite)
        m_usualSpread = stats::selectPercentile(spreads, 0.5);
    learnFromReruns(rerun, alpha);
    learnFromSingleRuns(single);
}

void NoiseModel::learnFromReruns(const std::vector<const RunLevels*>& pairs, double alpha)
{
    m_middle = priorOf(pairs, seenInMiddle);
    m_fast = priorOf(pairs, seenInFast);
    m_paired = priorOf(pairs, seenInPaired);

    const auto isNarrower = [&](Looker look, const auto& ours, const auto& theirs) {
        double advantage = 0;
        double count = 0;
        for (const RunLevels* pair : pairs) {
            if (look(*pair)) {
                advantage += std::log(theirs(*pair).margin(alpha) / ours(*pair).margin(alpha));
                ++count;
            }
        }
        return advantage / count > fastAdvantage / std::sqrt(std::min(count, 8 * m_worth));
    };
    const auto middle = std::bind_front(&NoiseModel::ofMiddle, this);
    m_prefersFast = isNarrower(seenInFast, std::bind_front(&NoiseModel::ofFast, this), middle);
    m_prefersPaired =
        isNarrower(seenInPaired, std::bind_front(&NoiseModel::ofPaired, this), [&](const RunLevels& pair) {
            return m_prefersFast && pair.fast ? ofFast(pair) : ofMiddle(pair);
        });
}

void NoiseModel::learnFromSingleRuns(const std::vector<const RunLevels*>& pairs)
{
    learnStrays(pairs);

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

std::optional<NoiseModel::Seen> NoiseModel::seenInMiddle(const RunLevels& pair)
{
    return Seen{varianceOf(pair.middle), freedomOf(pair.middle), dilution(pair.middle)};
}

std::optional<NoiseModel::Seen> NoiseModel::seenInFast(const RunLevels& pair)
{
    return pair.fast
               ? std::optional(Seen{varianceOf(*pair.fast), freedomOf(*pair.fast), dilution(*pair.fast)})
               : std::nullopt;
}

std::optional<NoiseModel::Seen> NoiseModel::seenInPaired(const RunLevels& pair)
{
    return pair.paired
               ? std::optional(Seen{pair.paired->variance, pair.paired->freedom, dilution(pair.middle)})
               : std::nullopt;
}

/// Interference is rare and large, so a variance from a few runs says little about it. The farthest strays of
/// the whole suite do.
void NoiseModel::learnStrays(const std::vector<const RunLevels*>& pairs)
{
    std::vector<double> farthest;
    double runs = 0;
    for (const RunLevels* pair : pairs) {
        if (const SideLevel& side = rerunSideOf(*pair); side.runs > 1) {
            farthest.push_back(side.farthest / std::sqrt(unusualness(*pair)));
            runs += side.runs;
        }
    }
    if (farthest.size() < fewestForSuite)
        return;
    const auto cases = static_cast<double>(farthest.size());
    runs /= cases;
    constexpr double share = 0.9;
    // The deviation of the normal distribution that would give such strays.
    const double score = stats::normalQuantile((1 + std::pow(share, 1 / runs)) / 2) * std::sqrt(1 - 1 / runs);
    m_strays = {std::pow(stats::selectPercentile(farthest, share) / score, 2),
                std::min(cases, 4 * m_worth) * (runs - 1)};
}

/// How much more variance than usual to expect of a case whose samples are far tighter or looser than the
/// suite's.
double NoiseModel::unusualness(const RunLevels& pair) const
{
    const double ratio = pair.spread / m_usualSpread;
    if (!std::isfinite(ratio) || pair.coarse)
        return 1;
    return std::pow(ratio / std::clamp(ratio, 1 / usualRange, usualRange), 2);
}

NoiseModel::Prior NoiseModel::priorOf(const std::vector<const RunLevels*>& pairs, Looker look) const
{
    std::vector<double> variances;
    for (const RunLevels* pair : pairs) {
        const auto seen = look(*pair);
        // An estimated variance's median lies below its mean (Wilson and Hilferty).
        const double variance = seen ? seen->variance / seen->dilution / unusualness(*pair) /
                                           std::pow(1 - 2 / (9 * seen->freedom), 3)
                                     : 0;
        if (std::isnormal(variance))
            variances.push_back(variance);
    }
    if (variances.empty())
        return {};
    const double others = std::min(static_cast<double>(variances.size()), 2 * m_worth) - 1;
    return {stats::selectPercentile(variances, 0.5),
            suiteFreedom * std::min(1.0, others / (pairsForFullSuite - 1))};
}

Uncertainty NoiseModel::blended(const RunLevels& pair, Seen seen, Prior prior) const
{
    const double usual = prior.variance * unusualness(pair) * seen.dilution;
    // A case that is plainly noisier or steadier than the suite has little to learn from it.
    const double ratio = (seen.variance + leastError * leastError) / (usual + leastError * leastError);
    const double weight = prior.freedom * std::min({1.0, noisierBy / ratio, std::pow(steadierBy * ratio, 2)});
    const double freedom = seen.freedom + weight;
    const double variance = (seen.freedom * seen.variance + weight * usual) / freedom;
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
    const double calm = calmOf(pair);
    guess = {std::max(leastError, guess.error * calm), roundedFreedom(guess.freedom / calm)};
    const SideLevel& rerun = rerunSideOf(pair);
    if (rerun.runs == 1)
        return std::isfinite(pair.spread) ? guess : Uncertainty();
    const double least = std::isfinite(pair.spread) ? std::pow(guess.error, 2) / 2 : leastError * leastError;
    const double usual = m_strays.variance * unusualness(pair);
    if (m_strays.freedom > 0 && usual * 2 >= std::max(rerun.scatter, least))
        return {std::sqrt(std::max(usual, least) * dilution(pair.middle)),
                roundedFreedom(std::min(m_strays.freedom, mostStrayFreedom))};
    // A case's own reruns show how far a run usually strays, but not how far it rarely does, so the tail
    // stays heavy.
    return {std::sqrt(std::max({rerun.scatter, usual, least}) * dilution(pair.middle)),
            std::min(rerun.runs - (std::isfinite(pair.spread) ? 0 : 1), assumedFreedom)};
}

Uncertainty NoiseModel::ofMiddle(const RunLevels& pair) const
{
    return pair.hasReruns() ? blended(pair, *seenInMiddle(pair), m_middle) : fromOneRun(pair);
}

Uncertainty NoiseModel::ofFast(const RunLevels& pair) const
{
    return blended(pair, *seenInFast(pair), m_fast);
}

Uncertainty NoiseModel::ofPaired(const RunLevels& pair) const
{
    return blended(pair, *seenInPaired(pair), m_paired);
}

} // namespace benchlens
