#pragma once

#include "core/report/plots/axes.h"

#include <QRectF>

namespace benchlens {

/// A point of a plot. Null when there is none.
struct Hit {
    const Trace* trace = nullptr;
    const Point* point = nullptr;

    explicit operator bool() const { return point != nullptr; }
    bool operator==(const Hit&) const = default;
};

/// Where a plot's values lie in a picture.
struct PlotGeometry {
    const Plot* plot = nullptr;
    std::vector<const Trace*> traces; ///< Those that are not hidden.
    std::vector<int> lanes;           ///< Those that the traces use, ascending.
    Viewport viewport;
    QRectF area; ///< Inside the axes.

    /// From 0 to 1 between the ends of each axis, with y upwards. A value that is too small for a logarithmic
    /// axis lies far beyond its start.
    QPointF fractionOf(double x, double y) const;
    QPointF pixelOf(double x, double y) const;
    /// The same, moved into the trace's lane.
    QPointF pixelOf(const Trace& trace, double x, double y) const;
    /// The axis positions at a pixel.
    QPointF positionAt(QPointF pixel) const;
    /// The pixels that one name takes along each axis.
    QSizeF cellSize() const;
    double laneWidth() const;
    QPointF clamped(QPointF pixel) const;

    /// The data point that a pointer at this pixel means.
    Hit hitAt(QPointF pixel) const;
};

} // namespace benchlens
