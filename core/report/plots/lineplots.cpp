#include "core/report/plots/lineplots.h"

#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/findingtext.h"
#include "core/report/grouptables.h"
#include "core/report/plots/axes.h"
#include "core/report/shortnames.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace benchlens {

namespace {

QString interval(const QString& low, const QString& high)
{
    return low.isEmpty() || high.isEmpty() || low == high ? QString() : " (" + low + " to " + high + ')';
}

QString describeSide(const Analysis& analysis, const Line& line, int side)
{
    const Measured* measured = drawableValue(analysis, line, side);
    if (!measured)
        return analysis.side(side).label + ": no value";
    const QString& unit = line.metric.unit();
    QString text = analysis.side(side).label + ": " + formatValue(measured->center, unit) +
                   interval(formatValue(measured->low, unit), formatValue(measured->high, unit));
    if (const Row* row = speedupRow(line, side)) {
        text += "\n    " + verdictSymbol(row->verdict) + ' ' +
                verdictWord(row->verdict, analysis.comparisons[side - 1], line.metric) + ", " +
                formatSpeedup(row->speedup) +
                interval(formatSpeedup(row->speedupLow), formatSpeedup(row->speedupHigh));
        if (!std::isnan(row->pAdjusted))
            text += ", p = " + formatProbability(row->pAdjusted);
    }
    return text;
}

std::vector<Cell> lineCells(const Analysis& analysis, const Point& point)
{
    const Line& line = analysis.lines[point.line];
    const Measured none;
    const Measured* found = analysis.measured(line, point.side);
    const Measured& measured = found ? *found : none;
    std::vector<Cell> cells = {{analysis.side(point.side).label},
                               {line.item->suite},
                               {line.label},
                               {line.item->parameters.toString()},
                               {line.metric.name()},
                               {line.metric.unit()},
                               {{}, measured.center},
                               {{}, measured.low},
                               {{}, measured.high}};
    if (const Row* row = speedupRow(line, point.side)) {
        cells.insert(
            cells.end(),
            {{{}, row->speedup}, {{}, row->speedupLow}, {{}, row->speedupHigh}, {verdictName(row->verdict)}});
    }
    return cells;
}

Table lineTable(const Plot& plot, const AnalysisPtr& analysis)
{
    auto points = std::make_shared<std::vector<const Point*>>();
    for (const Trace& trace : plot.traces) {
        for (const Point& point : trace.points) {
            if (trace.isData && point.line >= 0)
                points->push_back(&point);
        }
    }
    std::ranges::sort(*points, {}, [](const Point* point) { return std::pair(point->side, point->line); });

    Table table{
        plot.title,
        plotColumns({"run", "suite", "case", "parameters", "metric", "unit"}, {"center", "low", "high"}),
        points->size()};
    if (!analysis->comparisons.empty()) {
        std::ranges::copy(plotColumns({}, {"speedup", "speedup_low", "speedup_high"}),
                          std::back_inserter(table.columns));
        table.columns.push_back({"verdict", "verdict"});
    }
    const std::size_t xColumn = table.columns.size();
    if (!plot.sideways && !plot.x.isNames())
        std::ranges::copy(plotColumns({}, {"x", "y"}), std::back_inserter(table.columns));
    table.cell = [analysis, points, xColumn, cells = std::vector<Cell>(),
                  cached = points->size()](std::size_t row, std::size_t column) mutable {
        if (std::exchange(cached, row) != row) {
            cells = lineCells(*analysis, *(*points)[row]);
            cells.resize(xColumn);
            cells.insert(cells.end(), {{{}, (*points)[row]->x}, {{}, (*points)[row]->y}});
        }
        return cells[column];
    };
    return table;
}

QString wordFor(Verdict verdict, const Analysis& analysis)
{
    const bool isOfOneKind = std::ranges::all_of(analysis.comparisons, [](const Comparison& one) {
        return one.isBetweenRivals() && one.sections.size() == 1;
    });
    return isOfOneKind ? verdictWord(verdict, analysis.comparisons.front(), analysis.lines.front().metric)
                       : verdictName(verdict);
}

} // namespace

const Row* speedupRow(const Line& line, int side)
{
    const Row* row = side > 0 ? line.rows[side - 1] : nullptr;
    return row && std::isfinite(row->speedup) ? row : nullptr;
}

bool hasSpeedup(const Line& line)
{
    return std::ranges::any_of(line.rows, [](const Row* row) { return row && std::isfinite(row->speedup); });
}

const Measured* drawableValue(const Analysis& analysis, const Line& line, int side)
{
    const Measured* measured = analysis.measured(line, side);
    return measured && std::isfinite(measured->center) ? measured : nullptr;
}

QString qualifiedName(const Case& item, const QString& label)
{
    return label.contains(item.suite) ? label : item.suite + QStringLiteral(" · ") + label;
}

QStringList lineNames(const Analysis& analysis, const std::vector<int>& lines)
{
    const auto allShare = [&](auto text) {
        return std::ranges::all_of(lines, [&](int line) {
            return text(analysis.lines[line]) == text(analysis.lines[lines.front()]);
        });
    };
    const bool oneSuite = allShare([](const Line& line) { return QStringView(line.item->suite); });
    const bool oneLabel = allShare([](const Line& line) { return QStringView(line.label); });
    QStringList names;
    names.reserve(std::ssize(lines));
    for (const int index : lines) {
        const Line& line = analysis.lines[index];
        if (oneSuite)
            names << readableLabel(line);
        else
            names << (oneLabel ? line.item->suite : qualifiedName(*line.item, readableLabel(line)));
    }
    return names;
}

