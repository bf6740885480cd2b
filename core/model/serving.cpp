#include "core/model/serving.h"

namespace benchlens::serving {

Metric firstTokenTime()
{
    static const Metric metric("first_token_time", "s", Better::Lower);
    return metric;
}

Metric tokenTime()
{
    static const Metric metric("token_time", "s", Better::Lower);
    return metric;
}

Metric requestThroughput()
{
    static const Metric metric("request_throughput", "items/s", Better::Higher);
    return metric;
}

Metric goodput()
{
    static const Metric metric("goodput", "items/s", Better::Higher);
    return metric;
}

Metric completedRequests()
{
    static const Metric metric("completed_requests", "", Better::Unknown);
    return metric;
}

Metric failedRequests()
{
    static const Metric metric("failed_requests", "", Better::Lower);
    return metric;
}

Metric outputLength()
{
    static const Metric metric("output_length", "", Better::Unknown);
    return metric;
}

Metric inputTokens()
{
    static const Metric metric("input_tokens", "", Better::Unknown);
    return metric;
}

bool isLoadTest(const Case& item)
{
    return item.parameters.contains(requestRate) || item.parameters.contains(concurrency);
}

std::pair<double, double> loadOf(const Case& item)
{
    constexpr double uncapped = std::numeric_limits<double>::infinity();
    return {item.parameters.number(requestRate).value_or(uncapped),
            item.parameters.number(concurrency).value_or(uncapped)};
}

QString workloadOf(const Case& item)
{
    QStringList words = {item.suite, item.family};
    for (const QStringView key : {u"dataset", u"input_len", u"output_len", u"mean_input", u"mean_output"}) {
        if (item.parameters.contains(key))
            words << key.toString() + '=' + item.parameters.value(key).toString();
    }
    return words.join(' ').simplified();
}

double countIn(const Case& item, const Metric& metric)
{
    const Series* series = item.find(metric);
    return series && series->samples.size() == 1 ? series->samples.front() : missing;
}

std::array<double, 2> requestLengths(const Case& item)
{
    static const Metric output = metrics::throughput("tokens/s");
    return {countIn(item, inputTokens()) / countIn(item, completedRequests()),
            countIn(item, output) / countIn(item, requestThroughput())};
}

double failedShare(const Case& item)
{
    const double failed = countIn(item, failedRequests());
    return failed > 0 ? std::fmin(1, failed / (failed + countIn(item, completedRequests()))) : 0;
}

} // namespace benchlens::serving
