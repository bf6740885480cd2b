#include "core/graph/formats/builder.h"

#include "core/model/limits.h"

#include <algorithm>

namespace benchlens::graph {

namespace {

std::vector<int> prerequisites(const Graph& graph, int node)
{
    std::vector<int> found = graph.predecessors(node);
    const auto& controls = graph.nodes[node].controlInputs;
    found.insert(found.end(), controls.begin(), controls.end());
    std::erase_if(found, [&](int other) { return graph.nodes[other].closesLoop(); });
    return found;
}

/// Depth first with a stack of our own, since a chain can be a million nodes long.
std::vector<int> topologicalOrder(const Graph& graph)
{
    enum class State : char { New, Open, Done };
    std::vector<State> states(graph.nodes.size());
    std::vector<int> order;
    std::vector<int> stack;
    for (int node = static_cast<int>(graph.nodes.size()) - 1; node >= 0; --node)
        stack.push_back(node);
    while (!stack.empty()) {
        const int node = stack.back();
        if (states[node] != State::New) {
            if (std::exchange(states[node], State::Done) == State::Open)
                order.push_back(node);
            stack.pop_back();
            continue;
        }
        states[node] = State::Open;
        for (const int earlier : prerequisites(graph, node)) {
            if (states[earlier] == State::Open)
                refuse(QString("node \"%1\" depends on its own output").arg(graph.nodes[earlier].label()));
            stack.push_back(earlier);
        }
    }
    return order;
}

void markConstant(Graph& graph, Node& node)
{
    if (node.kind == Kind::Operator) {
        node.constant = !node.inputs.empty() && std::ranges::all_of(node.inputs, [&](int tensor) {
            return graph.nodes[graph.tensors[tensor].producer].constant;
        });
    } else if (node.kind == Kind::Constant || node.kind == Kind::Variable) {
        node.constant = true;
        if (node.outputs.empty())
            return;
        const Tensor& tensor = graph.tensors[node.outputs.front()];
        if (const double count = tensor.elements(); count >= 0) {
            node.weights = count;
            node.biases = 0;
            node.bytes = std::ceil(count * typeBits(tensor.type) / 8);
        }
    }
}

template <typename Number>
std::vector<double> decodeAs(std::string_view bytes, bool bigEndian)
{
    std::vector<double> values;
    for (std::size_t at = 0; at + sizeof(Number) <= bytes.size(); at += sizeof(Number)) {
        const char* start = bytes.data() + at;
        values.push_back(static_cast<double>(bigEndian ? qFromBigEndian<Number>(start)
                                                       : qFromLittleEndian<Number>(start)));
    }
    return values;
}

} // namespace

void refuse(const QString& message, int line)
{
    throw ModelError{message, line};
}

void checkNesting(int depth)
{
    if (depth > limits::nesting)
        refuse(QString("nested deeper than the limit of %1 levels").arg(limits::nesting));
}

int Builder::addTensor(Tensor tensor)
{
    if (tensor.shape && std::ssize(*tensor.shape) > limits::nesting)
        refuse(QString("tensor \"%1\" has more than %2 dimensions").arg(tensor.name).arg(limits::nesting));
    if (tensor.values.size() > smallConstant)
        tensor.values = {};
    graph.tensors.push_back(std::move(tensor));
    return static_cast<int>(graph.tensors.size()) - 1;
}

int Builder::addNode(Node node)
{
    if (m_progress.cancelled())
        refuse("cancelled");
    if (std::ssize(graph.nodes) >= limits::graphNodes)
        refuse("more than the limit of 1,000,000 graph nodes");
    const int index = static_cast<int>(graph.nodes.size());
    const std::vector<int> outputs = std::exchange(node.outputs, {});
    graph.nodes.push_back(std::move(node));
    for (const int tensor : outputs)
        addOutput(index, tensor);
    return index;
}

void Builder::addOutput(int node, int tensor)
{
    if (std::exchange(graph.tensors[tensor].producer, node) != none)
        refuse(QString("tensor \"%1\" is written twice").arg(graph.tensors[tensor].name));
    graph.nodes[node].outputs.push_back(tensor);
}

int Builder::addSource(int tensor, Kind kind, int body)
{
    static const QStringList types = {"Input", "Output", "Constant", "Variable"};
    return addNode({.name = graph.tensors[tensor].name,
                    .type = types[static_cast<int>(kind) - static_cast<int>(Kind::Input)],
                    .kind = kind,
                    .listed = false,
                    .body = body,
                    .outputs = {tensor}});
}

int Builder::addBody(const QString& name, int owner)
{
    graph.bodies.push_back({name, owner});
    return static_cast<int>(graph.bodies.size()) - 1;
}

void Builder::addResult(int tensor, int body)
{
    addNode({.name = graph.tensors[tensor].name,
             .type = "Output",
             .kind = Kind::Output,
             .listed = false,
             .body = body,
             .inputs = {tensor}});
    if (body == none)
        graph.outputs.push_back(tensor);
}

void Builder::finish()
{
    if (graph.nodes.empty())
        refuse("the model has no nodes");
    for (int index = 0; index < std::ssize(graph.nodes); ++index) {
        const Node& node = graph.nodes[index];
        for (const int input : node.inputs) {
            Tensor& tensor = graph.tensors[input];
            if (tensor.producer == none)
                refuse(QString("\"%1\" reads \"%2\", which nothing produces").arg(node.label(), tensor.name));
            if (tensor.consumers.empty() || tensor.consumers.back() != index)
                tensor.consumers.push_back(index);
        }
        if (node.kind == Kind::Output && node.body != none && graph.bodies[node.body].owner != none)
            graph.nodes[graph.bodies[node.body].owner].controlInputs.push_back(index);
    }
    graph.order = topologicalOrder(graph);
    for (const int node : graph.order)
        markConstant(graph, graph.nodes[node]);
}

std::vector<double> decodeValues(std::string_view bytes, const QString& type, bool bigEndian)
{
    if (bytes.empty() || bytes.size() > smallConstant * typeBits(type) / 8)
        return {};
    const QString name = commonTypeName(type);
    if (name == "float32")
        return decodeAs<float>(bytes, bigEndian);
    if (name == "float64")
        return decodeAs<double>(bytes, bigEndian);
    if (name == "int32")
        return decodeAs<qint32>(bytes, bigEndian);
    if (name == "int64")
        return decodeAs<qint64>(bytes, bigEndian);
    if (name == "int8")
        return decodeAs<qint8>(bytes, bigEndian);
    return name == "bool" || name == "uint8" ? decodeAs<quint8>(bytes, bigEndian) : std::vector<double>();
}

QString quantisationText(const std::vector<double>& scales, const std::vector<double>& zeroPoints)
{
    const auto range = [](const std::vector<double>& values) {
        const auto [least, most] = std::ranges::minmax(values);
        return QString::number(least, 'g', 7) +
               (least < most ? " to " + QString::number(most, 'g', 7) : QString());
    };
    if (scales.empty())
        return {};
    return "scale " + range(scales) + (zeroPoints.empty() ? QString() : ", zero point " + range(zeroPoints)) +
           (scales.size() > 1 ? QString(", for each of %1 channels").arg(scales.size()) : QString());
}

QString nameOfCode(const QStringList& names, qint64 code)
{
    return code >= 0 && code < names.size() ? names[code] : QString("#%1").arg(code);
}

int lineAt(std::string_view text, std::size_t offset)
{
    return static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

} // namespace benchlens::graph
