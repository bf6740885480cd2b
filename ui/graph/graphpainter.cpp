#include "ui/graph/graphpainter.h"

#include "core/model/units.h"

#include <QPainter>

namespace benchlens {

using namespace graph;

namespace {

constexpr double smallestScaleWithText = 0.33;
constexpr double smallestScaleWithLabels = 0.55;
constexpr double widestLabel = 170;

/// The name without what the frames around it already say.
QString shortName(const ModelScene& scene, int node)
{
    const QString& name = scene.graph->nodes[node].name;
    const QString scope =
        scene.arrangement.outline->scopes[scene.arrangement.outline->scopeOf[node]].path + '/';
    const auto at = scope.size() > 1 && !scene.diagram->frames.empty() ? name.indexOf(scope) : -1;
    return at < 0 ? name : name.mid(at + scope.size());
}

/// "FP32 1×3×224×224".
QString edgeText(const Tensor& tensor)
{
    QString shape = tensor.shape ? toString(*tensor.shape) : QString();
    return (tensor.type + ' ' + shape.remove('[').remove(']').replace(',', u'×')).trimmed();
}

QPointF midpoint(const Link& link)
{
    const std::size_t segments = (link.curve.size() - 1) / 3;
    const QPointF* points = &link.curve[segments / 2 * 3];
    if (segments == 1)
        return (points[0] + 3 * points[1] + 3 * points[2] + link.tip) / 8;
    return segments % 2 == 0 ? points[0] : (points[0] + 3 * points[1] + 3 * points[2] + points[3]) / 8;
}

} // namespace

QPainterPath outlineOfKind(Kind kind, const QRectF& rect)
{
    QPainterPath path;
    const double corner = rect.height() / 4;
    const double middle = rect.center().y();
    switch (kind) {
    case Kind::Operator: path.addRoundedRect(rect, corner / 2, corner / 2); break;
    case Kind::Input: path.addRoundedRect(rect, 2 * corner, 2 * corner); break;
    case Kind::Constant: path.addRect(rect); break;
    case Kind::Output:
        path.addPolygon(QList<QPointF>{rect.topLeft(), rect.topRight(),
                                       rect.bottomRight() - QPointF(corner, 0),
                                       rect.bottomLeft() + QPointF(corner, 0)});
        break;
    case Kind::Variable:
        path.addPolygon(QList<QPointF>{rect.topLeft() + QPointF(corner, 0), rect.topRight(),
                                       rect.bottomRight() - QPointF(corner, 0), rect.bottomLeft()});
        break;
    case Kind::ControlFlow:
        path.addPolygon(QList<QPointF>{{rect.left(), middle},
                                       rect.topLeft() + QPointF(corner, 0),
                                       rect.topRight() - QPointF(corner, 0),
                                       {rect.right(), middle},
                                       rect.bottomRight() - QPointF(corner, 0),
                                       rect.bottomLeft() + QPointF(corner, 0)});
        break;
    }
    path.closeSubpath();
    return path;
}

QPainterPath pathOfLink(const Link& link)
{
    QPainterPath path(link.curve.front());
    for (std::size_t index = 1; index + 2 < link.curve.size(); index += 3)
        path.cubicTo(link.curve[index], link.curve[index + 1], link.curve[index + 2]);
    return path;
}

GraphPainter::GraphPainter(QPainter& painter, const ModelScene& scene, const QPalette& palette)
    : m_painter(painter), m_scene(scene), m_colours(palette), m_scale(painter.worldTransform().m11()),
      m_lineWidth(std::max(1.0, std::floor(m_scale)))
{
}

void GraphPainter::paint(const QRectF& visible, const std::vector<int>& selectedNodes)
{
    const Diagram& diagram = *m_scene.diagram;
    m_visible = visible.adjusted(-8, -8, 8, 8);
    std::vector<bool> selected(diagram.boxes.size());
    for (const int node : selectedNodes)
        selected[diagram.boxOf[node]] = true;

    for (const Frame& frame : diagram.frames) {
        if (frame.rect.intersects(m_visible))
            paintFrame(frame);
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
    for (const Link& link : diagram.links)
        paintLink(link, selected[link.from] || selected[link.to]);
    if (m_scale >= smallestScaleWithLabels)
        paintLinkLabels();
    for (int box = 0; box < std::ssize(diagram.boxes); ++box) {
        if (diagram.boxes[box].rect.intersects(m_visible))
            paintBox(box, selected[box]);
    }
}

void GraphPainter::paintFrame(const Frame& frame)
{
    QColor shade = m_colours.text;
    shade.setAlphaF(0.03F);
    m_painter.setPen(QPen(m_colours.tint(m_colours.text, 0.18), 0));
    m_painter.setBrush(shade);
    m_painter.drawRect(frame.rect & m_visible);
    const QRectF header(frame.rect.left() + 6, frame.rect.top(), frame.rect.width() - 12, frameHeaderHeight);
    if (m_scale >= smallestScaleWithText && header.intersects(m_visible))
        paintText(header, "− " + m_scene.arrangement.outline->scopes[frame.scope].name, m_smallFont,
                  m_colours.muted, Qt::ElideMiddle);
}

void GraphPainter::paintLink(const Link& link, bool selected)
{
    // Only the segments in view, with a hairline: a long, wide or dashed path is slow to stroke.
    QPainterPath path;
    for (std::size_t index = 0; index + 3 < link.curve.size(); index += 3) {
        const QPointF* points = &link.curve[index];
        const auto [left, right] = std::minmax({points[0].x(), points[1].x(), points[2].x(), points[3].x()});
        const auto [top, bottom] = std::minmax({points[0].y(), points[1].y(), points[2].y(), points[3].y()});
        if (QRectF(QPointF(left - 8, top - 8), QPointF(right + 8, bottom + 8)).intersects(m_visible)) {
            path.moveTo(points[0]);
            path.cubicTo(points[1], points[2], points[3]);
        }
    }
    if (path.isEmpty())
        return;
    const QColor colour = selected ? m_colours.selection : m_colours.line;
    QPen pen(colour, m_lineWidth, link.tensor == none ? Qt::DashLine : Qt::SolidLine);
    pen.setCosmetic(true);
    m_painter.strokePath(path, pen);
    if (m_scale >= smallestScaleWithText && m_visible.contains(link.tip)) {
        const QPointF base = link.curve.back();
        const QPointF side = QPointF(base.y() - link.tip.y(), link.tip.x() - base.x()) * 0.45;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colour);
        m_painter.drawPolygon(QPolygonF({link.tip, base + side, base - side}));
    }
}

void GraphPainter::paintLinkLabels()
{
    // What is just out of view counts too, or the labels in view would flicker during a pan.
    const QRectF around = m_visible.adjusted(-2 * widestLabel, -40, 2 * widestLabel, 40);
    QRegion taken;
    for (const Box& box : m_scene.diagram->boxes) {
        if (box.rect.intersects(around))
            taken += box.rect.toRect();
    }
    for (const Link& link : m_scene.diagram->links) {
        if (link.tensor != none && !link.several && around.contains(midpoint(link)))
            paintLinkLabel(link, taken);
    }
}

void GraphPainter::paintLinkLabel(const Link& link, QRegion& taken)
{
    const QPointF middle = midpoint(link);
    const QString text = edgeText(m_scene.graph->tensors[link.tensor]);
    const double width = std::min(widestLabel, QFontMetricsF(m_smallFont).horizontalAdvance(text) + 2);
    const bool across = m_scene.arrangement.direction == Direction::Right;
    const QRectF rect(middle + (across ? QPointF(-width / 2, -15) : QPointF(6, -7)), QSizeF(width, 13));
    if (taken.intersects(rect.toRect()))
        return;
    taken += rect.toRect();
    paintText(rect, text, m_smallFont, m_colours.muted, Qt::ElideRight);
}

void GraphPainter::paintBox(int index, bool selected)
{
    const Box& box = m_scene.diagram->boxes[index];
    if (m_scale < smallestScaleWithText && !selected) {
        m_painter.fillRect(box.rect, m_colours.distant(m_scene, index));
        return;
    }
    QPen pen(selected ? m_colours.selection : m_colours.accent(m_scene, index),
             m_lineWidth + (selected ? 2 : 0));
    pen.setCosmetic(true);
    m_painter.setPen(pen);
    m_painter.setBrush(m_colours.fill(m_scene, index));
    if (box.node == none) {
        // A pile of cards.
        m_painter.drawPath(outlineOfKind(Kind::Operator, box.rect.adjusted(4, 4, 0, 0)));
        m_painter.drawPath(outlineOfKind(Kind::Operator, box.rect.adjusted(0, 0, -4, -4)));
    } else {
        m_painter.drawPath(outlineOfKind(m_scene.graph->nodes[box.node].kind, box.rect));
    }
    if (m_scale >= smallestScaleWithText)
        paintBoxText(index);
}

void GraphPainter::paintBoxText(int index)
{
    const Box& box = m_scene.diagram->boxes[index];
    const Mark& mark = m_scene.overlay.marks[index];
    const bool isScope = box.node == none;
    const double margin = isScope || m_scene.graph->nodes[box.node].kind == Kind::Operator ? 9 : 15;
    const QRectF first(box.rect.left() + margin, box.rect.top() + 4,
                       box.rect.width() - 2 * margin - (isScope ? 4 : 0), 17);
    const QRectF second = first.translated(0, 16);
    const double valueWidth =
        mark.text.isEmpty() ? 0 : QFontMetricsF(m_valueFont).horizontalAdvance(mark.text) + 5;
    const QColor detail = mark.text.isEmpty() || mark.fused ? m_colours.muted : m_colours.text;
    if (isScope) {
        const Scope& scope = m_scene.arrangement.outline->scopes[box.scope];
        paintText(first, "+ " + scope.name, m_titleFont, m_colours.text, Qt::ElideMiddle);
        paintText(second, counted(scope.size, "node"), m_smallFont, detail, Qt::ElideRight);
    } else {
        paintText(first, m_scene.graph->nodes[box.node].type, m_titleFont, m_colours.text, Qt::ElideRight);
        paintText(second.adjusted(0, 0, -valueWidth, 0), shortName(m_scene, box.node), m_smallFont, detail,
                  Qt::ElideLeft);
    }
    paintText(second, mark.text, m_valueFont, detail, Qt::ElideRight, Qt::AlignRight);
}

void GraphPainter::paintText(const QRectF& rect, const QString& text, const QFont& font, const QColor& colour,
                             Qt::TextElideMode elide, Qt::Alignment alignment)
{
    constexpr qsizetype longest = 200;
    if (text.isEmpty())
        return;
    const QString line = (elide == Qt::ElideLeft ? text.right(longest) : text.left(longest)).simplified();
    m_painter.setFont(font);
    m_painter.setPen(colour);
    m_painter.drawText(rect, alignment | Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine,
                       QFontMetricsF(font).elidedText(line, elide, rect.width()));
}

} // namespace benchlens
