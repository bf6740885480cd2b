#include "core/readers/tables/serving.h"

#include "core/model/serving.h"
#include "core/model/units.h"

namespace benchlens::tables {
namespace {

/// Removes a series that a format names only for this step.
std::vector<double> takeSamples(Case& item, QStringView name)
{
    const auto found =
        std::ranges::find_if(item.series, [&](const Series& one) { return one.metric.name() == name; });
    if (found == item.series.end())
        return {};
    std::vector<double> samples = std::move(found->samples);
    item.series.erase(found);
    return samples;
}

double takeCount(Case& item, QStringView name)
{
    const std::vector<double> samples = takeSamples(item, name);
    return samples.empty() ? missing : samples.front();
}

void setSamples(Case& item, const Metric& metric, std::vector<double> samples)
{
    if (samples.empty())
        return;
    const auto found = std::ranges::find(item.series, metric, &Series::metric);
    Series& series = found == item.series.end() ? item.series.emplace_back(Series{metric}) : *found;
    series.samples = std::move(samples);
    series.summary.reset();
}

/// A failed request has no output, and zeros for its times.
void addRequests(Case& item)
{
    const std::vector<double> firsts = takeSamples(item, u"each_first_token_time");
    const std::vector<double> rests = takeSamples(item, u"each_remaining_time");
    const std::vector<double> lengths = takeSamples(item, u"each_output_length");
    if (firsts.size() != rests.size() || firsts.size() != lengths.size())
        return;
    std::vector<double> first;
    std::vector<double> whole;
    std::vector<double> perToken;
    std::vector<double> length;
    for (std::size_t request = 0; request < firsts.size(); ++request) {
        if (lengths[request] < 1 || firsts[request] <= 0)
            continue;
        first.push_back(firsts[request]);
        whole.push_back(firsts[request] + rests[request]);
        length.push_back(lengths[request]);
        if (lengths[request] > 1)
            perToken.push_back(rests[request] / (lengths[request] - 1));
    }
    setSamples(item, serving::firstTokenTime(), std::move(first));
    setSamples(item, metrics::time(), std::move(whole));
    setSamples(item, serving::tokenTime(), std::move(perToken));
    setSamples(item, serving::outputLength(), std::move(length));
}

bool isZeroTime(const Series& series)
{
    const double value =
        series.summary ? std::fmax(series.summary->mean, series.summary->median) : series.samples.front();
    return series.metric.unit() == u"s" && series.samples.size() < 2 && value <= 0;
}

} // namespace

void finishLoadTest(Run& run)
{
    Case& item = run.cases.front();
    const double completed = takeCount(item, serving::completedRequests().name());
    const double sent = takeCount(item, u"sent_requests");
    const double stated = takeCount(item, serving::failedRequests().name());
    const double failed = std::isnan(stated) ? sent - completed : stated;
    addRequests(item);
    std::erase_if(item.series, isZeroTime);
    if (completed == 0) {
        item.series.clear();
        item.status = Status::Failed;
        item.message =
            "no request completed" + (failed > 0 ? ", " + exactNumber(failed) + " failed" : QString());
        return;
    }
    if (item.series.empty())
        return;
    if (completed > 0 && completed < 1e15) {
        setSamples(item, serving::completedRequests(), {completed});
        // Runs of very different lengths are no reruns, but one that lost a few requests is.
        if (!item.parameters.contains(u"batch"))
            run.info.settings.set("requests", formatNumber(completed + std::fmax(0, failed), 2));
        for (Series& series : item.series) {
            if (series.summary)
                series.summary->n = std::llround(completed);
        }
    }
    if (failed >= 0)
        setSamples(item, serving::failedRequests(), {failed});
    if (failed > 0)
        run.info.caveats << Note{NoteKind::FailedRequests, {failed, completed + failed, run.info.label}};
}

} // namespace benchlens::tables
