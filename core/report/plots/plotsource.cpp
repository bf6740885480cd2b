#include "core/report/plots/plotsource.h"

#include <algorithm>

namespace benchlens {

namespace {

/// Metrics that share a name but not a unit cannot share an axis, so they get different names.
class MetricNames {
public:
    QStringView of(const Metric& metric)
    {
        const auto found = std::ranges::find(m_known, metric, &Entry::first);
        if (found != m_known.end())
            return found->second;
        const bool taken = std::ranges::find(m_known, metric.name(), &Entry::second) != m_known.end();
        return m_known
            .emplace_back(metric, taken ? metric.name() + " (" + metric.unit() + ')' : metric.name())
            .second;
    }

private:
    using Entry = std::pair<Metric, QString>;
    std::vector<Entry> m_known;
};

std::vector<Dimension> indexLines(const Analysis& analysis)
{
    DimensionBuilder metric("metric", analysis.lines.size());
    DimensionBuilder work("work", analysis.lines.size());
    MetricNames metricNames;
    for (std::size_t index = 0; index < analysis.lines.size(); ++index) {
        const Line& line = analysis.lines[index];
        metric.set(index, metricNames.of(line.metric));
        if (line.item->flops > 0)
            work.set(index, exactNumber(line.item->flops));
    }
    std::vector<Dimension> dimensions = analysis.dimensions();
    dimensions.insert(dimensions.begin() + PlotSource::metric, metric.finish());
    dimensions.insert(dimensions.begin() + PlotSource::work, work.finish())->unit = "FLOP";
    return dimensions;
}

} // namespace

const std::vector<Dimension>& PlotSource::dimensions() const
{
    std::call_once(m_indexed, [this] { m_dimensions = indexLines(*m_analysis); });
    return m_dimensions;
}

const Dimension* PlotSource::dimension(const QString& key) const
{
    const auto found = std::ranges::find(dimensions(), key, &Dimension::key);
    return found == dimensions().end() ? nullptr : &*found;
}

} // namespace benchlens
