#include "core/readers/folders.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/text.h"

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

/// The score of each iteration of a fork. In mode "sample" an iteration is a list of [value, count].
std::vector<double> iterationScores(const json::Value& fork, bool isHistogram)
{
    if (!isHistogram)
        return finiteNumbers(fork);
    std::vector<double> scores;
    for (const json::Value& iteration : fork) {
        double sum = 0;
        double count = 0;
        for (const json::Value& bucket : iteration) {
            if (const auto pair = finiteNumbers(bucket); pair.size() == 2) {
                sum += pair[0] * pair[1];
                count += pair[1];
            }
        }
        if (count > 0)
            scores.push_back(sum / count);
    }
    return scores;
}

/// The samples are the forks' means: iterations in one JVM share its luck. One fork has only iterations.
std::optional<Series> seriesOf(const json::Value& result, const Metric& metric, double factor)
{
    const bool isHistogram = result.has("rawDataHistogram");
    std::vector<double> forkMeans;
    std::vector<double> iterations;
    for (const json::Value& fork : result[isHistogram ? "rawDataHistogram" : "rawData"]) {
        if (auto scores = iterationScores(fork, isHistogram); !scores.empty()) {
            forkMeans.push_back(std::reduce(scores.begin(), scores.end()) / double(scores.size()));
            iterations = std::move(scores);
        }
    }
    const bool forked = forkMeans.size() > 1;
    Series series{.metric = metric, .samples = forked ? forkMeans : iterations, .independent = forked};
    for (double& sample : series.samples)
        sample *= factor;
    std::erase_if(series.samples, [](double sample) { return !std::isfinite(sample); });
    if (!series.samples.empty())
        return series;
    series.summary = Summary{.mean = result["score"].toNumber() * factor};
    return std::isfinite(series.summary->mean) ? std::optional(series) : std::nullopt;
}

Case caseOf(const json::Value& row)
{
    const QString method = row["benchmark"].toString();
    Case item{.suite = method.contains('.') ? method.section('.', 0, -2) : method,
              .name = method.section('.', -2) + '/' + row["mode"].toString(),
              .family = method.section('.', -1)};
    ParameterList parameters;
    for (const json::Value& value : row["params"]) {
        parameters.add(value);
        item.name += '/' + text::toQString(value.key) + '=' + value.toString();
    }
    parameters.add("mode", row["mode"].toString());
    const qint64 threads = std::max<qint64>(toCount(row["threads"].toNumber()), 1);
    parameters.add("threads", QString::number(threads));
    if (threads > 1)
        item.name += "/threads=" + QString::number(threads);
    item.parameters = parameters.parameters();
    return item;
}

Result<Case> readRow(const json::Value& row)
{
    const json::Value& primary = row["primaryMetric"];
    Case item = caseOf(row);
    if (item.suite.isEmpty())
        return failure("the row names no benchmark");
    const Unit unit = unitOf(primary["scoreUnit"].text);
    if (unit.base != "s" && unit.base != "ops/s")
        return failure(item.name + " has the unknown unit '" + primary["scoreUnit"].toString() + "'");
    auto series =
        seriesOf(primary, unit.base == "s" ? metrics::time() : metrics::throughput(unit.base), unit.factor);
    if (!series)
        return failure(item.name + " has no score");
    item.series.push_back(std::move(*series));

    for (const json::Value& secondary : row["secondaryMetrics"]) {
        const Unit own = unitOf(secondary["scoreUnit"].text);
        const Metric metric(text::toQString(secondary.key).remove(u'·'), own.base, own.better);
        if (auto more = seriesOf(secondary, metric, own.factor))
            item.series.push_back(std::move(*more));
    }
    return item;
}

Specs specsOf(const json::Value& row)
{
    Specs specs;
    specs.add({spec::runtime, (row["vmName"].toString() + ' ' + row["jdkVersion"].toString()).trimmed()});
    for (const std::string_view key : {"vmVersion", "jvm", "jmhVersion"})
        addSpec(specs, row[key]);
    QStringList arguments;
    for (const json::Value& argument : row["jvmArgs"])
        arguments << argument.toString();
    specs.add({"jvmArgs", arguments.join(' ')});
    return specs;
}

Parameters settingsOf(const json::Value& row)
{
    QStringList arguments;
    for (const json::Value& argument : row["jvmArgs"]) {
        const QString option = argument.toString();
        if (canBeSetting(option.section('=', 0, 0), option))
            arguments << option;
    }
    Parameters settings;
    if (row.has("jdkVersion"))
        settings.set("jdk", row["jdkVersion"].toString());
    if (!arguments.isEmpty())
        settings.set("jvm_args", arguments.join(' '));
    return settings;
}

bool recognises(const Source& source)
{
    return looksLikeJson(source, '[', {"benchmark", "primaryMetric"});
}

Result<Parsed> read(Source& source)
{
    Parsed parsed;
    Run run{runOfFile(source, "jmh")};
    const auto visited = json::visitRows(source, {}, [&](const json::Value& row, int line) {
        auto item = readRow(row);
        if (!item) {
            parsed.problems.push_back(source.problem(line, item.error().message));
            return;
        }
        if (run.cases.empty()) {
            run.info.specs = specsOf(row);
            run.info.settings = settingsOf(row);
        }
        item->line = line;
        run.cases.push_back(std::move(*item));
    });
    if (!visited)
        return Failure(visited.error());
    const auto hasOneFork = [](const Case& item) {
        return !item.series.front().independent && item.series.front().samples.size() > 1;
    };
    if (std::ranges::any_of(run.cases, hasOneFork)) {
        run.info.caveats << Note{NoteKind::OneFork};
    }
    parsed.runs.push_back(std::move(run));
    addOutcome(parsed, *visited);
    return parsed;
}

} // namespace

Reader jmhReader()
{
    return {"JMH", recognises, read, Reader::Needs::Text};
}

} // namespace benchlens::harness
