#pragma once

#include "core/report/plots/plot.h"

#include <QPointF>
#include <QSet>

namespace benchlens {

/// A stretch of an axis, in its positions.
struct Range {
    double low = 0;
    double high = 1;

    double span() const { return high - low; }
    bool contains(double position) const { return position >= low && position <= high; }
    bool operator==(const Range&) const = default;
};

/// The part of a plot that is in view.
struct Viewport {
    Range x;
    Range y;

    bool operator==(const Viewport&) const = default;
};

/// Holds every point of the traces not named in `hidden`, with a margin, and is never empty. A few very wide
/// intervals are cut off rather than allowed to flatten the rest.
Viewport fullViewport(const Plot& plot, const QSet<QString>& hidden = {});
/// How many values are left out because they are not positive and their axis is logarithmic.
qint64 countUnplottable(const Plot& plot);

struct Tick {
    double position = 0;
    QString label;
};

struct Ruler {
    QString title; ///< With the unit, where the labels share one.
    std::vector<Tick> ticks;
};

/// Evenly spaced round values, at least a `1 / room` part of the span apart, and whole numbers if asked.
std::vector<double> linearValues(double low, double high, double room, bool whole);
/// Round ticks inside the range, as many as fit when they must be a `1 / room` part of it apart.
Ruler rulerFor(const Axis& axis, Range range, double room);

/// One value of the axis, for people.
QString formatOn(const Axis& axis, double value);
/// An axis that suits these sizes: binary for powers of two, and logarithmic when they grow by factors.
Axis sizeAxis(const QString& title, std::vector<double> sizes);

/// The same path with what lies outside moved onto the edge, since SVG files ignore clipping.
QList<QPointF> confinedTo(const QList<QPointF>& path, const Viewport& viewport);
/// Keeps the lowest and highest point of each step along x, which must ascend.
QList<QPointF> thinned(const QList<QPointF>& path, double step);

} // namespace benchlens
