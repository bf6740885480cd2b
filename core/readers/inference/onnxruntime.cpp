#include "core/readers/folders.h"
#include "core/readers/inference/companions.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"
#include "core/readers/json.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace benchlens::inference {

namespace {

constexpr std::string_view kernelSuffix = "_kernel_time";

struct Node {
    std::string name;
    QString type;
    QString provider;
    QString precision;
    bool holdsSubgraph = false;
};

struct Event {
    std::size_t node = 0;
    double start = 0; ///< In microseconds, like the next two.
    double duration = 0;
    double ownTime = 0;
};

struct Input {
    qint64 batch = 0;
    QString shape; ///< Without the batch.

    bool operator<(const Input& other) const
    {
        return std::tie(batch, shape) < std::tie(other.batch, other.shape);
    }
};

/// The inferences of one input size.
struct Profile {
    std::vector<double> seconds;
    /// Microseconds by node. The cold first inference counts only when it is the only one.
    std::map<std::size_t, double> nodeTimes;
    std::map<std::size_t, std::vector<double>> nodeSamples; ///< Seconds in each of those inferences.
};

std::size_t warmInferences(const Profile& profile)
{
    return std::max<std::size_t>(1, profile.seconds.size() - 1);
}

QString precisionOfElement(std::string_view type)
{
    if (type == "float")
        return "fp32";
    return type == "bfloat16" ? "bf16" : precisionIn(text::toQString(type));
}

/// `[{"float": [8, 128]}]` gives the member `float`.
const json::Value* firstInput(const json::Value& arguments)
{
    const auto inputs = arguments["input_type_shape"].children;
    return inputs.empty() || inputs.front().children.empty() ? nullptr : &inputs.front().children.front();
}

/// From the given dimension on: "3x224x224".
QString shapeOf(const json::Value& tensor, qsizetype first = 0)
{
    QStringList sizes;
    for (const json::Value& size : tensor)
        sizes << size.toString();
    return sizes.mid(first).join('x');
}

double bytesOf(const json::Value& tensor)
{
    const std::string_view type = tensor.key;
    const std::string_view bits = type.substr(std::min(type.find_first_of("123468"), type.size()));
    double bytes = text::leadingNumber(bits.substr(0, bits.find('e'))).value_or(8) / 8;
    if (type == "float" || type == "double")
        bytes = type == "float" ? 4 : 8;
    for (const json::Value& size : tensor)
        bytes *= size.toNumber();
    return bytes;
}

/// Finds the tensor that an inference was given. A node's inputs include its weights, in any place.
class InputFinder {
public:
    /// For each node in turn; null for one that works on weights alone.
    const json::Value* inputOf(const json::Value& arguments)
    {
        std::vector<const json::Value*> inputs = tensorsIn(arguments["input_type_shape"]);
        // Weights do not count towards this size.
        const double given = arguments["activation_size"].toNumber();
        std::erase_if(inputs, [&](const json::Value* input) {
            return given == 0 || bytesOf(*input) > given || m_madeOfWeights.contains(shapeOf(*input));
        });
        if (inputs.empty()) {
            for (const json::Value* output : tensorsIn(arguments["output_type_shape"]))
                m_madeOfWeights.insert(shapeOf(*output));
            return nullptr;
        }
        for (const json::Value* input : inputs) {
            if (bytesOf(*input) == given)
                return input;
        }
        // A look-up takes its table first.
        const bool looksUp = arguments["op_name"].text.starts_with("Gather") && inputs.size() > 1;
        return inputs[looksUp && !inputs[1]->children.empty() ? 1 : 0];
    }

private:
    static std::vector<const json::Value*> tensorsIn(const json::Value& list)
    {
        std::vector<const json::Value*> tensors;
        for (const json::Value& entry : list) {
            if (!entry.children.empty())
                tensors.push_back(&entry.children.front());
        }
        return tensors;
    }

    std::set<QString> m_madeOfWeights; ///< Shapes, such as those of dequantised weights.
};

class Trace {
public:
    /// False for an event without a valid duration.
    bool add(const json::Value& row)
    {
        const std::string_view category = row["cat"].text;
        const std::string_view name = row["name"].text;
        const double duration = row["dur"].toNumber();
        if (!std::isfinite(duration) || duration < 0)
            return category != "Node" && category != "Session";
        if (category == "Node" && name.ends_with(kernelSuffix))
            addKernel(name.substr(0, name.size() - kernelSuffix.size()), duration, row);
        else if (category == "Session" && name == "model_run")
            endInference(duration);
        else if (category == "Session" &&
                 (name == "session_initialization" || name.starts_with("model_loading")))
            m_loadTime = std::fmax(m_loadTime, 0) + duration * microsecond;
        return true;
    }

    bool endsMidInference() const { return !m_events.empty(); }

    /// The provider with most time, unless that is the CPU, to which every other one falls back.
    QString target() const
    {
        const QString provider = heaviest(&Node::provider, "CPUExecutionProvider");
        return provider.isEmpty() ? heaviest(&Node::provider).remove("ExecutionProvider")
                                  : QString(provider).remove("ExecutionProvider");
    }

