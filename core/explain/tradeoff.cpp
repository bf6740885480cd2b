#include "core/explain/tradeoff.h"

#include "core/model/serving.h"
#include "core/select/metriclist.h"

#include <algorithm>

namespace benchlens {
namespace {

std::optional<std::pair<Metric, Metric>> ofLoadTest(const Analysis& analysis, const Metric& shown)
{
    if (analysis.lines.empty() || !serving::isLoadTest(*analysis.lines.front().item))
        return std::nullopt;
    const std::vector<Metric> stored = storedMetricsOf(analysis.reference);
    const auto rate = shown.unit().endsWith(u"/s") ? shown : metricNamed(stored, "throughput");
    for (const QString& name :
         {shown.unit() == u"s" ? shown.name() : "token_time.p99", QString("time.p99"), QString("time")}) {
        if (const auto latency = metricNamed(stored, name); latency && rate)
            return std::pair(*latency, *rate);
    }
    return std::nullopt;
}

} // namespace

std::optional<std::pair<Metric, Metric>> usualTradeoff(const Analysis& analysis)
{
    const std::vector<Metric> asked = metricsShown(analysis);
    const Metric& shown = asked.front();
    if (asked.size() > 1 && !analysis.settings.metric.isEmpty())
        return std::pair(shown, asked[1]);
    if (auto usual = ofLoadTest(analysis, shown))
        return usual;
    for (const Selection* side : analysis.sides()) {
        for (const Metric& other : storedMetricsOf(*side)) {
            if (other.unit() != shown.unit() && other.better() != Better::Unknown &&
                !(shown == metrics::flops() && other == metrics::time()))
                return other == metrics::time() ? std::pair(other, shown) : std::pair(shown, other);
        }
    }
    return std::nullopt;
}

bool sweepsLoad(const Analysis& analysis)
{
    const Case* first = analysis.lines.empty() ? nullptr : analysis.lines.front().item;
    return first && serving::isLoadTest(*first) && std::ranges::any_of(analysis.lines, [&](const Line& line) {
               return serving::loadOf(*line.item) != serving::loadOf(*first);
           });
}

} // namespace benchlens
