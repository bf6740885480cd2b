#include "core/stats/changepoints.h"

#include "core/stats/descriptive.h"
#include "core/stats/probability.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>
#include <utility>

namespace benchlens::stats {

namespace {

constexpr std::size_t shortestLevel = 2;
/// A level that is left again the way it came must last this long, or it is a passing disturbance.
constexpr std::size_t shortestExcursion = 5;
constexpr std::size_t fewestForOutliers = 15;
/// In deviations: how far a value may stray from its neighbours, and how clear a step must be to be examined.
constexpr double mostStray = 3;
constexpr double leastScore = 3;

double medianOf(std::span<const double> values)
{
    return median({values.begin(), values.end()});
}

/// Pulls lone outliers in towards the running median, which steps leave as they are.
std::vector<double> withoutSpikes(std::span<const double> values, double noise)
{
    std::vector<double> tamed;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const std::size_t middle = std::clamp<std::size_t>(index, 1, values.size() - 2);
        const std::size_t reach = std::min({std::size_t(2), middle, values.size() - 1 - middle});
        const double level = medianOf(values.subspan(middle - reach, 2 * reach + 1));
        tamed.push_back(std::clamp(values[index], level - mostStray * noise, level + mostStray * noise));
    }
    return tamed;
}

struct Split {
    double contrast = 0; ///< The difference of the two means, over its error at unit noise.
    std::size_t index = 0;
    std::size_t from = 0;
    std::size_t to = 0;
};

class Segmenter {
public:
    Segmenter(std::vector<double> values, double noise)
        : m_values(std::move(values)), m_sums(m_values.size() + 1), m_noise(noise)
    {
        std::partial_sum(m_values.begin(), m_values.end(), m_sums.begin() + 1);
    }

    /// Likely steps and both ends, by seeded binary segmentation (Kovács et al. 2023).
    std::vector<std::size_t> propose() const
    {
        const std::size_t size = m_values.size();
        std::vector<Split> splits;
        for (std::size_t length = size; length >= 2 * shortestLevel; length = length * 2 / 3) {
            for (std::size_t from = 0; from + length / 2 < size; from += length / 2)
                splits.push_back(bestSplit(from, std::min(size, from + length)));
        }
        std::ranges::stable_sort(splits, std::greater(), &Split::contrast);

        std::set<std::size_t> cuts{0, size};
        for (const Split& split : splits) {
            if (split.contrast > leastScore * m_noise && *cuts.upper_bound(split.from) >= split.to)
                cuts.insert(split.index);
        }
        return {cuts.begin(), cuts.end()};
    }

    Split bestSplit(std::size_t from, std::size_t to) const
    {
        Split best{.from = from, .to = to};
        for (std::size_t index = from + shortestLevel; index + shortestLevel <= to; ++index) {
            if (const double contrast = contrastAt(from, index, to); contrast > best.contrast)
                best = {contrast, index, from, to};
        }
        return best;
    }

    /// How far a step exceeds what it needs to be believed: below 1, it is not.
    double strength(std::size_t from, std::size_t index, std::size_t to, double leastStep, double alpha) const
    {
        const std::span all(m_values);
        const Description before = describe(all.subspan(from, index - from));
        const Description after = describe(all.subspan(index, to - index));
        const double step = std::abs(after.median - before.median);
        if (step == 0 || step < leastStep)
            return 0;
        // Levels that wander are noisier than their neighbouring values suggest.
        const double squares = std::pow(before.stddev, 2) * static_cast<double>(before.n - 1) +
                               std::pow(after.stddev, 2) * static_cast<double>(after.n - 1);
        const double noise = std::max(m_noise, std::sqrt(squares / static_cast<double>(to - from - 2)));
        const auto places = static_cast<double>(all.size());
        return contrastAt(from, index, to) / noise / studentCritical(alpha / places, places - 2);
    }

    /// Whether the level from `from` to `to` is brief, and above or below both its neighbours.
    bool isExcursion(std::size_t before, std::size_t from, std::size_t to, std::size_t after) const
    {
        const double level = meanOf(from, to);
        return to - from < shortestExcursion && (level > meanOf(before, from)) == (level > meanOf(to, after));
    }

private:
    double meanOf(std::size_t from, std::size_t to) const
    {
        return (m_sums[to] - m_sums[from]) / static_cast<double>(to - from);
    }

    double contrastAt(std::size_t from, std::size_t index, std::size_t to) const
    {
        const auto before = static_cast<double>(index - from);
        const auto after = static_cast<double>(to - index);
        return std::abs(meanOf(index, to) - meanOf(from, index)) / std::sqrt(1 / before + 1 / after);
    }

    std::vector<double> m_values;
    std::vector<double> m_sums;
    double m_noise;
};

/// Drops each unbelieved cut that is no stronger than its neighbours, who may then gain by the longer level.
bool dropWeakest(std::vector<std::size_t>& cuts, const Segmenter& segmenter, double leastStep, double alpha)
{
    std::vector<double> strengths(cuts.size(), std::numeric_limits<double>::infinity());
    for (std::size_t cut = 1; cut + 1 < cuts.size(); ++cut)
        strengths[cut] = segmenter.strength(cuts[cut - 1], cuts[cut], cuts[cut + 1], leastStep, alpha);
    for (std::size_t cut = 1; cut + 2 < cuts.size(); ++cut) {
        if (segmenter.isExcursion(cuts[cut - 1], cuts[cut], cuts[cut + 1], cuts[cut + 2]))
            strengths[strengths[cut] < strengths[cut + 1] ? cut : cut + 1] = 0;
    }

    std::vector<std::size_t> kept{cuts.front()};
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const bool weakest = strengths[cut] < 1 && strengths[cut] <= strengths[cut - 1] &&
                             strengths[cut] <= strengths[cut + 1];
        if (!weakest || kept.back() != cuts[cut - 1])
            kept.push_back(cuts[cut]);
    }
    return std::exchange(cuts, kept).size() > kept.size();
}

} // namespace

std::vector<std::size_t> findSteps(std::span<const double> values, double leastStep, double alpha)
{
    if (values.size() < 2 * shortestLevel)
        return {};
    const double noise = std::max(noiseBetweenNeighbours(values), leastStep / 10);
    const Segmenter segmenter(withoutSpikes(values, noise), noise);
    std::vector<std::size_t> cuts = segmenter.propose();
    do {
        for (std::size_t cut = 1; cut + 1 < cuts.size(); ++cut) {
            if (const Split split = segmenter.bestSplit(cuts[cut - 1], cuts[cut + 1]); split.contrast > 0)
                cuts[cut] = split.index;
        }
    } while (dropWeakest(cuts, segmenter, leastStep, alpha));
    return {cuts.begin() + 1, cuts.end() - 1};
}

double noiseBetweenNeighbours(std::span<const double> values)
{
    std::vector<double> differences;
    for (std::size_t index = 1; index < values.size(); ++index)
        differences.push_back(std::abs(values[index] - values[index - 1]));
    // Frequent outliers are noise too, and the median distance alone would miss them.
    const double share = differences.size() < fewestForOutliers ? 0.5 : 0.8;
    return selectPercentile(differences, share) / (normalQuantile((1 + share) / 2) * std::numbers::sqrt2);
}

} // namespace benchlens::stats