    void addSettings(Run& run) const
    {
        std::set<QString> providers;
        for (const Node& node : m_nodes)
            providers.insert(QString(node.provider).remove("ExecutionProvider"));
        providers.erase(QString());
        addSetting(run, "providers", QStringList(providers.begin(), providers.end()).join('+'));
        if (!hasSeveralShapes())
            addSetting(run, "input_shape", m_profiles.begin()->first.shape);
        if (m_threads > 0)
            addSetting(run, "threads", QString::number(m_threads));
        // The only sign of the optimisation level. With branches it depends on the data.
        if (std::ranges::none_of(m_nodes, &Node::holdsSubgraph))
            addSetting(run, "nodes", QString::number(m_nodes.size()));
    }

    std::vector<Case> cases(const QString& network, const QString& file) const
    {
        const QString precision = precisionGiven(precisionOfPath(file));
        std::vector<Case> all;
        const bool namesShapes = hasSeveralShapes();
        for (const auto& [input, profile] : m_profiles) {
            Case item = networkCase(network, precision,
                                    input.batch > 0 ? static_cast<double>(input.batch) : batchOfPath(file));
            if (namesShapes && !input.shape.isEmpty())
                item.parameters.set("input_shape", input.shape);
            item.series.push_back(
                {.metric = metrics::time().withAliases({"model_run"}), .samples = profile.seconds});
            addValue(item, metrics::first(), profile.seconds.front());
            addValue(item, metrics::loadTime(), m_loadTime);
            addLayers(item, layersOf(profile));
            all.push_back(std::move(item));
        }
        return all;
    }

private:
    bool hasSeveralShapes() const
    {
        return std::ranges::any_of(m_profiles, [this](const auto& entry) {
            return entry.first.shape != m_profiles.begin()->first.shape;
        });
    }

    /// A quantised or mixed model may spend most of its time in fp32, so a name counts if a node bears it
    /// out.
    QString precisionGiven(const QString& named) const
    {
        static const QRegularExpression quantised("^Q[A-Z]|Integer|[Qq]uantize|NBits|Bnb4");
        const bool isNarrow = named.startsWith("int") || named == "fp8" || named == "fp4";
        const auto bearsOut = [&](const Node& node) {
            return node.precision == named || (isNarrow && node.type.contains(quantised));
        };
        const QString recorded = heaviest(&Node::precision);
        return recorded.isEmpty() || (!named.isEmpty() && std::ranges::any_of(m_nodes, bearsOut)) ? named
                                                                                                  : recorded;
    }

    void addKernel(std::string_view name, double duration, const json::Value& row)
    {
        const json::Value& arguments = row["args"];
        if (m_events.empty()) {
            m_finder.emplace();
            m_input = {};
        }
        if (const json::Value* input = m_finder ? m_finder->inputOf(arguments) : nullptr) {
            const bool hasBatch = input->children.size() > 1;
            m_input = {hasBatch ? countOf(input->children.front().toNumber()) : 0,
                       shapeOf(*input, hasBatch ? 1 : 0)};
            m_finder.reset();
        }
        // The oldest versions leave an unnamed node without a name.
        const std::string position =
            name.empty() ? std::string(arguments["op_name"].text) + " #" + std::to_string(m_events.size())
                         : "";
        Event event{nodeNamed(name.empty() ? position : name, arguments), row["ts"].toNumber(), duration,
                    duration};
        // The nodes of a loop's body or a branch have events of their own, which end first.
        const bool nests = m_nodes[event.node].holdsSubgraph;
        for (; nests && !m_outermost.empty() && m_events[m_outermost.back()].start >= event.start;
             m_outermost.pop_back())
            event.ownTime = std::max(0.0, event.ownTime - m_events[m_outermost.back()].duration);
        m_outermost.push_back(m_events.size());
        m_events.push_back(event);
    }

    std::size_t nodeNamed(std::string_view name, const json::Value& arguments)
    {
        if (const auto found = m_nodeByName.find(name); found != m_nodeByName.end())
            return found->second;
        const QString type = arguments["op_name"].toString();
        if (const json::Value& pool = arguments["thread_scheduling_stats"]; pool.has("sub_threads"))
            m_threads = std::max(m_threads, pool["sub_threads"].children.size() + 1);
        const json::Value* input = firstInput(arguments);
        m_nodes.push_back({std::string(name), type, arguments["provider"].toString(),
                           input ? precisionOfElement(input->key) : QString(),
                           type == "Loop" || type == "If" || type == "Scan"});
        return m_nodeByName[m_nodes.back().name] = m_nodes.size() - 1;
    }

    void endInference(double duration)
    {
        Profile& profile = m_profiles[m_input];
        profile.seconds.push_back(duration * microsecond);
        if (profile.seconds.size() == 2)
            profile = {.seconds = profile.seconds};
        for (const Event& event : m_events) {
            profile.nodeTimes[event.node] += event.ownTime;
            std::vector<double>& samples = profile.nodeSamples[event.node];
            samples.resize(warmInferences(profile));
            samples.back() += event.ownTime * microsecond;
        }
        m_events.clear();
        m_outermost.clear();
    }

