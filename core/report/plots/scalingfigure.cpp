#include "core/model/units.h"
#include "core/report/plots/axes.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/plots/slicer.h"
#include "core/stats/scaling.h"

#include <cmath>
#include <map>

namespace benchlens {

namespace {

using Fits = std::map<int, stats::ScalingFit>; ///< By side.

double fitted(const stats::ScalingFit& fit, bool power, double size)
{
    return power ? fit.powerAt(size) : fit.linearAt(size);
}

Trace fittedCurve(const Trace& measured, const stats::ScalingFit& fit, bool power)
{
    constexpr int steps = 80;
    Trace curve{.name = measured.name, .ink = measured.ink, .marks = Trace::Curve, .isData = false};
    for (int step = 0; step <= steps; ++step) {
        const double size =
            fit.sizes.low * std::pow(fit.sizes.high / fit.sizes.low, static_cast<double>(step) / steps);
        curve.points.push_back({size, fitted(fit, power, size)});
    }
    return curve;
}

QString describeFit(const stats::ScalingFit& fit, const QString& unit, const QString& element)
{
    const auto percent = [](double error) {
        return QStringLiteral(" (±%1%)").arg(formatNumber(std::round(error * 1e4) / 100, 2));
    };
    return formatValue(fit.overhead, unit) + " + " + formatValue(fit.perElement, unit) + " per " + element +
           percent(fit.linearError) + "; exponent " + QString::number(fit.exponent, 'f', 2) +
           percent(fit.powerError);
}

void addCrossovers(Plot& plot, const Analysis& analysis, const Fits& fits)
{
    const auto reference = fits.find(0);
    for (const auto& [side, fit] : fits) {
        const auto size =
            side > 0 && reference != fits.end() ? stats::crossover(reference->second, fit) : std::nullopt;
        if (!size)
            continue;
        const bool overtakes = fit.perElement < reference->second.perElement;
        plot.guides.push_back({Qt::Vertical, *size,
                               analysis.side(side).label +
                                   (overtakes ? " overtakes at " : " falls behind at ") +
                                   formatOn(plot.x, *size)});
    }
}

Table fitTable(const Plot& plot, const Analysis& analysis, const Fits& fits, bool power)
{
    std::vector<std::vector<Cell>> rows;
    for (const Trace& trace : plot.traces) {
        for (const Point& point : trace.isData ? trace.points : std::vector<Point>()) {
            const Line& line = analysis.lines[point.line];
            std::vector<Cell>& row = rows.emplace_back(std::vector<Cell>{{trace.name},
                                                                         {line.item->suite},
                                                                         {line.label},
                                                                         {line.metric.unit()},
                                                                         {{}, point.x},
                                                                         {{}, point.y}});
            if (const auto found = fits.find(point.side); found != fits.end()) {
                const stats::ScalingFit& fit = found->second;
                const auto crossing =
                    point.side > 0 && fits.contains(0) ? stats::crossover(fits.at(0), fit) : std::nullopt;
                for (const double number : {fitted(fit, power, point.x), fit.overhead, fit.perElement,
                                            fit.exponent, crossing.value_or(missing)})
                    row.push_back({{}, number});
            }
            row.resize(11);
        }
    }
    return Table::fromRows(
        plot.title,
        plotColumns({"run", "suite", "case", "unit"},
                    {"size", "center", "fitted", "overhead", "per_element", "exponent", "crossover"}),
        std::move(rows));
}

} // namespace

Figure scalingFigure(const FigureRequest& request)
{
    const AnalysisPtr& analysis = request.source.analysis();
    // A fit over unrelated suites would mean nothing, so even a table of values is sliced.
    const FigureRequest oneSweep{request.source, request.choices, request.line};
    Figure figure;
    Plot& plot = figure.plot;
    Slicer slicer(oneSweep, figure, Slicer::Default::OneSweep,
                  [](const Line& line) { return line.metric.better() == Better::Lower; });
    if (slicer.lines().empty())
        return {Plot::empty("A scaling fit needs a cost, such as time. Choose another metric.")};
    slicer.sliceMetric();
    slicer.sliceGroups();
    slicer.pickX(true);
    plot.emptyReason = "A scaling fit needs cases at three or more sizes.";
    if (!slicer.x())
        return figure;
    slicer.sliceParameters();
    const bool power = figure.offer({"model",
                                     "fit",
                                     Control::Form::List,
                                     {"linear", "power"},
                                     {"overhead + cost", "power law"},
                                     {"linear"}},
                                    request.choices) == u"power";

    const Metric& metric = analysis->lines[slicer.lines().front()].metric;
    plot.title = sidesTitle(*analysis) + ": how " + metric.name() + " scales";
    plot.x = numericAxis(*slicer.x(), slicer.lines());
    plot.y = metricAxis(metric);
    Fits fits;
    for (int side = 0; side < analysis->sideCount(); ++side) {
        Trace trace{analysis->side(side).label, Ink::ofSide(analysis->side(side).color)};
        std::vector<double> sizes;
        std::vector<double> costs;
        for (const int line : slicer.lines()) {
            if (const Measured* measured = drawableValue(*analysis, analysis->lines[line], side)) {
                sizes.push_back(slicer.x()->number(line));
                costs.push_back(measured->center);
                trace.points.push_back({.x = sizes.back(), .y = costs.back(), .line = line, .side = side});
            }
        }
        plot.traces.push_back(trace);
        if (const auto fit = stats::fitScaling(sizes, costs)) {
            fits[side] = *fit;
            plot.traces.push_back(fittedCurve(trace, *fit, power));
            plot.notes << trace.name + ": " +
                              describeFit(*fit, metric.unit(),
                                          plot.x.unit.isEmpty() ? "element" : plot.x.unit);
        } else {
            plot.notes << trace.name + ": no fit, which needs three sizes above zero";
        }
    }
    if (!power)
        addCrossovers(plot, *analysis, fits);
    plot.y.log = plot.x.log && spansDecades(plot.traces, &Point::y, 3);
    figure.offerScale(plot.x, "x-scale", request.choices);
    figure.offerScale(plot.y, "y-scale", request.choices);
    describeLines(plot, analysis);
    plot.tabulate = [analysis, fits, power](const Plot& drawn) {
        return fitTable(drawn, *analysis, fits, power);
    };
    return figure;
}

} // namespace benchlens
