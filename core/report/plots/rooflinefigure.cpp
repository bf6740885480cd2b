#include "core/model/units.h"
#include "core/readers/gpu/fftproblem.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/plots/slicer.h"
#include "core/select/peaks.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace benchlens {

namespace {

struct Roof {
    double bandwidth = missing;
    double flops = missing;
    Ink ink;
    QString precision;

    bool isKnown() const { return !std::isnan(bandwidth) || !std::isnan(flops); }
    double at(double intensity) const { return std::fmin(flops, bandwidth * intensity); }
    QString name() const
    {
        QStringList parts = {formatValue(bandwidth, "B/s"),
                             formatValue(flops, "FLOP/s") +
                                 (std::isnan(flops) || precision.isEmpty() ? QString() : " in " + precision)};
        parts.removeAll(QString());
        return "peak " + parts.join(", ");
    }
};

/// A side, an arithmetic and a number of GPUs.
using RoofKey = std::tuple<int, QString, double>;
using Roofs = std::map<RoofKey, Roof>;

RoofKey roofKey(const Case& item, int side)
{
    return {side, arithmeticOf(item).toString(), fftDeviceCount(item.parameters)};
}

/// `missing` for a metric that does not give it.
double flopRate(const Line& line, double value)
{
    if (line.metric == metrics::time())
        return line.item->flops / value;
    if (line.metric == metrics::bandwidth())
        return value * line.item->flops / line.item->bytes;
    return line.metric == metrics::flops() ? value : missing;
}

void addRoofs(Plot& plot, const Roofs& roofs, double least, double greatest)
{
    std::map<QString, Roof> distinct;
    for (const auto& [key, roof] : roofs) {
        if (!roof.isKnown())
            continue;
        // A ceiling that sides share takes the colour of none of them.
        if (Ink& ink = distinct.try_emplace(roof.name(), roof).first->second.ink; ink.index != roof.ink.index)
            ink = {};
        // The ridge says how far the cases are from being bound by the other limit.
        least = std::fmin(least, roof.flops / roof.bandwidth);
        greatest = std::fmax(greatest, roof.flops / roof.bandwidth);
    }
    int variant = 0;
    for (const auto& [name, roof] : distinct) {
        Trace& trace = plot.traces.emplace_back(Trace{
            .name = name, .ink = roof.ink, .marks = Trace::Curve, .variant = variant++, .isData = false});
        for (const double intensity : {least / 1.5, roof.flops / roof.bandwidth, greatest * 2}) {
            if (!std::isnan(intensity))
                trace.points.push_back({intensity, roof.at(intensity)});
        }
    }
    if (std::ranges::any_of(roofs, [](const auto& entry) { return !entry.second.isKnown(); }))
        plot.notes << "A machine's peaks are unknown, so it has no ceiling. Enter them with its specs.";
}

} // namespace

bool hasRoofline(const Line& line)
{
    return line.item->flops > 0 && line.item->bytes > 0 && !std::isnan(flopRate(line, 1));
}

Figure rooflineFigure(const FigureRequest& request)
{
    const AnalysisPtr& analysis = request.source.analysis();
    Figure figure;
    Slicer slicer(request, figure, Slicer::Default::All, hasRoofline);
    if (slicer.lines().empty()) {
        return {
            Plot::empty("A roofline needs cases whose work and bytes are known, such as FFT and BLAS cases, "
                        "and the metric time, flops or bandwidth.")};
    }
    slicer.sliceGroups();
    slicer.sliceParameters();

    Plot& plot = figure.plot;
    plot.title = sidesTitle(*analysis) + ": roofline";
    plot.emptyReason = "None of these cases has a value.";
    plot.x = {Axis::Kind::Count, "arithmetic intensity (FLOP per byte)", {}, true};
    plot.y = {Axis::Kind::Value, "performance", "FLOP/s", true};
    Roofs roofs;
    double least = missing;
    double greatest = missing;
    for (int side = 0; side < analysis->sideCount(); ++side) {
        const Selection& selection = analysis->side(side);
        const Specs specs = selection.specs();
        Trace& trace = plot.traces.emplace_back(Trace{selection.label, Ink::ofSide(selection.color)});
        for (const int index : slicer.lines()) {
            const Line& line = analysis->lines[index];
            const Measured* measured = drawableValue(*analysis, line, side);
            if (!measured || !(measured->center > 0))
                continue;
            const double intensity = line.item->flops / line.item->bytes;
            trace.points.push_back(
                {.x = intensity, .y = flopRate(line, measured->center), .line = index, .side = side});
            least = std::fmin(least, intensity);
            greatest = std::fmax(greatest, intensity);
            if (const auto [entry, isNew] = roofs.try_emplace(roofKey(*line.item, side)); isNew)
                entry->second = {peakBandwidth(specs, *line.item).value_or(missing),
                                 peakFlops(specs, *line.item).value_or(missing), trace.ink,
                                 std::get<QString>(entry->first)};
        }
    }
    addRoofs(plot, roofs, least, greatest);
    describeLines(plot, analysis);
    plot.describe = [analysis, roofs, ofCase = plot.describe](const Trace& trace, const Point& point) {
        const Roof& roof = roofs.at(roofKey(*analysis->lines[point.line].item, point.side));
        const QString share = ", " + formatNumber(100 * point.y / roof.at(point.x), 3) + "% of the ceiling";
        return ofCase(trace, point) + '\n' + trace.name + ": " + formatValue(point.y, "FLOP/s") + " at " +
               formatNumber(point.x, 3) + " FLOP per byte" + (roof.isKnown() ? share : QString());
    };
    return figure;
}

} // namespace benchlens
