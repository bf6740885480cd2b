#include "core/report/grouptables.h"

#include "core/model/units.h"
#include "core/report/comparisondata.h"
#include "core/report/findingtext.h"
#include "core/report/resultcolumns.h"
#include "core/report/shortnames.h"

namespace benchlens {
namespace {

/// Empty unless the sides are versions, and the group changed in one.
QString firstSeenIn(const Analysis& analysis, const GroupLine& line)
{
    std::vector<Sighting> sightings(line.groups.size());
    std::ranges::transform(line.groups, sightings.begin(), [](const Group& group) {
        return Sighting{group.leaning(), group.mean.speedup};
    });
    return firstSeenIn(analysis, sightings);
}

QString likelyName(const Group& group)
{
    return group.likely == Verdict::Inconclusive ? QString() : verdictName(group.likely);
}

} // namespace

QString groupValueText(const QString& value)
{
    return value.isEmpty() ? QStringLiteral("(none)") : readableValue(value);
}

QString groupName(const Fields& fields, const GroupLine& line)
{
    QStringList parts;
    for (const Field& field : fields)
        parts << field.name() + ' ' + groupValueText(line.key[parts.size()]);
    return parts.join(", ") + (line.metric.isEmpty() ? QString() : " (" + line.metric + ')');
}

QString groupVerdictText(const Analysis& analysis, const GroupLine& line, std::size_t comparison)
{
    const Group& group = line.groups[comparison];
    return verdictSymbol(group.verdict) + (group.leaning() == group.verdict ? " " : " probably ") +
           verdictWord(group.leaning(), analysis.comparisons[comparison], analysis.lines[group.line].metric);
}

Table groupsTable(const Analysis& analysis, const std::vector<GroupLine>& lines)
{
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows(lines.size());
    const QStringList brief = briefLabels(analysis);
    const bool hasSeveral = analysis.comparisons.size() > 1;
    const auto add = [&](const Column& column, const std::function<Cell(const GroupLine&)>& cell) {
        columns.push_back(column);
        for (std::size_t row = 0; row < lines.size(); ++row)
            rows[row].push_back(cell(lines[row]));
    };
    const auto addOfSide = [&](std::size_t side, Column column,
                               const std::function<Cell(const GroupLine&, const Group&)>& cell) {
        if (const QString& label = analysis.comparisons[side].candidate.label;
            analysis.comparisons.size() > 1)
            column = {label + ": " + column.key,
                      brief[static_cast<qsizetype>(side) + 1] + '\n' + column.title, column.numeric,
                      column.explanation, column.key};
        add(column, [&](const GroupLine& line) {
            return line.groups[side].tally.cases > 0 ? cell(line, line.groups[side]) : Cell();
        });
    };
    for (const Field& field : analysis.settings.groupBy) {
        add({field.name(), field.title()}, [index = std::ssize(columns)](const GroupLine& line) {
            return Cell{groupValueText(line.key[index])};
        });
    }
    if (!lines.empty() && !lines.front().metric.isEmpty())
        add({"metric", "Metric"}, [](const GroupLine& line) { return Cell{line.metric}; });
    for (std::size_t side = 0; side < analysis.comparisons.size(); ++side) {
        addOfSide(side, {"speedup", "Speedup", true, "The geometric mean of the group's speedups."},
                  [&](const GroupLine&, const Group& group) {
                      return Cell{formatSpeedup(group.mean.speedup) +
                                      (hasSeveral ? ' ' + verdictSymbol(group.verdict) : QString()),
                                  group.mean.speedup, toneOf(group.leaning())};
                  });
    }
    if (isSeriesOfVersions(analysis))
        add(firstSeenColumn(), [&](const GroupLine& line) {
            return Cell{briefLabel(analysis, brief, firstSeenIn(analysis, line))};
        });
    for (std::size_t side = 0; side < analysis.comparisons.size(); ++side) {
        addOfSide(side, {"verdict", "Verdict"}, [&](const GroupLine& line, const Group& group) {
            return Cell{groupVerdictText(analysis, line, side), missing, toneOf(group.leaning())};
        });
    }
    for (std::size_t side = 0; side < analysis.comparisons.size(); ++side) {
        addOfSide(side, columnOf(Fact::Interval).column, [](const GroupLine&, const Group& group) {
            return Cell{speedupInterval({.speedupLow = group.mean.low, .speedupHigh = group.mean.high})};
        });
        addOfSide(side, {"cases", "Cases", true},
                  [](const GroupLine&, const Group& group) { return countCell(group.tally.cases); });
        addOfSide(side, {"better", "Better", true, "Cases with a speedup above 1, whatever their verdict."},
                  [](const GroupLine&, const Group& group) { return countCell(group.tally.better); });
        addOfSide(side, {"worse", "Worse", true, "Cases with a speedup below 1, whatever their verdict."},
                  [](const GroupLine&, const Group& group) { return countCell(group.tally.worse); });
    }
    return Table::fromRows("Groups", columns, std::move(rows));
}

Table groupsCsvTable(const Analysis& analysis, const std::vector<GroupLine>& lines)
{
    std::vector<Column> columns;
    for (const QString& key :
         QStringList{"reference", "candidate"} + namesOf(analysis.settings.groupBy) + QStringList("metric"))
        columns.push_back({key, key});
    for (const char* key : {"cases", "speedup", "speedup_low", "speedup_high", "better", "worse"})
        columns.push_back({key, key, true});
    columns.insert(columns.end(), {{"verdict", "verdict"}, {"likely", "likely"}});
    std::vector<std::vector<Cell>> rows;
    for (std::size_t side = 0; side < analysis.comparisons.size(); ++side) {
        for (const GroupLine& line : lines) {
            const Group& group = line.groups[side];
            if (group.tally.cases == 0)
                continue;
            auto& row = rows.emplace_back(std::vector<Cell>{{analysis.comparisons[side].reference.label},
                                                            {analysis.comparisons[side].candidate.label}});
            for (const QString& value : line.key)
                row.push_back({value});
            row.insert(row.end(), {{analysis.lines[group.line].metric.name()},
                                   countCell(group.tally.cases),
                                   {{}, group.mean.speedup},
                                   {{}, group.mean.low},
                                   {{}, group.mean.high},
                                   countCell(group.tally.better),
                                   countCell(group.tally.worse),
                                   {verdictName(group.verdict)},
                                   {likelyName(group)}});
        }
    }
    return Table::fromRows("Groups", columns, std::move(rows));
}

QJsonArray groupsJson(const Analysis& analysis, const std::vector<GroupLine>& lines, std::size_t comparison)
{
    const auto orNull = [](const QString& text) { return text.isEmpty() ? QJsonValue() : QJsonValue(text); };
    const bool hasVersions = isSeriesOfVersions(analysis);
    QJsonArray all;
    for (const GroupLine& line : lines) {
        const Group& group = line.groups[comparison];
        if (group.tally.cases == 0)
            continue;
        Parameters key;
        for (qsizetype index = 0; index < line.key.size(); ++index)
            key.set(analysis.settings.groupBy[index].name(), line.key[index]);
        QJsonObject json = tallyJson(group.tally);
        json.insert("key", parametersJson(key));
        json.insert("metric", analysis.lines[group.line].metric.name());
        json.insert("speedup_low", group.mean.low);
        json.insert("speedup_high", group.mean.high);
        json.insert("verdict", verdictName(group.verdict));
        json.insert("likely", orNull(likelyName(group)));
        json.insert("first_seen_in", orNull(hasVersions ? firstSeenIn(analysis, line) : QString()));
        all << json;
    }
    return all;
}

} // namespace benchlens
