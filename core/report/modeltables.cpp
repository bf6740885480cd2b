#include "core/report/modeltables.h"

#include "core/graph/operators.h"
#include "core/model/units.h"

#include <QFileInfo>

#include <algorithm>
#include <map>

namespace benchlens {

using namespace graph;

namespace {

using CellRows = std::vector<std::vector<Cell>>;

/// "25.6 M".
QString formatCount(double count)
{
    for (const auto& [factor, suffix] : {std::pair{1e12, " T"}, {1e9, " G"}, {1e6, " M"}}) {
        if (count >= factor)
            return formatNumber(count / factor, 3) + suffix;
    }
    return exactNumber(count);
}

Cell amountCell(double count)
{
    return count > 0 ? Cell{formatCount(count), count} : Cell();
}

Cell timeCell(double seconds)
{
    return {formatValue(seconds, "s"), seconds};
}

QString modelTypeText(const QJsonObject& types)
{
    QStringList names;
    for (auto type = types.begin(); type != types.end(); ++type)
        names << (type.key() + ' ' + type.value()[u"flavor"].toString()).trimmed();
    return names.join(", ");
}

QString flopsText(const QJsonObject& flops)
{
    const int unknown = flops[u"operators_without_shapes"].toInt();
    const QString gap = counted(unknown, "operator") + " without shapes";
    if (!flops[u"estimate"].isDouble())
        return unknown > 0 ? "unknown: " + gap : QString();
    return formatCount(flops[u"estimate"].toDouble()) + (unknown > 0 ? ", leaving out " + gap : QString());
}

ModelTable operatorTable(const Graph& graph)
{
    struct Totals {
        double count = 0;
        double nested = 0;
        double flops = 0;
    };
    std::map<QString, Totals> types;
    for (const Node& node : graph.nodes) {
        if (!node.listed)
            continue;
        Totals& totals = types[node.type];
        ++(node.body == none ? totals.count : totals.nested);
        if (const double flops = estimatedFlops(graph, node); std::isfinite(flops))
            totals.flops += flops;
    }
    std::vector<Column> columns = {
        {"type", "Type"},
        {"count", "Count", true},
        {"flops", "FLOPs", true, "Two for each multiply-add of a convolution or matrix product."}};
    if (!graph.bodies.empty())
        columns.push_back({"nested", "In nested graphs", true});
    CellRows rows;
    for (const auto& [type, totals] : types) {
        rows.push_back({{type},
                        {exactNumber(totals.count), totals.count},
                        amountCell(totals.flops),
                        amountCell(totals.nested)});
        rows.back().resize(columns.size());
    }
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row[1].number; });
    return {Table::fromRows("Operator types", columns, std::move(rows))};
}

ModelTable endsTable(const Graph& graph)
{
    CellRows rows;
    std::vector<int> nodes;
    for (const auto& [role, tensors] : {std::pair{"input", &graph.inputs}, {"output", &graph.outputs}}) {
        for (const int index : *tensors) {
            const Tensor& tensor = graph.tensors[index];
            rows.push_back(
                {{role}, {tensor.type}, {tensor.shape ? toString(*tensor.shape) : "?"}, {tensor.name}});
            nodes.push_back(tensor.producer);
        }
    }
    return {Table::fromRows("Inputs and outputs",
                            {{"role", "Role"}, {"type", "Type"}, {"shape", "Shape"}, {"name", "Name"}},
                            std::move(rows)),
            nodes};
}

ModelTable nodeChangesTable(const ModelDiff& diff)
{
    CellRows rows;
    std::vector<int> nodes;
    for (const Change& change : diff.operatorsFirst()) {
        rows.push_back({{changeName(change.kind)},
                        {change.aspects.join(", ")},
                        {change.before},
                        {change.after},
                        {diff.labelOf(change)}});
        nodes.push_back(change.node);
    }
    return {Table::fromRows("Changes",
                            {{"change", "Change"},
                             {"aspects", "In"},
                             {"before", "Before"},
                             {"after", "After"},
                             {"node", "Node"}},
                            std::move(rows)),
            nodes};
}

