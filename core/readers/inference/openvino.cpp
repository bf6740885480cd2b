#include "core/readers/inference/openvino.h"

#include "core/readers/folders.h"
#include "core/readers/inference/companions.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchlens::inference::openvino {

namespace {

QString modelPath(const Facts& facts)
{
    return facts.text({"-m", "-path_to_model"});
}

QString networkOf(const Facts& facts, const QString& file)
{
    QString network = networkOfModel(modelPath(facts));
    // A log named after its model file is more telling than the name that a converter left in the model.
    if (network.isEmpty() && !folderName(file, 0).contains(".xml"))
        network = networkOfModel(facts.text({"topology"}));
    return network.isEmpty() ? networkOfResult(file) : network;
}

QString precisionOf(const Facts& facts, const QString& file)
{
    for (const QString& precision :
         {precisionOfPath(modelPath(facts)), precisionIn(facts.text({"precision"})), precisionOfPath(file)}) {
        if (!precision.isEmpty())
            return precision;
    }
    return {};
}

void addParameters(Case& item, const Facts& facts, const QString& file)
{
    static const QRegularExpression hintWord("(?<![a-z])(latency|throughput)(?![a-z])");
    // "PerformanceMode.LATENCY" in some versions.
    QString hint = facts.text({"performance_hint", "-hint", "-perf_hint"}).section('.', -1).toLower();
    if (hint.isEmpty())
        hint = hintWord.match(folderName(file, 0)).captured(1);
    const QString requests = facts.text({"-nireq", "-number_infer_requests"});
    const std::pair<QString, QString> settings[] = {
        {"mode", facts.text({"api", "-api", "-api_type"}).toLower()},
        {"hint", hint == "tput" ? "throughput" : hint},
        {"requests", numberIn(requests) > 1 ? requests : QString()},
        {"streams", facts.text({"-nstreams", "-number_streams"})},
        {"threads", facts.text({"-nthreads", "-number_threads"})},
        {"shape", facts.text({"-data_shape", "-shape"})},
        {"infer_precision", facts.text({"-infer_precision"})}};
    for (const auto& [key, value] : settings) {
        if (!value.isEmpty())
            item.parameters.set(key, value);
    }
}

void addSettings(Run& run, const Facts& facts)
{
    static const std::pair<QString, QStringList> settings[] = {
        {"input_shape", {"input shapes"}},
        {"input_type", {"input types", "-ip", "-input_precision"}},
        {"output_type", {"-op", "-output_precision"}},
        {"io_types", {"-iop", "-input_output_precision"}},
        {"layout", {"-layout"}},
        {"requests", {"number of parallel infer requests", "nireq"}},
        {"streams", {"num_streams"}},
        {"threads", {"inference_num_threads"}},
        {"infer_precision", {"inference_precision_hint"}},
        {"execution_mode", {"execution_mode_hint"}},
        {"pinning", {"enable_cpu_pinning", "-pin", "-infer_threads_pinning"}},
        {"hyper_threading", {"enable_hyper_threading"}},
        {"inference_only", {"-inference_only"}}};
    for (const auto& [key, names] : settings)
        addSetting(run, key, facts.text(names));
}

void addLatency(Case& item, const Facts& facts)
{
    Summary latency{
        .n = countOf(facts.number({"total number of iterations", "iterations_num"})),
        .mean = facts.number({"avg latency", "average latency (ms)", "latency_avg"}) * millisecond,
        .median = facts.number({"latency (ms)", "median latency (ms)", "latency_median"}) * millisecond,
        .min = facts.number({"min latency", "min latency (ms)", "latency_min"}) * millisecond,
        .max = facts.number({"max latency", "max latency (ms)", "latency_max"}) * millisecond};

    // With -latency_percentile, that percentile takes the median's place.
    static const QRegularExpression percentileKey(R"(^(?:latency \()?(\d+) percentile)");
    double percent = facts.number({"percentile_boundary"});
    double percentile = latency.median;
    for (const QString& key : facts.keys().filter(percentileKey)) {
        percent = numberIn(percentileKey.match(key).captured(1));
        percentile = facts.number({key}) * millisecond;
    }
    const bool isMedian = std::isnan(percent) || percent == 50;
    latency.median = isMedian ? percentile : missing;
    addSummary(item, metrics::time().withAliases({"latency"}), latency);
    if (!isMedian)
        addValue(item, latencyPercentile(percent), percentile);
}

void addResults(Case& item, const Facts& facts)
{
    addLatency(item, facts);
    addValue(item, itemRate(), facts.number({"throughput"}));
    if (item.series.empty())
        return;
    addValue(item, metrics::first(),
             facts.number({"first inference time (ms)", "first_inference_time"}) * millisecond);
    const double read = facts.number({"read network time (ms)", "read model time (ms)", "read_model_time"});
    const double compile =
        facts.number({"load network time (ms)", "compile model time (ms)", "load model time (ms)",
                      "load_model_time", "compile_model_time", "import network time (ms)",
                      "import model time (ms)", "import_network_time", "import_model_time"});
    addValue(item, metrics::loadTime(), (std::isnan(read) ? compile : read + compile) * millisecond);
}

std::vector<std::size_t> orderByName(const std::vector<Part>& layers)
{
    std::vector<std::size_t> order(layers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return layers[index].name; });
    return order;
}

