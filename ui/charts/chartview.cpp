#include "ui/charts/chartview.h"

#include "core/model/units.h"
#include "ui/common/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

constexpr double zoomStep = 1.25;

/// Stops where doubles could no longer tell the ticks apart.
Range zoomed(Range range, double center, double factor)
{
    const Range next = {center - (center - range.low) / factor, center + (range.high - center) / factor};
    return next.span() > std::max(std::abs(center) * 1e-6, 1e-200) && std::isfinite(next.span()) ? next
                                                                                                 : range;
}

Range shifted(Range range, double fraction, Range limits)
{
    const double shift = std::clamp(range.span() * fraction, std::min(0.0, limits.low - range.low),
                                    std::max(0.0, limits.high - range.high));
    return {range.low + shift, range.high + shift};
}

Range within(Range range, Range limits)
{
    return range.span() >= limits.span()
               ? limits
               : shifted(range,
                         (std::max(0.0, limits.low - range.low) + std::min(0.0, limits.high - range.high)) /
                             range.span(),
                         limits);
}

} // namespace

ChartView::ChartView(QWidget* parent)
    : QWidget(parent), m_plot(std::make_shared<Plot>()), m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_scrollBar->setAccessibleName("Rows");
    m_scrollBar->setCursor(Qt::ArrowCursor);
    m_scrollBar->hide();
    connect(m_scrollBar, &QScrollBar::valueChanged, this, &ChartView::scrollTo);
}

void ChartView::setPlot(PlotPtr plot)
{
    m_plot = std::move(plot);
    m_state.hidden.removeIf([this](const QString& name) {
        return std::ranges::find(m_plot->traces, name, &Trace::name) == m_plot->traces.end();
    });
    const auto scaleOf = [](const Axis& axis) { return axis.title + axis.unit + (axis.log ? " log" : ""); };
    const QStringList subject = {m_plot->title, m_plot->slice, scaleOf(m_plot->x), scaleOf(m_plot->y)};
    if (!m_plot->isEmpty() && std::exchange(m_subject, subject) != subject)
        m_state = {m_state.hidden};
    setAccessibleName(m_plot->isEmpty() ? m_plot->emptyReason : m_plot->title);
    invalidate();
    markLine(m_markedLine);
}

void ChartView::markLine(int line)
{
    m_markedLine = line;
    m_marked.clear();
    for (const Trace& trace : m_plot->traces) {
        for (const Point& point : trace.points) {
            if (line >= 0 && point.line == line && trace.isData)
                m_marked.push_back({&trace, &point});
        }
    }
    m_markNeedsShowing = !m_marked.empty();
    update();
}

void ChartView::zoomBy(double factor)
{
    const PlotGeometry& geometry = picture().geometry();
    const Point* marked = m_marked.empty() ? nullptr : m_marked.front().point;
    zoomAround(marked ? geometry.clamped(geometry.pixelOf(marked->x, marked->y)) : geometry.area.center(),
               factor);
}

void ChartView::resetZoom()
{
    m_state.zoom.reset();
    invalidate();
}

PlotPicture& ChartView::picture()
{
    if (!m_picture)
        layOut();
    if (std::exchange(m_markNeedsShowing, false) && m_picture->hasChart()) {
        bringIntoView(*m_marked.front().point);
        if (!m_picture)
            layOut();
    }
    return *m_picture;
}

void ChartView::invalidate()
{
    m_picture.reset();
    m_pixmap = {};
    m_hovered = {};
    update();
}

void ChartView::layOut()
{
    const int barWidth = m_plot->y.isNames() ? m_scrollBar->sizeHint().width() : 0;
    m_picture.emplace(m_plot, m_state, QSizeF(width() - barWidth / 2.0, height()), palette(),
                      PlotPicture::Use::Pane);
    m_state.firstRow = m_picture->firstRow();

    const int rows = m_picture->rowsInView();
    const int beyond = rows > 0 ? static_cast<int>(m_plot->y.names.size()) - rows : 0;
    const QRect area = m_picture->geometry().area.toRect();
    const QSignalBlocker blocker(m_scrollBar);
    m_scrollBar->setGeometry(width() - barWidth, area.top(), barWidth, area.height());
    m_scrollBar->setRange(0, beyond);
    m_scrollBar->setPageStep(rows);
    m_scrollBar->setValue(m_state.firstRow);
    m_scrollBar->setVisible(beyond > 0);
}

