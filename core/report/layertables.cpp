#include "core/report/layertables.h"

#include "core/model/units.h"
#include "core/report/comparisondata.h"

#include <QJsonObject>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

bool isProfiled(const Row& row)
{
    return hasLayers(row.reference) || hasLayers(row.candidate);
}

double differenceOf(const LayerPart& part, const LayerBreakdown& breakdown)
{
    return breakdown.hasBothSides() ? part.difference() : missing;
}

double speedupOf(const LayerPart& part)
{
    return part.reference > 0 && part.candidate > 0 ? part.reference / part.candidate : missing;
}

QString matchName(const LayerPart& part)
{
    if (part.referenceLayers.isEmpty() || part.candidateLayers.isEmpty())
        return part.referenceLayers.isEmpty() ? "only_candidate" : "only_reference";
    return part.regrouped ? "regrouped" : "matched";
}

QString noteOf(const LayerPart& part, const LayerSides& sides)
{
    if (part.referenceLayers.isEmpty() || part.candidateLayers.isEmpty())
        return "only in " + (part.referenceLayers.isEmpty() ? sides.candidate : sides.reference);
    if (!part.regrouped)
        return {};
    return QString("fused differently: %1 against %2")
        .arg(counted(part.referenceLayers.size(), "layer"))
        .arg(part.candidateLayers.size());
}

/// One unit and one number of decimals for a whole table, so that its digits line up.
class TimeFormat {
public:
    explicit TimeFormat(const LayerBreakdown& breakdown)
    {
        double largest = 0;
        for (const LayerPart& part : breakdown.parts)
            largest = std::fmax(largest, std::fmax(part.reference, part.candidate));
        m_scale = scaleFor(largest, "s");
        const double shown = largest / m_scale.factor;
        m_decimals = shown < 100 ? (shown < 10 ? 3 : 2) : 1;
    }

    QString titled(const QString& title) const { return title + " (" + m_scale.unit + ')'; }

    Cell cell(double seconds, bool withSign = false) const
    {
        if (std::isnan(seconds))
            return {QStringLiteral("–")};
        const QString digits = QString::number(std::abs(seconds) / m_scale.factor, 'f', m_decimals);
        const char* sign = !withSign || digits.toDouble() == 0 ? "" : seconds > 0 ? "+" : "-";
        return {sign + digits, seconds};
    }

private:
    Scale m_scale;
    int m_decimals = 0;
};

struct PartColumn {
    Column column;
    std::function<Cell(const LayerPart&)> cell;
};

std::vector<PartColumn> partColumns(const LayerBreakdown& breakdown, LayerGrouping grouping,
                                    const LayerSides& sides)
{
    const TimeFormat format(breakdown);
    const bool byLayer = grouping == LayerGrouping::ByLayer;
    std::vector<PartColumn> columns = {{{"name", byLayer ? "Layer" : "Operator type"},
                                        [](const LayerPart& part) { return Cell{part.name}; }}};
    if (byLayer)
        columns.push_back({{"type", "Type"}, [](const LayerPart& part) { return Cell{part.type}; }});
    const auto addSide = [&](const char* key, const QString& label, int runs, double LayerPart::*time) {
        const QString explanation =
            "Time in one inference; the mean of " + counted(runs, "profiled run") + '.';
        if (runs > 0)
            columns.push_back(
                {{key, format.titled(sides.candidate.isEmpty() ? "Time" : label), true, explanation},
                 [format, time](const LayerPart& part) { return format.cell(part.*time); }});
    };
    addSide("reference", sides.reference, breakdown.referenceRuns, &LayerPart::reference);
    addSide("candidate", sides.candidate, breakdown.candidateRuns, &LayerPart::candidate);
    if (!breakdown.hasBothSides()) {
        columns.push_back({{"share", "Share", true, "Its part of the time of all layers."},
                           [total = breakdown.total.difference()](const LayerPart& part) {
                               const double share = total == 0 ? 0 : std::abs(part.difference() / total);
                               return Cell{QString::number(100 * share, 'f', 1) + '%', share};
                           }});
        return columns;
    }
    columns.push_back(
        {{"difference", "Difference", true, "Compared less reference: below zero is time saved."},
         [format](const LayerPart& part) { return format.cell(part.difference(), true); }});
    columns.push_back(
        {{"speedup", "Speedup", true, "Reference time / compared time. Profiles allow no test."},
         [](const LayerPart& part) {
             return Cell{formatSpeedup(speedupOf(part)), speedupOf(part)};
         }});
    columns.push_back(
        {{"note", "Note"}, [sides](const LayerPart& part) { return Cell{noteOf(part, sides)}; }});
    return columns;
}

