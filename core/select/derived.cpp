#include "core/select/derived.h"

#include "core/model/field.h"
#include "core/model/serving.h"
#include "core/readers/tables/tablereaders.h"
#include "core/select/peaks.h"
#include "core/select/percentiles.h"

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
    if (const auto peak = item.bytes > 0 ? peakBandwidth(run.specs, item) : std::nullopt)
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

std::optional<Rate> itemRateOf(const Case& item)
{
    static const Metric rate("items_per_second", "items/s", Better::Higher, {"throughput"});
    for (const char* key : {"batch", "batch_size"}) {
        const auto batch = Field::parameter(key).findIn(item.parameters);
        if (batch && batch->number() > 0 && item.find(metrics::time()))
            return Rate{rate, *batch->number()};
    }
    return std::nullopt;
}

/// Most harnesses warm up unseen, or time many calls for each sample.
bool startsWithFirstCall(const RunInfo& run, const Case& item)
{
    const Series* time = item.find(metrics::time());
    return time && time->samples.size() > 1 && !time->independent &&
           (run.format.startsWith(u"rocFFT") || run.format == tables::plainTableFormat);
}

/// Other captures count the machine's GPUs, whether the benchmark used them or not.
double acceleratorsUsed(const RunInfo& run, const Case& item)
{
    const auto stated = [&](QStringView key) {
        const auto own = item.parameters.number(key);
        return own ? own : run.settings.number(key);
    };
    if (stated(u"gpus") || stated(u"tp") || stated(u"pp") || stated(u"dp"))
        return stated(u"gpus").value_or(stated(u"tp").value_or(1) * stated(u"pp").value_or(1) *
                                        stated(u"dp").value_or(1));
    const auto count = std::ranges::find(run.specs, spec::gpuCount, &Spec::key);
    return count != run.specs.end() && count->rawKey == u"accelerators_per_node"
               ? parseNumber(count->value).value_or(missing)
               : missing;
}

std::vector<Series> ratesForEachAccelerator(const RunInfo& run, const Case& item)
{
    std::vector<Series> rates;
    const double count = acceleratorsUsed(run, item);
    for (const Series& whole : count > 0 ? std::span(item.series) : std::span<const Series>()) {
        if (!whole.metric.unit().endsWith(u"/s") || whole.samples.empty())
            continue;
        Series& rate = rates.emplace_back(whole);
        rate.metric = {nameForEachAccelerator(whole.metric),
                       whole.metric.unit(),
                       whole.metric.better(),
                       {whole.metric.name() + "_per_gpu"}};
        for (double& sample : rate.samples)
            sample /= count;
    }
    return rates;
}

/// The tokens a second that one user sees.
std::optional<Series> rateForEachUser(const Case& item)
{
    static const Metric rate("throughput_per_user", "tokens/s", Better::Higher);
    const Series* time = item.find(serving::tokenTime());
    return time ? std::optional(rateSeries({rate, 1}, *time)) : std::nullopt;
}

std::optional<Series> derivedSeries(const RunInfo& run, const Case& item, const Metric& metric)
{
    if (const auto percentile = Percentile::named(metric.name()))
        return percentile->seriesIn(run, item, metric);
    if (metric == metrics::first() && startsWithFirstCall(run, item))
        return Series{metric, {item.find(metrics::time())->samples.front()}};
    for (const Rate& rate : ratesOf(run, item)) {
        if (rate.metric == metric)
            return rateSeries(rate, *item.find(metrics::time()));
    }
    if (const auto rate = itemRateOf(item); rate && rate->metric == metric)
        return rateSeries(*rate, *item.find(metrics::time()));
    if (auto rate = rateForEachUser(item); rate && rate->metric == metric)
        return rate;
    for (Series& rate : ratesForEachAccelerator(run, item)) {
        if (rate.metric == metric)
            return std::move(rate);
    }
    return std::nullopt;
}

} // namespace

std::vector<Metric> metricsOnRequest(const RunInfo& run, const Case& item)
{
    std::vector<Metric> all;
    if (startsWithFirstCall(run, item))
        all.push_back(metrics::first());
    if (const auto rate = itemRateOf(item))
        all.push_back(rate->metric);
    for (const Series& rate : ratesForEachAccelerator(run, item))
        all.push_back(rate.metric);
    if (const auto rate = rateForEachUser(item))
        all.push_back(rate->metric);
    const Series* time = item.find(metrics::time());
    for (const double percent : {90, 95, 99}) {
        const Percentile percentile{metrics::time().name(), percent};
        if (time && std::ssize(time->samples) >= percentile.samplesNeeded())
            all.push_back(percentile.metricLike(time->metric));
    }
    return all;
}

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

std::optional<Metric> metricNamed(const RunInfo& run, const Case& item, const QString& name)
{
    if (const auto available = metricNamed(availableMetrics(run, item), name))
        return available;
    const auto percentile = Percentile::named(name);
    return percentile ? percentile->metricIn(run, item) : metricNamed(metricsOnRequest(run, item), name);
}

SeriesPtr seriesFor(const RunInfo& run, const Case& item, const Metric& metric)
{
    if (const Series* stored = item.find(metric))
        return {SeriesPtr(), stored};
    if (auto series = derivedSeries(run, item, metric);
        series && (series->summary || !series->samples.empty()))
        return std::make_shared<const Series>(std::move(*series));
    return nullptr;
}

QString nameForEachAccelerator(const Metric& whole)
{
    return whole.name() + "_per_accelerator";
}

} // namespace benchlens
