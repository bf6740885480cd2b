#include "core/graph/formats/formats.h"
#include "core/graph/formats/onnxtypes.h"
#include "core/graph/formats/protobuffer.h"

#include <onnxstructure.pb.h>

#include <QHash>

namespace benchlens::graph {

namespace {

QString text(const std::string& bytes)
{
    return QString::fromStdString(bytes);
}

Tensor tensorOf(const onnx::Tensor& stored)
{
    Tensor tensor{text(stored.name()), onnxTypeName(stored.data_type()), shapeOf(stored.dims())};
    auto& values = tensor.values;
    values = decodeValues(stored.raw_data(), tensor.type);
    values.insert(values.end(), stored.float_data().begin(), stored.float_data().end());
    values.insert(values.end(), stored.int64_data().begin(), stored.int64_data().end());
    // Small floating-point types keep their bits in this field too.
    if (!tensor.type.contains("FLOAT"))
        values.insert(values.end(), stored.int32_data().begin(), stored.int32_data().end());
    if (static_cast<double>(values.size()) != tensor.elements())
        values.clear();
    return tensor;
}

Tensor tensorOf(const onnx::Value& value)
{
    Tensor tensor{text(value.name())};
    const onnx::Type& type = value.type();
    const onnx::Type::Array& array = type.has_sparse() ? type.sparse() : type.tensor();
    if (type.has_sequence())
        tensor.type = "sequence";
    else if (type.has_map())
        tensor.type = "map";
    else
        tensor.type = type.has_maybe() ? "optional" : onnxTypeName(array.elem_type());
    if (array.has_shape()) {
        tensor.shape.emplace();
        for (const auto& dimension : array.shape().dim())
            tensor.shape->push_back({dimension.has_size() ? std::max<qint64>(dimension.size(), -1) : -1,
                                     text(dimension.symbol())});
    }
    return tensor;
}

QString textOf(const onnx::Attribute& attribute)
{
    constexpr int floatType = 1;
    constexpr int integerType = 2;
    if (attribute.has_i() || attribute.type() == integerType)
        return QString::number(attribute.i());
    if (attribute.has_f() || attribute.type() == floatType)
        return QString::number(attribute.f());
    if (attribute.has_t())
        return tensorOf(attribute.t()).description();
    if (attribute.has_g())
        return "graph " + text(attribute.g().name());
    return text(attribute.s()) + listText(attribute.ints()) + listText(attribute.floats()) +
           listText(attribute.strings(), text);
}

/// The value of a Constant node.
Tensor constantOf(const onnx::Attribute& attribute)
{
    if (attribute.has_t())
        return tensorOf(attribute.t());
    if (attribute.name() == "value_int")
        return {{}, "INT64", Shape(), {static_cast<double>(attribute.i())}};
    if (attribute.name() == "value_float")
        return {{}, "FLOAT", Shape(), {attribute.f()}};
    if (attribute.name() == "value_ints")
        return {
            {}, "INT64", Shape{{attribute.ints_size()}}, {attribute.ints().begin(), attribute.ints().end()}};
    return {};
}

Kind kindOf(const std::string& type)
{
    if (type == "If" || type == "Loop" || type == "Scan")
        return Kind::ControlFlow;
    return type == "Constant" ? Kind::Constant : Kind::Operator;
}

/// Reads one graph. A nested one may use the tensors of those around it.
class GraphReader {
public:
    GraphReader(Builder& builder, const GraphReader* outer, int body)
        : m_builder(builder), m_outer(outer), m_body(body)
    {
    }

    void read(const onnx::Graph& graph)
    {
        declareSources(graph);
        for (const auto* values : {&graph.output(), &graph.value_info()}) {
            for (const onnx::Value& value : *values)
                m_described.insert(text(value.name()), &value);
        }
        // Every tensor is declared before any is looked up, since files do not always keep nodes in order.
        std::vector<int> nodes;
        for (const onnx::Node& node : graph.node())
            nodes.push_back(declare(node, static_cast<int>(nodes.size())));
        for (int index = 0; index < graph.node_size(); ++index)
            connect(graph.node(index), nodes[index]);
        for (const onnx::Value& output : graph.output())
            m_builder.addResult(find(text(output.name())), m_body);
    }

private:
    int declare(Tensor tensor)
    {
        const QString name = tensor.name;
        if (m_tensors.contains(name))
            refuse(QString("tensor \"%1\" is written twice").arg(name));
        return m_tensors[name] = m_builder.addTensor(std::move(tensor));
    }