Table tableOf(const std::vector<PartColumn>& columns, std::vector<LayerPart> parts)
{
    Table table{.title = "Layers", .rowCount = parts.size()};
    for (const PartColumn& column : columns)
        table.columns.push_back(column.column);
    table.cell = [columns, shared = std::make_shared<const std::vector<LayerPart>>(std::move(parts))](
                     std::size_t row, std::size_t column) { return columns[column].cell((*shared)[row]); };
    return table;
}

/// Without those that tell the sides apart.
Parameters sharedParameters(const Row& row)
{
    const Case& reference =
        row.reference.observations.empty() ? *row.item : *row.reference.observations.front().item;
    Parameters shared;
    for (const Parameter parameter : row.item->parameters) {
        if (reference.parameters.value(parameter.key) == parameter.value)
            shared.append(parameter.key, parameter.value);
    }
    return shared;
}

Table tableForPeople(const Row& row, LayerGrouping grouping, const LayerSides& sides)
{
    const LayerBreakdown breakdown = compareLayers(row.reference, row.candidate, grouping);
    const QHash<QString, QString> shortNames = shortLayerNames(breakdown);
    std::vector<LayerPart> parts = breakdown.parts;
    for (LayerPart& part : parts)
        part.name = shortNames.value(part.name, part.name);
    parts.push_back(breakdown.total);

    Table table = tableOf(partColumns(breakdown, grouping, sides), std::move(parts));
    const Parameters parameters = sharedParameters(row);
    table.title = row.item->name + (grouping == LayerGrouping::ByLayer ? " by layer" : " by operator type") +
                  (parameters.isEmpty() ? QString() : " (" + parameters.toString() + ')');
    return table;
}

QJsonArray partsJson(const LayerBreakdown& breakdown)
{
    QJsonArray parts;
    for (const LayerPart& part : breakdown.parts)
        parts << QJsonObject{{"name", part.name},
                             {"type", part.type.isEmpty() ? QJsonValue() : QJsonValue(part.type)},
                             {"reference", part.reference},
                             {"candidate", part.candidate},
                             {"difference", differenceOf(part, breakdown)},
                             {"speedup", speedupOf(part)},
                             {"match", matchName(part)},
                             {"reference_layers", QJsonArray::fromStringList(part.referenceLayers)},
                             {"candidate_layers", QJsonArray::fromStringList(part.candidateLayers)}};
    return parts;
}

void addCsvRows(std::vector<std::vector<Cell>>& rows, const Comparison& comparison, const Row& row)
{
    const auto number = [](double value) {
        return Cell{std::isnan(value) ? QString() : exactNumber(value), value};
    };
    for (const LayerGrouping grouping : {LayerGrouping::ByLayer, LayerGrouping::ByType}) {
        const LayerBreakdown breakdown = compareLayers(row.reference, row.candidate, grouping);
        for (const LayerPart& part : breakdown.parts)
            rows.push_back({{comparison.reference.label},
                            {comparison.candidate.label},
                            {row.item->suite},
                            {row.item->name},
                            {row.item->parameters.toString()},
                            {grouping == LayerGrouping::ByLayer ? "layer" : "type"},
                            {part.name},
                            {part.type},
                            number(part.reference),
                            number(part.candidate),
                            number(differenceOf(part, breakdown)),
                            number(speedupOf(part)),
                            {matchName(part)}});
    }
}

} // namespace

Table layerPartsTable(const LayerBreakdown& breakdown, LayerGrouping grouping, const LayerSides& sides)
{
    return tableOf(partColumns(breakdown, grouping, sides), breakdown.parts);
}

QString layerTotalSentence(const LayerBreakdown& breakdown, const LayerSides& sides)
{
    const LayerPart& total = breakdown.total;
    const auto side = [](const QString& label, double seconds) {
        return (label + ' ' + (std::isnan(seconds) ? "not profiled" : formatValue(seconds, "s"))).trimmed();
    };
    QString sentence = "All layers: " + side(sides.reference, total.reference);
    if (!sides.candidate.isEmpty())
        sentence += ", " + side(sides.candidate, total.candidate);
    if (breakdown.hasBothSides())
        sentence += (total.difference() > 0 ? ", difference +" : ", difference ") +
                    formatValue(total.difference(), "s");
    if (!std::isnan(speedupOf(total)))
        sentence += " (" + formatSpeedup(speedupOf(total)) + ')';
    return sentence;
}

