#include "core/report/plots/historyfigure.h"

#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/plots/lineplots.h"
#include "core/report/wording.h"

#include <QHash>

#include <algorithm>
#include <cmath>
#include <span>

namespace benchlens {

namespace {

/// Steps that new hardware explains come after the others, and then the number of points counts.
std::tuple<double, double, std::size_t> interestOf(const CaseHistory& item)
{
    double real = 0;
    double any = 0;
    for (const ChangePoint& change : item.changes) {
        const double size = std::abs(std::log(change.speedup));
        any = std::fmax(any, size);
        real = std::fmax(real, change.verdict == Verdict::Changed ? 0 : size);
    }
    return {real, any, item.points.size()};
}

QString stepText(const ChangePoint& change)
{
    return verdictSymbol(change.verdict) + ' ' + formatSpeedup(change.speedup);
}

Point pointOf(const HistoryPoint& point)
{
    return {static_cast<double>(point.position), point.measured.center, point.measured.low,
            point.measured.high};
}

void addRuns(Plot& plot, const History& history, const CaseHistory& item)
{
    const bool mixed = history.machines.size() > 1;
    const Ink ink = mixed ? Ink() : Ink::ofSide(history.selection.color);
    Trace curve{.ink = ink, .marks = Trace::Curve | Trace::Band | (mixed ? Trace::Faint : 0)};
    std::vector<Trace> machines;
    for (int index = 0; mixed && index < history.machines.size(); ++index)
        machines.push_back(
            {.name = history.machines[index], .ink = Ink::ofSide(index), .variant = index % 2});
    if (!mixed)
        machines.push_back({item.metric.name() + " of each run", ink});
    for (const HistoryPoint& point : item.points) {
        curve.points.push_back(pointOf(point));
        machines[mixed ? history.machineOfRun[point.position] : 0].points.push_back(pointOf(point));
    }
    plot.traces = {std::move(curve)};
    std::ranges::move(machines, std::back_inserter(plot.traces));
}

void addChanges(Plot& plot, const History& history, const CaseHistory& item)
{
    constexpr int mostNotes = 3;
    Trace steps;
    for (int index = 0; index < std::ssize(item.changes); ++index) {
        const ChangePoint& change = item.changes[index];
        const Point before = pointOf(item.points[change.index - 1]);
        const Point after = pointOf(item.points[change.index]);
        // Halfway between the two runs, so that it hides neither.
        steps.points.push_back(
            {.x = (before.x + after.x) / 2,
             .y = plot.y.valueAt((plot.y.position(before.y) + plot.y.position(after.y)) / 2),
             .verdict = change.verdict,
             .line = index,
             .emphasised = true});
        plot.guides.push_back({Qt::Vertical, steps.points.back().x});
        if (plot.notes.size() < mostNotes && !change.cause.isEmpty())
            plot.notes << stepText(change) + " at " + history.runLabels[static_cast<qsizetype>(after.x)] +
                              ": " + wordedInLine(change.cause);
    }
    std::ranges::move(splitByVerdict(steps), std::back_inserter(plot.traces));
    if (item.changes.empty())
        plot.notes << (item.points.size() > 1
                           ? "No change point in " + counted(std::ssize(item.points), "run") + '.'
                           : QString("Only one run has this case."));
}

Table historyTable(const History& history, std::span<const CaseHistory> cases)
{
    std::vector<std::vector<Cell>> rows;
    for (const CaseHistory& item : cases) {
        for (std::size_t index = 0; index < item.points.size(); ++index) {
            const HistoryPoint& point = item.points[index];
            const auto change = std::ranges::find(item.changes, index, &ChangePoint::index);
            const bool steps = change != item.changes.end();
            rows.push_back({{item.item->suite},
                            {item.item->name},
                            {item.item->parameters.toString()},
                            {item.metric.name()},
                            {item.metric.unit()},
                            {history.runLabels[static_cast<qsizetype>(point.position)]},
                            {point.run->info.id},
                            {steps ? verdictName(change->verdict) : QString()},
                            {steps ? wordedInLine(change->cause) : QString()},
                            {{}, point.measured.center},
                            {{}, point.measured.low},
                            {{}, point.measured.high},
                            {{}, steps ? change->speedup : missing}});
        }
    }
    return Table::fromRows(
        "History",
        plotColumns({"suite", "case", "parameters", "metric", "unit", "run", "run_id", "change", "cause"},
                    {"center", "low", "high", "speedup"}),
        std::move(rows));
}

void describeHistory(Plot& plot, const HistoryPtr& history, const CaseHistory* item)
{
    plot.caption = [item](const Trace&, const Point& point) {
        return point.line < 0 ? QString() : formatSpeedup(item->changes[point.line].speedup);
    };
    plot.describe = [history, item](const Trace&, const Point& point) {
        if (point.line >= 0) {
            const ChangePoint& change = item->changes[point.line];
            return stepText(change) + ' ' + verdictName(change.verdict) + '\n' +
                   (change.cause.isEmpty() ? QString() : wordedInLine(change.cause) + '\n') +
                   "Click to compare the runs before and after.";
        }
        const auto position = static_cast<qsizetype>(point.x);
        const RunInfo& run = history->runs[position]->info;
        QStringList text = {history->runLabels[position] + ": " + formatValue(point.y, item->metric.unit()),
                            run.date.toString("yyyy-MM-dd HH:mm"),
                            history->machines.value(history->machineOfRun[position]), "run " + run.id};
        text.removeAll(QString());
        return text.join('\n');
    };
}

} // namespace

Query historyQuery(const Selection& reference)
{
    Query query = reference.query;
    query.pooled = false;
    for (const Field& field : {fields::folder, fields::version, fields::run, fields::date, fields::label})
        query = query.with(field, {});
    for (const Field& field : {fields::project, fields::toolkit, fields::target}) {
        if (const QStringList values = reference.runValues(field); !values.contains(QString()))
            query = query.with(field, values);
    }
    return query;
}

QStringList historyCaseNames(const History& history)
{
    QStringList names;
    QHash<QString, int> uses;
    for (const CaseHistory& item : history.cases)
        ++uses[names.emplace_back(qualifiedName(*item.item, item.item->name))];
    QHash<QString, int> seen;
    for (qsizetype index = 0; index < names.size(); ++index) {
        const Parameters& parameters = history.cases[index].item->parameters;
        if (uses[names[index]] > 1 && !parameters.isEmpty())
            names[index] += " (" + parameters.toString() + ')';
        if (const int count = ++seen[names[index]]; count > 1)
            names[index] += QString(" #%1").arg(count);
    }
    return names;
}

Figure historyFigure(const HistoryPtr& history, const PlotChoices& choices, bool everything)
{
    const std::span<const CaseHistory> cases = history->cases;
    Control control{.key = "case", .title = "case", .values = historyCaseNames(*history)};
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const QString& name = control.values[static_cast<qsizetype>(index)];
        control.titles << (cases[index].changes.empty()
                               ? name
                               : name + "  (" + counted(std::ssize(cases[index].changes), "step") + ')');
    }
    control.current = {control.values[std::ranges::max_element(cases, {}, interestOf) - cases.begin()]};
    Figure figure;
    const QString name = figure.offer(control, choices);
    const CaseHistory& item = cases[control.values.indexOf(name)];

    Plot& plot = figure.plot;
    plot.title = "History of " + name;
    plot.emptyReason = name + " has no values.";
    const bool isWhole = everything && !choices.contains("case");
    if (cases.size() > 1 && !isWhole)
        plot.slice = QString("one of %1 cases").arg(cases.size());
    plot.x = {.kind = Axis::Kind::Names, .title = "run, oldest first", .names = history->runLabels};
    plot.y = metricAxis(item.metric);
    addRuns(plot, *history, item);
    plot.y.log = spansDecades(plot.traces, &Point::y, 10);
    figure.offerScale(plot.y, "y-scale", choices);
    addChanges(plot, *history, item);
    describeHistory(plot, history, &item);
    plot.tabulate = [history, shown = isWhole ? cases : std::span(&item, 1)](const Plot&) {
        return historyTable(*history, shown);
    };
    return figure;
}

} // namespace benchlens
