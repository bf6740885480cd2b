#include "core/judge/evidence.h"

#include "core/judge/judge.h"
#include "core/stats/robust.h"
#include "core/stats/warmup.h"

#include <cmath>

namespace benchlens {

int warmupCount(const Series& series, const Settings& settings)
{
    if (series.samples.empty())
        return 0;
    if (settings.warmup)
        return static_cast<int>(std::clamp<qint64>(*settings.warmup, 0, std::ssize(series.samples) - 1));

    // Among a few processes, a slow first one is a rerun's luck like any other.
    constexpr std::size_t fewestProcesses = 10;
    const Better better = series.metric.better();
    if ((settings.test != Test::Auto && !settings.detectWarmup) || better == Better::Unknown ||
        (series.independent && series.samples.size() < fewestProcesses))
        return 0;
    return static_cast<int>(stats::detectWarmup(series.samples, better == Better::Lower));
}

Evidence::Evidence(Measured& side, const Settings& settings)
{
    side.n = 0;
    side.warmup = 0;
    for (const Observation& observation : side.observations) {
        const Series* series = observation.series.get();
        if (!series)
            continue;
        if (!series->samples.empty()) {
            const int warmup = warmupCount(*series, settings);
            auto& kept = m_sampled.emplace_back(series->samples.begin() + warmup, series->samples.end());
            stats::sortValues(kept);
            if (side.observations.size() > 1)
                m_origins.push_back(observation.run);
            m_drifts = m_drifts || stats::drifts(std::span(series->samples).subspan(warmup), kept);
            m_twoModes = m_twoModes || stats::hasTwoModes(kept);
            side.n += std::ssize(kept);
            side.warmup += warmup;
        } else if (series->summary) {
            constexpr qint64 mostCounted = qint64(1) << 40;
            auto& summary = m_summarised.emplace_back(stats::describe(*series->summary));
            summary.n = std::clamp<qint64>(summary.n, 0, mostCounted);
            side.n += summary.n;
        }
        m_independent = m_independent && series->independent;
    }
    side.runs = static_cast<int>(m_sampled.size() + m_summarised.size());
}

std::span<const double> Evidence::pooled() const
{
    if (m_sampled.size() == 1)
        return m_sampled.front();
    if (m_pooled.empty()) {
        for (const auto& run : m_sampled)
            m_pooled.insert(m_pooled.end(), run.begin(), run.end());
        stats::sortValues(m_pooled);
    }
    return m_pooled;
}

stats::Description Evidence::description() const
{
    if (!isSummarised())
        return stats::describeSorted(pooled());
    std::vector<stats::Description> parts = m_summarised;
    for (const auto& run : m_sampled)
        parts.push_back(stats::describeSorted(run));
    return stats::pool(parts);
}

double Evidence::center(Center center) const
{
    switch (center) {
    case Center::Mean: return isSummarised() ? description().mean : stats::mean(pooled());
    case Center::Min: return isSummarised() ? description().min : stats::percentileOfSorted(pooled(), 0);
    default: return isSummarised() ? description().median : stats::percentileOfSorted(pooled(), 0.5);
    }
}

stats::Range Evidence::deviationBand() const
{
    const stats::Description whole = description();
    return {whole.mean - 2 * whole.stddev, whole.mean + 2 * whole.stddev};
}

TestResult beforeTesting(const Evidence& a, const Evidence& b)
{
    return {.summarised = a.isSummarised() || b.isSummarised(),
            .drifts = a.drifts() || b.drifts(),
            .twoModes = a.hasTwoModes() || b.hasTwoModes()};
}

Center commonCenter(const Evidence& a, const Evidence& b, const Settings& settings)
{
    const bool summarised = a.isSummarised() || b.isSummarised();
    // A summary's deviation speaks of its mean.
    const Center usual = summarised && settings.test == Test::Auto ? Center::Mean : Center::Median;
    const Center wanted = settings.center == Center::Auto ? usual : settings.center;
    if (!summarised)
        return wanted;
    for (const Center center : {wanted, Center::Mean, Center::Median, Center::Min}) {
        if (std::isfinite(a.center(center)) && std::isfinite(b.center(center)))
            return center;
    }
    return Center::Auto;
}

} // namespace benchlens
