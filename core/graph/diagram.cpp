#include "core/graph/diagram.h"

#include <QHash>

namespace benchlens::graph {

namespace {

constexpr QRectF nodeSize(0, 0, 190, 40);
constexpr QRectF scopeSize(0, 0, 210, 44);

void addBoxes(const Outline& outline, const Expansion& expansion, Diagram& diagram)
{
    std::vector<int> hidingBox(outline.scopes.size(), none);
    const auto add = [&](const Box& box) {
        diagram.boxes.push_back(box);
        return static_cast<int>(diagram.boxes.size()) - 1;
    };
    for (int index = 0; index < std::ssize(outline.scopes); ++index) {
        const Scope& scope = outline.scopes[index];
        if (index > 0 && hidingBox[scope.parent] != none)
            hidingBox[index] = hidingBox[scope.parent];
        else if (index > 0 && !expansion[index])
            hidingBox[index] = add({none, index, scopeSize});
        else if (index > 0)
            diagram.frames.push_back({index});
        for (const int node : scope.nodes)
            diagram.boxOf[node] = hidingBox[index] != none ? hidingBox[index] : add({node, none, nodeSize});
    }
    for (std::size_t node = 0; node < diagram.boxOf.size(); ++node)
        diagram.boxOf[node] = diagram.boxOf[outline.hostOf[node]];
}

void addLinks(const Graph& graph, const Outline& outline, Diagram& diagram)
{
    QHash<std::pair<int, int>, std::size_t> known;
    const auto add = [&](int source, int target, int tensor) {
        const std::pair ends(diagram.boxOf[source], diagram.boxOf[target]);
        if (outline.hostOf[source] != source || outline.hostOf[target] != target || ends.first == ends.second)
            return;
        if (!known.contains(ends)) {
            known.insert(ends, diagram.links.size());
            diagram.links.push_back({ends.first, ends.second, tensor, graph.nodes[source].closesLoop()});
        }
        Link& link = diagram.links[known.value(ends)];
        if (link.tensor == none)
            link.tensor = tensor;
        link.several |= tensor != none && tensor != link.tensor;
    };
    for (const int node : graph.order) {
        for (const int tensor : graph.nodes[node].inputs)
            add(graph.tensors[tensor].producer, node, tensor);
        for (const int earlier : graph.nodes[node].controlInputs)
            add(earlier, node, none);
    }
}

} // namespace

Diagram diagramOf(const Graph& graph, const Outline& outline, const Expansion& expansion)
{
    Diagram diagram{.boxOf = std::vector(graph.nodes.size(), none)};
    addBoxes(outline, expansion, diagram);
    addLinks(graph, outline, diagram);
    return diagram;
}

} // namespace benchlens::graph
