#include "core/stats/significance.h"

#include "core/stats/probability.h"

#include <algorithm>
#include <cmath>

namespace benchlens::stats {

namespace {

constexpr std::size_t largestExactSide = 8;

struct Ranking {
    double u = 0;    ///< Pairs in which a's value is the greater; a tie counts half.
    double ties = 0; ///< The sum of t³ - t over groups of t equal values.
};

Ranking rank(std::span<const double> a, std::span<const double> b)
{
    Ranking result;
    std::size_t inA = 0;
    std::size_t inB = 0;
    while (inA < a.size() || inB < b.size()) {
        const double value = inB == b.size() || (inA < a.size() && a[inA] < b[inB]) ? a[inA] : b[inB];
        const std::size_t firstA = inA;
        const std::size_t firstB = inB;
        while (inA < a.size() && !(a[inA] > value))
            ++inA;
        while (inB < b.size() && !(b[inB] > value))
            ++inB;
        const auto tied = static_cast<double>(inA - firstA + inB - firstB);
        result.u += static_cast<double>(inA - firstA) * static_cast<double>(firstB + inB) / 2;
        result.ties += tied * tied * tied - tied;
    }
    return result;
}

/// P(U <= u). The counts of each U are the coefficients of a Gaussian binomial, built a factor at a time.
double exactLowerTail(std::size_t u, std::size_t smaller, std::size_t larger)
{
    std::vector<double> counts(u + 1);
    counts[0] = 1;
    for (std::size_t factor = 1; factor <= smaller; ++factor) {
        for (std::size_t index = u; index >= larger + factor; --index)
            counts[index] -= counts[index - larger - factor];
        for (std::size_t index = factor; index <= u; ++index)
            counts[index] += counts[index - factor];
    }
    double tail = 0;
    for (const double count : counts)
        tail += count;
    return tail * smallestMannWhitneyP(static_cast<qint64>(smaller), static_cast<qint64>(larger)) / 2;
}

double countAbove(std::span<const double> sorted, double limit)
{
    return static_cast<double>(sorted.end() - std::ranges::upper_bound(sorted, limit));
}

} // namespace

double mannWhitney(std::span<const double> sortedA, std::span<const double> sortedB)
{
    if (sortedA.empty() || sortedB.empty())
        return missing;
    const Ranking ranking = rank(sortedA, sortedB);
    const std::size_t smaller = std::min(sortedA.size(), sortedB.size());
    const std::size_t larger = std::max(sortedA.size(), sortedB.size());
    const double pairs = static_cast<double>(smaller) * static_cast<double>(larger);
    const double u = std::min(ranking.u, pairs - ranking.u);
    if (smaller <= largestExactSide && ranking.ties == 0)
        return std::min(1.0, 2 * exactLowerTail(static_cast<std::size_t>(u), smaller, larger));

    const auto n = static_cast<double>(smaller + larger);
    const double variance = pairs / 12 * (n + 1 - ranking.ties / (n * (n - 1)));
    const double distance = pairs / 2 - u - 0.5;
    return distance > 0 ? normalTwoSided(distance / std::sqrt(variance)) : 1;
}

double smallestMannWhitneyP(qint64 sizeA, qint64 sizeB)
{
    double p = 2;
    for (qint64 taken = 1; taken <= std::min(sizeA, sizeB) && p > 0; ++taken)
        p *= static_cast<double>(taken) / static_cast<double>(std::max(sizeA, sizeB) + taken);
    return std::min(1.0, p);
}

double moodsMedian(std::span<const double> sortedA, std::span<const double> sortedB)
{
    if (sortedA.empty() || sortedB.empty())
        return missing;
    std::vector<double> all(sortedA.size() + sortedB.size());
    std::ranges::merge(sortedA, sortedB, all.begin());
    const double grandMedian = percentileOfSorted(all, 0.5);

    const auto sizeA = static_cast<double>(sortedA.size());
    const auto sizeB = static_cast<double>(sortedB.size());
    const double n = sizeA + sizeB;
    const double above = countAbove(all, grandMedian);
    if (above == 0)
        return 1;
    // In a 2x2 table every cell is equally far from its expected count.
    const double excess = std::max(0.0, std::abs(countAbove(sortedA, grandMedian) - above * sizeA / n) - 0.5);
    return normalTwoSided(excess * std::sqrt(n * n * n / (sizeA * sizeB * above * (n - above))));
}

double MeanDifference::p() const
{
    return error == 0 && difference == 0 ? 1 : studentTwoSided(difference / error, freedom);
}

MeanDifference student(const Description& a, const Description& b)
{
    const auto sizeA = static_cast<double>(a.n);
    const auto sizeB = static_cast<double>(b.n);
    const double freedom = sizeA + sizeB - 2;
    if (sizeA < 1 || sizeB < 1 || freedom < 1)
        return {.difference = b.mean - a.mean};
    const double squaresA = a.n > 1 ? (sizeA - 1) * a.stddev * a.stddev : 0;
    const double squaresB = b.n > 1 ? (sizeB - 1) * b.stddev * b.stddev : 0;
    return {b.mean - a.mean, std::sqrt((squaresA + squaresB) / freedom * (1 / sizeA + 1 / sizeB)), freedom};
}

MeanDifference welch(const Description& a, const Description& b)
{
    if (a.n < 2 || b.n < 2)
        return {.difference = b.mean - a.mean};
    const auto sizeA = static_cast<double>(a.n);
    const auto sizeB = static_cast<double>(b.n);
    const double varianceA = a.stddev * a.stddev / sizeA;
    const double varianceB = b.stddev * b.stddev / sizeB;
    return {b.mean - a.mean, std::sqrt(varianceA + varianceB),
            combinedFreedom(varianceA, sizeA - 1, varianceB, sizeB - 1)};
}

double combinedFreedom(double varianceA, double freedomA, double varianceB, double freedomB)
{
    const double total = varianceA + varianceB;
    if (total == 0)
        return freedomA + freedomB;
    const double shareA = varianceA / total;
    const double shareB = varianceB / total;
    return 1 / (shareA * shareA / freedomA + shareB * shareB / freedomB);
}

} // namespace benchlens::stats
