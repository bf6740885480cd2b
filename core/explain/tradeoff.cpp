#include "core/explain/tradeoff.h"

#include "core/judge/judge.h"
#include "core/model/parallel.h"
#include "core/pair/casegroups.h"
#include "core/select/metriclist.h"

#include <algorithm>

namespace benchlens {
namespace {

Measured estimated(const CaseGroup& group, const Metric& metric, const Settings& settings)
{
    Measured measured = group.observe(metric);
    estimate(measured, metric, settings);
    return measured;
}

void markFrontier(std::vector<TradeoffPoint>& points, const Metric& x, const Metric& y)
{
    if (x.better() == Better::Unknown || y.better() == Better::Unknown)
        return;
    const auto costs = [&](const TradeoffPoint& point) {
        return std::pair(x.better() == Better::Lower ? point.x.center : -point.x.center,
                         y.better() == Better::Lower ? point.y.center : -point.y.center);
    };
    std::ranges::sort(points, {}, costs);
    std::optional<std::pair<double, double>> best;
    for (TradeoffPoint& point : points) {
        point.isOnFrontier = !best || costs(point).second < best->second || costs(point) == *best;
        best = point.isOnFrontier ? costs(point) : best;
    }
}

} // namespace

std::optional<std::pair<Metric, Metric>> usualTradeoff(const Analysis& analysis)
{
    const std::vector<Metric> asked = metricsShown(analysis);
    const Metric& shown = asked.front();
    if (asked.size() > 1 && !analysis.settings.metric.isEmpty())
        return std::pair(shown, asked[1]);
    for (const Selection* side : analysis.sides()) {
        for (const Metric& other : storedMetricsOf(*side)) {
            if (other.unit() != shown.unit() && other.better() != Better::Unknown &&
                !(shown == metrics::flops() && other == metrics::time()))
                return other == metrics::time() ? std::pair(other, shown) : std::pair(shown, other);
        }
    }
    return std::nullopt;
}

std::vector<TradeoffPoint> tradeoffOf(const Analysis& analysis, int side, const Metric& x, const Metric& y)
{
    QHash<const Case*, int> lineOf;
    for (int line = static_cast<int>(analysis.lines.size()) - 1; line >= 0; --line) {
        const Measured* measured = analysis.measured(analysis.lines[line], side);
        for (const Observation& observation :
             measured ? std::span(measured->observations) : std::span<const Observation>())
            lineOf.insert(observation.item, line);
    }
    const std::vector<CaseGroup> groups = groupByKey(analysis.side(side));
    std::vector<TradeoffPoint> points(groups.size());
    constexpr std::size_t grain = 16;
    parallelFor(
        groups.size(),
        [&](std::size_t index) {
            const CaseGroup& group = groups[index];
            const auto shown = std::ranges::find_if(
                group.members, [&](const CaseGroup::Member& member) { return lineOf.contains(member.item); });
            if (shown != group.members.end())
                points[index] = {lineOf.value(shown->item), estimated(group, x, analysis.settings),
                                 estimated(group, y, analysis.settings)};
        },
        grain);
    std::erase_if(points,
                  [](const TradeoffPoint& point) { return !std::isfinite(point.x.center + point.y.center); });
    markFrontier(points, x, y);
    std::ranges::stable_sort(points, {}, [](const TradeoffPoint& point) { return point.x.center; });
    return points;
}

} // namespace benchlens
