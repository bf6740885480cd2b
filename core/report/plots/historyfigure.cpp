#include "core/report/plots/historyfigure.h"

#include "core/judge/verdict.h"
#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/plots/lineplots.h"
#include "core/report/steptable.h"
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

/// The runs that have a value for some case of a chart, side by side along x.
class RunAxis {
public:
    RunAxis(const History& history, const std::vector<const CaseHistory*>& cases) : m_history(&history)
    {
        for (const CaseHistory* item : cases)
            std::ranges::transform(item->points, std::back_inserter(m_positions), &HistoryPoint::position);
        std::ranges::sort(m_positions);
        m_positions.erase(std::ranges::unique(m_positions).begin(), m_positions.end());
    }

    double xOf(std::size_t position) const
    {
        return static_cast<double>(std::ranges::lower_bound(m_positions, position) - m_positions.begin());
    }
    qsizetype positionAt(double x) const
    {
        return static_cast<qsizetype>(m_positions[static_cast<std::size_t>(x)]);
    }
    Point pointOf(const HistoryPoint& point) const
    {
        return {xOf(point.position), point.measured.center, point.measured.low, point.measured.high};
    }

    Axis axis() const
    {
        Axis axis{.kind = Axis::Kind::Names, .title = "run, oldest first"};
        for (const std::size_t position : m_positions) {
            const QString& label = m_history->runLabels[static_cast<qsizetype>(position)];
            const QString date = m_history->runs[position]->info.date.toString(u"yyyy-MM-dd");
            axis.names << (label.contains(date) ? label : label + '\n' + date);
        }
        return axis;
    }

    /// For a tooltip.
    QString describe(double x, const QString& value) const
    {
        const qsizetype position = positionAt(x);
        const RunInfo& run = m_history->runs[position]->info;
        QStringList text = {m_history->runLabels[position] + ": " + value,
                            m_history->messages[position],
                            run.date.toString("yyyy-MM-dd HH:mm"),
                            m_history->machines.value(m_history->machineOfRun[position]),
                            run.memo,
                            "run " + run.id};
        text.removeAll(QString());
        return text.join('\n');
    }

    QStringList memos() const
    {
        QStringList memos;
        for (const std::size_t position : m_positions) {
            for (const QString& memo :
                 {m_history->runs[position]->info.memo, m_history->runs[position]->info.stepMemo}) {
                if (!memo.isEmpty())
                    memos << "✎ " + m_history->runLabels[static_cast<qsizetype>(position)] + ": " +
                                 oneLine(memo);
            }
        }
        return memos;
    }

private:
    const History* m_history;
    std::vector<std::size_t> m_positions;
};

void addRuns(Plot& plot, const History& history, const RunAxis& runs, const CaseHistory& item)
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
        curve.points.push_back(runs.pointOf(point));
        machines[mixed ? history.machineOfRun[point.position] : 0].points.push_back(runs.pointOf(point));
    }
    plot.traces = {std::move(curve)};
    std::ranges::move(machines, std::back_inserter(plot.traces));
}

