#include "core/explain/goodput.h"

#include "core/model/serving.h"

namespace benchlens {
namespace {

double goodShare(const Case& item, std::span<const Limit> limits)
{
    const Series* lengths = item.find(serving::outputLength());
    const Series* firsts = item.find(serving::firstTokenTime());
    const Series* wholes = item.find(metrics::time());
    if (!lengths || !firsts || !wholes || firsts->samples.size() != lengths->samples.size() ||
        wholes->samples.size() != lengths->samples.size())
        return missing;
    double good = 0;
    for (std::size_t request = 0; request < lengths->samples.size(); ++request) {
        const double first = firsts->samples[request];
        const double whole = wholes->samples[request];
        const double perToken = (whole - first) / std::max(1.0, lengths->samples[request] - 1);
        const auto isMet = [&](const Limit& limit) {
            if (serving::tokenTime().answersTo(limit.metric))
                return limit.admits(perToken);
            return limit.admits(metrics::time().answersTo(limit.metric) ? whole : first);
        };
        good += std::ranges::all_of(limits, isMet) ? 1 : 0;
    }
    return good / static_cast<double>(lengths->samples.size());
}

} // namespace

bool boundsEachRequest(const Limit& limit)
{
    return std::isfinite(limit.value) &&
           std::ranges::any_of(std::array{serving::firstTokenTime(), serving::tokenTime(), metrics::time()},
                               [&](const Metric& metric) { return metric.answersTo(limit.metric); });
}

bool hasRequests(const CaseGroup& group)
{
    return std::ranges::any_of(group.members, [](const CaseGroup::Member& member) {
        return member.item->find(serving::outputLength());
    });
}

Measured goodputOf(const CaseGroup& group, std::span<const Limit> limits)
{
    Measured measured;
    for (const auto& [run, item] : group.members) {
        const double rate = serving::countIn(*item, serving::requestThroughput()) * goodShare(*item, limits);
        if (std::isfinite(rate))
            measured.observations.push_back(
                {run, item, std::make_shared<const Series>(Series{serving::goodput(), {rate}})});
    }
    return measured;
}

} // namespace benchlens
