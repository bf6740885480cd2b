#include "core/explain/groups.h"
#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/plots/slicer.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

using Suites = std::vector<GroupLine>;
using SuitesPtr = std::shared_ptr<const Suites>;

SuitesPtr summariseSuites(const FigureRequest& request, const std::vector<int>& lines)
{
    return std::make_shared<const Suites>(groupLines(request.analysis(), {fields::suite}, lines));
}

QStringList namesOf(const Suites& suites)
{
    QStringList names;
    for (const GroupLine& suite : suites)
        names << suite.key.front() + (suite.metric.isEmpty() ? QString() : " (" + suite.metric + ')');
    return names;
}

QString describeSuite(const Analysis& analysis, const Suites& suites, double place)
{
    const GroupLine& suite = suites[static_cast<std::size_t>(place)];
    return describeGroup(analysis, suite.key.front(), suite);
}

Table suiteTable(const Analysis& analysis, const Suites& suites)
{
    const QStringList names = namesOf(suites);
    std::vector<std::vector<Cell>> rows;
    for (int side = 1; side < analysis.sideCount(); ++side) {
        for (qsizetype row = 0; row < names.size(); ++row) {
            const Tally& tally = suites[row].groups[side - 1].tally;
            rows.push_back({{analysis.side(side).label},
                            {names[row]},
                            {{}, tally.speedup},
                            {{}, static_cast<double>(tally.cases)},
                            {{}, static_cast<double>(tally.improved)},
                            {{}, static_cast<double>(tally.regressed)}});
        }
    }
    return Table::fromRows(
        "Suites", plotColumns({"run", "suite"}, {"geomean_speedup", "cases", "improved", "regressed"}),
        std::move(rows));
}

/// Whether the first cell is confirmed to be better than the second. The reference's has no verdict.
bool beats(const Point& cell, const Point& other)
{
    if (!cell.verdict || !other.verdict)
        return cell.verdict == Verdict::Improved || other.verdict == Verdict::Regressed;
    if (std::isnan(cell.low) || std::isnan(other.high))
        return cell.verdict == Verdict::Improved && cell.shade > other.shade;
    return cell.low > other.shade && cell.shade > other.high;
}

/// Appends one row of cells, the reference's first, and marks the best where it is clear.
void addCells(Trace& trace, std::vector<Point> cells, bool markBest, std::vector<int>& wins)
{
    const auto best = std::ranges::max_element(cells, {}, &Point::shade);
    const auto isBeaten = [&](const Point& other) { return &other == &*best || beats(*best, other); };
    if (markBest && cells.size() > 1 && std::ranges::all_of(cells, isBeaten)) {
        best->emphasised = true;
        ++wins[best->side];
    }
    trace.points.insert(trace.points.end(), cells.begin(), cells.end());
}

void addCaseCells(Plot& plot, const AnalysisPtr& analysis, const std::vector<int>& lines,
                  std::vector<int>& wins)
{
    plot.y.names = lineNames(*analysis, lines);
    double place = 0;
    for (const int index : lines) {
        const Line& line = analysis->lines[index];
        std::vector<Point> cells = {{.x = 0, .y = place, .shade = 1, .line = index}};
        for (int side = 1; side < analysis->sideCount(); ++side) {
            if (const Row* row = speedupRow(line, side)) {
                cells.push_back({.x = static_cast<double>(side),
                                 .y = place,
                                 .low = row->speedupLow,
                                 .high = row->speedupHigh,
                                 .shade = row->speedup,
                                 .verdict = row->verdict,
                                 .line = index,
                                 .side = side});
            }
        }
        addCells(plot.traces.front(), std::move(cells),
                 line.metric.better() != Better::Unknown && !analysis->settings.chained, wins);
        ++place;
    }
    describeLines(plot, analysis);
    plot.caption = [analysis](const Trace&, const Point& point) {
        const Line& line = analysis->lines[point.line];
        const Measured* reference = drawableValue(*analysis, line, 0);
        const QString star = point.emphasised ? QStringLiteral(" ★") : QString();
        if (!point.verdict)
            return formatValue(reference ? reference->center : missing, line.metric.unit()) + star;
        return verdictSymbol(*point.verdict) + ' ' + formatSpeedup(point.shade) + star;
    };
}

