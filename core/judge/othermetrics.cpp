#include "core/judge/othermetrics.h"

#include "core/judge/judge.h"
#include "core/judge/verdict.h"
#include "core/pair/pairing.h"
#include "core/select/metriclist.h"
#include "core/select/percentiles.h"

namespace benchlens {
namespace {

bool standsApartFromTime(const Metric& metric)
{
    return metric.better() != Better::Unknown && metric.unit() != u"s" && !metric.unit().endsWith(u"/s") &&
           metric.unit() != u"%";
}

bool isReportedTail(const Metric& metric)
{
    static const QRegularExpression tail(R"((^|[_.])p9\d)");
    return metric.better() != Better::Unknown && metric.name().contains(tail);
}

QStringList metricsNotShown(const Comparison& comparison)
{
    std::vector<Metric> shown;
    for (const Row& row : comparison.rows) {
        if (row.isPaired() && std::ranges::find(shown, row.metric) == shown.end())
            shown.push_back(row.metric);
    }
    const bool showsTime = !std::ranges::all_of(shown, standsApartFromTime);
    const bool showsTail = std::ranges::any_of(
        shown, [](const Metric& metric) { return Percentile::named(metric.name()).has_value(); });
    const std::vector<Metric> stored = storedMetricsOf(comparison.candidate);
    QStringList names;
    for (const Metric& metric : stored) {
        const bool matters = standsApartFromTime(metric) || (isReportedTail(metric) && !showsTail) ||
                             (!showsTime && metric == stored.front());
        if (matters && std::ranges::find(shown, metric) == shown.end())
            names << metric.name();
    }
    names.sort();
    names.removeDuplicates();
    return names;
}

} // namespace

Notes regressionsInOtherMetrics(const Comparison& comparison, const Settings& settings,
                                const Progress& progress)
{
    if (comparison.plan.referenceMetric != comparison.plan.candidateMetric)
        return {};
    Notes notes;
    for (const QString& name : metricsNotShown(comparison)) {
        Comparison other{.plan = comparison.plan};
        other.plan.referenceMetric = other.plan.candidateMetric = name;
        other.plan.withSupplementary = true;
        other.rows =
            pairCases(comparison.reference, comparison.candidate, other.plan).value_or(Pairing()).rows;
        std::erase_if(other.rows, std::not_fn(&Row::isPaired));
        other.rules = comparison.rules;
        other.candidate.picks = {{comparison.candidate.picks.front().run}};
        judge(other, settings, progress);
        std::erase_if(other.rows, [&](const Row& row) {
            return (row.verdict != Verdict::Regressed && row.likely != Verdict::Regressed) ||
                   !passes(*row.item, settings.where);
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
