#pragma once

#include "ui/graph/graphcolours.h"

#include <QFont>
#include <QPainterPath>
#include <QRegion>

class QPainter;

namespace benchlens {

/// The height of the strip at the top of a frame that holds its name.
constexpr double frameHeaderHeight = 20;

/// Paints a scene in its own coordinates: on screen, and into exports.
class GraphPainter {
public:
    GraphPainter(QPainter& painter, const ModelScene& scene, const QPalette& palette);

    /// Leaves out what is outside `visible`, and text too small to read.
    void paint(const QRectF& visible, const std::vector<int>& selectedNodes = {});

private:
    void paintFrame(const graph::Frame& frame);
    void paintLink(const graph::Link& link, bool selected);
    void paintLinkLabels();
    /// Leaves out a label that would cover something.
    void paintLinkLabel(const graph::Link& link, QRegion& taken);
    void paintBox(int index, bool selected);
    void paintBoxText(int index);
    void paintText(const QRectF& rect, const QString& text, const QFont& font, const QColor& colour,
                   Qt::TextElideMode elide, Qt::Alignment alignment = Qt::AlignLeft);

    QPainter& m_painter;
    const ModelScene& m_scene;
    const GraphColours m_colours;
    const double m_scale;
    const double m_lineWidth; ///< In pixels.
    const QFont m_titleFont = graphFont(12, true);
    const QFont m_valueFont = graphFont(11);
    const QFont m_smallFont = graphFont(10);
    QRectF m_visible;
};

/// Each kind has an outline of its own, so that kinds can be told apart whatever the colours stand for.
QPainterPath outlineOfKind(graph::Kind kind, const QRectF& rect);
QPainterPath pathOfLink(const graph::Link& link);

} // namespace benchlens
