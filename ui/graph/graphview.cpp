#include "ui/graph/graphview.h"

#include "ui/common/theme.h"
#include "ui/graph/graphlegend.h"
#include "ui/graph/graphpainter.h"

#include <QApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace benchlens {

using namespace graph;

namespace {

constexpr double readableScale = 0.6;
constexpr double largestScale = 4;
constexpr double zoomStep = 1.25;
constexpr double viewMargin = 16;

/// The top left of a scope, whether it is a box or a frame.
std::optional<QPointF> cornerOf(const Diagram& diagram, int scope)
{
    if (const auto box = std::ranges::find(diagram.boxes, scope, &Box::scope); box != diagram.boxes.end())
        return box->rect.topLeft();
    const auto frame = std::ranges::find(diagram.frames, scope, &Frame::scope);
    return frame == diagram.frames.end() ? std::nullopt : std::optional(frame->rect.topLeft());
}

/// As near to `wanted` as a view of this extent can be without leaving the range.
double within(double wanted, double low, double high, double extent)
{
    return high - low <= extent ? (low + high) / 2 : std::clamp(wanted, low + extent / 2, high - extent / 2);
}

} // namespace

GraphView::GraphView(QWidget* parent) : QWidget(parent)
{
    setAccessibleName("Network graph");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 100);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void GraphView::setScene(ModelScene scene, int anchorScope)
{
    const bool sameGraph = m_scene && m_scene->graph == scene.graph;
    const bool sameLayout = sameGraph && m_scene->diagram == scene.diagram;
    std::optional<QPointF> shift;
    if (sameGraph && anchorScope != none) {
        const auto from = cornerOf(*m_scene->diagram, anchorScope);
        const auto to = cornerOf(*scene.diagram, anchorScope);
        shift = from && to ? *to - *from : QPointF();
    }
    if (!sameGraph)
        m_selection.clear();
    m_scene = std::move(scene);
    m_message.clear();
    m_map = {};
    m_legendHeight = GraphLegend(*m_scene, palette(), width()).height();
    if (shift)
        moveTo(m_centre + *shift, m_scale);
    else if (!sameLayout || m_atHome)
        goHome();
    update();
}

void GraphView::showMessage(const QString& message)
{
    m_scene.reset();
    m_selection.clear();
    m_message = message;
    update();
}

void GraphView::select(std::vector<int> nodes)
{
    m_selection = std::move(nodes);
    update();
}

void GraphView::centreOn(int node)
{
    if (m_scene)
        moveTo(m_scene->diagram->boxes[m_scene->diagram->boxOf[node]].rect.center(),
               m_scale < readableScale ? 1 : m_scale);
}

void GraphView::fit()
{
    if (m_scene)
        moveTo(m_scene->diagram->bounds.center(), fittingScale());
}

void GraphView::zoomBy(double factor)
{
    zoomAt(canvas().center(), factor);
}

QTransform GraphView::transform() const
{
    // Whole pixels keep text sharp, and let the glyph cache serve every frame of a pan.
    const QPoint offset = (canvas().center() - m_centre * m_scale).toPoint();
    return QTransform::fromTranslate(offset.x(), offset.y()).scale(m_scale, m_scale);
}

QRectF GraphView::canvas() const
{
    return {0, 0, static_cast<double>(width()), std::max(height() - m_legendHeight, 3 * viewMargin)};
}

double GraphView::fittingScale() const
{
    const QRectF& bounds = m_scene->diagram->bounds;
    return std::min({(canvas().width() - 2 * viewMargin) / bounds.width(),
                     (canvas().height() - 2 * viewMargin) / bounds.height(), 1.25});
}

void GraphView::goHome()
{
    if (fittingScale() >= readableScale) {
        fit();
    } else {
        const QRectF bounds =
            m_scene->diagram->bounds.adjusted(-viewMargin, -viewMargin, viewMargin, viewMargin);
        const double scale = canvas().height() < 400 ? 0.85 : 1;
        const QSizeF extent = canvas().size() / scale;
        const QPointF focus = m_scene->diagram->boxes[m_scene->focus()].rect.center();
        moveTo({within(focus.x(), bounds.left(), bounds.right(), extent.width()),
                within(focus.y(), bounds.top(), bounds.bottom(), extent.height())},
               scale);
    }
    m_atHome = true;
}

