#include "core/pair/casegroups.h"

#include "core/model/content.h"

#include <QHash>

#include <algorithm>

namespace benchlens {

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
    std::optional<Metric> found = benchlens::metricNamed(all, name);
    for (const Member& member : members)
        found = found ? found : benchlens::metricNamed(member.run->info, *member.item, name);
    return found;
}

std::optional<Metric> CaseGroup::primaryMetric() const
{
    if (!item().series.empty())
        return item().series.front().metric;
    const std::vector<Metric> all = metrics();
    return all.empty() ? std::nullopt : std::optional(all.front());
}

Measured CaseGroup::observe(const Metric& metric) const
{
    Measured measured;
    QHash<double, std::size_t> byFirstSample;

    // A first call that was measured as such is not pooled with the first of a series.
    const bool onlyStored =
        metric == metrics::first() &&
        std::ranges::any_of(members, [&](const Member& member) { return member.item->find(metric); });

    for (const auto& [run, member] : members) {
        const bool ran = member->status == Status::Measured;
        SeriesPtr series =
            ran && (!onlyStored || member->find(metric)) ? seriesFor(run->info, *member, metric) : nullptr;
        if (series && members.size() > 1 && series->samples.size() > 1) {
            const std::size_t place = *byFirstSample.insert(
                series->samples.front(),
                byFirstSample.value(series->samples.front(), measured.observations.size()));
            const Observation* twin =
                place < measured.observations.size() ? &measured.observations[place] : nullptr;
            if (twin && twin->item->file != member->file &&
                originOf(twin->run->info) == originOf(run->info) && repeatsSamples(*twin->series, *series)) {
                measured.copy = {member, twin->item};
                continue;
            }
        }
        if (!ran || series)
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
    std::vector<Key> keys;
    keys.reserve(selection.caseCount());
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases)
            keys.emplace_back(*item);
    }
    const auto [numbers, distinct] = numbered(keys);
    std::vector<Occurrences> byNumber(distinct);
    std::vector<CaseGroup> groups;
    groups.reserve(byNumber.size());

    for (std::size_t index = 0; const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            const Key& key = keys[index];
            Occurrences& found = byNumber[numbers[index++]];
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
