#include "core/model/derivedfields.h"
#include "core/model/units.h"
#include "core/report/grouptables.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/resultcolumns.h"

#include <algorithm>

namespace benchlens {
namespace {

using Groups = std::shared_ptr<const std::vector<GroupLine>>;

/// The group behind each point, by its column and row.
using GroupPlaces = QHash<std::pair<double, double>, const GroupLine*>;

void describeGroups(Plot& plot, const AnalysisPtr& analysis, const Groups& groups, const GroupPlaces& places)
{
    plot.describe = [analysis, groups, places, isGrid = plot.x.isNames()](const Trace&, const Point& point) {
        const GroupLine& line = *places.value({isGrid ? point.x : 0, point.y});
        return describeGroup(*analysis, groupName(analysis->settings.groupBy, line), line);
    };
    plot.tabulate = [analysis, groups](const Plot&) { return groupsCsvTable(*analysis, *groups); };
}

QString groupCaption(const Trace&, const Point& point)
{
    return verdictSymbol(*point.verdict) + ' ' + formatSpeedup(point.shade);
}

void drawRows(Plot& plot, const AnalysisPtr& analysis, const Groups& groups)
{
    plot.x = speedupAxis(*analysis);
    plot.y = {Axis::Kind::Names, namesOf(analysis->settings.groupBy).join(", ")};
    plot.sideways = true;
    plot.baseline = 1;
    plot.guides = {{Qt::Vertical, 1}};
    for (int side = 1; side < analysis->sideCount(); ++side)
        plot.traces.push_back({.name = analysis->side(side).label,
                               .ink = Ink::ofSide(analysis->side(side).color),
                               .marks = Trace::Bars | Trace::ErrorBars,
                               .lane = side - 1});
    GroupPlaces places;
    for (const GroupLine& line : *groups) {
        const auto place = static_cast<double>(plot.y.names.size());
        QStringList values;
        std::ranges::transform(line.key, std::back_inserter(values), groupValueText);
        plot.y.names << values.join(", ") + (line.metric.isEmpty() ? QString() : " (" + line.metric + ')');
        places.insert({0, place}, &line);
        for (int side = 1; side < analysis->sideCount(); ++side) {
            if (const Group& group = line.groups[side - 1]; group.tally.cases > 0)
                plot.traces[side - 1].points.push_back(groupCell(group, group.mean.speedup, place, side));
        }
    }
    if (analysis->comparisons.size() == 1)
        plot.caption = groupCaption;
    describeGroups(plot, analysis, groups, places);
}

/// The values of one field, in order.
QStringList valuesAt(const std::vector<GroupLine>& groups, qsizetype index)
{
    QStringList values;
    for (const GroupLine& line : groups)
        values << line.key[index];
    values.removeDuplicates();
    std::ranges::sort(values, valueComesBefore);
    return values;
}

QString offerOneOf(Figure& figure, const QString& key, QStringList values, qsizetype usual,
                   const PlotChoices& choices)
{
    const QString current = values.value(usual);
    return figure.offer(
        {.key = key, .title = key.section(':', -1), .values = std::move(values), .current = {current}},
        choices);
}

void drawGrid(Figure& figure, const FigureRequest& request, const Groups& groups)
{
    const AnalysisPtr& analysis = request.source.analysis();
    QStringList candidates;
    for (const Comparison& comparison : analysis->comparisons)
        candidates << comparison.candidate.label;
    QStringList metrics;
    std::ranges::transform(*groups, std::back_inserter(metrics), &GroupLine::metric);
    metrics.removeDuplicates();
    const qsizetype shown =
        candidates.indexOf(offerOneOf(figure, "side", candidates, candidates.size() - 1, request.choices));
    const QString metric = offerOneOf(figure, sliceKey("metric"), metrics, 0, request.choices);

    Plot& plot = figure.plot;
    const QStringList rows = valuesAt(*groups, 0);
    const QStringList columns = valuesAt(*groups, 1);
    plot.y = {Axis::Kind::Names, analysis->settings.groupBy[0].name()};
    plot.x = {Axis::Kind::Names, analysis->settings.groupBy[1].name()};
    std::ranges::transform(rows, std::back_inserter(plot.y.names), groupValueText);
    std::ranges::transform(columns, std::back_inserter(plot.x.names), groupValueText);
    plot.slice = (candidates.size() > 1 ? candidates[shown] + ' ' + metric : metric).trimmed();
    plot.traces = {{.marks = Trace::Cells}};
    GroupPlaces places;
    for (const GroupLine& line : *groups) {
        const std::pair<double, double> place(columns.indexOf(line.key[1]), rows.indexOf(line.key[0]));
        if (const Group& group = line.groups[shown]; group.tally.cases > 0 && line.metric == metric) {
            plot.traces.front().points.push_back(
                groupCell(group, place.first, place.second, static_cast<int>(shown) + 1));
            places.insert(place, &line);
        }
    }
    std::vector<Point>& cells = plot.traces.front().points;
    if (!cells.empty())
        std::ranges::max_element(cells, {}, [](const Point& cell) {
            return std::abs(std::log(cell.shade));
        })->emphasised = true;
    plot.caption = groupCaption;
    plot.emptyReason = candidates[shown] + " has no speedups in this metric.";
    plot.notes << "Geometric mean speedup of " + candidates[shown] + ", the largest change in bold.  " +
                      verdictKey(plot, *analysis);
    describeGroups(plot, analysis, groups, places);
}

/// The speedup figure, along a number that the groups leave open.
Figure sweepWithin(const FigureRequest& request)
{
    Figure figure = speedupFigure(request);
    const Fields& grouped = request.analysis().settings.groupBy;
    const auto isOpen = [&](const QString& key) {
        const Dimension* dimension = request.source.dimension(key);
        return dimension && !contains(grouped, dimension->field) && dimension->values.size() > 2 &&
               !std::isnan(dimension->numbers[dimension->values.size() - 2]);
    };
    const auto x = std::ranges::find(figure.controls, "x", &Control::key);
    if (x == figure.controls.end() || request.choices.contains("x") || isOpen(x->current.front()))
        return figure;
    PlotChoices choices = request.choices;
    if (const auto other = std::ranges::find_if(x->values, isOpen); other != x->values.end())
        choices["x"] = {*other};
    return speedupFigure({request.source, choices, request.line, request.everything});
}

void drawMultiples(Figure& figure, const FigureRequest& request, const Groups& groups)
{
    Figure sweep = sweepWithin(request);
    std::ranges::move(sweep.controls, std::back_inserter(figure.controls));
    Plot& plot = figure.plot;
    if (sweep.plot.x.isNames() || sweep.plot.y.isNames()) {
        plot.emptyReason = "Small multiples need a number along x, such as a size.";
        return;
    }
    sweep.plot.title = plot.title;
    plot = std::move(sweep.plot);
    std::vector<std::vector<int>> panelsOf(request.analysis().lines.size());
    for (const GroupLine& line : *groups) {
        for (const int index : line.lines)
            panelsOf[index].push_back(static_cast<int>(plot.panels.size()));
        plot.panels << groupName(request.analysis().settings.groupBy, line);
    }
    for (Trace& whole : std::exchange(plot.traces, {})) {
        std::map<int, std::vector<Point>> byPanel;
        for (const Point& point : std::exchange(whole.points, {})) {
            for (const int panel : panelsOf[point.line])
                byPanel[panel].push_back(point);
        }
        for (auto& [panel, points] : byPanel) {
            whole.panel = panel;
            plot.traces.emplace_back(whole).points = std::move(points);
        }
    }
    plot.notes.prepend("Each panel: " + plot.y.title + " against " + plot.x.title + '.');
    plot.notes = {plot.notes.join("  ")};
}

} // namespace

Figure groupsFigure(const FigureRequest& request)
{
    constexpr qsizetype mostColumns = 200;
    const AnalysisPtr& analysis = request.source.analysis();
    const Fields& fields = analysis->settings.groupBy;
    if (fields.empty())
        return {Plot::empty("There are no groups. Choose one or two fields to group by.")};
    const Groups groups = std::make_shared<const std::vector<GroupLine>>(groupLines(*analysis));
    if (groups->empty())
        return {withoutSpeedups(*analysis)};

    Figure figure;
    Control views{.key = "view",
                  .title = "view",
                  .values = {"means", "multiples"},
                  .titles = {"means", "small multiples"}};
    if (fields.size() > 1 && valuesAt(*groups, 1).size() <= mostColumns) {
        views.values.prepend("grid");
        views.titles.prepend("heat map");
    }
    views.current = {views.values.front()};
    const QString view = figure.offer(views, request.choices);
    figure.plot.title = sidesTitle(*analysis) + ": speedup by " + namesOf(fields).join(" and ");
    if (view == u"grid")
        drawGrid(figure, request, groups);
    else if (view == u"means")
        drawRows(figure.plot, analysis, groups);
    else
        drawMultiples(figure, request, groups);
    return figure;
}

} // namespace benchlens