void ChartView::bringIntoView(const Point& point)
{
    const Viewport viewport = m_picture->geometry().viewport;
    const int rows = m_picture->rowsInView();
    const bool yInView = viewport.y.contains(m_plot->y.position(point.y));
    if (m_state.zoom && (!viewport.x.contains(m_plot->x.position(point.x)) || (rows == 0 && !yInView)))
        resetZoom();
    if (rows > 0 && !yInView)
        scrollTo(static_cast<int>(point.y) - rows / 2);
}

void ChartView::scrollTo(int firstRow)
{
    firstRow = std::clamp(firstRow, 0, m_scrollBar->maximum());
    if (std::exchange(m_state.firstRow, firstRow) != firstRow)
        invalidate();
}

void ChartView::zoomAround(QPointF pixel, double factor)
{
    if (!picture().hasChart() || (m_plot->x.isNames() && m_plot->y.isNames()))
        return;
    const PlotGeometry& geometry = picture().geometryAt(pixel);
    const QPointF center = geometry.positionAt(geometry.clamped(pixel));
    const Viewport full = fullViewport(*m_plot, m_state.hidden);
    const Viewport next = {
        within(zoomed(geometry.viewport.x, center.x(), factor), full.x),
        m_plot->y.isNames() ? full.y : within(zoomed(geometry.viewport.y, center.y(), factor), full.y)};
    m_state.zoom = next == full ? std::nullopt : std::optional(next);
    invalidate();
}

void ChartView::pan(QPointF offset)
{
    const PlotGeometry& geometry = picture().geometry();
    const QSizeF size = geometry.area.size();
    const double rowHeight = geometry.cellSize().height();
    if (m_plot->y.isNames())
        scrollTo(m_drag->firstRow - qRound(offset.y() / rowHeight));
    if (!m_state.zoom)
        return;
    const Viewport full = fullViewport(*m_plot, m_state.hidden);
    m_state.zoom = {shifted(m_drag->viewport.x, -offset.x() / size.width(), full.x),
                    shifted(m_drag->viewport.y, offset.y() / size.height(), full.y)};
    invalidate();
}

void ChartView::hover(QPointF pixel)
{
    const Hit hit = picture().geometryAt(pixel).hitAt(pixel);
    const bool onLegend = !picture().legend().nameAt(pixel).isEmpty();
    const Qt::CursorShape idle = guideAt(pixel).isEmpty() ? Qt::ArrowCursor : Qt::SplitHCursor;
    setCursor(onLegend || (hit && hit.point->line >= 0) ? Qt::PointingHandCursor : idle);
    if (std::exchange(m_hovered, hit) == hit)
        return;
    update();
    const QString text = hit ? m_plot->describe(*hit.trace, *hit.point) : QString();
    QToolTip::showText(mapToGlobal(pixel.toPoint()),
                       plainToolTip(text).replace("<qt>", "<qt><p style='white-space:pre'>"), this);
}

QString ChartView::guideAt(QPointF pixel)
{
    constexpr double reach = 6;
    const PlotGeometry& geometry = picture().geometry();
    for (const Guide& guide : picture().hasChart() ? std::span(m_plot->guides) : std::span<const Guide>()) {
        if (std::abs(geometry.pixelOf(guide.value, guide.value).x() - pixel.x()) <= reach &&
            geometry.area.contains(pixel))
            return guide.control;
    }
    return {};
}

void ChartView::moveGuide(QPointF pixel)
{
    // By the scale at the start of the drag, which a new limit must not shift under the pointer.
    const QRectF area = picture().geometry().area;
    const double fraction = std::clamp((pixel.x() - area.left()) / area.width(), 0.0, 1.0);
    const double value = m_plot->x.valueAt(m_drag->viewport.x.low + fraction * m_drag->viewport.x.span());
    const Scale scale = scaleFor(value, m_plot->x.unit);
    emit guideMoved(QString(m_drag->guide),
                    {(formatNumber(value / scale.factor, 3) + ' ' + scale.unit).trimmed()});
}

void ChartView::toggle(const QString& name)
{
    if (!m_state.hidden.remove(name))
        m_state.hidden.insert(name);
    invalidate();
}

void ChartView::step(int direction)
{
    const bool rows = m_plot->y.isNames();
    const auto placeOf = [&](const Point& point) {
        return std::pair((rows ? point.y : point.x) * direction, point.line * direction);
    };
    const Point* next = nullptr;
    for (const Trace* trace : picture().geometry().traces) {
        for (const Point& point : trace->points) {
            const bool isAhead = m_marked.empty() || placeOf(point) > placeOf(*m_marked.front().point);
            if (trace->isData && point.line >= 0 && isAhead && (!next || placeOf(point) < placeOf(*next)))
                next = &point;
        }
    }
    if (next)
        emit pointPicked(Point(*next));
}

