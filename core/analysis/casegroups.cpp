#include "core/analysis/casegroups.h"

#include <QHash>

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

namespace benchlens {

namespace {

/// Equal for two series only when one is a copy of the other: noise never repeats itself.
/// A lone value can, so it needs the run's time of day to tell a copy from a tie.
std::optional<std::size_t> fingerprint(const RunInfo& run, const Series& series)
{
    const std::vector<double>& samples = series.samples;
    const Summary summary = series.summary.value_or(Summary{.mean = 0, .stddev = 0});
    const bool hasNoise =
        summary.stddev > 0 || std::ranges::adjacent_find(samples, std::not_equal_to()) != samples.end();
    if (!hasNoise && run.date.time().msecsSinceStartOfDay() == 0)
        return std::nullopt;
    return qHashBits(
        samples.data(), samples.size() * sizeof(double),
        qHashMulti(0, run.target, run.version, run.date, summary.mean, summary.median, summary.stddev));
}

} // namespace

const Case& CaseGroup::item() const
{
    const auto main =
        std::ranges::find(members, false, [](const Member& m) { return m.item->supplementary; });
    return *(main == members.end() ? members.front() : *main).item;
}

std::vector<Metric> CaseGroup::metrics() const
{
    std::vector<Metric> all;
    for (const bool supplementary : {false, true}) {
        for (const Member& member : members) {
            if (member.item->supplementary != supplementary)
                continue;
            for (const Metric& metric : availableMetrics(member.run->info, *member.item)) {
                if (std::ranges::find(all, metric) == all.end())
                    all.push_back(metric);
            }
        }
    }
    return all;
}

std::optional<Metric> CaseGroup::metricNamed(const QString& name) const
{
    // Not metrics(), which keeps only the first of two that differ in their aliases.
    std::vector<Metric> all;
    for (const Member& member : members)
        std::ranges::copy(availableMetrics(member.run->info, *member.item), std::back_inserter(all));
    return benchlens::metricNamed(all, name);
}

std::optional<Metric> CaseGroup::primaryMetric() const
{
    if (!item().series.empty())
        return item().series.front().metric;
    const std::vector<Metric> all = metrics();
    return all.empty() ? std::nullopt : std::optional(all.front());
}

Measured CaseGroup::observe(const Metric& metric, int& copies) const
{
    Measured measured;
    QHash<std::size_t, const Case*> seen;
    for (const auto& [run, member] : members) {
        const bool ran = member->status == Status::Measured;
        SeriesPtr series = ran ? seriesFor(run->info, *member, metric) : nullptr;
        if (ran && !series)
            continue;
        if (const auto print =
                series && members.size() > 1 ? fingerprint(run->info, *series) : std::nullopt) {
            // Runs of one file share its date without being copies.
            if (const Case* twin = seen.value(*print); twin && twin->file != member->file) {
                ++copies;
                continue;
            }
            seen.insert(*print, member);
        }
        measured.observations.push_back({run, member, std::move(series)});
    }
    return measured;
}

std::vector<CaseGroup> groupByKey(const Selection& selection)
{
    struct Occurrences {
        QVarLengthArray<std::size_t, 1> groups;
        const Run* run = nullptr;
        int usedInRun = 0;
    };
    std::size_t largest = 0;
    for (const Pick& pick : selection.picks)
        largest = std::max(largest, pick.cases.size());
    std::vector<CaseGroup> groups;
    groups.reserve(largest);
    std::pmr::monotonic_buffer_resource arena;
    std::pmr::unordered_map<CaseKey, Occurrences, CaseKey::Hash> byKey(largest, &arena);

    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            auto& [key, found] = *byKey.try_emplace(CaseKey(*item)).first;
            if (std::exchange(found.run, pick.run.get()) != pick.run.get())
                found.usedInRun = 0;
            const int occurrence = item->supplementary ? 0 : found.usedInRun++;
            if (occurrence == found.groups.size()) {
                found.groups.push_back(groups.size());
                groups.push_back({key, {}, occurrence});
            }
            groups[found.groups[occurrence]].members.push_back({pick.run.get(), item});
        }
    }
    return groups;
}

Result<NameFilter> NameFilter::compile(const QString& pattern)
{
    NameFilter filter;
    filter.m_expression.setPattern(pattern);
    if (!filter.m_expression.isValid())
        return failure(QString("the filter '%1' is not a regular expression: %2")
                           .arg(pattern, filter.m_expression.errorString()));
    return filter;
}

bool NameFilter::accepts(const Case& item) const
{
    return m_expression.pattern().isEmpty() || m_expression.match(item.name).hasMatch() ||
           m_expression.match(item.suite).hasMatch() ||
           m_expression.match(item.suite + '/' + item.name).hasMatch();
}

} // namespace benchlens
