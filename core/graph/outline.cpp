#include "core/graph/outline.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <deque>
#include <limits>
#include <numeric>

namespace benchlens::graph {

namespace {

constexpr int deepestName = 24;
constexpr int smallestScope = 3;
constexpr std::size_t widestScope = 1500;
constexpr std::size_t partSize = 500;
constexpr std::size_t fewEnds = 16;
constexpr int expandAllUpTo = 320;
constexpr std::size_t collapsedBudget = 160;

/// Constants, and what is computed from them alone. Trainable variables stay in view.
std::vector<bool> foldableNodes(const Graph& graph)
{
    std::vector<bool> foldable(graph.nodes.size());
    for (const int index : graph.order) {
        const Node& node = graph.nodes[index];
        foldable[index] =
            node.constant && node.kind != Kind::Variable &&
            std::ranges::all_of(graph.predecessors(index), [&](int source) { return foldable[source]; });
    }
    return foldable;
}

void foldIntoConsumers(const Graph& graph, std::vector<int>& hosts)
{
    const std::vector<bool> foldable = foldableNodes(graph);
    for (auto node = graph.order.rbegin(); node != graph.order.rend(); ++node) {
        if (!foldable[*node])
            continue;
        for (const int consumer : graph.successors(*node)) {
            // A graph with no inputs is constant throughout, and its operators must still be seen.
            const int host = hosts[consumer];
            if (graph.nodes[host].computes() &&
                (!foldable[host] || (!graph.nodes[*node].computes() && host == consumer)))
                hosts[*node] = host;
            if (hosts[*node] != *node)
                break;
        }
    }
}

std::vector<int> findHosts(const Graph& graph, bool foldConstants)
{
    std::vector<int> hosts(graph.nodes.size());
    std::iota(hosts.begin(), hosts.end(), 0);
    if (foldConstants)
        foldIntoConsumers(graph, hosts);
    // Where a format declares no outputs, hundreds of loose ends count as such. They need no boxes of their
    // own.
    for (std::size_t index = 0; index < hosts.size() && graph.outputs.size() > fewEnds; ++index) {
        if (const Node& node = graph.nodes[index]; node.kind == Kind::Output && !node.listed)
            hosts[index] = graph.tensors[node.inputs.front()].producer;
    }
    return hosts;
}

/// Every prefix of every name, before those not worth a frame are dissolved.
class NameTree {
public:
    explicit NameTree(const Graph& graph) : m_graph(graph), m_bodies(graph.bodies.size(), none) {}

    int branchOf(int index)
    {
        const Node& node = m_graph.nodes[index];
        const bool isEnd = (node.kind == Kind::Input && m_graph.inputs.size() <= fewEnds) ||
                           (node.kind == Kind::Output && m_graph.outputs.size() <= fewEnds);
        int branch = node.body == none ? 0 : bodyBranch(node.body);
        if (isEnd)
            return branch;
        // A fused layer's name lists several nodes, and the first decides.
        static const QRegularExpression listSeparator("[ ;,(]");
        const QStringList parts =
            node.name.left(node.name.indexOf(listSeparator)).split('/', Qt::SkipEmptyParts);
        for (qsizetype part = 0; part < std::min<qsizetype>(parts.size() - 1, deepestName); ++part) {
            const std::pair key(branch, parts[part]);
            if (!m_named.contains(key))
                m_named.insert(key, add(branch, parts[part]));
            branch = m_named.value(key);
        }
        return branch;
    }

    std::vector<Scope> branches = {Scope()};

private:
    int add(int parent, const QString& name)
    {
        branches.push_back({.name = name, .parent = parent});
        return static_cast<int>(branches.size()) - 1;
    }

    int bodyBranch(int index)
    {
        if (m_bodies[index] == none) {
            const Body& body = m_graph.bodies[index];
            m_bodies[index] =
                body.owner == none
                    ? add(0, body.name)
                    : add(branchOf(body.owner),
                          m_graph.nodes[body.owner].label().section('/', -1) + ": " + body.name);
        }
        return m_bodies[index];
    }