/// Each request lists the same layers, in a sorted report by its own times; one with fewer was cut short.
std::vector<Part> meanOverRequests(const std::vector<std::vector<Part>>& requests)
{
    std::vector<Part> layers;
    int count = 0;
    for (const std::vector<Part>& request : requests) {
        if (layers.empty()) {
            layers = request;
            count = 1;
        } else if (request.size() == layers.size()) {
            const std::vector<std::size_t> ours = orderByName(layers);
            const std::vector<std::size_t> theirs = orderByName(request);
            for (std::size_t index = 0; index < layers.size(); ++index)
                layers[ours[index]].seconds += request[theirs[index]].seconds;
            ++count;
        }
    }
    for (Part& layer : layers)
        layer.seconds /= count;
    return layers;
}

} // namespace

Part counterLayer(const QString& name, const QString& type, double seconds)
{
    const bool isOverhead = type == "Reorder" || type == "Output" || name.startsWith('<');
    return {name, type, seconds, isOverhead ? QStringList() : name.split(',', Qt::SkipEmptyParts)};
}

bool addRun(Parsed& parsed, const Source& source, const QString& file, const Execution& execution)
{
    const Facts& facts = execution.facts;
    const QString network = networkOf(facts, file);
    Case item = networkCase(network, precisionOf(facts, file), facts.number({"batch size", "-b"}));
    item.line = execution.line;
    addParameters(item, facts, file);
    addResults(item, facts);
    if (const QString error = facts.text({"error"}); item.series.empty() && !error.isEmpty())
        markFailed(item, error);
    else
        addLayers(item, meanOverRequests(execution.requests));
    if (item.series.empty() && item.status == Status::Measured)
        return false;

    QString target = facts.text({"execution devices", "target device", "-d", "-target_device"});
    if (target.isEmpty())
        target = deviceOfPath(file);
    Run run = runOf(std::move(item), file, "openvino", target, facts.text({"version"}));
    addSettings(run, facts);
    run.info.specs.add({spec::runtime, facts.text({"build"})});
    if (const qint64 requests = countOf(facts.number({"number of parallel infer requests", "nireq"}));
        requests > 1) {
        run.info.specs.add({"Parallel requests", QString::number(requests)});
        run.info.caveats << Note{NoteKind::OverlappingRequests};
    }
    parsed.runs.push_back(std::move(run));
    addNamedModel(parsed, source, network, modelPath(facts));
    return true;
}

} // namespace benchlens::inference::openvino
