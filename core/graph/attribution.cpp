#include "core/graph/attribution.h"

#include "core/graph/operators.h"
#include "core/model/disjointsets.h"

#include <QHash>

#include <algorithm>
#include <numeric>

namespace benchlens::graph {

namespace {

/// Finds nodes by any name that a profiler may use.
class NameIndex {
public:
    explicit NameIndex(const Graph& graph) : m_compiled(graph.compiled)
    {
        // The first to claim a name keeps it.
        const auto add = [&](const QString& name, int node) {
            if (!name.isEmpty() && node != none && !m_nodes.contains(name))
                m_nodes.insert(name, node);
        };
        for (const bool computing : {true, false}) {
            for (int node = 0; node < std::ssize(graph.nodes); ++node) {
                if (graph.nodes[node].listed && graph.nodes[node].computes() == computing)
                    add(graph.nodes[node].name, node);
            }
        }
        m_ownNames = m_nodes;
        for (int node = 0; node < std::ssize(graph.nodes); ++node) {
            for (const QString& alias : graph.nodes[node].aliases)
                add(alias, node);
        }
        for (const Tensor& tensor : graph.tensors) {
            add(tensor.name, tensor.producer);
            for (const QString& alias : tensor.aliases)
                add(alias, tensor.producer);
        }
    }

    std::vector<int> nodesOf(const Part& layer) const
    {
        std::vector<int> nodes;
        // Runtimes name the layers that they insert after their neighbours, so only a runtime's own graph
        // is searched for overhead.
        const int namesake = m_ownNames.value(layer.name, none);
        if (namesake != none && m_compiled)
            return {namesake};
        if (namesake != none && !layer.sources.isEmpty())
            nodes.push_back(namesake);
        for (const QString& source : layer.sources) {
            const int node =
                m_nodes.value(source, m_nodes.value(source.section("/WithoutBiases", 0, 0), none));
            if (node != none)
                nodes.push_back(node);
        }
        return nodes;
    }

private:
    bool m_compiled;
    QHash<QString, int> m_nodes;
    QHash<QString, int> m_ownNames;
};

/// A fused convolution is often reported under the last node that it absorbed. Adds those before that one,
/// back to the convolution, unless another layer stands for any of them.
void addAbsorbed(const Graph& graph, const std::vector<bool>& claimed, std::vector<int>& nodes)
{
    constexpr std::size_t longestFusion = 6;
    if (nodes.empty() ||
        std::ranges::any_of(nodes, [&](int node) { return isHeavy(graph.nodes[node].type); }))
        return;
    const auto absorbable = [&](int node) {
        const Node& earlier = graph.nodes[node];
        return !claimed[node] && earlier.kind == Kind::Operator && !earlier.constant &&
               earlier.outputs.size() == 1 && graph.tensors[earlier.outputs.front()].consumers.size() == 1;
    };
    std::vector<int> chain = {nodes.front()};
    while (chain.size() < longestFusion) {
        const auto earlier = graph.predecessors(chain.back());
        const auto next = std::ranges::find_if(earlier, absorbable);
        if (next == earlier.end())
            return;
        chain.push_back(*next);
        if (isHeavy(graph.nodes[*next].type)) {
            nodes.insert(nodes.end(), chain.begin() + 1, chain.end());
            return;
        }
    }
}

/// The nodes of each layer.
std::vector<std::vector<int>> matchLayers(const Graph& graph, const NameIndex& names,
                                          const std::vector<Part>& layers)
{
    std::vector<std::vector<int>> matches;
    std::vector<bool> claimed(graph.nodes.size());
    for (const Part& layer : layers) {
        matches.push_back(names.nodesOf(layer));
        for (const int node : matches.back())
            claimed[node] = claimed[node] || layer.seconds > 0;
    }
    for (std::size_t index = 0; index < layers.size() && !graph.compiled; ++index) {
        if (isHeavy(layers[index].type))
            addAbsorbed(graph, claimed, matches[index]);
    }
    return matches;
}

int leadOf(const Graph& graph, const std::vector<int>& nodes)
{
    return *std::ranges::max_element(nodes, {}, [&](int index) {
        const Node& node = graph.nodes[index];
        return std::tuple(isHeavy(node.type), !node.constant, node.computes());
    });
}

} // namespace

const TimeGroup* Attribution::groupOf(int node) const
{
    const int index = node >= 0 && node < std::ssize(groupIndex) ? groupIndex[node] : none;
    return index == none ? nullptr : &groups[index];
}

Attribution attribute(const Graph& graph, const std::vector<const Profile*>& profiles)
{
    const NameIndex names(graph);
    DisjointSets fused(graph.nodes.size());
    std::vector<std::vector<std::vector<int>>> matches;
    for (const Profile* profile : profiles) {
        matches.push_back(matchLayers(graph, names, profile->layers));
        for (const auto& nodes : matches.back()) {
            for (const int node : nodes)
                fused.join(nodes.front(), node);
        }
    }

    Attribution result{.groupIndex = std::vector(graph.nodes.size(), none)};
    for (std::size_t side = 0; side < profiles.size(); ++side) {
        TimeTotal& total = result.totals.emplace_back(TimeTotal{profiles[side]->label});
        for (std::size_t index = 0; index < matches[side].size(); ++index) {
            const Part& layer = profiles[side]->layers[index];
            if (matches[side][index].empty()) {
                total.unattributed += layer.seconds;
                total.unmatched.push_back(layer);
                continue;
            }
            int& group = result.groupIndex[fused.find(matches[side][index].front())];
            if (group == none) {
                group = static_cast<int>(result.groups.size());
                result.groups.push_back({.seconds = std::vector(profiles.size(), 0.0)});
            }
            total.attributed += layer.seconds;
            result.groups[group].seconds[side] += layer.seconds;
            result.groups[group].layers << layer.name;
        }
    }
    for (const int node : graph.order) {
        if (const int group = result.groupIndex[node] = result.groupIndex[fused.find(node)]; group != none)
            result.groups[group].nodes.push_back(node);
    }
    for (TimeGroup& group : result.groups) {
        group.lead = leadOf(graph, group.nodes);
        group.layers.removeDuplicates();
    }
    return result;
}

} // namespace benchlens::graph
