#include "core/report/partdata.h"

#include "core/report/breakdownreport.h"
#include "core/report/comparisondata.h"
#include "core/report/parttables.h"

#include <QJsonObject>

#include <cmath>

namespace benchlens {

namespace {

QString groupingName(PartLevel level)
{
    return level == PartLevel::Part ? "layer" : level == PartLevel::Operator ? "type" : "class";
}

/// The released ones come first, and are there even where they say nothing.
std::vector<PartLevel> groupingsOf(const Row& row)
{
    std::vector<PartLevel> levels = {PartLevel::Part, PartLevel::Operator};
    if (levelsOf(row.reference, row.candidate).front() == PartLevel::Class)
        levels.push_back(PartLevel::Class);
    return levels;
}

double differenceOf(const PartRow& part, const PartComparison& parts)
{
    return parts.hasBothSides() ? part.difference() : missing;
}

QString pairingOf(const PartRow& part, PartLevel level)
{
    if (!part.isPaired())
        return part.referenceParts.isEmpty() ? "only_candidate" : "only_reference";
    const bool isOneEach = part.referenceParts.size() == 1 && part.candidateParts.size() == 1;
    return level != PartLevel::Part || (isOneEach && part.match != PartMatch::Sources) ? "matched"
                                                                                       : "regrouped";
}

QJsonArray namesJson(const QStringList& ids)
{
    QJsonArray names;
    for (const QString& id : ids)
        names << Part::nameIn(id);
    return names;
}

QJsonArray rowsJson(const PartComparison& parts)
{
    QJsonArray rows;
    for (const PartRow& part : parts.parts)
        rows << QJsonObject{{"name", part.name},
                            {"type", orNull(part.type)},
                            {"class", orNull(part.category)},
                            {"reference", part.reference},
                            {"candidate", part.candidate},
                            {"reference_calls", part.referenceCalls},
                            {"candidate_calls", part.candidateCalls},
                            {"difference", differenceOf(part, parts)},
                            {"speedup", part.speedup()},
                            {"speedup_low", part.speedupLow},
                            {"speedup_high", part.speedupHigh},
                            {"p_adjusted", part.pAdjusted},
                            {"verdict", verdictName(part.verdict)},
                            {"match", pairingOf(part, parts.level)},
                            {"matched_by", part.isPaired() ? matchName(part.match) : QJsonValue()},
                            {"reference_layers", namesJson(part.referenceParts)},
                            {"candidate_layers", namesJson(part.candidateParts)}};
    return rows;
}

void addCsvRows(std::vector<std::vector<Cell>>& rows, const Comparison& comparison, const Row& row)
{
    const auto number = [](double value) {
        return Cell{std::isnan(value) ? QString() : exactNumber(value), value};
    };
    for (const PartLevel level : groupingsOf(row)) {
        const PartComparison parts = compareParts(row.reference, row.candidate, comparison.applied, level);
        for (const PartRow& part : parts.parts)
            rows.push_back({{comparison.reference.label},
                            {comparison.candidate.label},
                            {row.item->suite},
                            {row.item->name},
                            {row.item->parameters.toString()},
                            {groupingName(level)},
                            {part.name},
                            {part.type},
                            number(part.reference),
                            number(part.candidate),
                            number(differenceOf(part, parts)),
                            number(part.speedup()),
                            {pairingOf(part, level)},
                            {part.isPaired() ? matchName(part.match) : QString()},
                            {verdictName(part.verdict)},
                            number(part.speedupLow),
                            number(part.speedupHigh),
                            number(part.referenceCalls),
                            number(part.candidateCalls)});
    }
}

} // namespace

Table partsCsvTable(const Analysis& analysis)
{
    std::vector<Column> columns;
    const auto add = [&](const QStringList& keys, bool numeric) {
        for (const QString& key : keys)
            columns.push_back({key, key, numeric});
    };
    add({"reference", "candidate", "suite", "case", "parameters", "grouping", "name", "type"}, false);
    add({"reference_seconds", "candidate_seconds", "difference_seconds", "speedup"}, true);
    add({"match", "matched_by", "verdict"}, false);
    add({"speedup_low", "speedup_high", "reference_calls", "candidate_calls"}, true);
    std::vector<std::vector<Cell>> rows;
    for (const Comparison& comparison : analysis.comparisons) {
        for (const Row* row : profiledRows(comparison))
            addCsvRows(rows, comparison, *row);
    }
    return Table::fromRows("Layers", std::move(columns), std::move(rows));
}

QJsonArray partsJson(const Comparison& comparison)
{
    QJsonArray cases;
    for (const Row* row : profiledRows(comparison)) {
        QJsonObject json = {{"suite", row->item->suite},
                            {"case", row->item->name},
                            {"parameters", parametersJson(row->item->parameters)},
                            {"unit", "s"}};
        for (const PartLevel level : groupingsOf(*row)) {
            const PartComparison parts =
                compareParts(row->reference, row->candidate, comparison.applied, level);
            json.insert("by_" + groupingName(level), rowsJson(parts));
            if (level != PartLevel::Part)
                continue;
            json.insert("reference",
                        QJsonObject{{"runs", parts.referenceRuns}, {"total", parts.total.reference}});
            json.insert("candidate",
                        QJsonObject{{"runs", parts.candidateRuns}, {"total", parts.total.candidate}});
            json.insert("difference", differenceOf(parts.total, parts));
            json.insert("paired_share", parts.pairedShare());
            json.insert("per", parts.isWholeFile ? "file" : parts.recording ? "step" : "inference");
        }
        if (const auto breakdown = breakdownOf(*row))
            json.insert("breakdown", breakdownJson(*breakdown));
        cases << json;
    }
    return cases;
}

} // namespace benchlens