QString endToEndSentence(const Metric& metric, const Measured& reference, const Measured& candidate,
                         const LayerSides& sides)
{
    QStringList parts;
    for (const auto& [label, time] :
         {std::pair(sides.reference, reference.center), std::pair(sides.candidate, candidate.center)}) {
        if (metric == metrics::time() && !std::isnan(time))
            parts << (label + ' ' + formatValue(time, "s")).trimmed();
    }
    return parts.isEmpty() ? QString() : "End to end: " + parts.join(", ");
}

QHash<QString, QString> shortLayerNames(const LayerBreakdown& breakdown)
{
    constexpr qsizetype shortEnough = 32;
    const QString ellipsis = QStringLiteral("…");
    const std::size_t common = std::max<std::size_t>(4, breakdown.parts.size() / 5);
    QHash<QString, std::size_t> uses;
    for (const LayerPart& part : breakdown.parts) {
        for (const QString& scope : part.name.split('/'))
            ++uses[scope];
    }
    QHash<QString, QString> shortNames;
    QHash<QString, int> owners;
    for (const LayerPart& part : breakdown.parts) {
        if (part.name.size() <= shortEnough)
            continue;
        QStringList scopes = part.name.split('/');
        std::ranges::replace_if(
            scopes, [&](const QString& scope) { return uses.value(scope) >= common; }, ellipsis);
        scopes.erase(
            std::unique(scopes.begin(), scopes.end(),
                        [&](const QString& a, const QString& b) { return a == ellipsis && b == ellipsis; }),
            scopes.end());
        ++owners[*shortNames.insert(part.name, scopes.join('/'))];
    }
    shortNames.removeIf(
        [&](const auto& entry) { return owners.value(entry.value()) > 1 || entry.value() == ellipsis; });
    return shortNames;
}

std::vector<Table> layerTables(const Comparison& comparison)
{
    const LayerSides sides{comparison.reference.label, comparison.candidate.label};
    std::vector<Table> tables;
    for (const Row& row : comparison.rows) {
        if (!isProfiled(row))
            continue;
        tables.push_back(tableForPeople(row, LayerGrouping::ByType, sides));
        tables.push_back(tableForPeople(row, LayerGrouping::ByLayer, sides));
    }
    return tables;
}

Table layerCsvTable(const Analysis& analysis)
{
    std::vector<Column> columns;
    for (const char* key :
         {"reference", "candidate", "suite", "case", "parameters", "grouping", "name", "type"})
        columns.push_back({key, key});
    for (const char* key : {"reference_seconds", "candidate_seconds", "difference_seconds", "speedup"})
        columns.push_back({key, key, true});
    columns.push_back({"match", "match"});
    std::vector<std::vector<Cell>> rows;
    for (const Comparison& comparison : analysis.comparisons) {
        for (const Row& row : comparison.rows) {
            if (isProfiled(row))
                addCsvRows(rows, comparison, row);
        }
    }
    return Table::fromRows("Layers", std::move(columns), std::move(rows));
}

QJsonArray layersJson(const Comparison& comparison)
{
    QJsonArray cases;
    for (const Row& row : comparison.rows) {
        if (!isProfiled(row))
            continue;
        const LayerBreakdown byLayer = compareLayers(row.reference, row.candidate, LayerGrouping::ByLayer);
        cases << QJsonObject{
            {"suite", row.item->suite},
            {"case", row.item->name},
            {"parameters", parametersJson(row.item->parameters)},
            {"unit", "s"},
            {"reference", QJsonObject{{"runs", byLayer.referenceRuns}, {"total", byLayer.total.reference}}},
            {"candidate", QJsonObject{{"runs", byLayer.candidateRuns}, {"total", byLayer.total.candidate}}},
            {"difference", differenceOf(byLayer.total, byLayer)},
            {"by_layer", partsJson(byLayer)},
            {"by_type", partsJson(compareLayers(row.reference, row.candidate, LayerGrouping::ByType))}};
    }
    return cases;
}

} // namespace benchlens
