#include "core/graph/formats/flatbuffer.h"
#include "core/graph/formats/formats.h"

#include <samediff_generated.h>

#include <QHash>
#include <QSet>

#include <map>

namespace benchlens::graph {

namespace {

namespace sd = samediff;

QString typeName(int code)
{
    constexpr int firstText = 50;
    static const QStringList numbers =
        QString(" BOOL FLOAT8 HALF HALF2 FLOAT DOUBLE INT8 INT16 INT32 INT64 UINT8 "
                "UINT16 UINT32 UINT64 QINT8 QINT16 BFLOAT16")
            .split(' ');
    return code < firstText ? nameOfCode(numbers, code)
                            : nameOfCode({"UTF8", "UTF16", "UTF32"}, code - firstText);
}

Node operatorNode(const QString& name, const QString& op)
{
    static const QSet<QString> controlFlow = {"enter",  "exit",      "merge",
                                              "switch", "loop_cond", "next_iteration"};
    if (op.isEmpty())
        refuse("a node has no operator name: the file is corrupt, or from a SameDiff older than 2019");
    return {.name = name, .type = op, .kind = controlFlow.contains(op) ? Kind::ControlFlow : Kind::Operator};
}

/// What a saved graph and a UI log share: variables first, then operators that read and write them.
class GraphReader {
public:
    GraphReader(std::string_view bytes, Builder& builder)
        : m_flat(bytes), m_builder(builder), m_graph(builder.graph)
    {
    }

    void readSaved()
    {
        const auto* stored = m_flat.root<sd::Graph>();
        if (!stored)
            refuse("the SameDiff graph is cut off or corrupt");
        std::map<std::pair<int, int>, int> ids;
        for (const auto* variable : m_flat.tables(stored->variables())) {
            if (!variable->id())
                refuse("the SameDiff graph is corrupt: a variable has no id");
            ids[{variable->id()->first(), variable->id()->second()}] = addVariable(*variable);
        }
        for (const auto* operation : m_flat.tables(stored->nodes())) {
            Node node = operatorNode(m_flat.text(operation->name()), m_flat.text(operation->op()));
            for (const auto* input : m_flat.tables(operation->inputs())) {
                const auto found = ids.find({input->first(), input->second()});
                if (found == ids.end())
                    refuse(QString("\"%1\" reads a variable that does not exist").arg(node.name));
                node.inputs.push_back(found->second);
            }
            for (auto id = ids.lower_bound({operation->id(), 0});
                 id != ids.end() && id->first.first == operation->id(); ++id)
                node.outputs.push_back(id->second);
            addAttributes(*operation, node);
            addOperator(std::move(node), m_flat.texts(operation->control_inputs()));
        }
        finish({});
    }

    void readLogged()
    {
        const auto* stored = m_flat.root<sd::LogGraph>();
        if (!stored)
            refuse("the graph in the SameDiff log is corrupt");
        for (const auto* variable : m_flat.tables(stored->variables()))
            addVariable(*variable);
        for (const auto* operation : m_flat.tables(stored->ops())) {
            Node node = operatorNode(m_flat.text(operation->name()), m_flat.text(operation->op()));
            node.inputs = variables(m_flat.texts(operation->inputs()));
            node.outputs = variables(m_flat.texts(operation->outputs()));
            if (operation->label())
                node.attributes.push_back({"label", m_flat.text(operation->label())});
            addOperator(std::move(node), m_flat.texts(operation->control_inputs()));
        }
        finish(variables(m_flat.texts(stored->outputs())));
    }

private:
    template <typename Variable>
    int addVariable(const Variable& stored)
    {
        Tensor tensor{m_flat.text(stored.name()), typeName(stored.type())};
        if (stored.shape())
            tensor.shape = shapeOf(m_flat.numbers(stored.shape()));
        if (const sd::Array* array = stored.array()) {
            // The rank, then the sizes, then strides and flags.
            const auto layout = m_flat.numbers(array->layout());
            if (!layout.empty() && layout[0] >= 0 && layout[0] < std::ssize(layout))
                tensor.shape = shapeOf(std::span(layout).subspan(1, layout[0]));
            tensor.values = decodeValues(FlatBuffer::view(array->content()), typeName(array->type()),
                                         array->big_endian() != 0);
        }
        const int index = m_builder.addTensor(std::move(tensor));
        m_variables.insert(m_graph.tensors[index].name, index);
        constexpr std::array roles = {Kind::Variable, Kind::Constant, Kind::Operator, Kind::Input};
        m_roles.push_back(roles[static_cast<uint8_t>(stored.role()) % roles.size()]);
        m_variableControls.push_back(m_flat.texts(stored.control_inputs()));
        return index;
    }

    std::vector<int> variables(const QStringList& names) const
    {
        std::vector<int> found;
        for (const QString& name : names) {
            found.push_back(m_variables.value(name, none));
            if (found.back() == none)
                refuse(QString("variable \"%1\" does not exist").arg(name));
        }
        return found;
    }

