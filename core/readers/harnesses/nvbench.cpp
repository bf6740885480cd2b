#include "core/model/units.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QtEndian>

#include <cmath>
#include <map>
#include <numeric>

namespace benchlens::harness {

namespace {

/// Before 2022, lists were objects keyed by name.
std::string_view nameOf(const json::Value& element)
{
    return element.key.empty() ? element["name"].text : element.key;
}

std::string_view tagOf(const json::Value& summary)
{
    static const std::map<std::string_view, std::string_view> tagOfOldName = {
        {"Number of Samples (Cold)", "nv/cold/sample_size"},
        {"Average GPU Time (Cold)", "nv/cold/time/gpu/mean"},
        {"GPU Relative Standard Deviation (Cold)", "nv/cold/time/gpu/stdev/relative"},
        {"Average CPU Time (Cold)", "nv/cold/time/cpu/mean"},
        {"CPU Relative Standard Deviation (Cold)", "nv/cold/time/cpu/stdev/relative"},
        {"Number of Samples (Batch)", "nv/batch/sample_size"},
        {"Average GPU Time (Batch)", "nv/batch/time/gpu/mean"},
        {"Element Throughput", "nv/cold/bw/item_rate"},
        {"Average Global Memory Throughput", "nv/cold/bw/global/bytes_per_second"}};
    const auto found = tagOfOldName.find(summary.key);
    return found == tagOfOldName.end() ? summary["tag"].text : found->second;
}

const json::Value& datum(const json::Value& summary, std::string_view name)
{
    for (const json::Value& entry : summary["data"]) {
        if (entry["name"].text == name)
            return entry["value"];
    }
    return summary[name]["value"];
}

/// A state's summaries by tag.
class Summaries {
public:
    explicit Summaries(const json::Value& state)
    {
        for (const json::Value& summary : state["summaries"])
            m_numbers.emplace(tagOf(summary), datum(summary, "value").toNumber());
    }

    double number(const std::string& tag) const
    {
        const auto found = m_numbers.find(tag);
        return found != m_numbers.end() && std::isfinite(found->second) ? found->second : missing;
    }

