#include "core/report/parttables.h"

#include "core/model/kernelnames.h"
#include "core/model/units.h"
#include "core/report/breakdownreport.h"
#include "core/report/resultcolumns.h"
#include "core/report/timeformat.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

QString cutShort(const QString& name)
{
    constexpr qsizetype longest = 64;
    return name.size() > longest ? name.left(longest - 1) + "…" : name;
}

struct PartColumn {
    Column column;
    std::function<Cell(const PartRow&)> cell;
};

/// "26 → 28", or the one value of a side that is shown alone.
Cell bothCell(double reference, double candidate, bool hasBothSides,
              const std::function<QString(double)>& format)
{
    const auto text = [&](double value) { return std::isnan(value) ? QStringLiteral("–") : format(value); };
    const double either = std::isnan(candidate) ? reference : candidate;
    return {!hasBothSides || reference == candidate ? text(either)
                                                    : text(reference) + " → " + text(candidate),
            either};
}

std::vector<PartColumn> callColumns(bool hasBothSides)
{
    const auto calls = [hasBothSides](const PartRow& part) {
        return bothCell(part.referenceCalls, part.candidateCalls, hasBothSides,
                        [](double count) { return QString::number(std::round(count * 10) / 10, 'g', 10); });
    };
    const auto each = [hasBothSides](const PartRow& part) {
        return bothCell(part.reference / part.referenceCalls, part.candidate / part.candidateCalls,
                        hasBothSides, [](double seconds) { return formatValue(seconds, "s"); });
    };
    return {{{"calls", "Calls", true}, calls}, {{"each", "Each call", true}, each}};
}

std::vector<PartColumn> changeColumns(const TimeFormat& format)
{
    const auto interval = [](const PartRow& part) {
        return Cell{speedupInterval({.speedupLow = part.speedupLow, .speedupHigh = part.speedupHigh})};
    };
    const auto verdict = [](const PartRow& part) {
        if (!part.isPaired())
            return Cell{"no partner"};
        return Cell{.text = verdictName(part.verdict), .tone = toneOf(part.verdict)};
    };
    return {{{"difference", "Difference", true, "Compared less reference: below zero is time saved."},
             [format](const PartRow& part) { return format.cell(part.difference(), true); }},
            {{"speedup", "Speedup", true, "Reference time / compared time."},
             [](const PartRow& part) {
                 return Cell{formatSpeedup(part.speedup()), part.speedup()};
             }},
            {{"interval", "Interval"}, interval},
            {{"verdict", "Verdict"}, verdict}};
}

QString timeExplanation(const PartComparison& parts, int runs)
{
    const QString time = parts.isWholeFile ? "Time in the whole recording"
                         : parts.recording ? "Median time in one step"
                                           : "Median time in one inference";
    return time + (runs > 1 ? "; the median of " + counted(runs, "profiled run") : QString()) + '.';
}

std::vector<PartColumn> partColumns(const PartComparison& parts, const PartSides& sides)
{
    double largest = 0;
    for (const PartRow& part : parts.parts)
        largest = std::fmax(largest, std::fmax(part.reference, part.candidate));
    const TimeFormat format(largest);
    QString noun = levelNoun(parts.level, parts.recording);
    noun.front() = noun.front().toUpper();
    std::vector<PartColumn> columns = {{{"name", noun}, [](const PartRow& part) { return Cell{part.name}; }}};
    const bool hasOperators =
        std::ranges::any_of(parts.parts, [](const PartRow& part) { return !part.type.isEmpty(); });
    if (parts.level == PartLevel::Part && (!parts.recording || (parts.recording->onGpu && hasOperators)))
        columns.push_back({{"type", parts.recording ? "Operator" : "Type"},
                           [](const PartRow& part) { return Cell{part.type}; }});
    const auto addSide = [&](const char* key, const QString& label, int runs, double PartRow::*time) {
        if (runs > 0)
            columns.push_back({{key, format.titled(sides.candidate.isEmpty() ? "Time" : label), true,
                                timeExplanation(parts, runs)},
                               [format, time](const PartRow& part) { return format.cell(part.*time); }});
    };
    addSide("reference", sides.reference, parts.referenceRuns, &PartRow::reference);
    addSide("candidate", sides.candidate, parts.candidateRuns, &PartRow::candidate);
    if (parts.hasBothSides())
        std::ranges::copy(changeColumns(format), std::back_inserter(columns));
    else
        columns.push_back({{"share", "Share", true, "Its part of the total."},
                           [total = parts.total.difference()](const PartRow& part) {
                               const double share = total == 0 ? 0 : std::abs(part.difference() / total);
                               return Cell{QString::number(100 * share, 'f', 1) + '%', share};
                           }});
    if (parts.recording)
        std::ranges::copy(callColumns(parts.hasBothSides()), std::back_inserter(columns));
    if (parts.hasBothSides())
        columns.push_back({{"note", "Paired"},
                           [sides, kind = PartComparison{.level = parts.level, .recording = parts.recording}](
                               const PartRow& part) { return Cell{matchInWords(part, kind, sides)}; }});
    std::erase_if(columns, [&](const PartColumn& one) {
        const auto isBlank = [&](const PartRow& part) { return one.cell(part).text.isEmpty(); };
        return (one.column.key == u"interval" || one.column.key == u"note") &&
               std::ranges::all_of(parts.parts, isBlank);
    });
    return columns;
}

