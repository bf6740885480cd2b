#pragma once

#include "ui/charts/plotgeometry.h"
#include "ui/charts/plotstyle.h"

namespace benchlens {

/// Draws guides, bars, cells, error bars, markers and captions. Qt Charts makes an item of each such mark,
/// which is too slow for thousands. Nothing is drawn outside the area, since SVG files ignore clipping.
void paintMarks(QPainter& painter, const PlotGeometry& geometry, const PlotStyle& style);

/// Shades every other row, to lead the eye from a name to its marks.
void paintRowStripes(QPainter& painter, const PlotGeometry& geometry, const PlotStyle& style);

} // namespace benchlens
