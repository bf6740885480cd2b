#include "core/report/frontierreport.h"

#include "core/model/units.h"
#include "core/report/comparisondata.h"
#include "core/report/findingtext.h"
#include "core/report/wording.h"

namespace benchlens {
namespace {

const QString noPoint = QStringLiteral("no point is within the limits");

bool isOneBenchmark(const SideFrontier& side)
{
    return std::ranges::all_of(side.points, [&](const FrontierPoint& point) {
        const Case& first = *side.points.front().item;
        return point.item->suite == first.suite && point.item->family == first.family;
    });
}

/// With its benchmark's name, unless that is its side's only one.
QString pointName(const FrontierPoint& point, bool isOnly)
{
    const Case& item = *point.item;
    const QString name = item.name == item.suite ? item.name : item.suite + ' ' + item.name;
    return (isOnly && !item.parameters.isEmpty() ? item.parameters.toString()
                                                 : name + ' ' + item.parameters.toString())
        .trimmed();
}

void addMetricColumns(std::vector<Column>& columns, const Frontier& frontier)
{
    for (const Metric& metric : frontier.metrics)
        columns.push_back({metric.name(), metric.name(), true});
}

void addValues(std::vector<Cell>& row, const Frontier& frontier, const FrontierPoint& point)
{
    for (std::size_t index = 0; index < frontier.metrics.size(); ++index)
        row.push_back(valueCell(point.values[index].center, frontier.metrics[index]));
}

QJsonObject pointJson(const Frontier& frontier, const FrontierPoint& point)
{
    QJsonObject values;
    for (std::size_t index = 0; index < frontier.metrics.size(); ++index)
        values.insert(frontier.metrics[index].name(), point.values[index].center);
    return {{"suite", point.item->suite},
            {"case", point.item->name},
            {"parameters", parametersJson(point.item->parameters)},
            {"values", values},
            {"runs", qint64(point.goal.observations.size())},
            {"failed_share", point.failedShare},
            {"within_limits", point.isWithinLimits},
            {"on_frontier", point.isOnFrontier}};
}

QJsonObject sideFrontierJson(const Frontier& frontier, const SideFrontier& side)
{
    QJsonArray points;
    for (const FrontierPoint& point : side.points)
        points << pointJson(frontier, point);
    QJsonObject json{{"label", side.side->label}, {"best", QJsonValue()}, {"points", points}};
    if (side.best) {
        QJsonObject best = pointJson(frontier, side.points[*side.best]);
        best.insert("value", side.points[*side.best].values.front().center);
        json.insert("best", best);
    }
    const Row row = side.versusFirst.value_or(Row());
    json.insert("speedup", row.speedup);
    json.insert("speedup_low", row.speedupLow);
    json.insert("speedup_high", row.speedupHigh);
    json.insert("p", row.p);
    json.insert("verdict", side.versusFirst ? QJsonValue(verdictName(row.verdict)) : QJsonValue());
    json.insert("method", orNull(row.method));
    json.insert("note", orNull(wordedInLine(row.notes)));
    return json;
}

} // namespace

QString limitsText(const Frontier& frontier)
{
    QStringList texts;
    for (const Limit& limit : frontier.limits) {
        if (std::isfinite(limit.value))
            texts << limit.metric + (limit.isUpper ? " ≤ " : " ≥ ") + formatValue(limit.value, limit.unit);
    }
    return texts.join(" and ");
}

QString bestText(const Frontier& frontier, const SideFrontier& side)
{
    if (!side.best)
        return side.side->label + ": " + noPoint;
    const FrontierPoint& best = side.points[*side.best];
    QString text = side.side->label + ": " +
                   formatValue(best.values.front().center, frontier.metrics.front().unit()) + " at " +
                   pointName(best, isOneBenchmark(side));
    const auto& row = side.versusFirst;
    if (!row)
        return text;
    const bool isSure = row->verdict == Verdict::Improved || row->verdict == Verdict::Regressed;
    return text + ", " +
           (isSure ? changeInWords(row->metric, row->speedup)
                   : formatSpeedup(row->speedup) + " (" + verdictName(row->verdict) + ')');
}

Table bestTable(const Frontier& frontier)
{
    std::vector<Column> columns = {{"side", "Side"}, {"point", "Best point"}};
    addMetricColumns(columns, frontier);
    if (frontier.sides.size() > 1)
        columns.insert(
            columns.end(),
            {{"speedup", "Ratio", true}, {"interval", "Interval"}, {"verdict", "Verdict"}, {"note", "Note"}});
    std::vector<std::vector<Cell>> rows;
    for (const SideFrontier& side : frontier.sides) {
        std::vector<Cell>& row = rows.emplace_back(std::vector<Cell>{
            {side.side->label},
            {side.best ? pointName(side.points[*side.best], isOneBenchmark(side)) : noPoint}});
        if (side.best)
            addValues(row, frontier, side.points[*side.best]);
        if (const auto& judged = side.versusFirst) {
            const QString interval =
                std::isnan(judged->speedupLow)
                    ? QString()
                    : formatNumber(judged->speedupLow, 3) + " to " + formatNumber(judged->speedupHigh, 3);
            row.insert(row.end(), {{formatSpeedup(judged->speedup), judged->speedup},
                                   {interval},
                                   {verdictName(judged->verdict)},
                                   {wordedInLine(judged->notes)}});
        }
        row.resize(columns.size());
    }
    const Metric& goal = frontier.metrics.front();
    const QString limits = limitsText(frontier);
    return Table::fromRows((goal.better() == Better::Lower ? "Lowest " : "Highest ") + goal.name() +
                               (limits.isEmpty() ? limits : " with " + limits),
                           std::move(columns), std::move(rows));
}

Table pointsTable(const Frontier& frontier)
{
    std::vector<Column> columns = {{"side", "Side"}, {"point", "Point"}};
    addMetricColumns(columns, frontier);
    columns.insert(columns.end(), {{"runs", "Runs", true},
                                   {"failed_share", "Failed", true},
                                   {"within_limits", "Within limits"},
                                   {"on_frontier", "On frontier"},
                                   {"best", "Best"}});
    const auto flag = [](bool set) { return Cell{set ? "yes" : "no"}; };
    std::vector<std::vector<Cell>> rows;
    for (const SideFrontier& side : frontier.sides) {
        const bool isOnly = isOneBenchmark(side);
        for (std::size_t index = 0; index < side.points.size(); ++index) {
            const FrontierPoint& point = side.points[index];
            std::vector<Cell>& row =
                rows.emplace_back(std::vector<Cell>{{side.side->label}, {pointName(point, isOnly)}});
            addValues(row, frontier, point);
            row.insert(row.end(),
                       {countCell(point.goal.observations.size()),
                        {point.failedShare > 0 ? formatNumber(100 * point.failedShare, 2) + '%' : QString(),
                         point.failedShare},
                        flag(point.isWithinLimits),
                        flag(point.isOnFrontier),
                        flag(side.best == index)});
        }
    }
    return Table::fromRows("All points", std::move(columns), std::move(rows));
}

QJsonObject frontierJson(const Frontier& frontier)
{
    QJsonArray limits;
    for (const Limit& limit : frontier.limits)
        limits << QJsonObject{{"metric", limit.metric},
                              {limit.isUpper ? "at_most" : "at_least", limit.value}};
    QJsonArray sides;
    for (const SideFrontier& side : frontier.sides)
        sides << sideFrontierJson(frontier, side);
    const Metric& goal = frontier.metrics.front();
    return {{"format_version", jsonFormatVersion},
            {goal.better() == Better::Lower ? "minimize" : "maximize", goal.name()},
            {"unit", goal.unit()},
            {"limits", limits},
            {"sides", sides},
            {"cautions", notesJson(frontier.cautions)}};
}

} // namespace benchlens