Table tableOfParts(const std::vector<PartColumn>& columns, std::vector<PartRow> parts)
{
    Table table{.title = "Layers", .rowCount = parts.size()};
    for (const PartColumn& column : columns)
        table.columns.push_back(column.column);
    table.cell = [columns, shared = std::make_shared<const std::vector<PartRow>>(std::move(parts))](
                     std::size_t row, std::size_t column) { return columns[column].cell((*shared)[row]); };
    return table;
}

Table tableForPeople(const PartComparison& compared, const PartSides& sides)
{
    const QHash<QString, QString> shortNames = shortPartNames(compared);
    std::vector<PartRow> parts = compared.parts;
    for (PartRow& part : parts)
        part.name = compared.recording ? cutShort(shortNames.value(part.name, part.name))
                                       : shortNames.value(part.name, part.name);
    parts.push_back(compared.total);
    return tableOfParts(partColumns(compared, sides), std::move(parts));
}

QString onPairedShare(const PartComparison& parts)
{
    const double paired = std::floor(100 * parts.pairedShare() + 1e-9);
    return paired < 100 ? QString("; %1% of the time is in pairs").arg(paired) : QString();
}

bool knowsOperators(const Measured& side)
{
    return std::ranges::any_of(side.observations, [](const Observation& one) {
        return one.item &&
               std::ranges::any_of(one.item->parts, [](const Part& part) { return !part.type.isEmpty(); });
    });
}

/// The case's name, with the parameters that both sides have.
QString profiledCaseTitle(const Row& row)
{
    const Case& reference =
        row.reference.observations.empty() ? *row.item : *row.reference.observations.front().item;
    Parameters shared;
    for (const Parameter parameter : row.item->parameters) {
        if (reference.parameters.value(parameter.key) == parameter.value)
            shared.append(parameter.key, parameter.value);
    }
    return row.item->name + (shared.isEmpty() ? QString() : " (" + shared.toString() + ')');
}

} // namespace

std::vector<PartLevel> levelsOf(const Measured& reference, const Measured& candidate)
{
    const Recording* recording = recordingOf(reference, candidate);
    if (!recording)
        return {PartLevel::Operator, PartLevel::Part};
    if (recording->onGpu && (knowsOperators(reference) || knowsOperators(candidate)))
        return {PartLevel::Class, PartLevel::Operator, PartLevel::Part};
    return {PartLevel::Class, PartLevel::Part};
}

QString levelNoun(PartLevel level, const Recording* recording)
{
    switch (level) {
    case PartLevel::Class: return "class";
    case PartLevel::Operator: return recording ? "operator" : "operator type";
    case PartLevel::Part: break;
    }
    return !recording ? "layer" : recording->onGpu ? "kernel" : "operator";
}

Table partsTable(const PartComparison& parts, const PartSides& sides)
{
    return tableOfParts(partColumns(parts, sides), parts.parts);
}

