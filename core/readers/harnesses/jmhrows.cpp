#include "core/readers/harnesses/jmhrows.h"

#include "core/readers/folders.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/text.h"
#include "core/stats/probability.h"

#include <cmath>
#include <numeric>

namespace benchlens::harness {

namespace {

/// A score's unit in base terms.
struct Unit {
    QString base;
    Better better = Better::Unknown;
    double factor = 1;
};

Unit unitOf(std::string_view unit)
{
    const auto [amount, per] = text::keyValue(unit, "/").value_or(std::pair(unit, std::string_view()));
    if (const auto seconds = secondsIn(amount); seconds && (per == "op" || per.empty()))
        return {"s", Better::Lower, *seconds};
    if (const auto seconds = secondsIn(per); seconds && amount == "ops")
        return {"ops/s", Better::Higher, 1 / *seconds};
    if (unit == "B/op")
        return {"B", Better::Lower};
    if (unit == "MB/sec")
        return {"B/s", Better::Unknown, 1 << 20};
    return {};
}

/// The samples are the forks' means: iterations in one JVM share its luck. One fork has only iterations.
std::optional<Series> seriesOf(const JmhScore& score, const Metric& metric, double factor)
{
    std::vector<double> forkMeans;
    std::vector<double> iterations;
    for (const std::vector<double>& fork : score.forks) {
        if (!fork.empty()) {
            const double mean = std::reduce(fork.begin(), fork.end()) / double(fork.size());
            forkMeans.push_back(score.step > 0 ? std::round(mean / score.step) * score.step : mean);
            iterations = fork;
        }
    }
    const bool forked = forkMeans.size() > 1;
    Series series{.metric = metric, .samples = forked ? forkMeans : iterations, .independent = forked};
    for (double& sample : series.samples)
        sample *= factor;
    std::erase_if(series.samples, [](double sample) { return !std::isfinite(sample); });
    if (!series.samples.empty())
        return series;
    series.summary = Summary{score.summary.n, score.summary.mean * factor, score.summary.stddev * factor};
    return std::isfinite(series.summary->mean) ? std::optional(series) : std::nullopt;
}

/// Brings a secondary metric to a value for each iteration.
JmhScore forEachIteration(JmhScore score, const JmhRow& row)
{
    score.name.remove(u'·');
    // The GC profiler records nothing for an iteration without a collection.
    if (score.name.startsWith(u"gc.") && !score.forks.empty()) {
        score.forks.resize(std::max(score.forks.size(), row.primary.forks.size()));
        for (std::size_t fork = 0; fork < row.primary.forks.size(); ++fork)
            score.forks[fork].resize(std::max(score.forks[fork].size(), row.primary.forks[fork].size()));
    }
    const bool isSum = score.name == u"gc.time" || score.unit == "counts" || score.unit == "#";
    if (isSum)
        score.summary = {.n = row.iterations, .mean = score.summary.mean / double(row.iterations)};
    return score;
}

Case caseOf(const JmhRow& row)
{
    const QString& method = row.method;
    Case item{.suite = method.contains('.') ? method.section('.', 0, -2) : method,
              .name = method.section('.', -2) + '/' + row.mode,
              .family = method.section('.', -1),
              .line = row.line,
              .status = row.failed ? Status::Failed : Status::Measured};
    ParameterList parameters;
    for (const auto& [key, value] : row.parameters) {
        parameters.add(key, value);
        item.name += '/' + key + '=' + value;
    }
    parameters.add("mode", row.mode);
    if (row.threads > 0)
        parameters.add("threads", QString::number(row.threads));
    if (row.threads > 1)
        item.name += "/threads=" + QString::number(row.threads);
    item.parameters = parameters.parameters();
    return item;
}

Result<void> addSeries(Case& item, const JmhRow& row)
{
    const Unit unit = unitOf(row.primary.unit);
    if (unit.base != "s" && unit.base != "ops/s" && !row.primary.unit.empty())
        return failure(item.name + " has the unknown unit '" + text::toQString(row.primary.unit) + "'");
    auto series = seriesOf(row.primary, unit.base == "s" ? metrics::time() : metrics::throughput(unit.base),
                           unit.factor);
    if (!series || unit.base.isEmpty())
        return failure(item.name + " has no score");
    item.series.push_back(std::move(*series));

    for (const JmhScore& secondary : row.secondary) {
        const JmhScore score = forEachIteration(secondary, row);
        const Unit own = unitOf(score.unit);
        if (auto more = seriesOf(score, Metric(score.name, own.base, own.better), own.factor))
            item.series.push_back(std::move(*more));
    }
    return {};
}

} // namespace

Summary jmhSummary(qint64 n, double score, double error)
{
    Summary summary{.n = n, .mean = score};
    if (n > 2 && error >= 0)
        summary.stddev = error * std::sqrt(double(n)) / stats::studentCritical(0.001, double(n - 1));
    return summary;
}

Result<void> addJmhRow(Run& run, const JmhRow& row)
{
    Case item = caseOf(row);
    if (item.suite.isEmpty())
        return failure("the row names no benchmark");
    if (!row.failed) {
        if (auto added = addSeries(item, row); !added)
            return added;
        if (!item.series.front().independent && item.series.front().samples.size() > 1)
            unite(run.info.caveats, {{NoteKind::OneFork}});
    }
    run.cases.push_back(std::move(item));
    return {};
}

void describeJvm(RunInfo& info, const QString& name, const QString& jdkVersion, const QStringList& arguments)
{
    info.specs.add({spec::runtime, (name + ' ' + jdkVersion).trimmed()});
    info.specs.add({"jvmArgs", arguments.join(' ')});
    if (!jdkVersion.isEmpty())
        info.settings.set("jdk", jdkVersion);
    QStringList settings = arguments;
    settings.removeIf([](const QString& option) { return !canBeSetting(option.section('=', 0, 0), option); });
    if (!settings.isEmpty())
        info.settings.set("jvm_args", settings.join(' '));
}

} // namespace benchlens::harness
