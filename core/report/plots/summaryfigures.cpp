#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/plots/slicer.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// The speedups of one suite's cases on one side.
struct SuiteSummary {
    double sumOfLogs = 0;
    int count = 0;
    int improved = 0;
    int regressed = 0;
    int line = -1; ///< The case that changed most.
    double largestChange = -1;

    double geomean() const { return count > 0 ? std::exp(sumOfLogs / count) : missing; }
};

struct Suites {
    QStringList names;
    std::vector<std::vector<SuiteSummary>> summaries; ///< By suite, then side.
    std::vector<int> rowOfLine;                       ///< For each of the lines summarised.
};

using SuitesPtr = std::shared_ptr<const Suites>;

SuitesPtr summariseSuites(const FigureRequest& request, const std::vector<int>& lines)
{
    const Analysis& analysis = request.analysis();
    const Dimension& suite = request.source.dimensions()[PlotSource::suite];
    const std::vector<int> present = suite.valuesIn(lines);
    auto suites = std::make_shared<Suites>();
    for (const int value : present)
        suites->names << suite.values[value];
    suites->summaries.assign(present.size(), std::vector<SuiteSummary>(analysis.sideCount()));
    for (const int line : lines) {
        const auto place = std::ranges::lower_bound(present, suite.valueOf[line]) - present.begin();
        suites->rowOfLine.push_back(static_cast<int>(place));
        for (int side = 1; side < analysis.sideCount(); ++side) {
            const Row* row = speedupRow(analysis.lines[line], side);
            if (!row || row->speedup <= 0)
                continue;
            SuiteSummary& summary = suites->summaries[place][side];
            const double change = std::log(row->speedup);
            summary.sumOfLogs += change;
            ++summary.count;
            summary.improved += row->verdict == Verdict::Improved ? 1 : 0;
            summary.regressed += row->verdict == Verdict::Regressed ? 1 : 0;
            if (std::abs(change) > summary.largestChange) {
                summary.largestChange = std::abs(change);
                summary.line = line;
            }
        }
    }
    return suites;
}

QString describeSuite(const Analysis& analysis, const Suites& suites, double place)
{
    const auto row = static_cast<std::size_t>(place);
    QStringList text = {suites.names[static_cast<qsizetype>(row)]};
    for (int side = 1; side < analysis.sideCount(); ++side) {
        const SuiteSummary& summary = suites.summaries[row][side];
        if (summary.count > 0) {
            text << analysis.side(side).label + ": geometric mean " + formatSpeedup(summary.geomean()) +
                        " over " + counted(summary.count, "case") +
                        QString(", %1 improved, %2 regressed").arg(summary.improved).arg(summary.regressed);
        }
    }
    return text.join('\n');
}

Table suiteTable(const Analysis& analysis, const Suites& suites)
{
    std::vector<std::vector<Cell>> rows;
    for (int side = 1; side < analysis.sideCount(); ++side) {
        for (qsizetype row = 0; row < suites.names.size(); ++row) {
            const SuiteSummary& summary = suites.summaries[row][side];
            rows.push_back({{analysis.side(side).label},
                            {suites.names[row]},
                            {{}, summary.geomean()},
                            {{}, static_cast<double>(summary.count)},
                            {{}, static_cast<double>(summary.improved)},
                            {{}, static_cast<double>(summary.regressed)}});
        }
    }
    return Table::fromRows(
        "Suites", plotColumns({"run", "suite"}, {"geomean_speedup", "cases", "improved", "regressed"}),
        std::move(rows));
}

/// Appends one row of cells, the reference's first, and marks the best where it is clear.
void addCells(Trace& trace, std::vector<Point> cells, bool markBest, std::vector<int>& wins)
{
    const auto best = std::ranges::max_element(cells, {}, &Point::shade);
    if (markBest && cells.size() > 1 && std::ranges::count(cells, best->shade, &Point::shade) == 1) {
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
                                 .shade = row->speedup,
                                 .verdict = row->verdict,
                                 .line = index,
                                 .side = side});
            }
        }
        addCells(plot.traces.front(), std::move(cells), line.metric.better() != Better::Unknown, wins);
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
    plot.y.names = suites->names;
    double place = 0;
    for (const std::vector<SuiteSummary>& sides : suites->summaries) {
        const int line = std::ranges::max(sides, {}, &SuiteSummary::largestChange).line;
        std::vector<Point> cells = {{.x = 0, .y = place, .shade = 1, .line = line}};
        for (int side = 1; side < std::ssize(sides); ++side) {
            if (sides[side].count > 0) {
                cells.push_back({.x = static_cast<double>(side),
                                 .y = place,
                                 .shade = sides[side].geomean(),
                                 .line = sides[side].line,
                                 .side = side});
            }
        }
        addCells(plot.traces.front(), std::move(cells), true, wins);
        ++place;
    }
    plot.describe = [analysis, suites](const Trace&, const Point& point) {
        return describeSuite(*analysis, *suites, point.y);
    };
    plot.caption = [](const Trace&, const Point& point) {
        return formatSpeedup(point.shade) + (point.emphasised ? QStringLiteral(" ★") : QString());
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
        plot.x.names << analysis.side(side).label + QStringLiteral("\nbest in ") +
                            QString::number(wins[side]);
    plot.notes << QStringLiteral("★ best in its row   ▲ improved   ▼ regressed   ? inconclusive, against ") +
                      analysis.reference.label;
    if (bySuite)
        plot.notes = {QStringLiteral("★ best in its row. Geometric means, against ") +
                      analysis.reference.label};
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
    plot.y.names = suites->names;
    plot.notes << QStringLiteral("◆ geometric mean of the suite   ● one case");
    for (int side = 1; side < analysis->sideCount(); ++side) {
        const Selection& selection = analysis->side(side);
        Trace means{
            .name = selection.label, .ink = Ink::ofSide(selection.color), .variant = 2, .lane = side - 1};
        Trace cases{
            .name = means.name, .ink = means.ink, .marks = Trace::Markers | Trace::Faint, .lane = means.lane};
        for (std::size_t index = 0; index < slicer.lines().size(); ++index) {
            const int line = slicer.lines()[index];
            if (const Row* row = speedupRow(analysis->lines[line], side))
                cases.points.push_back({.x = row->speedup,
                                        .y = static_cast<double>(suites->rowOfLine[index]),
                                        .line = line,
                                        .side = side});
        }
        for (std::size_t row = 0; row < suites->summaries.size(); ++row) {
            const SuiteSummary& summary = suites->summaries[row][side];
            if (summary.count > 0) {
                means.points.push_back({.x = summary.geomean(),
                                        .y = static_cast<double>(row),
                                        .line = summary.line,
                                        .side = side,
                                        .emphasised = true});
            }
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
    plot.traces = splitByVerdict(trace);
    figure.offerScale(plot.x, "y-scale", request.choices);
    describeLines(plot, request.source.analysis());
    plot.caption = [](const Trace&, const Point& point) {
        return verdictSymbol(*point.verdict) + ' ' + formatSpeedup(point.x);
    };
    return figure;
}

} // namespace benchlens
