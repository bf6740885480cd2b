#include "core/select/percentiles.h"

#include "core/stats/descriptive.h"

#include <cmath>

namespace benchlens {
namespace {

const Series* reportedIn(const Case& item, const Percentile& percentile)
{
    const QString mark = 'p' + exactNumber(percentile.percent);
    QStringList bases = {percentile.base};
    if (percentile.base == metrics::time().name() || percentile.base.endsWith(u"latency"))
        bases << "latency" << QString();
    for (const Series& series : item.series) {
        for (const QString& base : std::as_const(bases)) {
            const bool isIt = base.isEmpty() ? series.metric.answersTo(mark)
                                             : series.metric.answersTo(QString(base + '.' + mark)) ||
                                                   series.metric.answersTo(QString(base + '_' + mark)) ||
                                                   series.metric.answersTo(QString(mark + '_' + base));
            if (isIt)
                return &series;
        }
    }
    return nullptr;
}

SeriesPtr baseIn(const RunInfo& run, const Case& item, const Percentile& percentile)
{
    const auto metric = metricNamed(availableMetrics(run, item), percentile.base);
    return metric ? seriesFor(run, item, *metric) : nullptr;
}

} // namespace

std::optional<Percentile> Percentile::named(const QString& name)
{
    const qsizetype dot = name.lastIndexOf(u".p", -1, Qt::CaseInsensitive);
    const double percent =
        dot > 0 ? parseNumber(QStringView(name).sliced(dot + 2)).value_or(missing) : missing;
    return percent > 0 && percent < 100 ? std::optional(Percentile{name.first(dot).toLower(), percent})
                                        : std::nullopt;
}

qint64 Percentile::samplesNeeded() const
{
    // The chance that all of them fall short of it is then 5%.
    constexpr double expectedBeyond = 3;
    return std::llround(std::min(1e12, expectedBeyond * 100 / std::min(percent, 100 - percent)));
}

Metric Percentile::metricLike(const Metric& source) const
{
    return {base + ".p" + exactNumber(percent), source.unit(), source.better()};
}

std::optional<Metric> Percentile::metricIn(const RunInfo& run, const Case& item) const
{
    const Series* reported = reportedIn(item, *this);
    const SeriesPtr source = reported ? SeriesPtr(SeriesPtr(), reported) : baseIn(run, item, *this);
    return source && seriesIn(run, item, source->metric) ? std::optional(metricLike(source->metric))
                                                         : std::nullopt;
}

SeriesPtr Percentile::samplesIn(const RunInfo& run, const Case& item) const
{
    const SeriesPtr series = baseIn(run, item, *this);
    if (!series || series->samples.size() < 2)
        return nullptr;
    // A table's rows may each be a run's summary, with the percentile in a column of its own.
    return reportedIn(item, *this) && std::ssize(series->samples) < samplesNeeded() ? nullptr : series;
}

std::optional<Series> Percentile::seriesIn(const RunInfo& run, const Case& item, const Metric& metric) const
{
    if (const SeriesPtr source = samplesIn(run, item)) {
        std::vector<double> samples = source->samples;
        return Series{metric, {stats::selectPercentile(samples, percent / 100)}};
    }
    if (const Series* reported = reportedIn(item, *this))
        return Series{metric, reported->samples, reported->summary, reported->independent};
    const SeriesPtr source = percent == 50 ? baseIn(run, item, *this) : nullptr;
    if (source && source->summary && std::isfinite(source->summary->median))
        return Series{metric, {source->summary->median}};
    return std::nullopt;
}

} // namespace benchlens
