#include "core/graph/analysers/rules.h"

#include <QJsonArray>
#include <QSet>

#include <map>

namespace benchlens::graph {

namespace {

QJsonValue shapeJson(const Tensor* tensor)
{
    if (!tensor || !tensor->shape)
        return {};
    QJsonArray sizes;
    for (const Dimension& dimension : *tensor->shape)
        sizes << dimension.size;
    return sizes;
}

QJsonValue valueJson(const Tensor& tensor)
{
    QJsonArray values;
    for (const double value : tensor.values)
        values << (commonTypeName(tensor.type) == "bool" ? QJsonValue(value != 0) : QJsonValue(value));
    if (values.isEmpty())
        return {};
    return tensor.shape && tensor.shape->empty() ? values.first() : values;
}

QJsonObject entry(const Tensor* tensor, const QJsonValue& value = {})
{
    const bool typed = tensor && !tensor->type.isEmpty();
    return {{"shape", shapeJson(tensor)},
            {"data_type", typed ? commonTypeName(tensor->type) : QJsonValue()},
            {"value", value}};
}

/// A JSON object keeps its keys sorted, so filling one in any other order takes quadratic time.
QJsonObject objectOf(const std::map<QString, QJsonObject>& entries)
{
    QJsonObject object;
    for (const auto& [name, value] : entries)
        object.insert(name, value);
    return object;
}

/// Whether the node stands where a TensorFlow input pipeline hands data to the network.
bool feedsNetwork(const Graph& graph, const Node& node)
{
    static const QSet<QString> dequeues = {"QueueDequeueMany", "QueueDequeueManyV2", "QueueDequeueUpTo",
                                           "QueueDequeueUpToV2"};
    if (!dequeues.contains(node.type) || node.inputs.empty())
        return node.type == "IteratorGetNext";
    const Tensor& queue = graph.tensors[node.inputs.front()];
    return graph.nodes[queue.producer].type == "FIFOQueueV2" && queue.consumers.size() == 1;
}

/// A queue states the shapes of its elements, and the batch comes before them.
Tensor pipelineOutput(const Graph& graph, const Node& node, int port)
{
    Tensor tensor = graph.tensors[node.outputs[port]];
    if (tensor.shape || node.inputs.empty() || node.type == "IteratorGetNext")
        return tensor;
    const Node& queue = graph.nodes[graph.tensors[node.inputs.front()].producer];
    const QString stated = queue.attribute(u"shapes").section(']', port, port);
    if (stated.contains('[')) {
        tensor.shape = Shape(1);
        for (const QString& size : stated.section('[', 1).split(',', Qt::SkipEmptyParts))
            tensor.shape->push_back({size == "?" ? -1 : size.toLongLong()});
    }
    return tensor;
}

} // namespace

Result<Findings> describeInputs(const Graph& graph)
{
    std::map<QString, QJsonObject> inputs;
    for (const int index : graph.inputs) {
        const Tensor& tensor = graph.tensors[index];
        const auto& fallback = graph.nodes[tensor.producer].inputs;
        inputs[tensor.name] =
            entry(&tensor, fallback.empty() ? QJsonValue() : valueJson(graph.tensors[fallback[0]]));
    }
    QStringList cuts;
    for (const Node& node : graph.nodes) {
        if (node.body != none || !feedsNetwork(graph, node))
            continue;
        for (int port = 0; port < std::ssize(node.outputs); ++port) {
            const Tensor tensor = pipelineOutput(graph, node, port);
            const QString name = node.name + ':' + QString::number(port);
            inputs[name] = entry(&tensor);
            cuts << name + (tensor.shape ? toString(*tensor.shape) : QString());
        }
        // The second input of a dequeue is only its batch size.
        if (node.inputs.size() > 1)
            inputs.erase(graph.tensors[node.inputs[1]].name);
    }
    Findings findings{{{"inputs", objectOf(inputs)}}};
    if (!cuts.isEmpty())
        findings.hints << QString(
                              "The model reads its data from an iterator or a queue. To convert it, cut the "
                              "graph at %1, and replace each unknown (negative) dimension with a size.")
                              .arg(namesInBrief(cuts));
    return findings;
}

Result<Findings> describeNodes(const Graph& graph)
{
    std::map<QString, QJsonObject> nodes;
    for (int index = 0; index < std::ssize(graph.nodes); ++index) {
        const Node& node = graph.nodes[index];
        if (!node.listed || node.body != none)
            continue;
        const bool distinct = !node.name.isEmpty() && !nodes.contains(node.name);
        nodes[distinct ? node.name : node.label() + '#' + QString::number(index)] =
            entry(graph.result(index));
    }
    return Findings{{{"intermediate", objectOf(nodes)}}};
}

Result<Findings> findBooleanInputs(const Graph& graph)
{
    QStringList names;
    for (const int input : graph.inputs) {
        if (commonTypeName(graph.tensors[input].type) == "bool")
            names << graph.tensors[input].name;
    }
    if (names.isEmpty())
        return {};
    return Findings{
        .hints = {QString("A boolean input (%1) is probably a switch between training and inference. "
                          "Freeze it to a constant, so that the unused branch can be removed.")
                      .arg(namesInBrief(names))}};
}

} // namespace benchlens::graph
