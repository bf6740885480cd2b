#include "core/graph/formats/formats.h"
#include "core/graph/formats/protobuffer.h"

#include <tensorflowstructure.pb.h>

#include <QHash>
#include <QSet>

#include <map>

namespace benchlens::graph {

namespace {

namespace tf = tensorflow;

QString text(const std::string& bytes)
{
    return QString::fromStdString(bytes);
}

QString typeName(int code)
{
    // A reference to a type has 100 added.
    const int plain = code % 100;
    if (plain == tf::DT_INVALID)
        return {};
    return tf::DataType_IsValid(plain) ? text(tf::DataType_Name(plain)).mid(3) : nameOfCode({}, code);
}

std::optional<Shape> shapeFrom(const tf::Shape& stored)
{
    Shape shape;
    for (const auto& dimension : stored.dim())
        shape.push_back({std::max<qint64>(dimension.size(), -1)});
    return stored.unknown_rank() ? std::nullopt : std::optional(shape);
}

QString shapeText(const tf::Shape& stored)
{
    const auto shape = shapeFrom(stored);
    return shape ? toString(*shape) : "?";
}

Tensor tensorOf(const tf::Tensor& stored)
{
    Tensor tensor{{}, typeName(stored.dtype()), shapeFrom(stored.tensor_shape())};
    const double count = tensor.elements();
    if (count > 0 && count <= smallConstant) {
        auto& values = tensor.values = decodeValues(stored.tensor_content(), tensor.type);
        const auto append = [&](const auto&... lists) {
            (values.insert(values.end(), lists.begin(), lists.end()), ...);
        };
        append(stored.float_val(), stored.double_val(), stored.int_val(), stored.int64_val(),
               stored.bool_val());
        // The last value stands for all that follow it.
        if (!values.empty())
            values.resize(static_cast<std::size_t>(count), double(values.back()));
    }
    return tensor;
}

QString textOf(const tf::Value& value)
{
    switch (value.kind_case()) {
    case tf::Value::kS: return text(value.s());
    case tf::Value::kI: return QString::number(value.i());
    case tf::Value::kF: return QString::number(value.f());
    case tf::Value::kB: return value.b() ? "true" : "false";
    case tf::Value::kType: return typeName(value.type());
    case tf::Value::kShape: return shapeText(value.shape());
    case tf::Value::kTensor: return tensorOf(value.tensor()).description();
    case tf::Value::kFunc: return text(value.func().name());
    default: break;
    }
    const auto& list = value.list();
    return listText(list.s(), text) + listText(list.i()) + listText(list.f()) + listText(list.b()) +
           listText(list.type(), typeName) + listText(list.shape(), shapeText) +
           listText(list.func(), [](const auto& callee) { return text(callee.name()); });
}

Kind kindOf(const QString& op)
{
    static const QSet<QString> controlFlow = {
        "Enter",    "Exit",          "Merge",           "Switch",
        "LoopCond", "NextIteration", "RefEnter",        "RefSwitch",
        "If",       "StatelessIf",   "While",           "StatelessWhile",
        "Case",     "StatelessCase", "PartitionedCall", "StatefulPartitionedCall"};
    static const QHash<QString, Kind> sources = {
        {"Placeholder", Kind::Input},   {"PlaceholderWithDefault", Kind::Input},
        {"Const", Kind::Constant},      {"Variable", Kind::Variable},
        {"VariableV2", Kind::Variable}, {"VarHandleOp", Kind::Variable}};
    return controlFlow.contains(op) ? Kind::ControlFlow : sources.value(op, Kind::Operator);
}

/// A node's attributes by name.
class Attributes {
public:
    explicit Attributes(const tf::Node& node)
    {
        for (const auto& attribute : node.attr())
            m_values.emplace(attribute.key(), &attribute.value());
    }

