#include "ui/charts/plotgeometry.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

double fractionAlong(const Axis& axis, Range range, double value)
{
    constexpr double farOutside = 1e6;
    if (axis.log && value <= 0)
        return -farOutside;
    return std::clamp((axis.position(value) - range.low) / range.span(), -farOutside, farOutside);
}

} // namespace

QPointF PlotGeometry::fractionOf(double x, double y) const
{
    const double up = fractionAlong(plot->y, viewport.y, y);
    return {fractionAlong(plot->x, viewport.x, x), plot->y.isNames() ? 1 - up : up};
}

QPointF PlotGeometry::pixelOf(double x, double y) const
{
    const QPointF fraction = fractionOf(x, y);
    return {area.left() + fraction.x() * area.width(), area.bottom() - fraction.y() * area.height()};
}

QPointF PlotGeometry::pixelOf(const Trace& trace, double x, double y) const
{
    if (trace.lane < 0)
        return pixelOf(x, y);
    const auto place = static_cast<double>(std::ranges::lower_bound(lanes, trace.lane) - lanes.begin());
    const double shift = (place - static_cast<double>(lanes.size() - 1) / 2) * laneWidth();
    return pixelOf(x, y) + (plot->sideways ? QPointF(0, shift) : QPointF(shift, 0));
}

QPointF PlotGeometry::positionAt(QPointF pixel) const
{
    const double down = (pixel.y() - area.top()) / area.height();
    return {viewport.x.low + (pixel.x() - area.left()) / area.width() * viewport.x.span(),
            viewport.y.low + (plot->y.isNames() ? down : 1 - down) * viewport.y.span()};
}

QSizeF PlotGeometry::cellSize() const
{
    return {area.width() / viewport.x.span(), area.height() / viewport.y.span()};
}

double PlotGeometry::laneWidth() const
{
    const bool bars = std::ranges::any_of(traces, [](const Trace* trace) { return trace->has(Trace::Bars); });
    const double room = plot->sideways ? cellSize().height() : cellSize().width();
    const double widestBar = plot->sideways ? 24 : 56;
    return std::min(room * (bars ? 0.76 : 0.55) / std::max(1.0, static_cast<double>(lanes.size())),
                    bars ? widestBar : 9.0);
}

QPointF PlotGeometry::clamped(QPointF pixel) const
{
    return {std::clamp(pixel.x(), area.left(), area.right()),
            std::clamp(pixel.y(), area.top(), area.bottom())};
}

Hit PlotGeometry::hitAt(QPointF pixel) const
{
    constexpr double reach = 24;
    Hit nearest;
    double least = reach;
    if (!area.contains(pixel))
        return nearest;
    const bool rows = plot->y.isNames();
    const double halfRow = cellSize().height() / 2;
    for (const Trace* trace : traces) {
        if (!trace->isData)
            continue;
        // Anywhere in a row, or above an upright bar, counts as near.
        const bool bars = trace->has(Trace::Bars);
        const QPointF weight =
            rows ? QPointF(bars ? 0 : 0.005, bars ? 0.05 : 0.005) : QPointF(1, bars ? 0 : 1);
        for (const Point& point : trace->points) {
            const QPointF at = pixelOf(*trace, point.x, point.y);
            if (rows ? std::abs(pixelOf(point.x, point.y).y() - pixel.y()) > halfRow : !area.contains(at))
                continue;
            const double distance =
                std::hypot((at.x() - pixel.x()) * weight.x(), (at.y() - pixel.y()) * weight.y());
            if (distance < least) {
                least = distance;
                nearest = {trace, &point};
            }
        }
    }
    return nearest;
}

} // namespace benchlens
