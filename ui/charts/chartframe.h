#pragma once

#include "ui/charts/plotgeometry.h"
#include "ui/charts/plotstyle.h"

#include <QGraphicsScene>

class QChart;

namespace benchlens {

/// The part of a chart that Qt Charts draws: axes, grid, curves and bands. Its axes always run from 0 to 1
/// and carry our own ticks, so no zero, tiny or lone value can blank them.
class ChartFrame {
public:
    /// `geometry` needs no area yet.
    ChartFrame(const PlotGeometry& geometry, const PlotStyle& style, const QRectF& bounds);

    /// Inside the axes.
    QRectF area() const;
    void paint(QPainter& painter);

    /// About how much of the height the x axis takes.
    static double xAxisHeight(const Plot& plot, const PlotStyle& style, double width);

private:
    QGraphicsScene m_scene;
    QChart* m_chart;
    QRectF m_bounds;
};

} // namespace benchlens
