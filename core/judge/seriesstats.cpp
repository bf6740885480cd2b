#include "core/judge/seriesstats.h"

#include "core/pair/casegroups.h"
#include "core/pair/pairing.h"
#include "core/select/metriclist.h"

#include <algorithm>

namespace benchlens {

namespace {

SeriesStats described(const RunInfo& run, const Case& item, const Series& series, std::size_t warmup)
{
    SeriesStats result{&run, &item, series.metric};
    const std::span kept = std::span(series.samples).subspan(std::min(warmup, series.samples.size()));
    result.description = series.summary ? stats::describe(*series.summary) : stats::describe(kept);
    std::vector<double> sorted(kept.begin(), kept.end());
    std::ranges::sort(sorted);
    std::ranges::transform(describedPercentiles, result.percentiles.begin(), [&](int percent) {
        return sorted.empty() ? missing : stats::percentileOfSorted(sorted, percent / 100.0);
    });
    return result;
}

std::vector<Metric> metricsNamed(const Selection& selection, const RunInfo& run, const Case& item,
                                 const std::vector<Settings>& each)
{
    std::vector<Metric> metrics;
    for (const Settings& one : each) {
        if (const auto named = metricNamed(run, item, metricAskedFor(selection, one)))
            metrics.push_back(*named);
    }
    return metrics;
}

} // namespace

Result<std::vector<SeriesStats>> describeSeries(const Selection& selection, const Settings& settings)
{
    const auto filter = NameFilter::compile(settings.filter);
    if (!filter)
        return Failure(filter.error());
    const QString asked = metricAskedFor(selection, settings);
    const std::vector<Settings> each = forEachMetric(std::array{&selection}, settings);
    std::vector<SeriesStats> all;
    for (const Pick& pick : selection.picks) {
        const RunInfo& run = pick.run->info;
        for (const Case* item : pick.cases) {
            if (!filter->accepts(*item) || item->status != Status::Measured)
                continue;
            for (const Metric& metric :
                 asked.isEmpty() ? availableMetrics(run, *item) : metricsNamed(selection, run, *item, each)) {
                if (const SeriesPtr series = seriesFor(run, *item, metric))
                    all.push_back(described(run, *item, *series, settings.warmup.value_or(0)));
            }
        }
    }
    if (all.empty() && !(asked.isEmpty() && settings.filter.isEmpty()))
        return nothingSelected(selection, settings);
    return all;
}

} // namespace benchlens