void addSuiteCells(Plot& plot, const AnalysisPtr& analysis, const SuitesPtr& suites, std::vector<int>& wins)
{
    plot.y.names = namesOf(*suites);
    double place = 0;
    for (const GroupLine& suite : *suites) {
        std::vector<Point> cells = {
            {.x = 0, .y = place, .shade = 1, .line = std::ranges::max(suite.groups, {}, &Group::line).line}};
        for (int side = 1; side < analysis->sideCount(); ++side) {
            if (const Group& group = suite.groups[side - 1]; group.tally.cases > 0)
                cells.push_back(groupCell(group, side, place, side));
        }
        addCells(plot.traces.front(), std::move(cells), !analysis->settings.chained, wins);
        ++place;
    }
    plot.describe = [analysis, suites](const Trace&, const Point& point) {
        return describeSuite(*analysis, *suites, point.y);
    };
    plot.caption = [](const Trace&, const Point& point) {
        return (point.verdict ? verdictSymbol(*point.verdict) + ' ' : QString()) +
               formatSpeedup(point.shade) + (point.emphasised ? QStringLiteral(" ★") : QString());
    };
    plot.tabulate = [analysis, suites](const Plot&) { return suiteTable(*analysis, *suites); };
}

void startSpeedupRows(Plot& plot, const Analysis& analysis, const QString& subject)
{
    plot.title = sidesTitle(analysis) + ": " + subject;
    plot.x = speedupAxis(analysis);
    plot.y.kind = Axis::Kind::Names;
    plot.sideways = true;
    plot.baseline = 1;
    plot.guides = {{Qt::Vertical, 1}};
}

} // namespace

Figure heatmapFigure(const FigureRequest& request)
{
    const Analysis& analysis = request.analysis();
    Figure figure;
    Slicer slicer(request, figure, Slicer::Default::All, hasSpeedup);
    if (slicer.lines().empty())
        return {withoutSpeedups(analysis)};
    const bool bySuite =
        figure.offer({.key = "rows", .title = "rows", .values = {"cases", "suites"}, .current = {"cases"}},
                     request.choices) == u"suites";
    slicer.sliceGroups();
    slicer.sliceParameters();

    Plot& plot = figure.plot;
    plot.title = sidesTitle(analysis) + (bySuite ? ": geometric mean speedup by suite" : ": speedup by case");
    plot.x.kind = Axis::Kind::Names;
    plot.y.kind = Axis::Kind::Names;
    plot.traces = {{.marks = Trace::Cells}};
    std::vector<int> wins(analysis.sideCount());
    if (bySuite)
        addSuiteCells(plot, request.source.analysis(), summariseSuites(request, slicer.lines()), wins);
    else
        addCaseCells(plot, request.source.analysis(), slicer.lines(), wins);
    for (int side = 0; side < analysis.sideCount(); ++side)
        plot.x.names << analysis.side(side).label + (analysis.settings.chained
                                                         ? QString()
                                                         : "\nbest in " + QString::number(wins[side]));
    plot.notes << (analysis.settings.chained ? QString() : QStringLiteral("★ surely best in its row   ")) +
                      verdictKey(plot, analysis) + ", against " +
                      (analysis.settings.chained ? "the one before" : analysis.reference.label);
    return figure;
}

