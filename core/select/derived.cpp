#include "core/select/derived.h"

#include "core/select/peaks.h"

#include <algorithm>

namespace benchlens {

namespace {

/// A metric whose value is `work` / time.
struct Rate {
    Metric metric;
    double work = 0;
};

std::vector<Rate> ratesOf(const RunInfo& run, const Case& item)
{
    // Where a format has no throughput of its own, users mean the rate of work.
    static const Metric flops =
        metrics::flops().withAliases(metrics::flops().aliases() + QStringList("throughput"));
    static const Metric flopsOfPeak("flops_of_peak", "%", Better::Higher);
    static const Metric bandwidthOfPeak("bandwidth_of_peak", "%", Better::Higher, {"efficiency"});

    std::vector<Rate> rates;
    if (!item.find(metrics::time()))
        return rates;
    if (item.flops > 0)
        rates.push_back({flops, item.flops});
    if (item.bytes > 0)
        rates.push_back({metrics::bandwidth(), item.bytes});
    if (const auto peak = item.flops > 0 ? peakFlops(run.specs, item) : std::nullopt)
        rates.push_back({flopsOfPeak, 100 * item.flops / *peak});
    if (const auto peak = item.bytes > 0 ? peakBandwidth(run.specs) : std::nullopt)
        rates.push_back({bandwidthOfPeak, 100 * item.bytes / *peak});
    return rates;
}

Series rateSeries(const Rate& rate, const Series& time)
{
    const auto rateAt = [&](double seconds) { return seconds > 0 ? rate.work / seconds : missing; };
    Series series{.metric = rate.metric, .independent = time.independent};
    for (const double seconds : time.samples) {
        if (std::isfinite(rateAt(seconds)))
            series.samples.push_back(rateAt(seconds));
    }
    if (const auto& summary = time.summary) {
        // To first order, a rate has the same relative spread as its time.
        const double mean = rateAt(summary->mean);
        series.summary = Summary{.n = summary->n,
                                 .mean = mean,
                                 .stddev = mean * summary->stddev / summary->mean,
                                 .median = rateAt(summary->median),
                                 .min = rateAt(summary->max),
                                 .max = rateAt(summary->min)};
    }
    return series;
}

} // namespace

std::vector<Metric> availableMetrics(const RunInfo& run, const Case& item)
{
    std::vector<Metric> all;
    std::ranges::transform(item.series, std::back_inserter(all), &Series::metric);
    for (const Rate& rate : ratesOf(run, item)) {
        if (!item.find(rate.metric))
            all.push_back(rate.metric);
    }
    return all;
}

std::optional<Metric> metricNamed(const std::vector<Metric>& metrics, const QString& name)
{
    auto found = std::ranges::find(metrics, name, &Metric::name);
    if (found == metrics.end())
        found = std::ranges::find_if(metrics, [&](const Metric& metric) { return metric.answersTo(name); });
    return found == metrics.end() ? std::nullopt : std::optional(*found);
}

SeriesPtr seriesFor(const RunInfo& run, const Case& item, const Metric& metric)
{
    if (const Series* stored = item.find(metric))
        return {SeriesPtr(), stored};
    for (const Rate& rate : ratesOf(run, item)) {
        if (rate.metric != metric)
            continue;
        Series series = rateSeries(rate, *item.find(metrics::time()));
        if (series.summary || !series.samples.empty())
            return std::make_shared<const Series>(std::move(series));
    }
    return nullptr;
}

} // namespace benchlens
