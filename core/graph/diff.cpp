#include "core/graph/diff.h"

#include <QHash>

#include <QMap>
#include <algorithm>
#include <functional>
#include <span>

namespace benchlens::graph {

namespace {

/// One model's side of a matching.
struct Side {
    const Graph& graph;
    bool isFirst = false;
    std::vector<int> partners = std::vector(graph.nodes.size(), none);

    /// A name for a node that means the same on both sides, or would if the node were matched.
    QString identity(int node) const { return QString::number(isFirst ? node : partners[node]); }

    /// Empty for a node that reads only constants.
    QString sourcesKey(int node) const
    {
        QString key;
        for (const int source : graph.predecessors(node)) {
            if (!graph.nodes[source].constant)
                key += identity(source) + ',';
        }
        return key;
    }

    /// Its first reader, and which of that reader's first inputs it is.
    QString readerKey(int node) const
    {
        constexpr std::size_t leadingInputs = 16;
        for (const int tensor : graph.nodes[node].outputs) {
            if (const auto& readers = graph.tensors[tensor].consumers; !readers.empty()) {
                const std::span inputs = graph.nodes[readers.front()].inputs;
                const auto leading = inputs.first(std::min(leadingInputs, inputs.size()));
                return identity(readers.front()) + ':' +
                       QString::number(std::ranges::find(leading, tensor) - leading.begin());
            }
        }
        return {};
    }

    /// Formats differ in what they call their inputs, outputs and constants.
    QString type(int node) const
    {
        return graph.nodes[node].computes() ? graph.nodes[node].type : kindName(graph.nodes[node].kind);
    }

    QString typed(int node, const QString& key) const
    {
        return key.isEmpty() ? key : type(node) + '\n' + key;
    }
};

class Matcher {
public:
    Matcher(const Graph& first, const Graph& second) : before{first, true}, after{second}
    {
        match([](const Side& side, int index) {
            const Node& node = side.graph.nodes[index];
            const QString body = node.body == none ? QString() : side.graph.bodies[node.body].name;
            const QString role = node.computes() ? QString() : kindName(node.kind);
            return node.name.isEmpty() ? QString() : QStringList{body, role, node.name}.join('\n');
        });
        match([](const Side& side, int node) {
            return side.graph.nodes[node].kind == Kind::Input ? side.type(node) : QString();
        });
        followEdges();
        // An inserted or replaced node breaks the chain of neighbours, so look for its other end.
        match([](const Side& side, int node) {
            return side.graph.nodes[node].kind == Kind::Output ? side.type(node) : QString();
        });
        followEdges();
        match([](const Side& side, int node) {
            const Tensor* result = side.graph.result(node);
            const bool comparable = result && result->shape && !side.graph.nodes[node].constant;
            return side.typed(node, comparable ? toString(*result->shape) : QString());
        });
        followEdges();
        match([](const Side& side, int node) {
            const QString sources = side.sourcesKey(node);
            return sources.isEmpty() ? sources : sources + '\n' + side.readerKey(node);
        });
        followEdges();
    }

    Side before;
    Side after;

private:
    using Key = std::function<QString(const Side&, int node)>;

    void followEdges()
    {
        match([](const Side& side, int node) { return side.typed(node, side.sourcesKey(node)); });
        match([](const Side& side, int node) { return side.typed(node, side.readerKey(node)); }, true);
    }