Figure overviewFigure(const FigureRequest& request)
{
    const AnalysisPtr& analysis = request.source.analysis();
    Figure figure;
    Slicer slicer(request, figure, Slicer::Default::All, hasSpeedup);
    if (slicer.lines().empty())
        return {withoutSpeedups(*analysis)};
    slicer.sliceParameters();
    const SuitesPtr suites = summariseSuites(request, slicer.lines());

    Plot& plot = figure.plot;
    startSpeedupRows(plot, *analysis, "speedup by suite");
    plot.y.names = namesOf(*suites);
    plot.notes << QStringLiteral("◆ geometric mean of the suite   ● one case");
    for (int side = 1; side < analysis->sideCount(); ++side) {
        const Selection& selection = analysis->side(side);
        Trace means{
            .name = selection.label, .ink = Ink::ofSide(selection.color), .variant = 2, .lane = side - 1};
        Trace cases{
            .name = means.name, .ink = means.ink, .marks = Trace::Markers | Trace::Faint, .lane = means.lane};
        double place = 0;
        for (const GroupLine& suite : *suites) {
            for (const int line : suite.lines) {
                if (const Row* row = speedupRow(analysis->lines[line], side))
                    cases.points.push_back({.x = row->speedup, .y = place, .line = line, .side = side});
            }
            if (const Group& group = suite.groups[side - 1]; group.tally.cases > 0)
                means.points.push_back({.x = group.mean.speedup,
                                        .y = place,
                                        .line = group.line,
                                        .side = side,
                                        .emphasised = true});
            ++place;
        }
        plot.traces.push_back(std::move(cases));
        plot.traces.push_back(std::move(means));
    }
    figure.offerScale(plot.x, "y-scale", request.choices);
    describeLines(plot, analysis);
    plot.describe = [analysis, suites, ofCase = plot.describe](const Trace& trace, const Point& point) {
        return point.emphasised ? describeSuite(*analysis, *suites, point.y) : ofCase(trace, point);
    };
    if (analysis->comparisons.size() == 1)
        plot.caption = [](const Trace&, const Point& point) {
            return point.emphasised ? formatSpeedup(point.x) : QString();
        };
    plot.tabulate = [analysis, suites](const Plot&) { return suiteTable(*analysis, *suites); };
    return figure;
}

Figure rankingFigure(const FigureRequest& request)
{
    const Analysis& analysis = request.analysis();
    Figure figure;
    Slicer slicer(request, figure, Slicer::Default::All, hasSpeedup);
    if (slicer.lines().empty())
        return {withoutSpeedups(analysis)};
    const QString order = figure.offer({"order",
                                        "first",
                                        Control::Form::List,
                                        {"largest", "worst", "best"},
                                        {"largest changes", "worst", "best"},
                                        {"largest"}},
                                       request.choices);
    slicer.sliceGroups();
    slicer.sliceParameters();

    Trace trace{.marks = Trace::Bars | Trace::ErrorBars};
    for (const int line : slicer.lines()) {
        for (int side = 1; side < analysis.sideCount(); ++side) {
            if (const Row* row = speedupRow(analysis.lines[line], side); row && row->speedup > 0) {
                trace.points.push_back({.x = row->speedup,
                                        .low = row->speedupLow,
                                        .high = row->speedupHigh,
                                        .verdict = row->verdict,
                                        .line = line,
                                        .side = side});
            }
        }
    }
    const bool largest = order == u"largest";
    const bool worst = order == u"worst";
    std::ranges::stable_sort(trace.points, {}, [=](const Point& point) {
        if (largest)
            return std::min(point.x, 1 / point.x);
        return worst ? point.x : -point.x;
    });

    Plot& plot = figure.plot;
    startSpeedupRows(plot, analysis, largest ? "largest changes" : order + " speedups");
    std::vector<int> lines;
    for (Point& point : trace.points) {
        point.y = static_cast<double>(lines.size());
        lines.push_back(point.line);
    }
    plot.y.names = lineNames(analysis, lines);
    for (std::size_t row = 0; row < lines.size() && analysis.comparisons.size() > 1; ++row)
        plot.y.names[static_cast<qsizetype>(row)] += ", " + analysis.side(trace.points[row].side).label;
    plot.traces = splitByVerdict(trace, &analysis);
    figure.offerScale(plot.x, "y-scale", request.choices);
    describeLines(plot, request.source.analysis());
    plot.caption = [](const Trace&, const Point& point) {
        return verdictSymbol(*point.verdict) + ' ' + formatSpeedup(point.x);
    };
    return figure;
}

} // namespace benchlens
