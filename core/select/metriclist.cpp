#include "core/select/metriclist.h"

#include "core/select/derived.h"

#include <QSet>

namespace benchlens {
namespace {

class MetricSet {
public:
    void add(const Metric& metric)
    {
        if (!m_seen.contains(&metric.name())) {
            m_seen << &metric.name();
            m_all.push_back(metric);
        }
    }

    void add(const std::vector<Metric>& metrics)
    {
        for (const Metric& metric : metrics)
            add(metric);
    }

    void addPrimaries(const Selection& selection)
    {
        for (const Pick& pick : selection.picks) {
            for (const Case* item : pick.cases) {
                if (!item->supplementary && !item->series.empty())
                    add(item->series.front().metric);
            }
        }
    }

    const std::vector<Metric>& all() const { return m_all; }

private:
    std::vector<Metric> m_all;
    QSet<const QString*> m_seen; ///< Equal descriptions are shared, so the name's address identifies one.
};

} // namespace

std::vector<Metric> storedMetricsOf(const Selection& selection)
{
    MetricSet metrics;
    metrics.addPrimaries(selection);
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            for (const Series& series : item->series)
                metrics.add(series.metric);
        }
    }
    return metrics.all();
}

std::vector<Metric> metricsOf(const Selection& selection)
{
    MetricSet metrics;
    metrics.addPrimaries(selection);
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases)
            metrics.add(availableMetrics(pick.run->info, *item));
    }
    return metrics.all();
}

std::vector<Metric> offeredMetrics(std::span<const Selection* const> sides)
{
    constexpr std::size_t mostLooked = 100;
    MetricSet stored;
    MetricSet derived;
    for (const Selection* side : sides) {
        stored.add(storedMetricsOf(*side));
        for (const Pick& pick : side->picks) {
            for (std::size_t index = 0; index < pick.cases.size();
                 index += pick.cases.size() / mostLooked + 1) {
                derived.add(availableMetrics(pick.run->info, *pick.cases[index]));
                derived.add(metricsOnRequest(pick.run->info, *pick.cases[index]));
            }
        }
    }
    stored.add(derived.all());
    return stored.all();
}

QString customaryMetric(std::span<const Selection* const> sides)
{
    const auto isOfMatrixProducts = [](const Selection* side) {
        return side->allCases([](const Case* item) {
            return item->status != Status::Measured || (item->flops > 0 && item->parameters.contains(u"K"));
        });
    };
    return std::ranges::all_of(sides, isOfMatrixProducts) ? metrics::flops().name() : QString();
}

QString metricAskedFor(const Selection& selection, const Settings& settings)
{
    return selection.query.values(fields::metric).value(0, settings.metric);
}

std::vector<Settings> forEachMetric(std::span<const Selection* const> sides, const Settings& settings)
{
    const bool isAll = settings.metric.compare(u"all", Qt::CaseInsensitive) == 0;
    if (!isAll && !settings.metric.contains(','))
        return {settings};
    std::vector<Metric> stored;
    for (const Selection* side : sides)
        std::ranges::copy(storedMetricsOf(*side), std::back_inserter(stored));
    QStringList names = settings.metric.split(',', Qt::SkipEmptyParts);
    std::ranges::transform(names, names.begin(), [](const QString& name) { return name.trimmed(); });
    if (metricNamed(stored, settings.metric) || names.isEmpty() || (isAll && stored.empty()))
        return {settings};
    if (isAll) {
        names.clear();
        std::ranges::transform(stored, std::back_inserter(names), &Metric::name);
    }
    names.removeDuplicates();
    if (std::ranges::any_of(sides,
                            [](const Selection* side) { return side->query.filtersBy(fields::metric); }))
        names.resize(1);
    std::vector<Settings> each(names.size(), settings);
    for (qsizetype index = 0; index < names.size(); ++index)
        each[index].metric = names[index];
    return each;
}

} // namespace benchlens