    const Graph& m_graph;
    std::vector<int> m_bodies;
    QHash<std::pair<int, QString>, int> m_named;
};

int addScope(std::vector<Scope>& scopes, int parent, const QString& name, int size)
{
    const int index = static_cast<int>(scopes.size());
    scopes.push_back({parent == 0 ? name : scopes[parent].path + '/' + name, name, parent, size});
    scopes[parent].children.push_back(index);
    return index;
}

/// Counts, for each branch, the edges that come back in after data has already left it. The length of the
/// longest path to a node stands for when it runs.
std::vector<int> countReturns(const Graph& graph, const std::vector<Scope>& branches,
                              const std::vector<int>& branchOf)
{
    std::vector<int> depths(graph.nodes.size());
    std::vector<int> firstExits(branches.size(), std::numeric_limits<int>::max());
    std::vector<int> returns(branches.size());
    for (const int node : graph.order) {
        for (const int source : graph.predecessors(node)) {
            if (branchOf[node] == none || branchOf[source] == none)
                continue;
            depths[node] = std::max(depths[node], depths[source] + 1);
            // Climbs to the branch that holds both ends; a parent comes before its children.
            for (int from = branchOf[source], to = branchOf[node]; from != to;) {
                if (from > to) {
                    firstExits[from] = std::min(firstExits[from], depths[source]);
                    from = branches[from].parent;
                } else {
                    returns[to] += depths[source] > firstExits[to] ? 1 : 0;
                    to = branches[to].parent;
                }
            }
        }
    }
    return returns;
}

/// Converters rename some nodes and not others. What keeps the old prefix is then spread along the whole
/// network, and one box for it would hide the flow.
bool isScattered(const Scope& branch, int returns)
{
    constexpr int fewReturns = 8;
    constexpr int nodesPerReturn = 12;
    return returns > fewReturns && returns > branch.size / nodesPerReturn;
}

/// Keeps the branches that hold several nodes, together, and more than one thing. Returns each branch's
/// scope.
std::vector<int> keepBranches(std::vector<Scope> branches, const std::vector<int>& returns,
                              std::vector<Scope>& scopes)
{
    std::vector<bool> onlyWraps(branches.size());
    for (std::size_t index = branches.size() - 1; index > 0; --index)
        branches[branches[index].parent].size += branches[index].size;
    for (std::size_t index = 1; index < branches.size(); ++index) {
        if (branches[index].size == branches[branches[index].parent].size)
            onlyWraps[branches[index].parent] = true;
    }
    scopes = {{.size = branches.front().size}};
    std::vector<int> places(branches.size());
    for (std::size_t index = 1; index < branches.size(); ++index) {
        Scope& branch = branches[index];
        if (branch.parent > 0 && onlyWraps[branch.parent])
            branch.name.prepend(branches[branch.parent].name + '/');
        const bool kept =
            !onlyWraps[index] && branch.size >= smallestScope && !isScattered(branch, returns[index]);
        places[index] =
            kept ? addScope(scopes, places[branch.parent], branch.name, branch.size) : places[branch.parent];
    }
    return places;
}

/// Graphviz cannot lay out thousands of nodes at once, so a scope that wide is cut into consecutive parts.
void splitWideScopes(std::vector<Scope>& scopes)
{
    for (int index = 0; index < std::ssize(scopes); ++index) {
        if (scopes[index].nodes.size() <= widestScope)
            continue;
        const std::vector<int> nodes = std::exchange(scopes[index].nodes, {});
        for (std::size_t from = 0; from < nodes.size(); from += partSize) {
            const std::size_t to = std::min(from + partSize, nodes.size());
            const int part = addScope(scopes, index, QString("nodes %1 to %2").arg(from + 1).arg(to),
                                      static_cast<int>(to - from));
            scopes[part].nodes.assign(nodes.begin() + from, nodes.begin() + to);
        }
    }
}

} // namespace

Outline::Outline(const Graph& graph, bool foldConstants)
    : scopeOf(graph.nodes.size()), hostOf(findHosts(graph, foldConstants))
{
    NameTree tree(graph);
    std::vector<int> branchOf(graph.nodes.size(), none);
    for (const int node : graph.order) {
        if (hostOf[node] == node) {
            branchOf[node] = tree.branchOf(node);
            ++tree.branches[branchOf[node]].size;
        }
    }
    const auto places = keepBranches(tree.branches, countReturns(graph, tree.branches, branchOf), scopes);
    for (const int node : graph.order) {
        if (branchOf[node] != none)
            scopes[places[branchOf[node]]].nodes.push_back(node);
    }
    splitWideScopes(scopes);
    for (int scope = 0; scope < std::ssize(scopes); ++scope) {
        for (const int node : scopes[scope].nodes)
            scopeOf[node] = scope;
    }
    for (std::size_t node = 0; node < hostOf.size(); ++node) {
        while (hostOf[hostOf[node]] != hostOf[node])
            hostOf[node] = hostOf[hostOf[node]];
        scopeOf[node] = scopeOf[hostOf[node]];
    }
}

Expansion Outline::initialExpansion() const
{
    Expansion expansion(scopes.size(), scopes.front().size <= expandAllUpTo);
    std::size_t boxes = 1;
    for (std::deque<int> queue = {0}; !queue.empty(); queue.pop_front()) {
        const Scope& scope = scopes[queue.front()];
        const std::size_t expanded = boxes - 1 + scope.nodes.size() + scope.children.size();
        // A handful of boxes says nothing, whatever opening one of them costs.
        if (expanded > collapsedBudget && boxes > fewEnds / 2)
            continue;
        boxes = expanded;
        expansion[queue.front()] = true;
        queue.insert(queue.end(), scope.children.begin(), scope.children.end());
    }
    return expansion;
}

bool Outline::reveal(int node, Expansion& expansion) const
{
    bool changed = false;
    for (int scope = scopeOf[node]; scope != none; scope = scopes[scope].parent) {
        changed |= !expansion[scope];
        expansion[scope] = true;
    }
    return changed;
}

std::vector<int> search(const Graph& graph, const Outline& outline, const QString& words)
{
    const QStringList wanted = words.split(' ', Qt::SkipEmptyParts);
    std::vector<int> found;
    for (const int index : graph.order) {
        const Node& node = graph.nodes[index];
        const QString& scope = outline.scopes[outline.scopeOf[index]].path;
        const auto holds = [&](const QString& word) {
            const auto isNamed = [&](int tensor) {
                return graph.tensors[tensor].name.contains(word, Qt::CaseInsensitive);
            };
            return node.name.contains(word, Qt::CaseInsensitive) ||
                   std::ranges::any_of(node.outputs, isNamed) ||
                   node.type.contains(word, Qt::CaseInsensitive) ||
                   (outline.hostOf[index] == index && scope.contains(word, Qt::CaseInsensitive));
        };
        if (!wanted.isEmpty() && std::ranges::all_of(wanted, holds))
            found.push_back(index);
    }
    const QString whole = words.trimmed();
    std::ranges::stable_sort(found, {}, [&](int node) {
        return std::pair(graph.nodes[node].name.compare(whole, Qt::CaseInsensitive) != 0,
                         outline.hostOf[node] != node);
    });
    return found;
}

} // namespace benchlens::graph