void ChartView::paintHighlight(QPainter& painter, Hit hit, bool marked)
{
    if (!m_picture->geometryOf(*hit.trace))
        return;
    const PlotGeometry& geometry = *m_picture->geometryOf(*hit.trace);
    const QPointF at = geometry.pixelOf(*hit.trace, hit.point->x, hit.point->y);
    if (m_state.hidden.contains(hit.trace->name) || !geometry.area.contains(at))
        return;
    const QColor text = m_picture->style().text();
    painter.setPen(QPen(withAlpha(text, marked ? 0.9 : 0.45), 1.5));
    painter.setBrush(Qt::NoBrush);
    if (hit.trace->has(Trace::Cells)) {
        QRectF cell(QPointF(), geometry.cellSize() - QSizeF(2, 2));
        cell.moveCenter(at);
        painter.drawRoundedRect(cell, 2, 2);
    } else if (!m_plot->sideways ||
               (!hit.trace->has(Trace::Bars) && (!marked || hit.trace->has(Trace::Faint)))) {
        painter.drawEllipse(at, 7.0, 7.0);
    }
    if (m_plot->sideways && m_plot->y.names.size() > 1 && (!marked || hit == m_marked.front())) {
        const double height = geometry.cellSize().height();
        const double middle = geometry.pixelOf(hit.point->x, hit.point->y).y();
        painter.fillRect(QRectF(0, middle - height / 2, geometry.area.right(), height),
                         withAlpha(palette().color(QPalette::Link), marked ? 0.16 : 0.06));
    }
}

bool ChartView::event(QEvent* event)
{
    switch (event->type()) {
    case QEvent::Resize:
    case QEvent::PaletteChange:
    case QEvent::FontChange: invalidate(); break;
    case QEvent::Leave:
        m_hovered = {};
        update();
        break;
    // Values show at once, without the delay of a tooltip event, which would only hide them again.
    case QEvent::ToolTip: return true;
    default: break;
    }
    return QWidget::event(event);
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    PlotPicture& current = picture();
    if (m_pixmap.isNull() || m_pixmap.devicePixelRatio() != devicePixelRatioF()) {
        m_pixmap = QPixmap(size() * devicePixelRatioF());
        m_pixmap.setDevicePixelRatio(devicePixelRatioF());
        m_pixmap.fill(current.style().background());
        QPainter painter(&m_pixmap);
        current.paint(painter);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_pixmap);
    if (!current.hasChart())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Hit& hit : m_marked)
        paintHighlight(painter, hit, true);
    if (m_hovered)
        paintHighlight(painter, m_hovered, false);
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && picture().hasChart())
        m_drag = Drag{event->position(), picture().geometry().viewport, m_state.firstRow, false,
                      guideAt(event->position())};
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag) {
        hover(event->position());
        return;
    }
    const QPointF offset = event->position() - m_drag->start;
    m_drag->moved = m_drag->moved || offset.manhattanLength() >= QApplication::startDragDistance();
    if (m_drag->moved && picture().hasChart() && !m_drag->guide.isEmpty()) {
        moveGuide(event->position());
    } else if (m_drag->moved && picture().hasChart()) {
        setCursor(Qt::ClosedHandCursor);
        pan(offset);
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    unsetCursor();
    if (!drag || drag->moved)
        return;
    const PlotGeometry& geometry = picture().geometryAt(event->position());
    // A click on a row's name counts as one in the row.
    const QPointF pixel(m_plot->y.isNames() ? geometry.clamped(event->position()).x() : event->position().x(),
                        event->position().y());
    if (const QString name = picture().legend().nameAt(event->position()); !name.isEmpty())
        toggle(name);
    else if (const Hit hit = geometry.hitAt(pixel))
        emit pointPicked(Point(*hit.point)); // A copy, since a slot may replace the plot.
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (picture().legend().nameAt(event->position()).isEmpty())
        resetZoom();
    else
        mousePressEvent(event);
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    if (picture().rowsInView() > 0 && !event->modifiers().testFlag(Qt::ControlModifier))
        static_cast<QObject*>(m_scrollBar)->event(event);
    else
        zoomAround(event->position(), std::pow(zoomStep, event->angleDelta().y() / 120.0));
    event->accept();
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Up: step(-1); break;
    case Qt::Key_Right:
    case Qt::Key_Down: step(1); break;
    case Qt::Key_PageUp: scrollTo(m_state.firstRow - picture().rowsInView()); break;
    case Qt::Key_PageDown: scrollTo(m_state.firstRow + picture().rowsInView()); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(zoomStep); break;
    case Qt::Key_Minus: zoomBy(1 / zoomStep); break;
    case Qt::Key_0: resetZoom(); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace benchlens
