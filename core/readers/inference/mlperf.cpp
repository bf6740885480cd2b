#include "core/readers/folders.h"
#include "core/readers/inference/facts.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"
#include "core/readers/json.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <cmath>

namespace benchlens::inference {

namespace {

/// What a summary's place in a submission says. All empty when it lies anywhere else.
struct Place {
    QString round;
    QString submitter;
    QString system;
    QString systemFile;
    QString network;
    QString scenario;
};

Place placeOf(const QString& file)
{
    static const QRegularExpression layout(
        R"(^(.*/([^/]+))/results/([^/]+)/([^/]+)/([^/]+)/performance/(?:[^/]+/)?[^/]+$)");
    static const QRegularExpression round(R"([/_](v\d+\.\d+)/(?:[^/]+/)?[^/]+$)");
    const QRegularExpressionMatch match = layout.match(file);
    if (!match.hasMatch())
        return {};
    const QString submission = match.captured(1);
    return {round.match(submission).captured(1),
            match.captured(2),
            match.captured(3),
            submission + "/systems/" + match.captured(3) + ".json",
            match.captured(4),
            match.captured(5)};
}

/// The folder decides where it names a scenario, since Interactive is run as Server.
QString scenarioOf(const Place& place, const Facts& headline)
{
    for (const char* name : {"Offline", "Server", "Interactive", "SingleStream", "MultiStream"}) {
        if (place.scenario.compare(QLatin1String(name), Qt::CaseInsensitive) == 0)
            return name;
    }
    return headline.text({"Scenario"}).remove(' ');
}

/// The summary's sections. Version 0.5 gives a MultiStream run's latencies twice; the first are per query.
struct Sections {
    Facts headline;
    Facts statistics;
    Facts parameters;
};

/// False for a rate or a latency whose name, unit or number is not known.
bool isUnderstood(std::string_view line)
{
    static const QRegularExpression result(
        R"(^[^*:]*(?:per second[^:]*|(?:latency|token)(?: \(\S+\))? *): *[^\s"])");
    static const QRegularExpression known(
        R"(^(?:(?:completed |scheduled )?(?:samples|tokens) per second(?: \(inferred\))?|)"
        R"((?:min|max|mean|[\d.]+(?:th)?(?: first token)? percentile) )"
        R"((?:(?:first token )?latency|time (?:to|per) output token) \(ns\)) ?: ?(\S+)$)");
    const QString plain = text::toQString(line).toLower().simplified();
    return !plain.contains(result) || numberIn(known.match(plain).capturedView(1)) >= 0;
}

Sections readSections(const Source& source, std::vector<Diagnostic>& problems)
{
    Sections sections;
    Facts perSample;
    Facts* current = &sections.headline;
    for (const auto [line, number] : text::Lines(source.text())) {
        if (text::contains(line, "Additional Stats"))
            current = &sections.statistics;
        else if (text::contains(line, "Per-sample latency"))
            current = &perSample;
        else if (text::contains(line, "Test Parameters Used"))
            current = &sections.parameters;
        if (current == &sections.parameters || isUnderstood(line))
            current->addLine(line);
        else
            problems.push_back(notUnderstood(source, number, text::toQString(line)));
    }
    return sections;
}

void addHeadline(Case& item, const Facts& headline)
{
    static const QRegularExpression percentile(R"(^([\d.]+)th percentile latency)");
    for (const QString& key : headline.keys().filter(percentile))
        addValue(item, latencyPercentile(numberIn(percentile.match(key).captured(1))),
                 headline.number({key}) * nanosecond);
    addValue(item, tokenRate(),
             headline.number({"Tokens per second", "Completed tokens per second",
                              "Tokens per second (inferred)", "Completed tokens per second (inferred)"}));
    const double samples = headline.number(
        {"Samples per second", "Completed samples per second", "Scheduled samples per second"});
    addValue(item, item.find(tokenRate()) ? Metric("sample_rate", "items/s", Better::Higher) : itemRate(),
             samples);
    addValue(item, Metric("samples_per_query", "", Better::Higher), headline.number({"Samples per query"}));
}

void addLatency(Case& item, const Metric& metric, const Facts& statistics, const QStringList& names)
{
    const auto value = [&](const QString& statistic) {
        QStringList keys;
        for (const QString& name : names)
            keys << statistic + ' ' + name + " (ns)";
        return statistics.number(keys) * nanosecond;
    };
    addSummary(item, metric,
               {.mean = value("mean"),
                .median = value("50.00 percentile"),
                .min = value("min"),
                .max = value("max")});
}

void addStatistics(Case& item, const Facts& statistics, const QString& scenario)
{
    // Offline latencies are the time spent in one long queue.
    if (scenario == "Offline")
        return;
    // Only a single stream's latency is the time of one inference.
    const bool isSingle = scenario == "SingleStream";
    addLatency(item, isSingle ? metrics::time() : Metric("query_latency", "s", Better::Lower), statistics,
               {"latency"});
    for (const int percent : {90, 99})
        addValue(item, latencyPercentile(percent),
                 statistics.number({QString("%1.00 percentile latency (ns)").arg(percent)}) * nanosecond);
    addValue(item, itemRate(), statistics.number({"QPS w/ loadgen overhead"}));
    addLatency(item, Metric("first_token_time", "s", Better::Lower), statistics, {"first token latency"});
    addLatency(item, Metric("token_time", "s", Better::Lower), statistics,
               {"time to output token", "time per output token"});
}

/// The load that was offered and its bounds. Other scenarios use these only to size the test.
void addSettings(Run& run, const Facts& parameters, const QString& scenario)
{
    if (scenario == "MultiStream")
        addSetting(run, "samples_per_query", parameters.text({"samples_per_query"}));
    if (scenario != "Server" && scenario != "Interactive")
        return;
    addSetting(run, "target_qps", parameters.text({"target_qps"}));
    for (const QString bound : {"target_latency", "ttft_latency", "tpot_latency"})
        addSetting(run, bound + "_ns", parameters.text({bound + " (ns)"}));
}

/// "141 GB", "125G", "1.8 TB": memory is sold in powers of two.
double bytesIn(const QString& size)
{
    static const QRegularExpression quantity(R"(^([\d.]+) ?([MGT])(?:i?B)?(?![A-Za-z]))");
    const QRegularExpressionMatch match = quantity.match(size);
    const auto power = static_cast<double>(2 + QString("MGT").indexOf(match.captured(2)));
    return std::round(numberIn(match.captured(1)) * std::pow(1024, power));
}

Specs specsOf(const Facts& system)
{
    Specs specs;
    const auto addText = [&](const QString& key, const char* rawKey) {
        if (const QString raw = system.text({rawKey}); raw != "N/A")
            specs.add({key, raw, rawKey, raw});
    };
    const auto addNumber = [&](const QString& key, const char* rawKey, double value) {
        if (value > 0 && std::isfinite(value))
            specs.add({key, exactNumber(value), rawKey, system.text({rawKey})});
    };
    const double nodes = std::fmax(1, system.number({"number_of_nodes"}));
    addText(spec::gpu, "accelerator_model_name");
    addNumber(spec::gpuCount, "accelerators_per_node", system.number({"accelerators_per_node"}) * nodes);
    addNumber(spec::memory, "accelerator_memory_capacity",
              bytesIn(system.text({"accelerator_memory_capacity"})));
    addText(spec::cpu, "host_processor_model_name");
    addNumber(spec::hostMemory, "host_memory_capacity", bytesIn(system.text({"host_memory_capacity"})));
    addText(spec::os, "operating_system");
    addText(spec::runtime, "framework");
    // Submitters disagree on what these count, and in which unit.
    for (const char* key :
         {"system_name", "number_of_nodes", "host_processors_per_node", "host_processor_core_count",
          "accelerator_memory_configuration", "accelerator_frequency"})
        addText(key, key);
    return specs;
}

struct Framework {
    QString name;
    QString version;
};

/// From free text such as "JetPack 4.3 DP, TensorRT 6.0, CUDA 10.0".
Framework frameworkOf(const QString& description)
{
    static const QRegularExpression known(
        R"(\b(tensorrt(?:-llm)?|onnx ?runtime|openvino|tflite|tensorflow(?: lite)?|tf|pytorch|vllm|sglang)\b)"
        R"([- ]?v?(\d[\d.]*)?)");
    static const QHash<QString, QString> spellings = {
        {"tf", "tensorflow"}, {"tensorflow lite", "tflite"}, {"onnx runtime", "onnxruntime"}};
    const QRegularExpressionMatch match = known.match(description.toLower());
    if (!match.hasMatch())
        return {};
    return {spellings.value(match.captured(1), match.captured(1)), match.captured(2)};
}

/// Submitters and rounds reuse system names, and must not become reruns of each other.
QString versionOf(const Framework& framework, const Place& place)
{
    const QString submission = (place.submitter + ' ' + place.round).trimmed();
    const QString software = (framework.name + ' ' + framework.version).trimmed();
    return software.isEmpty() ? submission : software + " (" + submission + ')';
}

Result<Facts> readSystem(const Source& source)
{
    return json::parse(source).map([](const json::Document& document) {
        Facts system;
        system.addMembers(document.root());
        return system;
    });
}

Result<Parsed> readSummary(Source& source)
{
    static const QRegularExpression check("/(?:(?:compliance|audit)/(?:[^/]+/){3,4}TEST[^/]*|TEST\\d\\d[^/]*/"
                                          "performance|accuracy(?=/[^/]+$))/");
    Parsed parsed;
    const auto [headline, statistics, parameters] = readSections(source, parsed.problems);
    if (source.path().contains(check) || headline.text({"Mode"}).startsWith("Accuracy"))
        return Parsed{.skipped = "an MLPerf accuracy or compliance run, which is not a performance result"};

    const Place place = placeOf(source.path());
    const QString scenario = scenarioOf(place, headline);
    Case item =
        networkCase(place.network.isEmpty() ? networkOfResult(source.path()) : place.network, {}, missing);
    item.parameters.set("scenario", scenario);
    addHeadline(item, headline);
    if (item.series.empty() || headline.text({"Result is"}).isEmpty()) {
        parsed.problems.push_back(source.problem(1, "the summary has no result for its scenario"));
        return parsed;
    }
    addStatistics(item, statistics, scenario);
    if (headline.text({"Result is"}).compare("VALID", Qt::CaseInsensitive) != 0)
        markFailed(item, "MLPerf marks this result INVALID");

    // A broken description is reported when it is read itself.
    const Facts system = place.system.isEmpty()
                             ? Facts()
                             : source.openCompanion(place.systemFile).and_then(readSystem).value_or(Facts());
    const Framework framework = frameworkOf(system.text({"framework"}));
    Run run = runOf(std::move(item), source.path(), "mlperf", place.system, versionOf(framework, place));
    run.info.specs = specsOf(system);
    addSettings(run, parameters, scenario);
    if (!place.system.isEmpty())
        run.info.label = scenario + ' ' + folderName(source.path());
    parsed.runs.push_back(std::move(run));
    return parsed;
}

bool isSummary(const Source& source)
{
    return text::contains(source.head().substr(0, 1024), "MLPerf Results Summary");
}

bool isSystem(const Source& source)
{
    const std::string_view head = text::trimmed(source.head());
    return head.starts_with('{') && text::contains(head, "\"system_name\"") &&
           text::contains(head, "\"accelerators_per_node\"") &&
           text::contains(head, "\"host_processor_model_name\"");
}

} // namespace

Reader mlperfSummaryReader()
{
    return {.name = "MLPerf Inference summary", .recognises = isSummary, .read = readSummary};
}

Reader mlperfSystemReader()
{
    return {.name = "MLPerf system description", .recognises = isSystem, .read = [](Source& source) {
                return readSystem(source).map([](const Facts&) {
                    return Parsed{.skipped =
                                      "an MLPerf system description, without the results that it describes"};
                });
            }};
}

} // namespace benchlens::inference