    void declareSources(const onnx::Graph& graph)
    {
        for (const onnx::Tensor& stored : graph.initializer()) {
            if (!m_tensors.contains(text(stored.name())))
                m_builder.addSource(declare(tensorOf(stored)), Kind::Constant, m_body);
        }
        for (const onnx::SparseTensor& sparse : graph.sparse_initializer()) {
            const onnx::Tensor& values = sparse.values();
            m_builder.addSource(
                declare({text(values.name()), onnxTypeName(values.data_type()), shapeOf(sparse.dims())}),
                Kind::Constant, m_body);
        }
        for (const onnx::Value& input : graph.input()) {
            // Old models list their weights as inputs too.
            if (m_tensors.contains(text(input.name())))
                continue;
            const int tensor = declare(tensorOf(input));
            m_builder.addSource(tensor, Kind::Input, m_body);
            if (m_body == none)
                m_builder.graph.inputs.push_back(tensor);
        }
    }

    int declare(const onnx::Node& stored, int position)
    {
        Node node{.name = text(stored.name()),
                  .type = text(stored.op_type()),
                  .kind = kindOf(stored.op_type()),
                  .body = m_body};
        for (const onnx::Attribute& attribute : stored.attribute())
            node.attributes.push_back({text(attribute.name()), textOf(attribute)});
        if (!stored.domain().empty() && stored.domain() != "ai.onnx")
            node.attributes.push_back({"domain", text(stored.domain())});
        for (const std::string& output : stored.output()) {
            if (output.empty())
                continue;
            Tensor tensor;
            if (node.kind == Kind::Constant && stored.attribute_size() > 0 && node.outputs.empty())
                tensor = constantOf(stored.attribute(0));
            else if (const onnx::Value* described = m_described.value(text(output)))
                tensor = tensorOf(*described);
            tensor.name = text(output);
            node.outputs.push_back(declare(std::move(tensor)));
        }
        if (node.name.isEmpty()) {
            // ONNX Runtime's name for it.
            node.aliases << node.type + '_' + QString::number(position);
            if (!node.outputs.empty())
                node.name = m_builder.graph.tensors[node.outputs.front()].name;
        }
        return m_builder.addNode(std::move(node));
    }

    void connect(const onnx::Node& stored, int node)
    {
        for (const std::string& input : stored.input()) {
            if (!input.empty())
                m_builder.graph.nodes[node].inputs.push_back(find(text(input)));
        }
        for (const onnx::Attribute& attribute : stored.attribute()) {
            const auto nest = [&](const onnx::Graph& graph) {
                GraphReader(m_builder, this, m_builder.addBody(text(attribute.name()), node)).read(graph);
            };
            if (attribute.has_g())
                nest(attribute.g());
            std::ranges::for_each(attribute.graphs(), nest);
        }
    }

    int find(const QString& name) const
    {
        for (const GraphReader* reader = this; reader; reader = reader->m_outer) {
            if (const int tensor = reader->m_tensors.value(name, none); tensor != none)
                return tensor;
        }
        refuse(QString("tensor \"%1\" is read, but nothing produces it").arg(name));
    }

    Builder& m_builder;
    const GraphReader* m_outer;
    int m_body;
    QHash<QString, int> m_tensors;
    QHash<QString, const onnx::Value*> m_described;
};

} // namespace

void readOnnx(std::string_view bytes, Builder& builder)
{
    onnx::Model model;
    parseStructure(bytes, model, "ONNX model");
    if (!model.has_graph())
        refuse("the ONNX model is cut off or corrupt: it has no graph");
    builder.graph.format = "onnx";
    builder.graph.version = QString::number(model.ir_version());
    builder.graph.producer = text(model.producer_name() + ' ' + model.producer_version()).trimmed();
    for (const onnx::OperatorSet& set : model.opset_import())
        builder.graph.operatorSets << (set.domain().empty() ? "ai.onnx" : text(set.domain())) + ' ' +
                                          QString::number(set.version());
    GraphReader(builder, nullptr, none).read(model.graph());
}

} // namespace benchlens::graph
