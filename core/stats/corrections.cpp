#include "core/stats/corrections.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cmath>

namespace benchlens::stats {

namespace {

struct Ranked {
    double p;
    std::size_t index;
};

std::vector<Ranked> ascending(std::span<const double> p)
{
    std::vector<Ranked> ranked;
    ranked.reserve(p.size());
    for (std::size_t index = 0; index < p.size(); ++index) {
        if (!std::isnan(p[index]))
            ranked.push_back({p[index], index});
    }
    boost::sort::pdqsort_branchless(ranked.begin(), ranked.end(),
                                    [](const Ranked& a, const Ranked& b) { return a.p < b.p; });
    return ranked;
}

} // namespace

std::vector<double> benjaminiHochberg(std::span<const double> p)
{
    const std::vector<Ranked> ranked = ascending(p);
    std::vector<double> adjusted(p.begin(), p.end());
    double least = 1;
    for (std::size_t rank = ranked.size(); rank > 0; --rank) {
        const double factor = static_cast<double>(ranked.size()) / static_cast<double>(rank);
        least = std::min(least, ranked[rank - 1].p * factor);
        adjusted[ranked[rank - 1].index] = least;
    }
    return adjusted;
}

std::vector<double> holm(std::span<const double> p)
{
    const std::vector<Ranked> ranked = ascending(p);
    std::vector<double> adjusted(p.begin(), p.end());
    double greatest = 0;
    for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
        greatest = std::max(greatest, ranked[rank].p * static_cast<double>(ranked.size() - rank));
        adjusted[ranked[rank].index] = std::min(1.0, greatest);
    }
    return adjusted;
}

std::vector<double> bonferroni(std::span<const double> p)
{
    const auto tests =
        static_cast<double>(std::ranges::count_if(p, [](double one) { return !std::isnan(one); }));
    std::vector<double> adjusted(p.begin(), p.end());
    for (double& one : adjusted) {
        if (!std::isnan(one))
            one = std::min(1.0, one * tests);
    }
    return adjusted;
}

} // namespace benchlens::stats