QString sidesTitle(const Analysis& analysis)
{
    QStringList labels;
    for (const Comparison& comparison : analysis.comparisons)
        labels << comparison.candidate.label;
    if (analysis.settings.chained && labels.size() > 1)
        return analysis.reference.label + ", " + labels.join(", ") + ", each against the one before";
    return (labels.isEmpty() ? QString() : labels.join(", ") + " against ") + analysis.reference.label;
}

Axis metricAxis(const Metric& metric)
{
    return {Axis::Kind::Value, metricTitle(metric), metric.unit()};
}

Axis numericAxis(const Dimension& dimension, const std::vector<int>& lines)
{
    std::vector<double> sizes;
    bool hasProducts = false;
    for (const int value : dimension.valuesIn(lines)) {
        sizes.push_back(dimension.numbers[value]);
        hasProducts = hasProducts || dimension.values[value].contains('x');
    }
    Axis axis = sizeAxis(hasProducts ? dimension.key + " (elements)" : dimension.key, std::move(sizes));
    return dimension.unit.isEmpty() ? axis : Axis{Axis::Kind::Value, axis.title, dimension.unit, axis.log};
}

Axis speedupAxis(const Analysis& analysis)
{
    const bool directed = std::ranges::any_of(
        analysis.lines, [](const Line& line) { return line.metric.better() != Better::Unknown; });
    return {Axis::Kind::Speedup, directed ? "speedup" : "ratio", {}, true};
}

bool spansDecades(const std::vector<Trace>& traces, double Point::*value, double factor, double spared)
{
    double low = std::numeric_limits<double>::infinity();
    double high = 0;
    double count = 0;
    double others = 0;
    for (const Trace& trace : traces) {
        for (const Point& point : trace.points) {
            ++count;
            others += point.*value <= 0 ? 1 : 0;
            low = point.*value <= 0 ? low : std::min(low, point.*value);
            high = std::max(high, point.*value);
        }
    }
    return others <= spared * count && high > low * factor;
}

void turnSideways(Plot& plot)
{
    plot.sideways = true;
    std::swap(plot.x, plot.y);
    plot.y.title.clear();
    for (Trace& trace : plot.traces) {
        for (Point& point : trace.points)
            std::swap(point.x, point.y);
    }
    for (Guide& guide : plot.guides)
        guide.direction = guide.direction == Qt::Horizontal ? Qt::Vertical : Qt::Horizontal;
}

std::vector<Trace> splitByVerdict(const Trace& trace, const Analysis* analysis)
{
    std::map<Verdict, std::vector<Point>> points;
    for (const Point& point : trace.points)
        points[*point.verdict].push_back(point);
    std::vector<Trace> traces;
    if (trace.has(Trace::Curve))
        traces.push_back({.marks = Trace::Curve | Trace::Faint, .isData = false, .points = trace.points});
    const int marks = trace.has(Trace::Bars) ? trace.marks : Trace::Markers | Trace::ErrorBars;
    for (auto& [verdict, group] : points) {
        traces.push_back({.name = analysis ? wordFor(verdict, *analysis) : verdictName(verdict),
                          .ink = Ink::ofVerdict(verdict),
                          .marks = marks,
                          .points = std::move(group)});
    }
    return traces;
}

QString verdictKey(const Plot& plot, const Analysis& analysis)
{
    std::map<Verdict, QString> symbols;
    for (const Trace& trace : plot.traces) {
        for (const Point& point : trace.points) {
            if (!point.verdict || *point.verdict > Verdict::Unchanged || symbols.contains(*point.verdict))
                continue;
            const bool isRound = !trace.has(Trace::Cells) && *point.verdict >= Verdict::Inconclusive;
            symbols[*point.verdict] = !isRound                              ? verdictSymbol(*point.verdict)
                                      : point.verdict == Verdict::Unchanged ? "●"
                                                                            : "○";
        }
    }
    QStringList entries;
    for (const auto& [verdict, symbol] : symbols)
        entries << symbol + ' ' + wordFor(verdict, analysis);
    return entries.join("   ");
}

void describeLines(Plot& plot, const AnalysisPtr& analysis)
{
    plot.describe = [analysis](const Trace&, const Point& point) {
        const Line& line = analysis->lines[point.line];
        QStringList text = {qualifiedName(*line.item, readableLabel(line))};
        for (int side = 0; side < analysis->sideCount(); ++side)
            text << describeSide(*analysis, line, side);
        return text.join('\n');
    };
    plot.tabulate = [analysis](const Plot& drawn) { return lineTable(drawn, analysis); };
}

QString describeGroup(const Analysis& analysis, const QString& name, const GroupLine& line)
{
    QStringList text = {name};
    for (std::size_t index = 0; index < line.groups.size(); ++index) {
        const auto& [tally, mean, verdict, likely, largest] = line.groups[index];
        if (tally.cases > 0) {
            text << analysis.comparisons[index].candidate.label + ": geometric mean " +
                        formatSpeedup(mean.speedup) + " over " + counted(tally.cases, "case") +
                        QString(", %1 improved, %2 regressed").arg(tally.improved).arg(tally.regressed)
                 << "    " + groupVerdictText(analysis, line, index) +
                        interval(formatSpeedup(mean.low), formatSpeedup(mean.high));
        }
    }
    return text.join('\n');
}

Point groupCell(const Group& group, double x, double y, int side)
{
    return {.x = x,
            .y = y,
            .low = group.mean.low,
            .high = group.mean.high,
            .shade = group.mean.speedup,
            .verdict = group.verdict,
            .line = group.line,
            .side = side};
}

Plot withoutSpeedups(const Analysis& analysis)
{
    return Plot::empty(analysis.comparisons.empty()
                           ? "A speedup needs two sides. Pick a run to compare with the reference."
                           : "No case has a value on both sides, so there are no speedups.");
}

} // namespace benchlens