    /// `measure` is "cold", "batch" or "cpu_only"; `clock` is "gpu" or "cpu".
    std::optional<Summary> times(const std::string& measure, const std::string& clock) const
    {
        const std::string prefix = "nv/" + measure + "/time/" + clock + '/';
        const double mean = number(prefix + "mean");
        if (!(mean >= 0))
            return std::nullopt;
        const double absolute = number(prefix + "stdev/absolute");
        return Summary{.n = toCount(number("nv/" + measure + "/sample_size")),
                       .mean = mean,
                       .stddev = std::isnan(absolute) ? mean * number(prefix + "stdev/relative") : absolute,
                       .median = number(prefix + "median"),
                       .min = number(prefix + "min"),
                       .max = number(prefix + "max")};
    }

private:
    std::map<std::string_view, double> m_numbers;
};

Result<std::vector<double>> readSampleFile(Source& source, const QString& name, double count, double mean)
{
    const auto bytes = source.readNamedFile(name);
    if (!bytes)
        return failure(name + ": " + bytes.error().message);
    if (bytes->isEmpty() || static_cast<double>(bytes->size()) != 4 * count || bytes->size() % 4 != 0)
        return failure(name + " does not hold the stated number of samples");
    std::vector<double> samples(bytes->size() / 4);
    for (std::size_t index = 0; index < samples.size(); ++index)
        samples[index] = qFromLittleEndian<float>(bytes->constData() + 4 * index);
    // A later run can overwrite the samples that a renamed result file names.
    if (!(std::abs(std::reduce(samples.begin(), samples.end()) / count - mean) <= 1e-3 * mean))
        return failure(name + " belongs to another run: its mean is not the stated one");
    return samples;
}

/// The stored name can be relative to the writer's working folder, so only its end is used.
Result<std::vector<double>> readSamples(Source& source, const json::Value& summary, double mean)
{
    const QString stored = datum(summary, "filename").toString().replace('\\', '/').section('/', -2);
    const QString renamed = QFileInfo(source.path()).fileName() + "-bin/" + stored.section('/', -1);
    const double count = datum(summary, "size").toNumber();
    auto samples = readSampleFile(source, renamed, count, mean);
    return samples || renamed == stored ? samples : readSampleFile(source, stored, count, mean);
}

Case caseOfState(const json::Value& benchmark, const json::Value& state)
{
    static const QRegularExpression device(R"(^Device=\d+ ?)");
    // CUB marks its axes as compile-time or input/output: "T{ct}".
    static const QRegularExpression mark(R"(\{\w+\}$)");

    Case item{.suite = benchmark["name"].toString()};
    item.name = (item.suite + ' ' + text::toQString(nameOf(state)).remove(device)).trimmed();
    ParameterList parameters;
    for (const json::Value& axis : state["axis_values"]) {
        const json::Value& value = axis["value"];
        const bool isReal = axis["type"].text == "float64" && std::isfinite(value.toNumber());
        parameters.add(text::toQString(nameOf(axis)).remove(mark),
                       isReal ? exactNumber(value.toNumber()) : value.toString());
    }
    item.parameters = parameters.parameters();
    return item;
}

/// Profiler counters and the benchmark's own values.
void addCounters(Case& item, const json::Value& state)
{
    for (const json::Value& summary : state["summaries"]) {
        const std::string_view tag = summary["tag"].text;
        const bool isProfiled = tag.starts_with("nv/cupti/") && summary["hint"].text == "percentage";
        if (isProfiled || (!tag.empty() && !tag.starts_with("nv/"))) {
            const QString name = summary[summary.has("name") ? "name" : "tag"].toString();
            addMean(item, {name, {}, Better::Unknown}, datum(summary, "value").toNumber(), 0);
        }
    }
}

void addResults(Case& item, const json::Value& state)
{
    static const Metric gpuTime = metrics::time().withAliases({"gpu_time", "nv/cold/time/gpu/mean"});
    static const Metric cpuTime("cpu_time", "s", Better::Lower, {"nv/cold/time/cpu/mean"});
    static const Metric batchTime =
        metrics::blockTime().withAliases({"batch_time", "nv/batch/time/gpu/mean"});
    static const Metric itemRate = metrics::throughput("items/s").withAliases({"item_rate"});

    const Summaries summaries(state);
    const auto addTimes = [&](const Metric& metric, const std::optional<Summary>& times) {
        if (times)
            item.series.push_back({.metric = metric, .summary = times});
    };
    const auto cold = summaries.times("cold", "gpu");
    const auto primary = cold ? cold : summaries.times("cpu_only", "cpu");
    addTimes(cold ? gpuTime : metrics::time(), primary);
    addTimes(batchTime, summaries.times("batch", "gpu"));
    addTimes(cpuTime, summaries.times("cold", "cpu"));
    if (primary) {
        const std::string rates = cold ? "nv/cold/bw/" : "nv/cpu_only/bw/";
        addMean(item, itemRate, summaries.number(rates + "item_rate"), primary->n);
        const double bytes = std::round(summaries.number(rates + "global/bytes_per_second") * primary->mean);
        item.bytes = std::isfinite(bytes) ? bytes : 0;
        addMean(item, {"sm_clock", "Hz", Better::Unknown}, summaries.number("nv/cold/sm_clock_rate/mean"),
                primary->n);
    }
    addCounters(item, state);
}

Specs specsOfDevice(const json::Value& device)
{
    static const std::map<std::string_view, QString> terms = {
        {"name", spec::gpu},
        {"number_of_sms", spec::computeUnits},
        {"global_memory_size", spec::memory},
        {"sm_default_clock_rate", spec::clock},
        {"global_memory_bus_peak_clock_rate", spec::memoryClock},
        {"global_memory_bus_width", spec::busWidth},
        {"global_memory_bus_bandwidth", spec::peakBandwidth}};
    Specs specs;
    for (const json::Value& member : device) {
        if (const auto term = terms.find(member.key); term != terms.end())
            addSpec(specs, member, term->second);
        else if (member.key == "sm_version")
            specs.add({spec::architecture, "sm_" + QString::number(toCount(member.toNumber()) / 10),
                       "sm_version", member.toString()});
        else if (member.key != "id")
            addSpec(specs, member);
    }
    return specs;
}

class FileReader {
public:
    FileReader(Source& source, const json::Value& root) : m_source(source), m_root(root)
    {
        for (const json::Value& device : root["devices"])
            m_devices.emplace(device["id"].text, &device);
    }

