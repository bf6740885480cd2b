#pragma once

#include "core/report/plots/plot.h"

#include <QFont>
#include <QPainter>
#include <QPalette>
#include <QPen>

namespace benchlens {

/// The colours, fonts and marker shapes of a chart.
class PlotStyle {
public:
    /// `textSize` is in pixels, so that a chart is laid out alike on every device.
    PlotStyle(const QPalette& palette, int textSize);

    QColor background() const { return m_palette.color(QPalette::Base); }
    QColor text() const { return m_palette.color(QPalette::Text); }
    QColor muted() const { return m_palette.color(QPalette::PlaceholderText); }
    QColor grid() const;
    const QFont& font() const { return m_font; }
    QFont boldFont(double scale = 1) const;

    QColor color(Ink ink) const;
    QColor barColor(const Trace& trace) const;
    /// From the colour of regressions through the background to that of improvements.
    QColor cellColor(const Point& cell) const;
    QColor textOn(const QColor& fill) const;
    QPen curvePen(const Trace& trace) const;

    void drawMarker(QPainter& painter, QPointF center, double radius, const Trace& trace,
                    const Point& point) const;

private:
    QPalette m_palette;
    QFont m_font;
};

QColor withAlpha(QColor color, double alpha);

} // namespace benchlens
