#include "core/readers/harnesses/googlerocrand.h"

#include "core/readers/gpu/rocmfolders.h"
#include "core/readers/gpu/rocrand.h"
#include "core/readers/harnesses/conventions.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens::harness {

namespace {

QRegularExpressionMatch matchName(const Case& item)
{
    static const QRegularExpression pattern(
        R"(^device_(?<api>generate|kernel)<(?<engine>\w+),(?:(?<ordering>\w+),)?)"
        R"((?<distribution>[^(]+)(?:\(lambda=(?<lambda>[^)]+)\))?>$)");
    return pattern.match(item.suite);
}

void divide(Series& series, double divisor)
{
    for (double& sample : series.samples)
        sample /= divisor;
    if (!series.summary)
        return;
    for (const auto field :
         {&Summary::mean, &Summary::stddev, &Summary::median, &Summary::min, &Summary::max})
        *series.summary.*field /= divisor;
}

/// One iteration is `trials` calls. Where that is not recorded, there is no time for one call.
void adaptMetrics(Case& item, double trials)
{
    const Metric byteRate = metrics::throughput("B/s").withAliases({"bytes_per_second"});
    for (Series& series : item.series) {
        if (series.metric == metrics::bandwidth())
            series.metric = byteRate;
        else if (series.metric == metrics::throughput("items/s"))
            series.metric = {"items_per_second", "items/s", Better::Higher};
        else if (series.metric.unit() == "s" && trials >= 1)
            divide(series, trials);
        else if (series.metric == metrics::time())
            series.metric = {"iteration_time", "s", Better::Lower, {"real_time"}};
    }
    const Series* time = item.find(metrics::time());
    const Series* rate = item.find(byteRate);
    if (!time)
        makePrimary(item, byteRate);
    else if (const double bytes = rate ? rate->firstValue() * time->firstValue() : missing;
             std::isfinite(bytes))
        item.bytes = std::round(bytes);
}

/// The number of values that fill the bytes. Only the two rates tell how large one is.
double valuesIn(double bytes, const Case& item)
{
    const Series* byteRate = item.find(metrics::bandwidth());
    const Series* itemRate = item.find(metrics::throughput("items/s"));
    return byteRate && itemRate
               ? std::floor(bytes / std::round(byteRate->firstValue() / itemRate->firstValue()))
               : missing;
}

} // namespace

void adaptIfRocrand(Run& run, const GoogleContext& context, Source& source)
{
    const auto isRocrand = [](const Case& item) { return matchName(item).hasMatch(); };
    if (run.cases.empty() || !std::ranges::all_of(run.cases, isRocrand))
        return;
    const double size = parseNumber(context.value("size")).value_or(missing);
    const double trials = parseNumber(context.value("trials")).value_or(missing);
    const bool inBytes = context.value("byte-size") == u"1" || context.value("byte-size") == u"true";
    for (Case& item : run.cases) {
        const auto name = matchName(item);
        const double lambda = parseNumber(name.captured("lambda")).value_or(missing);
        describeRocrandCase(item, name.captured("engine"), name.captured("distribution"), lambda,
                            inBytes ? valuesIn(size, item) : size);
        item.suiteFamily = name.captured("api");
        item.family.clear();
        if (const QString ordering = name.captured("ordering"); !ordering.isEmpty() && ordering != "default")
            item.parameters.set("ordering", ordering);
        adaptMetrics(item, trials);
    }

    // The same programs are built against cuRAND, for comparison.
    const QString toolkit = context.value("curand_version").isEmpty() ? "rocrand" : "curand";
    Specs specs;
    for (const Spec& fact : run.info.specs) {
        if (fact.key != u"byte-size")
            specs.add(fact);
    }
    RunInfo info = rocmRunInfo(source, {toolkit, context.value(toolkit + "_version"), specs}, RunScope::File);
    info.key = run.info.key;
    info.date = run.info.date;
    run.info = std::move(info);
}

} // namespace benchlens::harness