    /// Pairs unmatched nodes that have equal keys, in order. A match counts at once for the keys after it.
    void match(const Key& keyOf, bool backwards = false)
    {
        const auto inOrder = [](const Side& side, bool reversed) {
            const auto& order = side.graph.order;
            std::vector<int> nodes = reversed ? std::vector(order.rbegin(), order.rend()) : order;
            std::erase_if(nodes, [&](int node) { return side.partners[node] != none; });
            return nodes;
        };
        QHash<QString, std::vector<int>> waiting;
        for (const int node : inOrder(before, !backwards))
            waiting[keyOf(before, node)].push_back(node);
        waiting.remove({});
        for (const int node : inOrder(after, backwards)) {
            const auto found = waiting.find(keyOf(after, node));
            if (found == waiting.end() || found->empty())
                continue;
            after.partners[node] = found->back();
            before.partners[found->back()] = node;
            found->pop_back();
        }
    }
};

const std::vector<int>& resultsOf(const Node& node)
{
    return node.outputs.empty() ? node.inputs : node.outputs;
}

QString describe(const Graph& graph, int node)
{
    const Node& described = graph.nodes[node];
    QStringList results;
    for (const int tensor : resultsOf(described))
        results << graph.tensors[tensor].description();
    results.removeAll("");
    return (described.type + ' ' + results.join(", ")).trimmed();
}

bool differInShape(const Tensor& was, const Tensor& now)
{
    return was.shape && now.shape &&
           !std::ranges::equal(*was.shape, *now.shape, {}, &Dimension::size, &Dimension::size);
}

bool differInPrecision(const Tensor& was, const Tensor& now)
{
    return !was.type.isEmpty() && !now.type.isEmpty() && commonTypeName(was.type) != commonTypeName(now.type);
}

/// What only one of the models states is no change.
QStringList changedAspects(const Side& before, const Side& after, int node)
{
    const int partner = before.partners[node];
    const auto& oldResults = resultsOf(before.graph.nodes[node]);
    const auto& newResults = resultsOf(after.graph.nodes[partner]);
    QStringList aspects;
    if (before.type(node) != after.type(partner))
        aspects << "type";
    for (std::size_t port = 0; port < std::min(oldResults.size(), newResults.size()); ++port) {
        const Tensor& was = before.graph.tensors[oldResults[port]];
        const Tensor& now = after.graph.tensors[newResults[port]];
        if (differInShape(was, now))
            aspects << "shape";
        if (differInPrecision(was, now))
            aspects << "precision";
    }
    aspects.removeDuplicates();
    return aspects;
}

/// Adds how an operator's attributes and constant inputs differ. Formats, and even tools, spell them
/// differently.
void addSettings(const Graph& before, const Graph& after, int partner, Change& change)
{
    const Node& was = before.nodes[change.node];
    const Node& now = after.nodes[partner];
    if (before.format != after.format || was.type != now.type || !was.computes())
        return;
    const auto add = [&](const QString& aspect, const QString& name, const QString& old,
                         const QString& fresh) {
        if (!change.aspects.contains(aspect))
            change.aspects << aspect;
        change.before += "; " + name + ' ' + (old.isEmpty() ? "unset" : old);
        change.after += "; " + name + ' ' + (fresh.isEmpty() ? "unset" : fresh);
    };
    QMap<QString, std::pair<QString, QString>> attributes;
    for (const Attribute& attribute : was.attributes)
        attributes[attribute.name].first = attribute.value;
    for (const Attribute& attribute : now.attributes)
        attributes[attribute.name].second = attribute.value;
    for (const auto& [name, values] : attributes.asKeyValueRange()) {
        const bool bothState = !values.first.isEmpty() && !values.second.isEmpty();
        // Those that name a type or a shape only repeat what the results say.
        const bool repeats = name.startsWith('_') || typeBits(values.first) > 0;
        if (values.first != values.second && !repeats && (bothState || before.producer == after.producer))
            add("attributes", name, values.first, values.second);
    }
    for (std::size_t port = 0; port < std::min(was.inputs.size(), now.inputs.size()); ++port) {
        const Tensor& old = before.tensors[was.inputs[port]];
        const Tensor& fresh = after.tensors[now.inputs[port]];
        if (before.nodes[old.producer].constant &&
            (differInShape(old, fresh) || differInPrecision(old, fresh)))
            add("weights", "weights", old.description(), fresh.description());
    }
}

/// Appends the second model's unmatched nodes, with the edges that touch them.
void appendAdded(const Side& after, ModelDiff& diff)
{
    Graph& merged = diff.merged;
    std::vector<int> places = after.partners;
    std::vector<int> tensors(after.graph.tensors.size(), none);
    for (const int index : after.graph.order) {
        const Node& node = after.graph.nodes[index];
        if (places[index] == none) {
            places[index] = static_cast<int>(merged.nodes.size());
            Node& added = merged.nodes.emplace_back(node);
            added.body = none;
            added.inputs = added.outputs = added.controlInputs = {};
            merged.order.push_back(places[index]);
            diff.changes.push_back({ChangeKind::Added, places[index], {}, {}, describe(after.graph, index)});
        }
        auto& outputs = merged.nodes[places[index]].outputs;
        for (std::size_t port = 0; port < node.outputs.size(); ++port) {
            if (port == outputs.size()) {
                const Tensor& tensor = after.graph.tensors[node.outputs[port]];
                outputs.push_back(static_cast<int>(merged.tensors.size()));
                merged.tensors.push_back(
                    {tensor.name, tensor.type, tensor.shape, tensor.values, {}, places[index]});
            }
            tensors[node.outputs[port]] = outputs[port];
        }
    }
    for (const int index : after.graph.order) {
        for (const int input : after.graph.nodes[index].inputs) {
            if (after.partners[index] == none ||
                after.partners[after.graph.tensors[input].producer] == none) {
                merged.nodes[places[index]].inputs.push_back(tensors[input]);
                merged.tensors[tensors[input]].consumers.push_back(places[index]);
            }
        }
    }
}

} // namespace

int ModelDiff::count(ChangeKind kind) const
{
    return static_cast<int>(std::ranges::count(changes, kind, &Change::kind));
}

const Change* ModelDiff::changeOf(int node) const
{
    const auto found = std::ranges::lower_bound(changes, node, {}, &Change::node);
    return found != changes.end() && found->node == node ? &*found : nullptr;
}

std::vector<Change> ModelDiff::operatorsFirst() const
{
    std::vector<Change> ordered = changes;
    std::ranges::stable_sort(ordered, {}, [&](const Change& change) {
        const bool onlyFollows = change.aspects == QStringList("shape");
        return std::tuple(merged.nodes[change.node].constant, onlyFollows,
                          change.kind != ChangeKind::Changed);
    });
    return ordered;
}

QString ModelDiff::labelOf(const Change& change) const
{
    const Node& node = merged.nodes[change.node];
    const std::vector<int> readers = node.constant ? merged.successors(change.node) : std::vector<int>();
    return node.label() + (readers.empty() ? QString() : ", for " + merged.nodes[readers.front()].label());
}

ModelDiff diffModels(const Graph& before, const Graph& after)
{
    const Matcher matcher(before, after);
    ModelDiff diff{before};
    for (int node = 0; node < std::ssize(before.nodes); ++node) {
        const int partner = matcher.before.partners[node];
        if (partner == none) {
            diff.changes.push_back({ChangeKind::Removed, node, {}, describe(before, node), {}});
            continue;
        }
        Change change{ChangeKind::Changed, node, changedAspects(matcher.before, matcher.after, node)};
        addSettings(before, after, partner, change);
        if (change.aspects.isEmpty()) {
            ++diff.unchanged;
            continue;
        }
        change.before.prepend(describe(before, node));
        change.after.prepend(describe(after, partner));
        diff.changes.push_back(std::move(change));
    }
    appendAdded(matcher.after, diff);
    return diff;
}

QString changeName(ChangeKind kind)
{
    static const QStringList names = {"added", "removed", "changed"};
    return names[static_cast<int>(kind)];
}

} // namespace benchlens::graph
