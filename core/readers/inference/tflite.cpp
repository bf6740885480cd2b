#include "core/readers/folders.h"
#include "core/readers/inference/companions.h"
#include "core/readers/inference/facts.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <cmath>

namespace benchlens::inference {

namespace {

constexpr std::string_view timingsLine = "nference timings in us:";

/// One execution of benchmark_model.
struct Execution {
    Facts options;
    Facts summary;             ///< The "Inference timings" line.
    std::vector<Facts> counts; ///< The "count=" lines: the warm-up, then the measurement.
    Facts memory;
    QString delegate;
    std::vector<Part> layers;
};

Facts factsIn(std::string_view line, char between, std::string_view separator)
{
    Facts facts;
    for (const std::string_view part : text::split(line, between)) {
        if (const auto pair = text::keyValue(part, separator))
            facts.add(text::toQString(pair->first), text::toQString(pair->second));
    }
    return facts;
}

/// Cells are separated by a tab and padded with spaces; a terminal may have made spaces of the tabs.
QStringList cellsOf(std::string_view row)
{
    static const QRegularExpression gap(R"(\s{2,}|\t|(?<=[\d\]]) (?=\[))");
    return text::toQString(row).split(gap, Qt::SkipEmptyParts);
}

/// The name is "[output tensors]:node index". A delegate's row covers nodes that it does not name.
Part layerOf(const QString& name, const QString& type, double seconds)
{
    Part layer{name, type, seconds};
    const qsizetype end = name.lastIndexOf(']');
    if (name.startsWith('[') && end > 0 && !type.contains("Delegate", Qt::CaseInsensitive))
        layer.sources = name.mid(1, end - 1).split(", ", Qt::SkipEmptyParts);
    return layer;
}

/// The first table after the profile's title is in run order; the others repeat it.
std::vector<Part> readLayers(std::string_view log)
{
    const std::size_t title = log.find("Operator-wise Profiling Info for Regular Benchmark Runs");
    std::vector<Part> layers;
    QStringList header;
    for (const auto [line, number] : text::Lines(log.substr(std::min(title, log.size())))) {
        if (text::trimmed(line).empty())
            continue;
        const QStringList cells = cellsOf(line);
        if (header.isEmpty()) {
            if (cells.contains("[avg ms]") && cells.contains("[node type]"))
                header = cells;
            continue;
        }
        const auto cell = [&](const char* column) { return cells.value(header.indexOf(column)); };
        const double perCall = numberIn(cell("[avg ms]")) * millisecond;
        if (cells.size() < header.size() || !(perCall >= 0))
            break;
        const QString name = cells.mid(header.size() - 1).join(' ');
        layers.push_back(
            layerOf(name, cell("[node type]"), perCall * std::fmax(1, numberIn(cell("[times called]")))));
    }
    return layers;
}

Execution readSection(std::string_view log)
{
    static const QRegularExpression applied("^Explicitly applied (.+?) delegate");
    Execution execution{.layers = readLayers(log)};
    for (const auto [whole, number] : text::Lines(log)) {
        // Newer builds put "INFO: " first, and Android's log "tflite  : ".
        const auto prefixed = text::keyValue(whole, ": ");
        const bool hasPrefix = prefixed && (prefixed->first == "INFO" || prefixed->first.ends_with("tflite"));
        const std::string_view line = hasPrefix ? prefixed->second : text::trimmed(whole);
        if (line.starts_with("count="))
            execution.counts.push_back(factsIn(line, ' ', "="));
        else if (const auto timings = text::keyValue(line, timingsLine))
            execution.summary = factsIn(timings->second, ',', ":");
        else if (const auto memory = text::keyValue(line, "Peak memory footprint (MB):"))
            execution.memory = factsIn(memory->second, ' ', "=");
        else if (line.starts_with("Explicitly applied") && !text::contains(line, "will not be executed"))
            execution.delegate = applied.match(text::toQString(line)).captured(1);
        else
            execution.options.addLine(line);
    }
    return execution;
}

Summary measurement(const Execution& execution)
{
    if (execution.counts.size() < 2)
        return {.mean = execution.summary.number({"Inference (avg)", "Inference", "no stats"}) * microsecond};
    const Facts& facts = execution.counts.back();
    const qint64 count = countOf(facts.number({"count"}));
    // When all times are equal there is only "curr=N(all same)".
    const double only = numberIn(facts.text({"curr"}).section('(', 0, 0)) * microsecond;
    if (facts.text({"avg"}).isEmpty())
        return {.n = count, .mean = only, .stddev = count > 1 ? 0 : missing};
    // The tool divides by n.
    const double correction = count > 1 ? std::sqrt(double(count) / double(count - 1)) : missing;
    return {.n = count,
            .mean = facts.number({"avg"}) * microsecond,
            .stddev = facts.number({"std"}) * correction * microsecond,
            .median = facts.number({"median"}) * microsecond,
            .min = facts.number({"min"}) * microsecond,
            .max = facts.number({"max"}) * microsecond};
}

/// These two delegates drive any device, and the log does not say which.
QString targetOf(const Execution& execution, const QString& file)
{
    const bool isGeneric = execution.delegate == "EXTERNAL" || execution.delegate == "NNAPI";
    if (QString device = deviceOfPath(file); isGeneric && !device.isEmpty() && device != "CPU")
        return device;
    return execution.delegate.isEmpty() ? "CPU" : execution.delegate;
}

QString unbracketed(const QString& value)
{
    return value.startsWith('[') && value.endsWith(']') ? value.mid(1).chopped(1) : value;
}

Case caseOf(const Execution& execution, const QString& model, const QString& file)
{
    const QString network = networkOfModel(model);
    const QString precision = precisionOfPath(model);
    Case item = networkCase(network.isEmpty() ? networkOfResult(file) : network,
                            precision.isEmpty() ? precisionOfPath(file) : precision, batchOfPath(file));
    const QString threads = execution.options.text({"#threads used for CPU inference", "Num threads"});
    if (const double count = numberIn(unbracketed(threads)); count > 0)
        item.parameters.set("threads", count);
    addSummary(item, metrics::time(), measurement(execution));
    if (item.series.empty())
        return item;
    const double firstWarmup =
        execution.counts.size() < 2 ? missing : execution.counts.front().number({"first", "curr"});
    addValue(item, metrics::first(), execution.summary.number({"First inference"}) * microsecond);
    addValue(item, metrics::first(), firstWarmup * microsecond);
    addValue(item, metrics::loadTime(), execution.summary.number({"Init"}) * microsecond);
    addValue(item, Metric("peak_memory", "B", Better::Lower),
             execution.memory.number({"overall"}) * (1 << 20));
    addLayers(item, execution.layers);
    return item;
}

void addSettings(Run& run, const Execution& execution)
{
    static const QRegularExpression isSetting(
        "^(?:use|allow|gpu|nnapi|hexagon|xnnpack|require full|enable op profiling|input shapes|"
        "external delegate options|max number of delegated|min nodes "
        "per)\\b(?!.*(?:path|dir|file|available))");
    static const QRegularExpression gaps("[^a-z0-9]+");
    const Facts& options = execution.options;
    addSetting(run, "delegate", execution.delegate);
    addSetting(run, "delegate_library",
               unbracketed(options.text({"External delegate path"})).section('/', -1));
    addSetting(run, "model_megabytes", options.text({"The input model file size (MB)"}));
    for (const QString& key : options.keys().filter(isSetting)) {
        // The tool brackets its options, which tells them from a delegate's messages.
        if (const QString value = options.text({key}); value.startsWith('[') && !value.contains('/'))
            addSetting(run, key.split(gaps, Qt::SkipEmptyParts).join('_'), unbracketed(value));
    }
}

Result<Parsed> read(Source& source)
{
    std::vector<LogSection> sections = logSections(source.text(), "STARTING!");
    if (sections.empty())
        sections = {{source.text(), 1}};
    Parsed parsed;
    for (std::size_t index = 0; index < sections.size() && !source.progress().cancelled(); ++index) {
        const Execution execution = readSection(sections[index].text);
        const QString model = unbracketed(execution.options.text({"Graph"}));
        Case item = caseOf(execution, model, source.path());
        item.line = sections[index].line;
        if (item.series.empty() && text::contains(sections[index].text, "Benchmarking failed")) {
            markFailed(item, execution.options.text({"ERROR"}));
        } else if (item.series.empty()) {
            parsed.problems.push_back(
                source.problem(item.line, "this benchmark_model run stops before its results"));
            continue;
        }
        addNamedModel(parsed, source, item.suite, model);
        parsed.runs.push_back(
            runOf(std::move(item), source.path(), "tflite", targetOf(execution, source.path())));
        parsed.runs.back().info.key = sectionKey(source.path(), index);
        addSettings(parsed.runs.back(), execution);
    }
    separateExecutions(parsed.runs);
    return parsed;
}

bool isLog(const Source& source)
{
    const std::string_view head = source.head();
    return text::contains(head, timingsLine) ||
           (text::contains(head, "STARTING!") && text::contains(head, "Graph: ["));
}

} // namespace

Reader tfLiteReader()
{
    return {.name = "TFLite benchmark_model", .recognises = isLog, .read = read};
}

} // namespace benchlens::inference