QString matchInWords(const PartRow& part, const PartComparison& parts, const PartSides& sides)
{
    if (!part.isPaired())
        return "only in " + (part.referenceParts.isEmpty() ? sides.candidate : sides.reference);
    if (parts.level != PartLevel::Part || part.match == PartMatch::None)
        return {};
    static const QStringList tiers = {"hand",  "name",     "base name", "source nodes", "operator and shapes",
                                      "place", "operator", "class"};
    QString text = "by " + tiers[static_cast<int>(part.match)];
    if (part.referenceParts.size() + part.candidateParts.size() > 2)
        return text +
               QString(": %1 against %2")
                   .arg(counted(part.referenceParts.size(), levelNoun(PartLevel::Part, parts.recording)))
                   .arg(part.candidateParts.size());
    const auto shown = [&](const QString& id) {
        return parts.recording ? kernels::shortName(Part::nameIn(id)) : id;
    };
    const QString partner = shown(part.candidateParts.front());
    return partner == shown(part.referenceParts.front()) ? text : text + ", with " + cutShort(partner);
}

QString partTotalSentence(const PartComparison& parts, const PartSides& sides)
{
    const PartRow& total = parts.total;
    const auto side = [](const QString& label, double seconds) {
        return (label + ' ' + (std::isnan(seconds) ? "none" : formatValue(seconds, "s"))).trimmed();
    };
    const auto profiled = [&](const QString& label, double seconds, int runs) {
        return runs > 0 ? side(label, seconds) : (label + " not profiled").trimmed();
    };
    QString sentence = "All " + levelNoun(PartLevel::Part, parts.recording) +
                       "s: " + profiled(sides.reference, total.reference, parts.referenceRuns);
    if (!sides.candidate.isEmpty())
        sentence += ", " + profiled(sides.candidate, total.candidate, parts.candidateRuns);
    if (parts.hasBothSides())
        sentence += ", difference " + signedTime(total.difference());
    if (!std::isnan(total.speedup()))
        sentence += " (" + formatSpeedup(total.speedup()) + ')';
    return sentence + onPairedShare(parts);
}

QString endToEndSentence(const Metric& metric, const Measured& reference, const Measured& candidate,
                         const PartSides& sides)
{
    QStringList parts;
    for (const auto& [label, time] :
         {std::pair(sides.reference, reference.center), std::pair(sides.candidate, candidate.center)}) {
        if (metric == metrics::time() && !std::isnan(time))
            parts << (label + ' ' + formatValue(time, "s")).trimmed();
    }
    return parts.isEmpty() ? QString() : "End to end: " + parts.join(", ");
}

QHash<QString, QString> shortPartNames(const PartComparison& parts)
{
    QHash<QString, QString> shortNames;
    if (parts.recording) {
        for (const PartRow& part :
             parts.level == PartLevel::Part ? std::span(parts.parts) : std::span<const PartRow>())
            shortNames.insert(part.name, kernels::shortName(part.name));
        return shortNames;
    }
    constexpr qsizetype shortEnough = 32;
    const QString ellipsis = QStringLiteral("…");
    const std::size_t common = std::max<std::size_t>(4, parts.parts.size() / 5);
    QHash<QString, std::size_t> uses;
    for (const PartRow& part : parts.parts) {
        for (const QString& scope : part.name.split('/'))
            ++uses[scope];
    }
    QHash<QString, int> owners;
    for (const PartRow& part : parts.parts) {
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

std::vector<Table> partTables(const Comparison& comparison)
{
    const PartSides sides{comparison.reference.label, comparison.candidate.label};
    std::vector<Table> tables;
    for (const Row* row : profiledRows(comparison)) {
        const QString title = profiledCaseTitle(*row);
        if (const auto breakdown = breakdownOf(*row)) {
            tables.push_back(breakdownTable(*breakdown, sides.reference, sides.candidate));
            tables.back().title.prepend(title + ": ");
        }
        for (const PartLevel level : levelsOf(row->reference, row->candidate)) {
            const PartComparison parts =
                compareParts(row->reference, row->candidate, comparison.applied, level);
            tables.push_back(tableForPeople(parts, sides));
            tables.back().title = title + " by " + levelNoun(level, parts.recording);
            if (parts.recording)
                tables.back().title += parts.isWholeFile ? ", in the whole recording" : ", in one step";
            tables.back().title += onPairedShare(parts);
        }
    }
    return tables;
}

} // namespace benchlens
