#include "core/stats/probability.h"

#include "core/model/numbers.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/erf.hpp>

#include <cmath>
#include <map>
#include <numbers>

namespace benchlens::stats {

namespace {

namespace policies = boost::math::policies;

// Long double would be several times slower, for digits that nobody reads.
using Policy =
    policies::policy<policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
                     policies::overflow_error<policies::ignore_error>,
                     policies::evaluation_error<policies::ignore_error>>;
using Student = boost::math::students_t_distribution<double, Policy>;

} // namespace

double normalTwoSided(double z)
{
    return std::erfc(std::abs(z) / std::numbers::sqrt2);
}

double normalQuantile(double probability)
{
    return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, Policy());
}

double studentTwoSided(double t, double freedom)
{
    if (std::isnan(t) || !(freedom > 0))
        return missing;
    return std::isinf(t) ? 0 : 2 * cdf(Student(freedom), -std::abs(t));
}

double studentCritical(double alpha, double freedom)
{
    if (!(freedom > 0 && alpha > 0))
        return missing;
    // The inverse takes microseconds, and a comparison asks for the same few values over and over.
    constexpr std::size_t mostKept = 1024;
    thread_local std::map<std::pair<double, double>, double> known;
    if (known.size() == mostKept)
        known.clear();
    const auto [entry, isNew] = known.try_emplace({alpha, freedom});
    if (isNew)
        entry->second = -quantile(Student(freedom), alpha / 2);
    return entry->second;
}

} // namespace benchlens::stats