    Parsed read()
    {
        for (const json::Value& benchmark : m_root["benchmarks"]) {
            for (const json::Value& state : benchmark["states"])
                readState(benchmark, state);
        }
        for (auto& [id, cases] : m_casesOfDevice)
            m_parsed.runs.push_back({describeRun(id), std::move(cases)});
        if (m_withoutSamples > 0) {
            m_parsed.problems.push_back(m_source.problem(0, "only summaries are used for " +
                                                                counted(m_withoutSamples, "state") + "; " +
                                                                m_whyNoSamples));
        }
        explainIfEmpty(m_parsed);
        return std::move(m_parsed);
    }

private:
    void readState(const json::Value& benchmark, const json::Value& state)
    {
        Case item = caseOfState(benchmark, state);
        if (state["is_skipped"].isTrue()) {
            item.message = state["skip_reason"].toString();
            // NVBench catches a benchmark's exception and reports it as a skip.
            item.status = item.message.startsWith("Unexpected error") ? Status::Failed : Status::Skipped;
        } else {
            addResults(item, state);
            if (item.series.empty()) {
                m_parsed.problems.push_back(m_source.problem(0, item.name + " has no measurements"));
                return;
            }
            addSamples(item.series.front(), state);
        }
        m_casesOfDevice[state["device"].text].push_back(std::move(item));
    }

    void addSamples(Series& series, const json::Value& state)
    {
        const json::Value& summaries = state["summaries"];
        const auto file = std::ranges::find_if(summaries, [](const json::Value& summary) {
            return summary["hint"].text == "file/sample_times";
        });
        if (file == summaries.end() || series.metric != metrics::time() || m_source.progress().cancelled())
            return;
        if (auto samples = readSamples(m_source, *file, series.summary->mean)) {
            series.samples = std::move(*samples);
            series.summary.reset();
        } else if (m_withoutSamples++ == 0) {
            m_whyNoSamples = samples.error().message;
        }
    }

    RunInfo describeRun(std::string_view id) const
    {
        RunInfo info = runOfFile(m_source, "nvbench");
        info.key += "#device" + text::toQString(id);
        if (const auto device = m_devices.find(id); device != m_devices.end())
            info.specs = specsOfDevice(*device->second);
        addSpec(info.specs, m_root["meta"]["version"]["nvbench"]["git_version"], "NVBench version");
        info.target = id.empty() ? "CPU" : info.specs.value(spec::gpu);
        if (m_casesOfDevice.size() > 1)
            info.label = QFileInfo(m_source.path()).completeBaseName() + " device " + text::toQString(id);
        return info;
    }

    Source& m_source;
    const json::Value& m_root;
    std::map<std::string_view, const json::Value*> m_devices;
    std::map<std::string_view, std::vector<Case>> m_casesOfDevice;
    Parsed m_parsed;
    int m_withoutSamples = 0;
    QString m_whyNoSamples;
};

bool recognises(const Source& source)
{
    return looksLikeJson(source, '{', {"devices", "benchmarks", "states"}) ||
           looksLikeJson(source, '{', {"devices", "benchmarks", "number_of_sms"});
}

Result<Parsed> read(Source& source)
{
    return json::parse(source).map(
        [&](const json::Document& document) { return FileReader(source, document.root()).read(); });
}

bool recognisesSamples(const Source& source)
{
    static const QRegularExpression place(R"(\.json(-freqs)?-bin/\d+\.bin$)");
    return place.match(source.path()).hasMatch();
}

Result<Parsed> explainSamples(Source& source)
{
    return Parsed{.skipped = source.path().section('/', -2).contains("-freqs-bin/")
                                 ? "NVBench's clock samples; their mean is read from the JSON file"
                                 : "NVBench samples that no JSON file here names"};
}

} // namespace

Reader nvbenchReader()
{
    return {"NVBench", recognises, read, Reader::Needs::Text};
}

Reader nvbenchSamplesReader()
{
    return {"NVBench samples", recognisesSamples, explainSamples, Reader::Needs::Head};
}

} // namespace benchlens::harness