    const tf::Value& operator[](std::string_view key) const
    {
        const auto found = m_values.find(key);
        return found == m_values.end() ? tf::Value::default_instance() : *found->second;
    }

private:
    std::map<std::string_view, const tf::Value*> m_values;
};

QString outputType(const tf::Node& node, const Attributes& attributes, int port)
{
    static const QSet<QString> tests = {"Equal",      "NotEqual",     "Less",       "LessEqual",
                                        "Greater",    "GreaterEqual", "LogicalAnd", "LogicalOr",
                                        "LogicalNot", "LoopCond",     "IsNan",      "IsFinite"};
    if (tests.contains(text(node.op())))
        return "BOOL";
    if (node.op() == "Rank")
        return "INT32";
    for (const char* key : {"output_types", "component_types", "Tout", "dtypes"}) {
        if (const auto& list = attributes[key].list(); port < list.type_size())
            return typeName(list.type(port));
    }
    for (const char* key : {"DstT", "out_type", "output_type", "dtype", "T", "Tparams"}) {
        // Later outputs often have another type, such as the indices of TopK.
        if (attributes[key].has_type() &&
            (port == 0 || node.op() == "Switch" || node.op() == "Split" || node.op() == "Unpack"))
            return typeName(attributes[key].type());
    }
    return {};
}

Tensor outputOf(const tf::Node& node, const Attributes& attributes, int port)
{
    Tensor tensor{{}, outputType(node, attributes, port)};
    if (attributes["value"].has_tensor() && port == 0)
        tensor = tensorOf(attributes["value"].tensor());
    else if (attributes["shape"].has_shape() && kindOf(text(node.op())) != Kind::Operator)
        tensor.shape = shapeFrom(attributes["shape"].shape());
    for (const char* key : {"output_shapes", "shapes", "_output_shapes"}) {
        if (const auto& list = attributes[key].list(); !tensor.shape && port < list.shape_size())
            tensor.shape = shapeFrom(list.shape(port));
    }
    tensor.name = text(node.name()) + (port > 0 ? QString(":%1").arg(port) : QString());
    return tensor;
}

class Library;

/// Reads the nodes of the graph or of one function.
class NodeReader {
public:
    NodeReader(Builder& builder, Library& library, int body, int depth)
        : m_builder(builder), m_graph(builder.graph), m_library(library), m_body(body), m_depth(depth)
    {
    }

    void readGraph(const tf::Graph& graph)
    {
        readNodes(graph.node());
        for (const tf::Node& stored : graph.node()) {
            const Entry& entry = m_entries.at(stored.name());
            const Kind kind = m_graph.nodes[entry.node].kind;
            if (kind == Kind::Input)
                m_graph.inputs.push_back(entry.outputs.begin()->second);
            // The format declares no outputs.
            if (!entry.used && kind != Kind::Input && kind != Kind::Constant && hasResult(stored))
                m_builder.addResult(entry.outputs.begin()->second);
        }
    }

    void readFunction(const tf::Function& function)
    {
        for (const auto& argument : function.signature().input_arg()) {
            const int tensor = m_builder.addTensor({text(argument.name()), typeName(argument.type())});
            m_arguments[argument.name()] = tensor;
            m_builder.addSource(tensor, Kind::Input, m_body);
        }
        readNodes(function.node_def());
        for (const auto& result : function.ret())
            m_builder.addResult(tensorNamed(result.value()), m_body);
    }

private:
    struct Entry {
        const tf::Node* stored = nullptr;
        Attributes attributes;
        int node = none;
        std::map<int, int> outputs; ///< Tensors by port. A node does not say how many it has.
        bool used = false;
    };

    static bool hasResult(const tf::Node& node) { return node.op() != "NoOp" && node.op() != "Assert"; }

    void readNodes(const google::protobuf::RepeatedPtrField<tf::Node>& nodes)
    {
        for (const tf::Node& stored : nodes)
            declare(stored);
        for (const tf::Node& stored : nodes)
            connect(stored);
    }

    void declare(const tf::Node& stored)
    {
        Node node{.name = text(stored.name()), .type = text(stored.op()), .body = m_body};
        if (node.type.isEmpty())
            refuse("the TensorFlow graph is cut off or corrupt: a node has no operator");
        node.kind = kindOf(node.type);
        for (const auto& attribute : stored.attr()) {
            if (!attribute.key().starts_with('_'))
                node.attributes.push_back({text(attribute.key()), textOf(attribute.value())});
        }
        if (!stored.device().empty())
            node.attributes.push_back({"device", text(stored.device())});
        const auto [place, isNew] = m_entries.emplace(
            stored.name(), Entry{&stored, Attributes(stored), m_builder.addNode(std::move(node))});
        if (!isNew)
            refuse(QString("two nodes are named \"%1\"").arg(text(stored.name())));
        Entry& entry = place->second;
        const int declared =
            std::max({hasResult(stored) ? 1 : 0, entry.attributes["output_types"].list().type_size(),
                      entry.attributes["component_types"].list().type_size()});
        for (int port = 0; port < declared; ++port)
            output(entry, port);
    }

    void connect(const tf::Node& stored);

    int output(Entry& entry, int port)
    {
        const auto [place, isNew] = entry.outputs.emplace(port, none);
        if (isNew) {
            place->second = m_builder.addTensor(outputOf(*entry.stored, entry.attributes, port));
            m_builder.addOutput(entry.node, place->second);
        }
        return place->second;
    }