/// For one profile or a pair. The rows add up to each profile's total.
ModelTable timeTable(const Graph& graph, const Attribution& times)
{
    const bool paired = times.totals.size() > 1;
    const auto weight = [&](const std::vector<double>& seconds) {
        return paired ? seconds[1] - seconds[0] : seconds[0] / times.totals[0].total();
    };
    std::vector<const TimeGroup*> groups;
    for (const TimeGroup& group : times.groups) {
        if (std::ranges::max(group.seconds) > 0)
            groups.push_back(&group);
    }
    std::ranges::stable_sort(groups, std::greater(),
                             [&](const TimeGroup* group) { return std::abs(weight(group->seconds)); });

    CellRows rows;
    std::vector<int> nodes;
    const auto addRow = [&](int node, const std::vector<double>& seconds, std::size_t fused) {
        auto& row = rows.emplace_back();
        std::ranges::transform(seconds, std::back_inserter(row), timeCell);
        const double value = weight(seconds);
        row.push_back({paired ? formatTimeChange(value) : formatNumber(100 * value, 3) + '%', value});
        row.push_back({node == none ? QString() : graph.nodes[node].type});
        row.push_back(amountCell(static_cast<double>(fused)));
        row.push_back({node == none ? "(unattributed)" : graph.nodes[node].label()});
        nodes.push_back(node);
    };
    for (const TimeGroup* group : groups)
        addRow(group->lead, group->seconds, group->nodes.size());
    std::vector<double> rest;
    std::ranges::transform(times.totals, std::back_inserter(rest), &TimeTotal::unattributed);
    if (std::ranges::max(rest) > 0)
        addRow(none, rest, 0);

    const QString& first = times.totals.front().label;
    const QString& last = times.totals.back().label;
    std::vector<Column> columns = {{"seconds", "Time", true}, {"share", "Share", true}};
    if (paired)
        columns = {{"reference_seconds", first, true},
                   {"candidate_seconds", last, true},
                   {"difference_seconds", "Difference", true}};
    columns.insert(columns.end(), {{"type", "Type"},
                                   {"nodes", "Nodes", true, "How many nodes were fused to share this time."},
                                   {"node", "Node"}});
    return {Table::fromRows(paired ? QString("Time by node: %1 against %2").arg(last, first)
                                   : "Time by node: " + first,
                            columns, std::move(rows)),
            nodes};
}

ModelTable unattributedTable(const ModelStudy& study)
{
    CellRows rows;
    for (const Attribution& times : study.times) {
        for (const Part& layer : times.totals.front().unmatched) {
            if (layer.seconds > 0)
                rows.push_back(
                    {{times.totals.front().label}, timeCell(layer.seconds), {layer.type}, {layer.name}});
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row[1].number; });
    return {Table::fromRows(
        "Unattributed layers",
        {{"profile", "Profile"}, {"seconds", "Time", true}, {"type", "Type"}, {"layer", "Layer"}},
        std::move(rows))};
}

} // namespace

QString formatTimeChange(double seconds)
{
    return seconds == 0 ? "0" : (seconds > 0 ? "+" : "−") + formatValue(std::abs(seconds), "s");
}

QString formatUnattributed(const TimeTotal& total)
{
    if (total.unattributed <= 0)
        return "none";
    return QString("%1 (%2%)")
        .arg(formatValue(total.unattributed, "s"), formatNumber(100 * total.unattributed / total.total(), 3));
}

Table modelSummary(const ModelStudy& study)
{
    const Graph& graph = *study.graph;
    const QJsonObject& results = study.findings.results;
    CellRows rows;
    const auto add = [&](const QString& title, const QString& value) {
        if (!value.isEmpty())
            rows.push_back({{title}, {value}});
    };
    add("Format", graph.format + (graph.version.isEmpty() ? QString() : ", version " + graph.version));
    add("Operator sets", graph.operatorSets.join(", "));
    add("Producer", graph.producer);
    add("Model type", modelTypeText(results[u"model_type"].toObject()));
    const int nested = results[u"nested_op_count"].toInt();
    add("Operators", QString::number(graph.operatorCount()) +
                         (nested > 0 ? QString(", and %1 in nested graphs").arg(nested) : QString()));
    if (const QJsonValue parameters = results[u"parameters"]; parameters.isObject())
        add("Parameters", QString("%1 (%2)").arg(formatCount(parameters[u"count"].toDouble()),
                                                 formatValue(parameters[u"bytes"].toDouble(), "B")));
    add("Estimated FLOPs", flopsText(results[u"flops"].toObject()));
    for (const Attribution& times : study.times) {
        const TimeTotal& total = times.totals.front();
        add("Layer time: " + total.label,
            formatValue(total.total(), "s") + "; unattributed: " + formatUnattributed(total));
    }
    if (const auto& diff = study.diff)
        add("Changes in " + QFileInfo(study.other->path).fileName(),
            QString("%1 added, %2 removed, %3 changed, %4 unchanged")
                .arg(diff->count(ChangeKind::Added))
                .arg(diff->count(ChangeKind::Removed))
                .arg(diff->count(ChangeKind::Changed))
                .arg(diff->unchanged));
    return Table::fromRows("Summary", {{"property", "Model"}, {"value", QFileInfo(graph.path).fileName()}},
                           std::move(rows));
}

std::vector<ModelTable> modelTables(const ModelStudy& study)
{
    std::vector<ModelTable> tables;
    if (study.diff)
        tables.push_back(nodeChangesTable(*study.diff));
    for (const Attribution& times : study.differences.empty() ? study.times : study.differences)
        tables.push_back(timeTable(*study.graph, times));
    if (ModelTable rest = unattributedTable(study); rest.table.rowCount > 0)
        tables.push_back(std::move(rest));
    tables.push_back(operatorTable(*study.graph));
    tables.push_back(endsTable(*study.graph));
    return tables;
}

} // namespace benchlens
