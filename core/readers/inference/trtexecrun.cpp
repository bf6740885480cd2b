#include "core/readers/folders.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"
#include "core/readers/inference/trtexec.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens::inference::trtexec {

namespace {

const Metric& metricOf(std::size_t phase)
{
    static const std::array<Metric, PhaseCount> all = {
        metrics::time().withAliases({"latency", "latencyMs"}),
        Metric("compute_time", "s", Better::Lower, {"compute", "computeMs"}),
        Metric("h2d_time", "s", Better::Lower, {"h2dMs", "inMs"}),
        Metric("d2h_time", "s", Better::Lower, {"d2hMs", "outMs"}),
        Metric("enqueue_time", "s", Better::Lower)};
    return all[phase];
}

/// With an implicit batch, trtexec counts each input as a query; otherwise a query is a whole batch.
double implicitBatch(const Execution& execution)
{
    const double batch = execution.facts.number({"Batch"});
    const bool hasBatchlessModel =
        !execution.option("deploy").isEmpty() || !execution.option("uff").isEmpty();
    return batch > 1 || hasBatchlessModel ? batch : missing;
}

double batchOf(const Execution& execution, const QString& file)
{
    const QString shape = execution.facts.text({"first input", "Input inference shape"}).section('=', -1);
    for (const double batch : {implicitBatch(execution), numberIn(shape.section('x', 0, 0))}) {
        if (batch >= 1)
            return batch;
    }
    return batchOfPath(file);
}

QString modelPath(const Execution& execution)
{
    for (const char* name : {"onnx", "loadEngine", "deploy", "uff"}) {
        if (QString path = execution.option(name); !path.isEmpty())
            return path;
    }
    return {};
}

/// The log's "Precision" is a build option: it says FP32 for any engine that was loaded, and up to 10.1 for
/// any strongly typed one.
QString precisionOf(const Execution& execution, const QString& file)
{
    const QString stated = execution.facts.text({"Precision"});
    QStringList allowed = stated.section(' ', 0, 0).toLower().split('+');
    const bool isTyped = stated.contains("Strongly Typed") || execution.command.contains(" --stronglyTyped");
    const bool wasBuilt = execution.option("loadEngine").isEmpty() && !precisionIn(allowed.front()).isEmpty();
    if (wasBuilt && !isTyped) {
        if (allowed.size() > 1)
            allowed.removeAll("fp32");
        return allowed.join('+');
    }
    const QString precision = precisionOfPath(modelPath(execution));
    return precision.isEmpty() ? precisionOfPath(file) : precision;
}

QString targetOf(const Execution& execution, const QString& file)
{
    constexpr int foldersSearched = 5;
    QString device = execution.facts.text({"Selected Device"});
    for (int level = 1; level <= foldersSearched && device.isEmpty(); ++level) {
        if (mentionsHardware(folderName(file, level)))
            device = folderName(file, level);
    }
    if (!execution.option("useDLACore").isEmpty())
        return (device + " DLA").trimmed();
    return device.isEmpty() ? "GPU" : device;
}

Specs specsOf(const Facts& facts)
{
    Specs specs;
    const auto addNumber = [&](const QString& key, const QString& rawKey, double unit) {
        const QString raw = facts.text({rawKey, "Application " + rawKey});
        if (numberIn(raw) > 0)
            specs.add({key, exactNumber(std::round(numberIn(raw) * unit)), rawKey, raw});
    };
    const QString device = facts.text({"Selected Device"});
    specs.add({spec::gpu, device, "Selected Device", device});
    const QString capability = facts.text({"Compute Capability"});
    if (numberIn(capability) > 0)
        specs.add({spec::architecture, "sm_" + exactNumber(std::round(numberIn(capability) * 10)),
                   "Compute Capability", capability});
    addNumber(spec::computeUnits, "SMs", 1);
    addNumber(spec::memory, "Device Global Memory", 1 << 20);
    addNumber(spec::clock, "Compute Clock Rate", 1e9);
    addNumber(spec::memoryClock, "Memory Clock Rate", 1e9);
    addNumber(spec::busWidth, "Memory Bus Width", 1);
    for (const QString key :
         {"Shared Memory per SM", "Input inference shape", "Data transfers", "CUDA Graph", "Spin-wait"})
        specs.add({key, facts.text({key}), key, facts.text({key})});
    return specs;
}

/// Whether `time` includes the copies, in the log's words. Exports show it by copies that are all zero.
QString dataTransfers(const Execution& execution, const Times& times)
{
    QString stated = execution.facts.text({"Data transfers"});
    if (!stated.isEmpty() || times.phases[CopyIn].empty())
        return stated;
    const auto took = [](double seconds) { return seconds > 0; };
    return std::ranges::any_of(times.phases[CopyIn], took) || std::ranges::any_of(times.phases[CopyOut], took)
               ? "Enabled"
               : "Disabled";
}

/// "4x3x224x224+4x10". The options name every input, and the log's other lines only the first.
QString inputShapes(const Execution& execution)
{
    static const QRegularExpression dimensions(R"((?:^|[:=])(\d+(?:x\d+)*)(?=,|$))");
    QString stated = execution.option("shapes");
    if (stated.isEmpty())
        stated = execution.facts.text({"first input", "Input inference shape"});
    QStringList shapes;
    for (const QRegularExpressionMatch& match : dimensions.globalMatch(stated))
        shapes << match.captured(1);
    return shapes.join('+');
}

void addSettings(Run& run, const Execution& execution)
{
    using Names = std::initializer_list<std::pair<const char*, const char*>>;
    const auto add = [&](Names names) {
        for (const auto& [key, name] : names)
            addSetting(run, key, execution.facts.text({name}));
    };
    addSetting(run, "input_shape", inputShapes(execution));
    add({{"data_transfers", "Data transfers"},
         {"cuda_graph", "CUDA Graph"},
         {"spin_wait", "Spin-wait"},
         {"multithreading", "Multithreading"},
         {"expose_dma", "ExposeDMA"}});
    // A loaded engine was built with options that this log does not know.
    if (execution.option("loadEngine").isEmpty())
        add({{"sparsity", "Sparsity"},
             {"optimization_level", "BuilderOptimizationLevel"},
             {"input_format", "Input(s)s format"},
             {"input_format", "Inputs format"},
             {"output_format", "Outputs format"},
             {"output_format", "Output(s)s format"}});
}

/// Versions up to 8.4 export the warm-up, which the tool's own summary leaves out.
std::size_t warmupRows(const Execution& execution, const Times& times)
{
    static const QRegularExpression stated(R"(\(\+ (\S+)ms warm up)");
    const double given = numberIn(stated.match(execution.facts.text({"Duration"})).captured(1));
    const double warmup = (std::isnan(given) ? 200 : given) * millisecond;
    const auto measured = std::ranges::find_if(times.starts, [&](double start) { return !(start < warmup); });
    return measured == times.starts.end() ? 0 : static_cast<std::size_t>(measured - times.starts.begin());
}

qint64 inferenceCount(const Execution& execution)
{
    return countOf(execution.facts.number({"queries"}) / std::fmax(1, implicitBatch(execution)));
}

void addPhases(Case& item, const Execution& execution, const Times& times)
{
    const auto warmup = static_cast<std::ptrdiff_t>(warmupRows(execution, times));
    for (std::size_t phase = 0; phase < PhaseCount; ++phase) {
        const std::vector<double>& values = times.phases[phase];
        Summary summary = execution.summaries[phase];
        summary.n = inferenceCount(execution);
        // Copies that were turned off are all zero.
        if (values.size() == times.starts.size() &&
            std::ranges::any_of(values, [](double v) { return v > 0; }))
            item.series.push_back(
                {.metric = metricOf(phase), .samples = {values.begin() + warmup, values.end()}});
        else if (summary.max > 0)
            addSummary(item, metricOf(phase), summary);
    }
}

void addResults(Case& item, const Execution& execution, const Times& times, double batch)
{
    addPhases(item, execution, times);
    const double queryRate = execution.facts.number({"Throughput"});
    addValue(item, itemRate(), std::isnan(implicitBatch(execution)) ? queryRate * batch : queryRate);
    addValue(item, Metric("qps", "queries/s", Better::Higher), queryRate);
    addLayers(item, execution.layers);
    if (item.series.empty())
        return;
    for (const auto& [percent, seconds] : execution.percentiles)
        addValue(item, Metric("latency_p" + exactNumber(percent), "s", Better::Lower), seconds);
    addValue(item, Metric("build_time", "s", Better::Lower), execution.facts.number({"build time"}));
    addValue(item, Metric("deserialize_time", "s", Better::Lower),
             execution.facts.number({"deserialize time"}));
}

} // namespace