    Entry& use(std::string_view name)
    {
        const auto found = m_entries.find(name);
        if (found == m_entries.end())
            refuse(QString("node \"%1\" is read, but does not exist").arg(text(std::string(name))));
        found->second.used = true;
        return found->second;
    }

    /// "node", "node:2", and in a function "argument" or "node:output:2".
    int tensorNamed(std::string_view name)
    {
        if (const auto argument = m_arguments.find(name); argument != m_arguments.end())
            return argument->second;
        const auto colon = name.find(':');
        const int port = colon == name.npos ? 0 : text(std::string(name.substr(name.rfind(':') + 1))).toInt();
        return output(use(name.substr(0, colon)), std::max(port, 0));
    }

    Builder& m_builder;
    Graph& m_graph;
    Library& m_library;
    int m_body;
    int m_depth;
    std::map<std::string_view, Entry> m_entries;
    std::map<std::string_view, int> m_arguments;
};

/// Reads each function once, as a body of the first node that calls it.
class Library {
public:
    Library(const tf::Graph& graph, Builder& builder) : m_builder(builder)
    {
        for (const tf::Function& function : graph.library().function())
            m_unread.emplace(function.signature().name(), &function);
    }

    void call(const std::string& name, int caller, int depth)
    {
        if (m_open.contains(text(name)))
            refuse(QString("function \"%1\" calls itself").arg(text(name)));
        const auto function = m_unread.extract(name);
        if (!function)
            return;
        checkNesting(depth);
        m_open.insert(text(name));
        NodeReader(m_builder, *this, m_builder.addBody(text(name), caller), depth)
            .readFunction(*function.mapped());
        m_open.remove(text(name));
    }

    void readUncalled()
    {
        while (!m_unread.empty())
            call(std::string(m_unread.begin()->first), none, 1);
    }

private:
    Builder& m_builder;
    std::map<std::string_view, const tf::Function*> m_unread;
    QSet<QString> m_open;
};

void NodeReader::connect(const tf::Node& stored)
{
    const int node = m_entries.at(stored.name()).node;
    for (const std::string_view input : stored.input()) {
        if (!input.starts_with('^'))
            m_graph.nodes[node].inputs.push_back(tensorNamed(input));
        else if (!m_arguments.contains(input.substr(1)))
            m_graph.nodes[node].controlInputs.push_back(use(input.substr(1)).node);
    }
    m_library.call(stored.op(), node, m_depth + 1);
    for (const auto& attribute : stored.attr()) {
        if (attribute.value().has_func())
            m_library.call(attribute.value().func().name(), node, m_depth + 1);
        for (const auto& callee : attribute.value().list().func())
            m_library.call(callee.name(), node, m_depth + 1);
    }
}

void read(const tf::Graph& graph, Builder& builder, const QString& format)
{
    builder.graph.format = format;
    builder.graph.channelsLast = true;
    Library library(graph, builder);
    NodeReader(builder, library, none, 0).readGraph(graph);
    library.readUncalled();
}

const tf::Graph& firstGraph(const tf::SavedModel& model)
{
    return model.meta_graphs().empty() ? tf::Graph::default_instance() : model.meta_graphs(0).graph_def();
}

} // namespace

void readTensorFlowGraph(std::string_view bytes, Builder& builder)
{
    tf::Graph graph;
    parseStructure(bytes, graph, "TensorFlow graph");
    read(graph, builder, "tf-graphdef");
}

void readTensorFlowMetaGraph(std::string_view bytes, Builder& builder)
{
    tf::MetaGraph meta;
    parseStructure(bytes, meta, "TensorFlow MetaGraph");
    read(meta.graph_def(), builder, "tf-metagraph");
}

void readTensorFlowSavedModel(std::string_view bytes, Builder& builder)
{
    tf::SavedModel model;
    parseStructure(bytes, model, "TensorFlow SavedModel");
    read(firstGraph(model), builder, "tf-savedmodel");
}

void readTensorFlowText(std::string_view bytes, Builder& builder)
{
    const Source source = decodedText(bytes);
    if (source.head().starts_with("saved_model_schema_version")) {
        tf::SavedModel model;
        parseTextStructure(source.text(), model);
        read(firstGraph(model), builder, "tf-savedmodel-text");
    } else {
        tf::Graph graph;
        parseTextStructure(source.text(), graph);
        read(graph, builder, "tf-graphdef-text");
    }
}

} // namespace benchlens::graph