    void addAttributes(const sd::Node& stored, Node& node)
    {
        const auto add = [&](const QString& name, const QString& value) {
            if (!value.isEmpty())
                node.attributes.push_back({name, value});
        };
        const auto list = [&](const auto* numbers) { return listText(m_flat.numbers(numbers)); };
        for (const auto* property : m_flat.tables(stored.properties()))
            add(m_flat.text(property->name()), list(property->i()) + list(property->l()) +
                                                   list(property->d()) + list(property->b()) +
                                                   m_flat.texts(property->s()).join(','));
        add("real arguments", list(stored.reals()));
        add("integer arguments", list(stored.integers()));
        add("boolean arguments", list(stored.flags()));
        add("dimensions", list(stored.dimensions()));
    }

    void addOperator(Node node, const QStringList& controls)
    {
        m_read.unite(QSet(node.inputs.begin(), node.inputs.end()));
        const int index = m_builder.addNode(std::move(node));
        m_operators.insert(m_graph.nodes[index].name, index);
        m_operatorControls.push_back(controls);
    }

    /// An operator and its first result often share a name, so either may be meant.
    void addControls(int node, const QStringList& names)
    {
        for (const QString& name : names) {
            const int tensor = m_variables.value(name, none);
            const int earlier =
                m_operators.value(name, tensor == none ? none : m_graph.tensors[tensor].producer);
            if (earlier != none)
                m_graph.nodes[node].controlInputs.push_back(earlier);
        }
    }

    void finish(std::vector<int> outputs)
    {
        const bool declaresOutputs = !outputs.empty();
        for (int tensor = 0; tensor < std::ssize(m_roles); ++tensor) {
            if (m_graph.tensors[tensor].producer == none) {
                m_builder.addSource(tensor,
                                    m_roles[tensor] == Kind::Operator ? Kind::Constant : m_roles[tensor]);
                if (m_roles[tensor] == Kind::Input)
                    m_graph.inputs.push_back(tensor);
            } else if (!declaresOutputs && !m_read.contains(tensor)) {
                outputs.push_back(tensor);
            }
        }
        for (int tensor = 0; tensor < std::ssize(m_roles); ++tensor)
            addControls(m_graph.tensors[tensor].producer, m_variableControls[tensor]);
        for (int node = 0; node < std::ssize(m_operatorControls); ++node)
            addControls(node, m_operatorControls[node]);
        for (const int tensor : outputs)
            m_builder.addResult(tensor);
    }

    FlatBuffer m_flat;
    Builder& m_builder;
    Graph& m_graph;
    QHash<QString, int> m_variables;
    QHash<QString, int> m_operators;
    std::vector<Kind> m_roles;
    std::vector<QStringList> m_variableControls;
    std::vector<QStringList> m_operatorControls;
    QSet<int> m_read;
};

/// Takes bytes from the front.
std::string_view take(std::string_view& bytes, quint64 count)
{
    if (count > bytes.size())
        refuse("the SameDiff file is cut off before the end of its graph");
    const std::string_view front = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return front;
}

template <typename Number>
Number takeNumber(std::string_view& bytes)
{
    return qFromBigEndian<Number>(take(bytes, sizeof(Number)).data());
}

/// A log's frames start anywhere, but a FlatBuffer must be aligned.
std::string_view aligned(std::string_view bytes, std::vector<quint64>& storage)
{
    storage.resize(bytes.size() / sizeof(quint64) + 1);
    auto* start = reinterpret_cast<char*>(storage.data());
    std::ranges::copy(bytes, start);
    return {start, bytes.size()};
}

} // namespace

bool isSameDiffGraph(std::string_view bytes)
{
    const auto* graph = FlatBuffer(bytes).root<sd::Graph>();
    return graph && graph->variables() && graph->nodes();
}

void readSameDiff(std::string_view bytes, Builder& builder)
{
    builder.graph.format = "samediff-fb";
    GraphReader(bytes, builder).readSaved();
}

void readSameDiffContainer(std::string_view bytes, Builder& builder)
{
    std::string_view header = bytes;
    take(header, 24);
    const auto offset = takeNumber<quint64>(header);
    if (offset % sizeof(quint64) != 0)
        refuse("the SameDiff container is corrupt");
    take(bytes, offset);
    builder.graph.format = "samediff-sdnb";
    GraphReader(bytes, builder).readSaved();
}

void readSameDiffLog(std::string_view bytes, Builder& builder)
{
    constexpr int graphFrame = 0;
    constexpr int eventsFollow = 2;
    builder.graph.format = "samediff-log";
    std::vector<quint64> storage;
    while (!bytes.empty()) {
        const auto headerSize = takeNumber<quint32>(bytes);
        const auto contentSize = takeNumber<quint32>(bytes);
        const auto* header = FlatBuffer(aligned(take(bytes, headerSize), storage)).root<sd::LogHeader>();
        const std::string_view content = take(bytes, contentSize);
        if (!header)
            refuse("the SameDiff log is corrupt");
        if (header->content_type() == eventsFollow)
            break;
        if (header->content_type() == graphFrame)
            return GraphReader(aligned(content, storage), builder).readLogged();
    }
    refuse("the SameDiff log holds no graph");
}

} // namespace benchlens::graph
