#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/text.h"

namespace benchlens::harness {

namespace {

/// Objects are written with their memory addresses, which differ from run to run.
bool isPlain(const json::Value& value)
{
    return !value.text.empty() && !value.text.starts_with("UNSERIALIZABLE[") &&
           !text::contains(value.text, " at 0x");
}

Case caseOf(const json::Value& benchmark)
{
    const QString name = benchmark[benchmark.has("fullname") ? "fullname" : "name"].toString();
    const qsizetype bracket = name.endsWith(']') ? name.indexOf('[') : -1;
    Case item{.suite = name.left(bracket), .name = name};

    const json::Value& values = benchmark["params"];
    ParameterList parameters;
    for (const json::Value& value : values) {
        if (isPlain(value))
            parameters.add(value);
    }
    if (bracket >= 0 && (values.children.empty() || !std::ranges::all_of(values, isPlain)))
        parameters.add("id", name.sliced(bracket + 1).chopped(1));
    item.parameters = parameters.parameters();
    return item;
}

void addResults(Case& item, const json::Value& stats)
{
    const qint64 rounds = toCount(stats["rounds"].toNumber());
    Series time{.metric = metrics::time(), .samples = finiteNumbers(stats["data"])};
    if (time.samples.empty()) {
        time.summary = summaryOf(stats, rounds);
        if (!time.summary)
            return;
    }
    item.series.push_back(std::move(time));
    addMean(item, metrics::throughput("ops/s").withAliases({"ops"}), stats["ops"].toNumber(), rounds);
}

RunInfo describeRun(const Source& source, const json::Value& root)
{
    RunInfo info = runOfFile(source, "pytest", root["datetime"].toString());
    const json::Value& machine = root["machine_info"];
    const json::Value& cpu = machine["cpu"];
    const auto addJoined = [&](const QString& key, std::string_view first, std::string_view second) {
        info.specs.add({key, (machine[first].toString() + ' ' + machine[second].toString()).trimmed()});
    };
    addSpec(info.specs, cpu[cpu.has("brand_raw") ? "brand_raw" : "brand"], spec::cpu);
    addSpec(info.specs, cpu["count"], spec::cpuCount);
    addSpec(info.specs, machine["node"], spec::host);
    addSpec(info.specs, machine["machine"]);
    addSpec(info.specs, machine["python_compiler"]);
    addSpec(info.specs, root["version"], "pytest-benchmark version");
    addJoined(spec::os, "system", "release");
    addJoined(spec::runtime, "python_implementation", "python_version");
    if (const QString python = info.specs.value(spec::runtime); !python.isEmpty())
        info.settings.set("python", python);
    info.target = plainCpuName(info.specs.value(spec::cpu));

    const json::Value& commit = root["commit_info"];
    addSpec(info.specs, commit["branch"]);
    const QString id = commit["id"].toString();
    if (!id.isEmpty() && id != "unversioned" && id != "unknown")
        info.version = shortCommit(id) + (commit["dirty"].isTrue() ? "-dirty" : "");
    return info;
}

bool recognises(const Source& source)
{
    return looksLikeJson(source, '{', {"benchmarks", "machine_info", "commit_info"}) ||
           looksLikeJson(source, '{', {"benchmarks", "fullname", "stats"});
}

Result<Parsed> read(Source& source)
{
    Parsed parsed;
    std::vector<Case> cases;
    const auto visited = json::visitRows(source, "benchmarks", [&](const json::Value& benchmark, int line) {
        Case item = caseOf(benchmark);
        item.line = line;
        addResults(item, benchmark["stats"]);
        if (item.name.isEmpty() || item.series.empty())
            parsed.problems.push_back(
                source.problem(line, "the benchmark has no name, or no times in its stats"));
        else
            cases.push_back(std::move(item));
    });
    if (!visited)
        return Failure(visited.error());
    parsed.runs.push_back({describeRun(source, visited->rest.root()), std::move(cases)});
    addOutcome(parsed, *visited);
    return parsed;
}

} // namespace

Reader pytestReader()
{
    return {"pytest-benchmark", recognises, read, Reader::Needs::Text};
}

} // namespace benchlens::harness
