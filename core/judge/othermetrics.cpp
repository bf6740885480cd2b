#include "core/judge/othermetrics.h"

#include "core/judge/judge.h"
#include "core/judge/verdict.h"

namespace benchlens {
namespace {

bool standsApartFromTime(const Metric& metric)
{
    return metric.better() != Better::Unknown && metric.unit() != u"s" && !metric.unit().endsWith(u"/s") &&
           metric.unit() != u"%";
}

Measured withMetric(const Measured& side, const Metric& metric)
{
    Measured other;
    for (const Observation& observation : side.observations) {
        if (const Series* series = observation.item->find(metric))
            other.observations.push_back({observation.run, observation.item, {SeriesPtr(), series}});
    }
    return other;
}

} // namespace

Notes regressionsInOtherMetrics(const Comparison& comparison, const Settings& settings,
                                const Progress& progress)
{
    if (!comparison.plan.referenceMetric.isEmpty() || !comparison.plan.candidateMetric.isEmpty())
        return {};
    std::map<QString, Comparison> byMetric;
    for (const Row& row : comparison.rows) {
        for (const Series& series :
             row.isPaired() ? std::span(row.item->series) : std::span<const Series>()) {
            if (!standsApartFromTime(series.metric) || series.metric == row.metric)
                continue;
            if (Row other{row.item, series.metric, withMetric(row.reference, series.metric),
                          withMetric(row.candidate, series.metric)};
                other.isPaired())
                byMetric[series.metric.name()].rows.push_back(std::move(other));
        }
    }
    Notes notes;
    for (auto& [name, other] : byMetric) {
        other.rules = comparison.rules;
        other.candidate.picks = {{comparison.candidate.picks.front().run}};
        judge(other, settings, progress);
        std::erase_if(other.rows, [](const Row& row) {
            return row.verdict != Verdict::Regressed && row.likely != Verdict::Regressed;
        });
        if (other.rows.empty())
            continue;
        const Row& worst = *std::ranges::max_element(other.rows, {}, [](const Row& row) {
            return sizeOfChange(row.reference.center, row.candidate.center);
        });
        const QString alias = worst.metric.aliases().value(0);
        notes << Note{NoteKind::OtherMetricRegressed,
                      {alias.isEmpty() ? name : name + " (" + alias + ')',
                       static_cast<int>(other.rows.size()), worst.item->name,
                       worst.candidate.center / worst.reference.center}};
    }
    return notes;
}

} // namespace benchlens
