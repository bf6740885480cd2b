#include "core/report/modeltables.h"

#include "core/report/comparisondata.h"

#include <QJsonArray>

namespace benchlens {

using namespace graph;

namespace {

QJsonArray tensorsJson(const Graph& graph, const std::vector<int>& tensors)
{
    QJsonArray list;
    for (const int index : tensors) {
        const Tensor& tensor = graph.tensors[index];
        QJsonArray sizes;
        for (const auto& [size, symbol] : tensor.shape.value_or(Shape()))
            sizes << (size < 0 && !symbol.isEmpty() ? QJsonValue(symbol) : QJsonValue(size));
        list << QJsonObject{{"name", tensor.name},
                            {"type", orNull(tensor.type)},
                            {"shape", tensor.shape ? sizes : QJsonValue()}};
    }
    return list;
}

QJsonObject groupJson(const Graph& graph, const TimeGroup& group)
{
    QJsonArray fused;
    for (const int node : group.nodes) {
        if (node != group.lead)
            fused << graph.nodes[node].label();
    }
    return {{"name", graph.nodes[group.lead].label()},
            {"type", graph.nodes[group.lead].type},
            {"fused", fused},
            {"layers", QJsonArray::fromStringList(group.layers)}};
}

QJsonObject profileJson(const Graph& graph, const Attribution& times)
{
    const TimeTotal& total = times.totals.front();
    QJsonArray nodes;
    for (const TimeGroup& group : times.groups) {
        QJsonObject node = groupJson(graph, group);
        node.insert("time", group.seconds.front());
        nodes << node;
    }
    QJsonArray unmatched;
    for (const Part& layer : total.unmatched)
        unmatched << QJsonObject{{"name", layer.name}, {"type", orNull(layer.type)}, {"time", layer.seconds}};
    return {{"label", total.label},
            {"total", total.total()},
            {"attributed", total.attributed},
            {"unattributed", total.unattributed},
            {"nodes", nodes},
            {"unattributed_layers", unmatched}};
}

QJsonObject differenceJson(const Graph& graph, const Attribution& times)
{
    QJsonArray nodes;
    for (const TimeGroup& group : times.groups) {
        QJsonObject node = groupJson(graph, group);
        node.insert("reference", group.seconds[0]);
        node.insert("candidate", group.seconds[1]);
        node.insert("difference", group.seconds[1] - group.seconds[0]);
        nodes << node;
    }
    const TimeTotal& reference = times.totals[0];
    const TimeTotal& candidate = times.totals[1];
    return {{"reference", reference.label},
            {"candidate", candidate.label},
            {"total", candidate.total() - reference.total()},
            {"unattributed", candidate.unattributed - reference.unattributed},
            {"nodes", nodes}};
}

QJsonObject diffJson(const ModelDiff& diff, const Graph& other)
{
    const std::vector<Change> changes = diff.operatorsFirst();
    QJsonObject json{{"file", other.path}, {"unchanged", diff.unchanged}};
    for (const ChangeKind kind : {ChangeKind::Added, ChangeKind::Removed, ChangeKind::Changed}) {
        QJsonArray list;
        for (const Change& change : changes) {
            const Node& node = diff.merged.nodes[change.node];
            if (change.kind == kind)
                list << QJsonObject{{"name", node.label()},
                                    {"type", node.type},
                                    {"aspects", QJsonArray::fromStringList(change.aspects)},
                                    {"before", orNull(change.before)},
                                    {"after", orNull(change.after)}};
        }
        json.insert(changeName(kind), list);
    }
    return json;
}

} // namespace

QJsonObject modelJson(const ModelStudy& study)
{
    const Graph& graph = *study.graph;
    QJsonArray profiles;
    for (const Attribution& times : study.times)
        profiles << profileJson(graph, times);
    QJsonArray differences;
    for (const Attribution& times : study.differences)
        differences << differenceJson(graph, times);
    return {{"format_version", jsonFormatVersion},
            {"file", graph.path},
            {"format", graph.format},
            {"version", orNull(graph.version)},
            {"producer", orNull(graph.producer)},
            {"operator_sets", QJsonArray::fromStringList(graph.operatorSets)},
            {"op_count", graph.operatorCount()},
            {"op_types", study.findings.results[u"op_types"]},
            {"inputs", tensorsJson(graph, graph.inputs)},
            {"outputs", tensorsJson(graph, graph.outputs)},
            {"hints", QJsonArray::fromStringList(study.findings.hints)},
            {"analysis", study.findings.results},
            {"profiles", profiles},
            {"differences", differences},
            {"diff", study.diff ? diffJson(*study.diff, *study.other) : QJsonValue()}};
}

} // namespace benchlens
