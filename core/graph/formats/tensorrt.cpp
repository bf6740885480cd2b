#include "core/graph/formats/formats.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSet>

namespace benchlens::graph {

namespace {

/// The type within a phrase such as "Channel major FP16 format where channel % 8 == 0".
QString typeIn(const QString& format)
{
    static const QRegularExpression type(R"(\b(B?FP?\d+|U?Int\d+|Float|Half|BFloat16|Bool)\b)",
                                         QRegularExpression::CaseInsensitiveOption);
    const auto match = type.match(format);
    return match.hasMatch() ? match.captured(1) : format;
}

Tensor tensorOf(const QJsonValue& stored)
{
    Tensor tensor{stored[u"Name"].toString(), typeIn(stored[u"Format/Datatype"].toString())};
    if (const QJsonValue sizes = stored[u"Dimensions"]; sizes.isArray()) {
        tensor.shape.emplace();
        for (const auto size : sizes.toArray())
            tensor.shape->push_back({std::max<qint64>(size.toInteger(-1), -1)});
    }
    return tensor;
}

QString textOf(const QJsonValue& value)
{
    if (value.isArray())
        return listText(value.toArray(), [](const QJsonValue& item) { return item.toVariant().toString(); });
    if (value.isObject())
        return QString::fromUtf8(QJsonDocument(value.toObject()).toJson(QJsonDocument::Compact));
    return value.toVariant().toString();
}

/// The model's nodes that were fused into a layer, so that another engine's profile finds it too.
QStringList fusedNames(const QString& name, const QString& metadata)
{
    static const QRegularExpression entry(R"(\[ONNX Layer: ([^\]]+)\])");
    static const QRegularExpression joint(R"( \+ | \|\| )");
    QStringList names;
    for (const auto& match : entry.globalMatch(metadata))
        names << match.captured(1);
    return names.isEmpty() && !name.startsWith("Reformatting ") ? name.split(joint) : names;
}

Node nodeOf(const QJsonObject& layer)
{
    static const QSet<QString> structural = {"Name", "LayerType", "Inputs", "Outputs"};
    Node node{.name = layer[u"Name"].toString(), .type = layer[u"LayerType"].toString("Layer")};
    for (auto member = layer.begin(); member != layer.end(); ++member) {
        if (!structural.contains(member.key()))
            node.attributes.push_back({member.key(), textOf(member.value())});
    }
    for (const auto& [key, count] : {std::pair{"Weights", &node.weights}, {"Bias", &node.biases}}) {
        *count = static_cast<double>(std::max<qint64>(layer[key][u"Count"].toInteger(), 0));
        node.bytes += *count * typeBits(layer[key][u"Type"].toString()) / 8;
    }
    node.aliases = fusedNames(node.name, layer[u"Metadata"].toString());
    return node;
}

/// Layers come in execution order and may reuse a tensor's name, so each write makes a new tensor.
class EngineReader {
public:
    explicit EngineReader(Builder& builder) : m_builder(builder) {}

    void read(const QJsonArray& layers, const QJsonArray& bindings)
    {
        for (const auto binding : bindings)
            m_bindings << (binding.isString() ? binding.toString() : binding[u"Name"].toString());
        m_bindings.removeDuplicates();
        m_bound = QSet(m_bindings.begin(), m_bindings.end());
        for (const auto layer : layers)
            layer.isString() ? addNamed(layer.toString()) : addDetailed(layer.toObject());
        for (const QString& name : std::as_const(m_bindings)) {
            const int tensor = m_latest.value(name, none);
            if (tensor != none && m_builder.graph.nodes[m_builder.graph.tensors[tensor].producer].listed)
                m_builder.addResult(tensor);
        }
    }

private:
    /// Without detailed profiling there are only names, and all that is known is their order.
    void addNamed(const QString& name)
    {
        Node node = nodeOf({{"Name", name}});
        if (!m_builder.graph.nodes.empty())
            node.controlInputs.push_back(static_cast<int>(m_builder.graph.nodes.size()) - 1);
        m_builder.addNode(std::move(node));
    }

    void addDetailed(const QJsonObject& layer)
    {
        Node node = nodeOf(layer);
        for (const auto input : layer[u"Inputs"].toArray())
            node.inputs.push_back(find(tensorOf(input)));
        for (const auto output : layer[u"Outputs"].toArray()) {
            Tensor tensor = tensorOf(output);
            // Several layers write the parts of a concatenation, and its reader waits for them all.
            const int earlier = m_latest.value(tensor.name, none);
            if (earlier != none && m_builder.graph.tensors[earlier].producer != none)
                node.controlInputs.push_back(m_builder.graph.tensors[earlier].producer);
            const QString name = tensor.name;
            node.outputs.push_back(m_latest[name] = m_builder.addTensor(std::move(tensor)));
        }
        m_builder.addNode(std::move(node));
    }

    int find(Tensor wanted)
    {
        const QString name = wanted.name;
        if (const int known = m_latest.value(name, none); known != none)
            return known;
        const int tensor = m_latest[name] = m_builder.addTensor(std::move(wanted));
        m_builder.addSource(tensor, Kind::Input);
        if (m_bound.isEmpty() || m_bound.contains(name))
            m_builder.graph.inputs.push_back(tensor);
        return tensor;
    }

    Builder& m_builder;
    QStringList m_bindings;
    QSet<QString> m_bound;
    QHash<QString, int> m_latest;
};

} // namespace

void readTensorRt(std::string_view bytes, Builder& builder)
{
    const Source source = decodedText(bytes);
    const std::string_view text = source.text();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(QByteArrayView(text).toByteArray(), &error);
    if (error.error != QJsonParseError::NoError)
        refuse("the JSON is cut off or malformed: " + error.errorString(), lineAt(text, error.offset));
    builder.graph.format = "tensorrt";
    builder.graph.compiled = true;
    EngineReader(builder).read(document[u"Layers"].toArray(), document[u"Bindings"].toArray());
}

} // namespace benchlens::graph
