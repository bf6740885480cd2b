#pragma once

#include "core/judge/comparison.h"

/// Runs made in memory, for tests of the statistics.
namespace benchlens::test {

using Samples = std::vector<double>;

inline Series timed(Samples samples)
{
    return {metrics::time(), std::move(samples)};
}

/// Ten samples within 1% of the level.
inline Samples tight(double level)
{
    Samples samples{0.991, 1.007, 0.997, 1.001, 1.009, 0.993, 1.003, 0.999, 1.005, 0.995};
    for (double& sample : samples)
        sample *= level;
    return samples;
}

/// A case for each series, named "case0", "case1" and so on. Runs are keyed in the order they are made.
inline RunPtr inventRun(const std::vector<Series>& series, RunInfo info = {})
{
    static int made = 0;
    info.key = QString("/invented/%1").arg(made++);
    info.id = runIdForKey(info.key);
    Run run{std::move(info)};
    for (const Series& one : series) {
        const QString name = QString("case%1").arg(run.cases.size());
        run.cases.push_back({.suite = "suite", .name = name, .family = name, .series = {one}});
    }
    return std::make_shared<const Run>(std::move(run));
}

inline Comparison compared(const std::vector<RunPtr>& reference, const std::vector<RunPtr>& candidate,
                           const Settings& settings = {})
{
    return compare(select({}, reference).value(), select({}, candidate).value(), settings).value();
}

} // namespace benchlens::test
