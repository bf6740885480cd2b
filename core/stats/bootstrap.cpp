#include "core/stats/bootstrap.h"

#include "core/stats/probability.h"

#include <boost/math/distributions/binomial.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

namespace benchlens::stats {

namespace {

constexpr std::size_t drawCount = Bootstrap::drawCount;
constexpr std::size_t latticeStep = 610;
using Draws = std::array<double, drawCount>;

double levelOf(std::size_t draw)
{
    return (static_cast<double>(draw) + 0.5) / drawCount;
}

/// The quantiles of the `order`th smallest of n uniform numbers, from its Beta density.
Draws uniformOrderQuantiles(double order, double n)
{
    constexpr std::size_t cells = 1024;
    const double center = order / (n + 1);
    const double reach = 9 * std::sqrt(center * (1 - center) / (n + 2));
    const double from = std::max(0.0, center - reach);
    const double width = (std::min(1.0, center + reach) - from) / cells;

    std::array<double, cells + 1> mass{};
    for (std::size_t cell = 0; cell < cells; ++cell) {
        const double u = from + (static_cast<double>(cell) + 0.5) * width;
        mass[cell + 1] = mass[cell] + std::exp((order - 1) * std::log(u / center) +
                                               (n - order) * std::log((1 - u) / (1 - center)));
    }
    Draws quantiles;
    std::size_t cell = 0;
    for (std::size_t draw = 0; draw < drawCount; ++draw) {
        const double wanted = levelOf(draw) * mass.back();
        while (mass[cell + 1] < wanted)
            ++cell;
        const double inCell = (wanted - mass[cell]) / (mass[cell + 1] - mass[cell]);
        quantiles[draw] = from + (static_cast<double>(cell) + inCell) * width;
    }
    return quantiles;
}

/// Where a resample's `order`th smallest value, and the one after it, lie in the sorted sample.
struct Ranks {
    std::array<quint32, drawCount> at;
    std::array<quint32, drawCount> next;
};

Ranks computeRanks(std::size_t order, std::size_t size)
{
    const auto n = static_cast<double>(size);
    const auto rankOf = [n](double u) { return static_cast<quint32>(std::min(u * n, n - 1)); };
    const Draws quantiles = uniformOrderQuantiles(static_cast<double>(order), n);
    const double remaining = std::max(1.0, n - static_cast<double>(order));
    Ranks ranks;
    for (std::size_t draw = 0; draw < drawCount; ++draw) {
        // The next value is the least of those that remain.
        const double spread = std::fmod((static_cast<double>(draw) + 0.5) * std::numbers::sqrt2, 1.0);
        ranks.at[draw] = rankOf(quantiles[draw]);
        ranks.next[draw] = rankOf(1 - (1 - quantiles[draw]) * std::pow(spread, 1 / remaining));
    }
    return ranks;
}

const Ranks& ranksOf(std::size_t order, std::size_t size)
{
    constexpr std::size_t mostKept = 256;
    thread_local std::map<std::pair<std::size_t, std::size_t>, Ranks> known;
    if (const auto found = known.find({order, size}); found != known.end())
        return found->second;
    if (known.size() == mostKept)
        known.clear();
    return known[{order, size}] = computeRanks(order, size);
}

/// Both ends hold the likely extremes already, which makes the two partial sorts nearly linear.
Range centralRange(Draws draws, double alpha)
{
    const auto outside = static_cast<std::ptrdiff_t>(std::min(alpha / 2, 0.49) * drawCount);
    const auto lowEnd = draws.begin() + outside + 1;
    std::partial_sort(draws.begin(), lowEnd, draws.end());
    std::partial_sort(draws.rbegin(), draws.rbegin() + outside + 1, std::make_reverse_iterator(lowEnd),
                      std::greater());
    return {draws.begin()[outside], draws.rbegin()[outside]};
}

} // namespace

Bootstrap Bootstrap::ofMedian(std::span<const double> sorted)
{
    const Ranks& ranks = ranksOf((sorted.size() + 1) / 2, sorted.size());
    const auto& upper = sorted.size() % 2 == 0 ? ranks.next : ranks.at;
    Bootstrap result;
    for (std::size_t draw = 0; draw < drawCount; ++draw)
        result.m_draws[draw] = sorted[ranks.at[draw]] / 2 + sorted[upper[draw]] / 2;
    return result;
}

Bootstrap Bootstrap::ofMin(std::span<const double> sorted)
{
    Bootstrap result;
    std::ranges::transform(ranksOf(1, sorted.size()).at, result.m_draws.begin(),
                           [sorted](quint32 rank) { return sorted[rank]; });
    return result;
}

Bootstrap Bootstrap::ofMean(std::span<const double> sorted)
{
    static const Draws normal = [] {
        Draws quantiles;
        for (std::size_t draw = 0; draw < drawCount; ++draw)
            quantiles[draw] = normalQuantile(levelOf(draw));
        return quantiles;
    }();

    // A resampled mean's variance and skewness are known exactly; Cornish and Fisher give its quantiles.
    const Description whole = describeSorted(sorted);
    const auto n = static_cast<double>(whole.n);
    Bootstrap result;
    if (!std::isnormal(whole.stddevPopulation)) {
        result.m_draws.fill(std::isfinite(whole.mean) ? whole.mean : whole.median);
        return result;
    }
    double cubes = 0;
    for (const double value : sorted) {
        const double score = (value - whole.mean) / whole.stddevPopulation;
        cubes += score * score * score;
    }
    const double skewness = cubes / n / std::sqrt(n);
    const double error = whole.stddevPopulation / std::sqrt(n);
    std::ranges::transform(normal, result.m_draws.begin(), [&](double z) {
        return std::clamp(whole.mean + error * (z + skewness / 6 * (z * z - 1)), whole.min, whole.max);
    });
    return result;
}

Range Bootstrap::medianInterval(std::span<const double> sorted, double alpha)
{
    thread_local std::map<std::pair<std::size_t, double>, Range> known;
    const auto [entry, isNew] = known.try_emplace({sorted.size(), alpha});
    Range& fractions = entry->second;
    if (isNew) {
        std::vector<double> places(sorted.size());
        std::iota(places.begin(), places.end(), 0.0);
        const Range ends = ofMedian(places).interval(alpha);
        const double last = std::max(1.0, places.back());
        fractions = {ends.low / last, ends.high / last};
    }
    return {percentileOfSorted(sorted, fractions.low), percentileOfSorted(sorted, fractions.high)};
}

Range Bootstrap::interval(double alpha) const
{
    return centralRange(m_draws, alpha);
}

Range Bootstrap::ratioInterval(const Bootstrap& denominator, double alpha) const
{
    Draws ratios;
    std::size_t partner = latticeStep / 2;
    for (std::size_t draw = 0; draw < drawCount; ++draw) {
        if (m_draws[draw] <= 0 || denominator.m_draws[partner] <= 0)
            return {};
        ratios[draw] = m_draws[draw] / denominator.m_draws[partner];
        partner = (partner + latticeStep) % drawCount;
    }
    return centralRange(ratios, alpha);
}

Range percentileInterval(std::span<const double> sorted, double fraction, double alpha)
{
    // The number of values below the percentile is binomial, and Boost rounds its quantiles outwards.
    const auto size = static_cast<double>(sorted.size());
    const boost::math::binomial below(size, fraction);
    const auto at = [&](double rank) {
        return sorted[static_cast<std::size_t>(std::clamp(rank, 0.0, size - 1))];
    };
    return {at(quantile(below, alpha / 2)), at(quantile(below, 1 - alpha / 2))};
}

} // namespace benchlens::stats
