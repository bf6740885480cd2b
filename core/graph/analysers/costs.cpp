#include "core/graph/analysers/rules.h"
#include "core/graph/operators.h"
#include "core/model/units.h"

#include <algorithm>
#include <map>

namespace benchlens::graph {

namespace {

/// How many nodes there are of each type.
class Tally {
public:
    template <typename Test>
    Tally(const Graph& graph, Test counts)
    {
        for (const Node& node : graph.nodes) {
            if (node.listed && counts(node)) {
                ++m_counts[node.type];
                ++m_total;
            }
        }
    }

    int total() const { return m_total; }

    /// "3 operators (2 Cast, 1 Transpose)".
    QString describe(const QString& noun) const
    {
        QStringList parts;
        for (const auto& [type, count] : m_counts)
            parts << QString::number(count) + ' ' + type;
        return counted(m_total, noun) + " (" + namesInBrief(parts) + ')';
    }

    QJsonObject toJson() const
    {
        QJsonObject counts;
        for (const auto& [type, count] : m_counts)
            counts.insert(type, count);
        return counts;
    }

private:
    std::map<QString, int> m_counts;
    int m_total = 0;
};

} // namespace

Result<Findings> countOperators(const Graph& graph)
{
    const Tally outermost(graph, [](const Node& node) { return node.body == none; });
    const Tally nested(graph, [](const Node& node) { return node.body != none; });
    return Findings{{{"op_types", outermost.toJson()}, {"nested_op_count", nested.total()}}};
}

Result<Findings> countParameters(const Graph& graph)
{
    double count = 0;
    double bytes = 0;
    for (const Node& node : graph.nodes) {
        count += node.weights + node.biases;
        bytes += node.bytes;
    }
    if (!std::isfinite(count) || !std::isfinite(bytes))
        return failure("the model's shapes are too large to add up");
    return Findings{{{"parameters", QJsonObject{{"count", count}, {"bytes", bytes}}}}};
}

Result<Findings> countFlops(const Graph& graph)
{
    double total = 0;
    int known = 0;
    int unknown = 0;
    for (const Node& node : graph.nodes) {
        if (!isHeavy(node.type))
            continue;
        const double flops = estimatedFlops(graph, node);
        ++(std::isfinite(flops) ? known : unknown);
        total += std::isfinite(flops) ? flops : 0;
    }
    return Findings{{{"flops", QJsonObject{{"estimate", known > 0 ? total : QJsonValue()},
                                           {"operators_counted", known},
                                           {"operators_without_shapes", unknown}}}}};
}

Result<Findings> findConversions(const Graph& graph)
{
    // Those of constants are done once, when the model loads, and those of sizes touch no data.
    const std::vector<bool> onSizes = shapeArithmetic(graph);
    const auto onData = [&](Family family) {
        return Tally(graph, [&](const Node& node) {
            return !node.constant && !onSizes[&node - graph.nodes.data()] && familyOf(node.type) == family;
        });
    };
    Findings findings;
    if (const Tally conversions = onData(Family::Conversion); conversions.total() > 0)
        findings.hints
            << QString("Every inference runs %1. Keeping neighbouring operators, inputs and outputs in "
                       "one precision avoids them.")
                   .arg(conversions.describe("precision conversion"));
    if (const Tally reorders = onData(Family::Reorder); reorders.total() > 0)
        findings.hints
            << QString(
                   "Every inference runs %1, which only move data. Keeping one memory layout avoids them.")
                   .arg(reorders.describe("reorder"));
    return findings;
}

Result<Findings> findFallbacks(const Graph& graph)
{
    const auto onEdgeTpu = [](const Node& node) { return node.type == "edgetpu-custom-op"; };
    Findings findings;
    if (std::ranges::any_of(graph.nodes, onEdgeTpu)) {
        const Tally onCpu(graph, std::not_fn(onEdgeTpu));
        findings.hints
            << (onCpu.total() == 0
                    ? "The whole model is compiled into one Edge TPU operator, whose layers cannot be seen."
                    : QString("The Edge TPU compiler left %1 on the CPU. Its log says why.")
                          .arg(onCpu.describe("operator")));
    }
    const Tally flex(graph, [](const Node& node) { return node.type.startsWith("Flex"); });
    if (flex.total() > 0)
        findings.hints
            << QString("The model needs the full TensorFlow runtime for %1, which no delegate accelerates.")
                   .arg(flex.describe("operator"));
    return findings;
}

Result<Findings> findDynamicShapes(const Graph& graph)
{
    QStringList dynamic;
    for (const int input : graph.inputs) {
        const Tensor& tensor = graph.tensors[input];
        if (tensor.shape &&
            std::ranges::any_of(*tensor.shape, [](const Dimension& each) { return each.size < 0; }))
            dynamic << tensor.name + ' ' + toString(*tensor.shape);
    }
    if (dynamic.isEmpty())
        return {};
    return Findings{
        .hints = {QString("The model has dynamic shapes: %1. With fixed sizes a runtime can plan memory "
                          "and choose kernels once.")
                      .arg(namesInBrief(dynamic))}};
}

} // namespace benchlens::graph
