#include "core/graph/formats/formats.h"

#include <pugixml.hpp>

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <map>

namespace benchlens::graph {

namespace {

using Element = pugi::xml_node;

QString text(Element element, const char* attribute)
{
    return QString::fromUtf8(element.attribute(attribute).value());
}

/// Names are separated by commas; "\," is a comma within one.
QStringList nameList(const QString& names)
{
    static const QRegularExpression separator(R"((?<!\\),\s*)");
    return names.isEmpty() ? QStringList()
                           : names.split(separator, Qt::SkipEmptyParts).replaceInStrings("\\,", ",");
}

Kind kindOf(const QString& type)
{
    static const QHash<QString, Kind> kinds = {
        {"Input", Kind::Input},    {"Parameter", Kind::Input},
        {"Result", Kind::Output},  {"Output", Kind::Output},
        {"Const", Kind::Constant}, {"Loop", Kind::ControlFlow},
        {"If", Kind::ControlFlow}, {"TensorIterator", Kind::ControlFlow}};
    return kinds.value(type, Kind::Operator);
}

Tensor tensorOf(Element layer, Element port, const QString& name)
{
    Tensor tensor{name, text(port, "precision"), Shape()};
    if (tensor.type.isEmpty())
        tensor.type = text(layer, "precision");
    if (tensor.type.isEmpty())
        tensor.type = text(layer.child("data"), "element_type");
    for (const Element dimension : port.children("dim")) {
        bool known = false;
        const qint64 size = QByteArray(dimension.child_value()).toLongLong(&known);
        tensor.shape->push_back({known ? std::max<qint64>(size, -1) : -1});
    }
    tensor.aliases = nameList(text(port, "names"));
    return tensor;
}

/// Up to version 7, a layer holds its own weights.
void countBlobs(Element layer, Node& node)
{
    const int bits = typeBits(text(layer, "precision"));
    for (const Element blob : layer.child("blobs").children()) {
        const auto bytes = static_cast<double>(blob.attribute("size").as_ullong());
        const int blobBits = blob.attribute("precision") ? typeBits(text(blob, "precision")) : bits;
        node.bytes += bytes;
        if (blobBits > 0)
            (std::string_view(blob.name()) == "biases" ? node.biases : node.weights) += bytes * 8 / blobBits;
    }
}

/// Reads the layers and edges of the network or of one body, each of which has its own ids.
class NetReader {
public:
    NetReader(std::string_view bytes, Builder& builder, int body, int depth)
        : m_bytes(bytes), m_builder(builder), m_graph(builder.graph), m_body(body), m_depth(depth)
    {
    }

    void read(Element net)
    {
        checkNesting(m_depth);
        for (const Element layer : net.child("layers").children("layer"))
            addLayer(layer);
        for (const Element edge : net.child("edges").children("edge"))
            addEdge(edge);
        for (const auto& [layer, node] : m_layers)
            connect(layer, node);
        if (m_body == none && m_graph.outputs.empty())
            addLooseOutputs();
    }

private:
    using Port = std::pair<std::string_view, std::string_view>;

    static Port portOf(Element layer, Element port)
    {
        return {layer.attribute("id").value(), port.attribute("id").value()};
    }

    [[noreturn]] void refuseAt(Element element, const QString& message) const
    {
        refuse(message, lineAt(m_bytes, element.offset_debug()));
    }

    void addLayer(Element layer)
    {
        Node node{.name = text(layer, "name"), .type = text(layer, "type"), .body = m_body};
        node.kind = kindOf(node.type);
        for (const auto attribute : layer.child("data").attributes())
            node.attributes.push_back({attribute.name(), attribute.value()});
        countBlobs(layer, node);
        node.aliases = nameList(node.attribute(u"originalLayersNames"));
        for (const Element port : layer.child("output").children("port")) {
            const QString suffix = node.outputs.empty() ? QString() : QString(":%1").arg(node.outputs.size());
            node.outputs.push_back(m_builder.addTensor(tensorOf(layer, port, node.name + suffix)));
            if (!m_outputs.emplace(portOf(layer, port), node.outputs.back()).second)
                refuseAt(layer, "two layers or ports have the same id");
        }
        for (const Element port : layer.child("input").children("port"))
            m_inputs.emplace(portOf(layer, port), none);
        if (node.kind == Kind::Input && m_body == none)
            m_graph.inputs.insert(m_graph.inputs.end(), node.outputs.begin(), node.outputs.end());
        recordTime(node);

        const int index = m_builder.addNode(std::move(node));
        m_layers.emplace_back(layer, index);
        for (const char* name : {"body", "then_body", "else_body"}) {
            if (const Element body = layer.child(name))
                NetReader(m_bytes, m_builder, m_builder.addBody(name, index), m_depth + 1).read(body);
        }
    }

    void recordTime(const Node& node)
    {
        const QString time = node.attribute(u"execTimeMcs");
        m_graph.compiled |= !time.isEmpty();
        const double microseconds = parseNumber(time).value_or(missing);
        if (m_body == none && microseconds >= 0 && std::isfinite(microseconds))
            m_graph.profile.push_back({node.name, node.type, microseconds * 1e-6, node.aliases});
    }

    void addEdge(Element edge)
    {
        const auto from =
            m_outputs.find({edge.attribute("from-layer").value(), edge.attribute("from-port").value()});
        const auto to =
            m_inputs.find({edge.attribute("to-layer").value(), edge.attribute("to-port").value()});
        if (from == m_outputs.end() || to == m_inputs.end())
            refuseAt(edge, "the edge names a layer or port that does not exist");
        to->second = from->second;
        m_connected.insert(from->second);
    }

    void connect(Element layer, int index)
    {
        Node& node = m_graph.nodes[index];
        for (const Element port : layer.child("input").children("port")) {
            if (const int tensor = m_inputs.at(portOf(layer, port)); tensor != none)
                node.inputs.push_back(tensor);
        }
        if (node.kind == Kind::Output && m_body == none)
            m_graph.outputs.insert(m_graph.outputs.end(), node.inputs.begin(), node.inputs.end());
    }

    /// Old versions have no Result layers.
    void addLooseOutputs()
    {
        for (const auto& [layer, node] : m_layers) {
            for (const int tensor : std::vector(m_graph.nodes[node].outputs)) {
                if (!m_connected.contains(tensor))
                    m_builder.addResult(tensor);
            }
        }
    }

    std::string_view m_bytes;
    Builder& m_builder;
    Graph& m_graph;
    int m_body;
    int m_depth;
    std::vector<std::pair<Element, int>> m_layers;
    std::map<Port, int> m_outputs; ///< To tensors, as are the inputs.
    std::map<Port, int> m_inputs;
    QSet<int> m_connected;
};

} // namespace

void readOpenVino(std::string_view bytes, Builder& builder)
{
    pugi::xml_document document;
    if (const auto parsed = document.load_buffer(bytes.data(), bytes.size()); !parsed)
        refuse(QString("the XML is cut off or malformed: ") + parsed.description(),
               lineAt(bytes, parsed.offset));
    const Element net = document.child("net");
    if (!net)
        refuse("not an OpenVINO model: its root element is not <net>");
    NetReader(bytes, builder, none, 0).read(net);

    Graph& graph = builder.graph;
    graph.format = graph.compiled ? "openvino-exec" : "openvino-ir";
    graph.version = text(net, "version");
    for (const char* section : {"meta_data", "rt_info"}) {
        if (const Element converter = net.child(section).child("MO_version"))
            graph.producer = "Model Optimizer " + text(converter, "value");
    }
}

} // namespace benchlens::graph
