#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/harnesses/jmhrows.h"
#include "core/readers/text.h"

#include <algorithm>

namespace benchlens::harness {

namespace {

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

JmhScore scoreOf(const json::Value& result)
{
    JmhScore score{.name = text::toQString(result.key),
                   .unit = std::string(result["scoreUnit"].text),
                   .summary = {.mean = result["score"].toNumber()}};
    const bool isHistogram = result.has("rawDataHistogram");
    for (const json::Value& fork : result[isHistogram ? "rawDataHistogram" : "rawData"])
        score.forks.push_back(iterationScores(fork, isHistogram));
    return score;
}

JmhRow rowOf(const json::Value& object, int line)
{
    JmhRow row{.method = object["benchmark"].toString(),
               .mode = object["mode"].toString(),
               .threads = std::max<qint64>(toCount(object["threads"].toNumber()), 1),
               .iterations = toCount(std::max(object["forks"].toNumber(), 1.0) *
                                     object["measurementIterations"].toNumber()),
               .primary = scoreOf(object["primaryMetric"]),
               .line = line};
    for (const json::Value& value : object["params"])
        row.parameters.emplace_back(text::toQString(value.key), value.toString());
    std::ranges::transform(object["secondaryMetrics"], std::back_inserter(row.secondary), scoreOf);
    return row;
}

void describeRun(RunInfo& info, const json::Value& row)
{
    QStringList arguments;
    for (const json::Value& argument : row["jvmArgs"])
        arguments << argument.toString();
    describeJvm(info, row["vmName"].toString(), row["jdkVersion"].toString(), arguments);
    for (const std::string_view key : {"vmVersion", "jvm", "jmhVersion"})
        addSpec(info.specs, row[key]);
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
        if (const auto added = addJmhRow(run, rowOf(row, line)); !added)
            parsed.problems.push_back(source.problem(line, added.error().message));
        else if (run.cases.size() == 1)
            describeRun(run.info, row);
    });
    if (!visited)
        return Failure(visited.error());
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