void GraphView::moveTo(QPointF centre, double scale)
{
    const QRectF& bounds = m_scene->diagram->bounds;
    m_scale = scale;
    const QSizeF slack = canvas().size() / scale / 3;
    m_centre = {std::clamp(centre.x(), bounds.left() - slack.width(), bounds.right() + slack.width()),
                std::clamp(centre.y(), bounds.top() - slack.height(), bounds.bottom() + slack.height())};
    m_atHome = false;
    update();
}

void GraphView::zoomAt(QPointF position, double factor)
{
    if (!m_scene)
        return;
    const double scale = std::clamp(m_scale * factor, std::min(fittingScale(), readableScale), largestScale);
    const QPointF offset = position - canvas().center();
    moveTo(m_centre + offset / m_scale - offset / scale, scale);
}

QRectF GraphView::mapRect() const
{
    const QRectF& bounds = m_scene->diagram->bounds;
    if (canvas().contains(transform().mapRect(bounds)))
        return {};
    // Networks are long and thin, so the map is stretched across.
    const QSizeF room(bounds.width() > 4 * bounds.height() ? canvas().width() / 2
                                                           : std::min(150.0, canvas().width() / 5),
                      canvas().height() - viewMargin);
    const QSize size = bounds.size().scaled(room, Qt::KeepAspectRatio).expandedTo({40, 32}).toSize();
    return {canvas().bottomRight() - QPointF(size.width() + viewMargin / 2, size.height() + viewMargin / 2),
            size};
}

QTransform GraphView::mapTransform() const
{
    const QRectF map = mapRect().adjusted(3, 3, -3, -3);
    const QRectF& bounds = m_scene->diagram->bounds;
    return QTransform::fromTranslate(map.left(), map.top())
        .scale(map.width() / bounds.width(), map.height() / bounds.height())
        .translate(-bounds.left(), -bounds.top());
}

void GraphView::paintMap(QPainter& painter)
{
    const QRectF map = mapRect();
    if (map.isEmpty())
        return;
    const GraphColours colours(palette());
    const QTransform toMap = mapTransform();
    if (const QSize pixels = (map.size() * devicePixelRatioF()).toSize(); m_map.size() != pixels) {
        m_map = QPixmap(pixels);
        m_map.setDevicePixelRatio(devicePixelRatioF());
        m_map.fill(colours.tint(colours.text, 0.04));
        QPainter small(&m_map);
        small.setRenderHint(QPainter::Antialiasing);
        small.translate(-map.topLeft());
        for (int box = 0; box < std::ssize(m_scene->diagram->boxes); ++box) {
            const QRectF rect = toMap.mapRect(m_scene->diagram->boxes[box].rect);
            small.fillRect(QRectF(rect.topLeft(), rect.size().expandedTo({1.5, 1.5})),
                           colours.distant(*m_scene, box));
        }
    }
    painter.drawPixmap(map.topLeft(), m_map);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(colours.tint(colours.text, 0.25));
    painter.drawRect(map);
    painter.setPen(QPen(colours.selection, 2));
    painter.drawRect(toMap.mapRect(transform().inverted().mapRect(canvas())) & map);
}

void GraphView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!m_scene) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(24, 8, -24, -8), Qt::AlignCenter | Qt::TextWordWrap, m_message);
        return;
    }
    painter.setTransform(transform());
    GraphPainter(painter, *m_scene, palette()).paint(transform().inverted().mapRect(canvas()), m_selection);
    painter.resetTransform();
    paintMap(painter);
    painter.translate(0, height() - m_legendHeight);
    GraphLegend(*m_scene, palette(), width()).paint(painter);
}

void GraphView::resizeEvent(QResizeEvent* /*event*/)
{
    if (!m_scene)
        return;
    m_legendHeight = GraphLegend(*m_scene, palette(), width()).height();
    if (m_atHome)
        goHome();
}

