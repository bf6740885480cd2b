#include "core/stats/descriptive.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchlens::stats {

namespace {

void setDeviations(Description& description, double squares)
{
    const auto n = static_cast<double>(description.n);
    description.stddev = n > 1 ? std::sqrt(squares / (n - 1)) : missing;
    description.stddevPopulation = n > 0 ? std::sqrt(squares / n) : missing;
}

Description moments(std::span<const double> values)
{
    Description result{.n = std::ssize(values), .mean = mean(values)};
    double squares = 0;
    for (const double value : values)
        squares += (value - result.mean) * (value - result.mean);
    setDeviations(result, squares);
    return result;
}

double squaresOf(const Description& part)
{
    return part.n == 1 ? 0 : part.stddev * part.stddev * static_cast<double>(part.n - 1);
}

} // namespace

Description describe(std::span<const double> values)
{
    if (values.empty())
        return {};
    Description result = moments(values);
    const auto [min, max] = std::ranges::minmax(values);
    result.min = min;
    result.max = max;
    result.median = median({values.begin(), values.end()});
    return result;
}

Description describeSorted(std::span<const double> sorted)
{
    if (sorted.empty())
        return {};
    Description result = moments(sorted);
    result.min = sorted.front();
    result.max = sorted.back();
    result.median = percentileOfSorted(sorted, 0.5);
    return result;
}

Description describe(const Summary& summary)
{
    Description result{.n = summary.n,
                       .mean = summary.mean,
                       .median = summary.median,
                       .stddev = summary.stddev,
                       .min = summary.min,
                       .max = summary.max};
    if (const auto n = static_cast<double>(summary.n); n > 0)
        result.stddevPopulation = summary.stddev * std::sqrt((n - 1) / n);
    return result;
}

Description pool(std::span<const Description> parts)
{
    if (parts.size() < 2)
        return parts.empty() ? Description() : parts.front();

    const bool counted = std::ranges::all_of(parts, [](const Description& part) { return part.n > 0; });
    Description result;
    std::vector<double> medians;
    double weights = 0;
    double sum = 0;
    for (const Description& part : parts) {
        const double weight = counted ? static_cast<double>(part.n) : 1;
        weights += weight;
        sum += weight * part.mean;
        result.min = std::fmin(result.min, part.min);
        result.max = std::fmax(result.max, part.max);
        if (std::isfinite(part.median))
            medians.push_back(part.median);
    }
    result.mean = sum / weights;
    if (medians.size() == parts.size())
        result.median = median(std::move(medians));
    if (!counted)
        return result;

    double squares = 0;
    for (const Description& part : parts)
        squares += squaresOf(part) + static_cast<double>(part.n) * std::pow(part.mean - result.mean, 2);
    result.n = static_cast<qint64>(std::min(weights, 0x1p62));
    setDeviations(result, squares);
    return result;
}

double percentileOfSorted(std::span<const double> sorted, double fraction)
{
    if (sorted.empty())
        return missing;
    const double position = fraction * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    if (below + 1 >= sorted.size())
        return sorted.back();
    return std::lerp(sorted[below], sorted[below + 1], position - static_cast<double>(below));
}

double selectPercentile(std::span<double> values, double fraction)
{
    if (values.empty())
        return missing;
    const double position = fraction * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
    std::nth_element(values.begin(), below, values.end());
    if (below + 1 == values.end())
        return *below;
    return std::lerp(*below, *std::min_element(below + 1, values.end()), position - std::floor(position));
}

double median(std::vector<double> values)
{
    return selectPercentile(values, 0.5);
}

double mean(std::span<const double> values)
{
    if (values.empty())
        return missing;
    // Summing offsets keeps the mean of equal values exact, and so their deviation zero.
    const double origin = values.front();
    const double offsets =
        std::accumulate(values.begin(), values.end(), 0.0,
                        [origin](double sum, double value) { return sum + (value - origin); });
    return origin + offsets / static_cast<double>(values.size());
}

void sortValues(std::span<double> values)
{
    constexpr std::size_t few = 24;
    if (values.size() > few) {
        boost::sort::pdqsort_branchless(values.data(), values.data() + values.size());
        return;
    }
    // The library inserts so few by branches, which noise makes unpredictable. This inserts without any.
    for (std::size_t last = 1; last < values.size(); ++last) {
        const double value = values[last];
        double moving = value;
        for (std::size_t index = last; index > 0; --index) {
            const double below = values[index - 1];
            values[index] = std::max(moving, below);
            moving = std::min(value, below);
        }
        values[0] = moving;
    }
}

} // namespace benchlens::stats