void addChanges(Plot& plot, const History& history, const RunAxis& runs, const CaseHistory& item)
{
    constexpr int mostNotes = 3;
    Trace steps;
    for (int index = 0; index < std::ssize(item.changes); ++index) {
        const ChangePoint& change = item.changes[index];
        const Point before = runs.pointOf(item.points[change.index - 1]);
        const Point after = runs.pointOf(item.points[change.index]);
        // Halfway between the two runs, so that it hides neither.
        steps.points.push_back(
            {.x = (before.x + after.x) / 2,
             .y = plot.y.valueAt((plot.y.position(before.y) + plot.y.position(after.y)) / 2),
             .verdict = change.verdict,
             .line = index,
             .emphasised = true});
        const QString& label = history.runLabels[runs.positionAt(after.x)];
        plot.guides.push_back({Qt::Vertical, steps.points.back().x});
        if (plot.notes.size() < mostNotes && !change.cause.isEmpty())
            plot.notes << stepText(change) + " at " + label + ": " + wordedInLine(change.cause);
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

void describeHistory(Plot& plot, const HistoryPtr& history, const RunAxis& runs, const CaseHistory* item)
{
    plot.caption = [item](const Trace&, const Point& point) {
        return point.line < 0 ? QString() : formatSpeedup(item->changes[point.line].speedup);
    };
    plot.describe = [history, runs, item](const Trace&, const Point& point) {
        if (point.line >= 0) {
            const ChangePoint& change = item->changes[point.line];
            const auto labelOf = [&](std::size_t index) {
                return history->runLabels[static_cast<qsizetype>(item->points[index].position)];
            };
            return stepText(change) + ' ' + verdictName(change.verdict) +
                   "\nLast before: " + labelOf(change.index - 1) + ". First after: " + labelOf(change.index) +
                   ".\n" + (change.cause.isEmpty() ? QString() : wordedInLine(change.cause) + '\n') +
                   "Click to compare the runs before and after.";
        }
        return runs.describe(point.x, formatValue(point.y, item->metric.unit()));
    };
}

/// Each of its cases against its own level before the step.
void drawStep(Plot& plot, const HistoryPtr& history, const HistoryStep& step)
{
    constexpr std::size_t mostCases = 8;
    const std::span members = std::span(step.members).first(std::min(mostCases, step.members.size()));
    std::vector<const CaseHistory*> cases;
    for (const HistoryStep::Member& member : members)
        cases.push_back(&history->cases[member.series]);
    const RunAxis runs(*history, cases);
    const QStringList names = historyCaseNames(*history);
    const QString& label = history->runLabels[static_cast<qsizetype>(step.after)];
    QStringList title = {"The step at " + label, gitRange(*history, step), stepMessage(*history, step)};
    title.removeAll(QString());
    plot.title = title.join(": ");
    plot.emptyReason = "Its cases have no ratio to their earlier level.";
    plot.slice = members.size() < step.members.size()
                     ? QString("the largest %1 of %2 changes").arg(members.size()).arg(step.members.size())
                     : QString();
    plot.x = runs.axis();
    plot.y = {.kind = Axis::Kind::Speedup, .title = "against before", .log = true};
    plot.guides = {{Qt::Horizontal, 1}, {Qt::Vertical, runs.xOf(step.after) - 0.5, label}};
    for (const HistoryStep& other : history->steps) {
        if (other.isHardware && other.after != step.after)
            plot.guides.push_back({Qt::Vertical, runs.xOf(other.after) - 0.5, "other machine"});
    }
    for (const HistoryStep::Member& member : members) {
        const CaseHistory& item = history->cases[member.series];
        const auto index = static_cast<int>(plot.traces.size());
        Trace& trace = plot.traces.emplace_back(Trace{names[static_cast<qsizetype>(member.series)],
                                                      Ink::ofSide(index), Trace::Curve | Trace::Markers});
        for (const HistoryPoint& point : item.points)
            trace.points.push_back(
                {runs.xOf(point.position),
                 speedupOf(history->changeOf(member).from, point.measured.center, item.metric.better())});
    }
    plot.notes = runs.memos();
    plot.describe = [history, runs](const Trace& trace, const Point& point) {
        return trace.name + '\n' + runs.describe(point.x, formatSpeedup(point.y));
    };
    plot.tabulate = [history, &step](const Plot&) {
        std::vector<CaseHistory> affected(step.members.size());
        std::ranges::transform(step.members, affected.begin(), [&](const HistoryStep::Member& member) {
            return history->cases[member.series];
        });
        return historyTable(*history, affected);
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

QString stepChoice(const History& history, const HistoryStep& step)
{
    return (step.isHardware ? "machine step " : "step ") + history.runs[step.after]->info.id;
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
    for (const HistoryStep& step : history->steps) {
        control.values << stepChoice(*history, step);
        control.titles << (step.isHardware ? "all that the machine changed at " : "all that changed at ") +
                              history->runLabels[static_cast<qsizetype>(step.after)];
    }
    Figure figure;
    const QString name = figure.offer(control, choices);
    if (const auto index = static_cast<std::size_t>(control.values.indexOf(name)); index >= cases.size()) {
        drawStep(figure.plot, history, history->steps[index - cases.size()]);
        return figure;
    }
    const CaseHistory& item = cases[control.values.indexOf(name)];

    Plot& plot = figure.plot;
    plot.title = "History of " + name;
    plot.emptyReason = name + " has no values.";
    const bool isWhole = everything && !choices.contains("case");
    if (cases.size() > 1 && !isWhole)
        plot.slice = QString("one of %1 cases").arg(cases.size());
    const RunAxis runs(*history, {&item});
    plot.x = runs.axis();
    plot.notes = runs.memos();
    plot.y = metricAxis(item.metric);
    addRuns(plot, *history, runs, item);
    plot.y.log = spansDecades(plot.traces, &Point::y, 10);
    figure.offerScale(plot.y, "y-scale", choices);
    addChanges(plot, *history, runs, item);
    describeHistory(plot, history, runs, &item);
    plot.tabulate = [history, shown = isWhole ? cases : std::span(&item, 1)](const Plot&) {
        return historyTable(*history, shown);
    };
    return figure;
}

} // namespace benchlens
