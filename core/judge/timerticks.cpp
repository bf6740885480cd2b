#include "core/judge/timerticks.h"

namespace benchlens {
namespace {

bool hasTiedCentre(std::span<const double> sorted)
{
    const std::size_t middle = sorted.size() / 2;
    return sorted.size() > 1 && sorted[middle - 1] == sorted[std::min(middle + 1, sorted.size() - 1)];
}

/// From the digits, but a round "100 ns" is taken to count nanoseconds.
double writtenStep(std::span<const double> values)
{
    double step = std::numeric_limits<double>::infinity();
    for (const double value : values) {
        if (value > 0)
            step = std::min(
                {step, lastDigitOf(value), std::pow(1000, std::floor(std::log10(value * (1 + 1e-9)) / 3))});
    }
    return step;
}

} // namespace

double tickOf(const Evidence& reference, const Evidence& candidate, const Metric& metric)
{
    constexpr std::size_t mostLooked = 64;
    constexpr std::size_t fewestForGrid = 3;
    const auto isTied = [](const Evidence& side) {
        return std::ranges::any_of(side.sampledRuns(), hasTiedCentre) ||
               (side.sampledRuns().size() > 1 && side.sampledRuns().front().size() == 1 &&
                hasTiedCentre(side.pooled()));
    };
    if (metric.unit() != u"s" || (!isTied(reference) && !isTied(candidate)))
        return 0;
    std::vector<double> values;
    std::ranges::merge(reference.pooled(), candidate.pooled(), std::back_inserter(values));
    values.erase(std::unique(values.begin(), values.end()), values.end());
    values.resize(std::min(values.size(), mostLooked));

    // A timer's ticks need not be decimal, as a GPU's 1.024 µs are not.
    double gap = std::numeric_limits<double>::infinity();
    for (std::size_t index = 1; index < values.size(); ++index)
        gap = std::min(gap, values[index] - values[index - 1]);
    const bool liesOnGrid = values.size() >= fewestForGrid && std::ranges::all_of(values, [&](double value) {
                                return std::abs(std::remainder(value, gap)) < gap / 20;
                            });
    const double tick = liesOnGrid ? gap : writtenStep(values);
    return std::isfinite(tick) ? tick : 0;
}

} // namespace benchlens