    /// The value of the property on whose nodes most time was spent.
    QString heaviest(QString Node::*property, const QString& ignored = {}) const
    {
        std::map<QString, double> times;
        for (const auto& [input, profile] : m_profiles) {
            for (const auto& [node, time] : profile.nodeTimes)
                times[m_nodes[node].*property] += time;
        }
        times.erase(QString());
        times.erase(ignored);
        const auto most = std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; });
        return most == times.end() ? QString() : most->first;
    }

    std::vector<Part> layersOf(const Profile& profile) const
    {
        static const QRegularExpression suffix(R"(_nchwc(?:_token_\d+)?$)");
        const auto inferences = static_cast<double>(warmInferences(profile));
        std::vector<Part> layers;
        for (const auto& [index, time] : profile.nodeTimes) {
            const Node& node = m_nodes[index];
            Part layer{QString::fromStdString(node.name), node.type, time / inferences * microsecond};
            layer.samples = profile.nodeSamples.at(index);
            layer.samples.resize(warmInferences(profile));
            if (!node.type.startsWith("Reorder") && !node.type.startsWith("Memcpy"))
                layer.sources << QString(layer.name).remove(suffix);
            layers.push_back(std::move(layer));
        }
        return layers;
    }

    std::deque<Node> m_nodes; ///< A deque, because the map's keys point into it.
    std::unordered_map<std::string_view, std::size_t> m_nodeByName;
    std::vector<Event> m_events;          ///< Of the inference in progress.
    std::vector<std::size_t> m_outermost; ///< Those of them that are not inside a later one.
    std::optional<InputFinder> m_finder;  ///< Until it has found that inference's input.
    Input m_input;
    std::size_t m_threads = 0;
    std::map<Input, Profile> m_profiles;
    double m_loadTime = missing;
};

/// The only ONNX file in the trace's folder, or else in the one above.
QString modelNear(const QString& file)
{
    static const QRegularExpression model(R"(\.(?:onnx|ort)$)");
    for (const int levels : {1, 2}) {
        const QStringList models = entriesOfSmallFolder(file.section('/', 0, -1 - levels)).filter(model);
        if (!models.isEmpty())
            return models.size() == 1 ? models.front() : QString();
    }
    return {};
}

QDateTime dateInName(const QString& file)
{
    static const QRegularExpression stamp(R"((\d{4}-\d\d-\d\d)_(\d\d-\d\d-\d\d))");
    const QRegularExpressionMatch match = stamp.match(folderName(file, 0));
    return {QDate::fromString(match.captured(1), Qt::ISODate),
            QTime::fromString(match.captured(2), "HH-mm-ss"), Qt::UTC};
}

Result<Parsed> readTrace(Source& source)
{
    Trace trace;
    int firstBadLine = 0;
    int lastLine = 0;
    auto visited = json::visitRows(source, {}, [&](const json::Value& row, int line) {
        lastLine = line;
        if (!trace.add(row) && firstBadLine == 0)
            firstBadLine = line;
    });
    if (!visited)
        return Failure(visited.error());

    const QString model = modelNear(source.path());
    const QString modelNetwork = networkOfModel(model);
    const QString network = modelNetwork.isEmpty() ? networkOfResult(source.path()) : modelNetwork;
    std::vector<Case> cases = trace.cases(network, source.path());
    Parsed parsed{.problems = std::move(visited->problems)};
    if (firstBadLine > 0)
        parsed.problems.push_back(
            source.problem(firstBadLine, "events without a valid \"dur\" were left out"));
    if (cases.empty()) {
        if (trace.endsMidInference())
            parsed.problems.push_back(
                source.problem(lastLine, "the trace stops before its first inference ends"));
        else
            parsed.skipped = "an ONNX Runtime trace without a complete inference";
        return parsed;
    }
    Run run = runOf(cases.front(), source.path(), "onnxruntime", trace.target());
    run.cases = std::move(cases);
    trace.addSettings(run);
    run.info.date = dateInName(source.path());
    if (trace.endsMidInference() || visited->cutOff)
        run.info.caveats << Note{NoteKind::IncompleteTrace};
    parsed.runs.push_back(std::move(run));
    if (!model.isEmpty())
        parsed.models.push_back({network, model});
    return parsed;
}

bool isTrace(const Source& source)
{
    const std::string_view head = text::trimmed(source.head());
    return head.starts_with('[') && text::contains(head, "\"Session\"") &&
           (text::contains(head, "\"session_initialization\"") || text::contains(head, "\"model_run\""));
}

} // namespace

Reader onnxRuntimeTraceReader()
{
    return {
        .name = "ONNX Runtime trace", .recognises = isTrace, .read = readTrace, .needs = Reader::Needs::Text};
}

} // namespace benchlens::inference
