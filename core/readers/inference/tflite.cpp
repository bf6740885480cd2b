#include "core/readers/consoletext.h"
#include "core/readers/folders.h"
#include "core/readers/inference/companions.h"
#include "core/readers/inference/facts.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens::inference {

namespace {

constexpr std::string_view timingsLine = "nference timings in us:";
constexpr std::string_view liteRtTitle = "= BENCHMARK RESULTS =";

/// One execution of benchmark_model, TFLite's or LiteRT's.
struct Execution {
    Facts options;
    Facts summary;             ///< The "Inference timings" line, or LiteRT's block; times in microseconds.
    std::vector<Facts> counts; ///< The "count=" lines: the warm-up, then the measurement.
    double peakMebibytes = missing;
    QString delegate;
    QString failure;
    std::vector<Part> layers;
    int line = 0;
    bool sharesProcess = false; ///< With an earlier one, whose memory then counts too.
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

/// Of a "count=" line.
Summary summaryOf(const Facts& facts)
{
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

/// Without "INFO: ", Android's "tflite  : " and LiteRT's "[file.cc:305] ".
std::string_view messageOf(std::string_view line)
{
    if (const auto pair = text::keyValue(line, ": ");
        pair && (pair->first == "INFO" || pair->first.ends_with("tflite") || pair->first.ends_with("litert")))
        line = pair->second;
    if (const auto pair = text::keyValue(line, "] ");
        pair && (text::contains(pair->first, ".cc:") || text::contains(pair->first, ".h:")))
        line = pair->second;
    return text::trimmed(line);
}

bool tellsOfFailure(std::string_view line)
{
    return std::ranges::any_of(std::array{"Benchmarking failed", "failed to invoke",
                                          "Run failed: ", "Error while running a single-option run"},
                               [&](const char* words) { return text::contains(line, words); });
}

class LogReader {
public:
    LogReader(const Source& source, std::vector<Diagnostic>& problems)
        : m_source(source), m_problems(problems)
    {
    }

    std::vector<Execution> read()
    {
        visitPlainLines(m_source, [&](std::string_view whole, int number) {
            const std::string_view line = messageOf(whole);
            if (line.empty())
                return;
            if (const bool isProcess = text::contains(line, "STARTING!");
                isProcess || startsExecution(line)) {
                m_executions.push_back({.line = number, .sharesProcess = !isProcess && m_hasProcess});
                m_hasProcess |= isProcess;
                m_table = Table::Outside;
            }
            if (!m_executions.empty() && !readLine(m_executions.back(), line))
                m_problems.push_back(notUnderstood(m_source, number, text::toQString(line)));
        });
        return std::move(m_executions);
    }

private:
    /// benchmark_performance_options runs several in one process, and each lists its options anew.
    bool startsExecution(std::string_view line) const
    {
        const std::string_view key = line.substr(0, line.find(':'));
        const bool isOpening = key == "Log parameter values verbosely" || key == "Min num runs" ||
                               key == "Num threads" || key == "Graph" || key == "Loading model from";
        if (m_executions.empty())
            return isOpening || line.starts_with("count=") || text::contains(line, timingsLine) ||
                   text::contains(line, liteRtTitle);
        const Execution& last = m_executions.back();
        if (text::contains(line, timingsLine))
            return !last.summary.text({"Inference (avg)", "Inference", "no stats"}).isEmpty();
        return isOpening && (!last.counts.empty() || !last.options.text({text::toQString(key)}).isEmpty());
    }

    /// False for a result that makes no sense, as with the functions below.
    bool readLine(Execution& execution, std::string_view line)
    {
        static const QRegularExpression applied("^Explicitly applied (.+?) delegate");
        if (m_table != Table::Outside)
            return readTableLine(execution, line);
        if (line.starts_with("count=")) {
            const Facts& facts = execution.counts.emplace_back(factsIn(line, ' ', "="));
            return facts.number({"count"}) == 0 || summaryOf(facts).mean >= 0;
        }
        if (const auto timings = text::keyValue(line, timingsLine)) {
            execution.summary = factsIn(timings->second, ',', ":");
            return !execution.summary.keys().isEmpty() &&
                   std::ranges::all_of(execution.summary.keys(), [&](const QString& key) {
                       return parseNumber(execution.summary.text({key})).has_value();
                   });
        }
        if (text::contains(line, "Operator-wise Profiling Info for Regular Benchmark Runs"))
            m_table = Table::Announced;
        else if (line.starts_with("Explicitly applied") && !text::contains(line, "will not be executed"))
            execution.delegate = applied.match(text::toQString(line)).captured(1);
        else if (execution.failure.isEmpty() && tellsOfFailure(line))
            execution.failure = text::toQString(line);
        execution.options.addLine(line);
        const auto pair = text::keyValue(line);
        return !pair || readFigure(execution, pair->first, pair->second);
    }

    static bool readFigure(Execution& execution, std::string_view key, std::string_view rawValue)
    {
        static const QHash<QString, QString> liteRtTimes = {{"Model initialization", "Init"},
                                                            {"Warmup (first)", "First inference"},
                                                            {"Inference (avg)", "Inference (avg)"}};
        static const QRegularExpression runs(R"(\((\d+) runs\))");
        const QString value = text::toQString(rawValue);
        if (const QString name = liteRtTimes.value(text::toQString(key)); !name.isEmpty()) {
            const double time = millisecondsIn(value);
            execution.summary.add(name, time >= 0 ? exactNumber(time * 1000) : QString());
            execution.summary.add("runs", runs.match(value).captured(1));
            return time >= 0;
        }
        if (key == "Peak memory footprint (MB)")
            execution.peakMebibytes = factsIn(rawValue, ' ', "=").number({"overall"});
        else if (key.starts_with("Overall peak memory footprint (MB)"))
            execution.peakMebibytes = numberIn(value);
        else if (key == "Peak memory")
            execution.peakMebibytes = value.endsWith(" MB") ? numberIn(value) : missing;
        else
            return !key.starts_with("Overall peak memory") && !text::contains(key, "nference timings in");
        return execution.peakMebibytes >= 0;
    }

    /// The first table after the profile's title is in run order; the others repeat it.
    bool readTableLine(Execution& execution, std::string_view line)
    {
        const QStringList cells = cellsOf(line);
        if (m_table == Table::Announced && line.starts_with('='))
            return true;
        if (m_table == Table::Announced && cells.contains("[node type]")) {
            m_header = cells;
            m_table = cells.contains("[avg ms]") ? Table::Rows : Table::Outside;
            return m_table == Table::Rows;
        }
        if (m_table == Table::Announced || !text::contains(line, "%")) {
            m_table = Table::Outside;
            return readLine(execution, line);
        }
        const auto cell = [&](const char* column) { return cells.value(m_header.indexOf(column)); };
        const double perCall = numberIn(cell("[avg ms]")) * millisecond;
        if (cells.size() < m_header.size() || !(perCall >= 0))
            return false;
        execution.layers.push_back(layerOf(cells.mid(m_header.size() - 1).join(' '), cell("[node type]"),
                                           perCall * std::fmax(1, numberIn(cell("[times called]")))));
        return true;
    }

    enum class Table { Outside, Announced, Rows };

    const Source& m_source;
    std::vector<Diagnostic>& m_problems;
    std::vector<Execution> m_executions;
    bool m_hasProcess = false;
    Table m_table = Table::Outside;
    QStringList m_header;
};

Summary measurement(const Execution& execution)
{
    if (execution.counts.size() >= 2)
        return summaryOf(execution.counts.back());
    return {.n = countOf(execution.summary.number({"runs"})),
            .mean = execution.summary.number({"Inference (avg)", "Inference", "no stats"}) * microsecond};
}

QString targetOf(const Execution& execution, const QString& file)
{
    QString device = deviceOfPath(file);
    // LiteRT names no delegate, whichever device it uses.
    if (execution.delegate.isEmpty() && !execution.options.text({"Loading model from"}).isEmpty()) {
        for (const QString accelerator : {"NPU", "GPU"}) {
            if (execution.options.text({"Use " + accelerator}) == "[1]")
                return accelerator;
        }
        return device;
    }
    // These two delegates drive any device, and the log does not say which.
    const bool isGeneric = execution.delegate == "EXTERNAL" || execution.delegate == "NNAPI";
    if (isGeneric && !device.isEmpty() && device != "CPU")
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
    if (!execution.sharesProcess)
        addValue(item, Metric("peak_memory", "B", Better::Lower), execution.peakMebibytes * (1 << 20));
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
    Parsed parsed;
    const std::vector<Execution> executions = LogReader(source, parsed.problems).read();
    if (executions.empty())
        return source.fail(1, "this benchmark_model log holds no results");
    for (std::size_t index = 0; index < executions.size() && !source.progress().cancelled(); ++index) {
        const Execution& execution = executions[index];
        const QString model = unbracketed(execution.options.text({"Graph", "Loading model from"}));
        Case item = caseOf(execution, model, source.path());
        item.line = execution.line;
        if (!execution.failure.isEmpty()) {
            const QString error = execution.options.text({"ERROR"});
            markFailed(item, error.isEmpty() ? execution.failure : error);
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
    const bool namesModel = text::contains(head, "Graph: [") || text::contains(head, "Loading model from: ");
    return text::contains(head, timingsLine) || (text::contains(head, "STARTING!") && namesModel) ||
           (text::contains(head, liteRtTitle) && text::contains(head, "Model initialization:"));
}

} // namespace

Reader tfLiteReader()
{
    return {.name = "TFLite benchmark_model", .recognises = isLog, .read = read};
}

} // namespace benchlens::inference
