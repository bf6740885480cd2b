#include "core/explain/tradeoff.h"
#include "core/model/units.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/shortnames.h"
#include "core/select/metriclist.h"

namespace benchlens {
namespace {

Metric offerMetric(Figure& figure, const QString& key, std::vector<Metric> metrics, const Metric& usual,
                   const PlotChoices& choices)
{
    metrics.insert(metrics.begin(), usual);
    Control control{.key = key, .title = key, .current = {usual.name()}};
    for (const Metric& metric : metrics) {
        if (!control.values.contains(metric.name())) {
            control.values << metric.name();
            control.titles << metricTitle(metric);
        }
    }
    return *metricNamed(metrics, figure.offer(control, choices));
}

Table tableOf(const Plot& plot, const Analysis& analysis, const Metric& x, const Metric& y)
{
    std::vector<std::vector<Cell>> rows;
    for (const Trace& trace : plot.traces) {
        for (const Point& point : trace.isData ? std::span(trace.points) : std::span<const Point>()) {
            const Case& item = *analysis.lines[point.line].item;
            rows.push_back({{trace.name},
                            {item.suite},
                            {item.name},
                            {item.parameters.toString()},
                            {point.emphasised ? "yes" : "no"},
                            {{}, point.x},
                            {{}, point.y}});
        }
    }
    return Table::fromRows(
        plot.title, plotColumns({"run", "suite", "case", "parameters", "on_frontier"}, {x.name(), y.name()}),
        std::move(rows));
}

} // namespace

Figure tradeoffFigure(const FigureRequest& request)
{
    const AnalysisPtr& analysis = request.source.analysis();
    const std::vector<Metric> offered = offeredMetrics(analysis->sides());
    if (offered.size() < 2)
        return {Plot::empty("A trade-off needs two metrics, such as time and energy.")};
    const auto usual = usualTradeoff(*analysis).value_or(std::pair(offered[0], offered[1]));
    Figure figure;
    const Metric x = offerMetric(figure, "x", offered, usual.first, request.choices);
    const Metric y = offerMetric(figure, "y", offered, usual.second, request.choices);

    Plot& plot = figure.plot;
    plot.title = sidesTitle(*analysis) + ": " + metricTitle(y) + " against " + metricTitle(x);
    plot.emptyReason = "No case has both " + metricTitle(x) + " and " + metricTitle(y) + '.';
    plot.x = metricAxis(x);
    plot.y = metricAxis(y);
    QStringList lacking;
    for (int side = 0; side < analysis->sideCount(); ++side) {
        Trace cases{analysis->side(side).label, Ink::ofSide(analysis->side(side).color),
                    Trace::Markers | Trace::ErrorBars};
        Trace frontier{
            .name = cases.name, .ink = cases.ink, .marks = Trace::Curve | Trace::Faint, .isData = false};
        for (const TradeoffPoint& point : tradeoffOf(*analysis, side, x, y)) {
            cases.points.push_back({.x = point.x.center,
                                    .y = point.y.center,
                                    .low = point.y.low,
                                    .high = point.y.high,
                                    .line = point.line,
                                    .side = side,
                                    .emphasised = point.isOnFrontier});
            if (point.isOnFrontier)
                frontier.points.push_back({point.x.center, point.y.center});
        }
        if (cases.points.empty())
            lacking << cases.name;
        plot.traces.push_back(std::move(cases));
        plot.traces.push_back(std::move(frontier));
    }
    plot.notes << "Large points: the frontier, which no other case of that side beats in both." +
                      (lacking.isEmpty() ? QString() : " Not measured in both: " + lacking.join(", ") + '.');
    constexpr double wide = 30;
    // A meter reads zero for cases that are too short for it.
    constexpr double spared = 1.0 / 3;
    plot.x.log = spansDecades(plot.traces, &Point::x, wide, spared);
    plot.y.log = spansDecades(plot.traces, &Point::y, wide, spared);
    figure.offerScale(plot.x, "x-scale", request.choices);
    figure.offerScale(plot.y, "y-scale", request.choices);
    plot.describe = [analysis, x, y](const Trace& trace, const Point& point) {
        const Line& line = analysis->lines[point.line];
        return QString(qualifiedName(*line.item, line.item->name) + '\n' + trace.name + ": " +
                       metricTitle(x) + ' ' + formatValue(point.x, x.unit()) + ", " + metricTitle(y) + ' ' +
                       formatValue(point.y, y.unit()) + (point.emphasised ? "\nOn its side's frontier" : ""));
    };
    plot.tabulate = [analysis, x, y](const Plot& drawn) { return tableOf(drawn, *analysis, x, y); };
    return figure;
}

} // namespace benchlens