bool agree(const Execution& execution, const Times& times)
{
    // A start that is rounded for printing can fall on the other side of the warm-up's end.
    constexpr qint64 slack = 2;
    const auto rows = static_cast<qint64>(times.starts.size() - warmupRows(execution, times));
    const qint64 stated = inferenceCount(execution);
    return stated == 0 || std::abs(rows - stated) <= slack;
}

Run describe(const Execution& execution, const QString& file, const Times& times)
{
    const QString network = networkOfModel(modelPath(execution));
    const double batch = batchOf(execution, file);
    Case item =
        networkCase(network.isEmpty() ? networkOfResult(file) : network, precisionOf(execution, file), batch);
    item.line = execution.line;
    if (const double streams = execution.facts.number({"Inference Streams", "Streams"}); streams > 1)
        item.parameters.set("streams", streams);
    addResults(item, execution, times, batch);
    if (execution.failed && item.series.empty())
        markFailed(item, execution.facts.text({"first error"}));

    Run run = runOf(std::move(item), file, "tensorrt", targetOf(execution, file),
                    execution.facts.text({"TensorRT version"}));
    run.info.date = execution.date;
    run.info.specs = specsOf(execution.facts);
    addSettings(run, execution);
    const QString transfers = dataTransfers(execution, times);
    run.info.specs.add({"Data transfers", transfers});
    addSetting(run, "data_transfers", transfers);
    return run;
}

} // namespace benchlens::inference::trtexec