Box GraphView::boxAt(QPointF position) const
{
    if (!m_scene || !canvas().contains(position) || mapRect().contains(position))
        return {};
    const QPointF point = transform().inverted().map(position);
    for (const Box& box : m_scene->diagram->boxes) {
        if (box.rect.contains(point))
            return box;
    }
    for (const Frame& frame : m_scene->diagram->frames) {
        if (frame.rect.contains(point) && point.y() < frame.rect.top() + frameHeaderHeight)
            return {none, frame.scope};
    }
    return {};
}

int GraphView::tensorAt(QPointF position) const
{
    const QRectF reach = transform().inverted().mapRect(QRectF(position - QPointF(4, 4), QSizeF(8, 8)));
    for (const Link& link : m_scene->diagram->links) {
        const QPainterPath path = pathOfLink(link);
        if (link.tensor != none && path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(reach) &&
            QPainterPathStroker().createStroke(path).intersects(reach))
            return link.tensor;
    }
    return none;
}

QString GraphView::toolTipAt(QPointF position) const
{
    const Box box = boxAt(position);
    if (box.scope != none)
        return m_scene->arrangement.outline->scopes[box.scope].path +
               (box.rect.isNull() ? "\nClick to collapse" : "\nClick to expand");
    return box.node == none ? QString() : m_scene->graph->nodes[box.node].label();
}

bool GraphView::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_map = {};
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
    return true;
}

void GraphView::mousePressEvent(QMouseEvent* event)
{
    if (!m_scene || event->button() == Qt::RightButton)
        return;
    m_lastPosition = event->position();
    m_gesture = mapRect().contains(m_lastPosition) ? Gesture::Map : Gesture::Click;
    mouseMoveEvent(event);
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    // The first click has already toggled a scope, and the second would undo that.
}

void GraphView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_scene)
        return;
    const QPointF moved = event->position() - m_lastPosition;
    if (m_gesture == Gesture::Click && moved.manhattanLength() >= QApplication::startDragDistance())
        m_gesture = Gesture::Pan;
    if (m_gesture == Gesture::Pan) {
        moveTo(m_centre - moved / m_scale, m_scale);
        m_lastPosition = event->position();
        setCursor(Qt::ClosedHandCursor);
    } else if (m_gesture == Gesture::Map && !mapRect().isEmpty()) {
        moveTo(mapTransform().inverted().map(event->position()), m_scale);
    } else {
        const Box box = boxAt(event->position());
        setCursor(box.node != none || box.scope != none ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
}

void GraphView::mouseReleaseEvent(QMouseEvent* event)
{
    unsetCursor();
    if (std::exchange(m_gesture, Gesture::None) != Gesture::Click || !m_scene)
        return;
    m_atHome = false;
    const Box box = boxAt(event->position());
    if (box.scope != none)
        emit scopeClicked(box.scope);
    else if (const int tensor = box.node == none ? tensorAt(event->position()) : none; tensor != none)
        emit tensorClicked(tensor);
    else
        emit nodeClicked(box.node);
}

void GraphView::wheelEvent(QWheelEvent* event)
{
    const QPointF turn = event->angleDelta();
    if (m_scene && (event->modifiers().testFlag(Qt::ShiftModifier) || turn.y() == 0))
        moveTo(m_centre - turn / m_scale, m_scale);
    else
        zoomAt(event->position(), std::pow(zoomStep, turn.y() / int(QWheelEvent::DefaultDeltasPerStep)));
}

void GraphView::keyPressEvent(QKeyEvent* event)
{
    constexpr double step = 60;
    const auto pan = [&](double x, double y) { moveTo(m_centre + QPointF(x, y) / m_scale, m_scale); };
    switch (m_scene ? event->key() : 0) {
    case Qt::Key_Left: return pan(-step, 0);
    case Qt::Key_Right: return pan(step, 0);
    case Qt::Key_Up: return pan(0, -step);
    case Qt::Key_Down: return pan(0, step);
    case Qt::Key_PageUp: return pan(0, step - canvas().height());
    case Qt::Key_PageDown: return pan(0, canvas().height() - step);
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomBy(zoomStep);
    case Qt::Key_Minus: return zoomBy(1 / zoomStep);
    case Qt::Key_0: return fit();
    case Qt::Key_Escape: emit nodeClicked(none); return;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace benchlens
