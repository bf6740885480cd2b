#include "ui/layers/timelineview.h"

#include "core/explain/visiblework.h"
#include "core/model/kernelnames.h"
#include "core/model/units.h"
#include "core/report/plots/axes.h"
#include "ui/common/theme.h"

#include <QApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace benchlens {

namespace {

constexpr int gap = 6;
/// More would leave each too thin to see.
constexpr std::size_t mostLanes = 8;
const QString host = QStringLiteral("host");

QString timeText(qint64 nanoseconds)
{
    return formatValue(static_cast<double>(nanoseconds) / 1e9, "s");
}

/// Those with the most events, in their own order.
std::vector<const Lane*> shownLanes(const Recording& recording)
{
    std::vector<const Lane*> lanes;
    lanes.reserve(recording.lanes.size());
    for (const Lane& lane : recording.lanes)
        lanes.push_back(&lane);
    std::ranges::stable_sort(lanes, std::greater(), [](const Lane* lane) { return lane->activities.size(); });
    lanes.resize(std::min(lanes.size(), mostLanes));
    std::ranges::sort(lanes);
    return lanes;
}

} // namespace

TimelineView::TimelineView()
{
    setObjectName("timelineView");
    setAccessibleName("Timeline");
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(120);
}

void TimelineView::setTracks(std::vector<Track> tracks)
{
    const bool isSame = std::ranges::equal(tracks, m_tracks, {}, &Track::window, &Track::window);
    m_tracks = std::move(tracks);
    m_strips.clear();
    QSet<QString> classes;
    for (Track& track : m_tracks) {
        const std::vector<const Lane*> lanes = shownLanes(*track.recording);
        for (const Lane* lane : lanes)
            m_strips.push_back({&track, lane});
        if (lanes.size() < track.recording->lanes.size())
            track.title +=
                QString(", the %1 busiest of %2 lanes").arg(lanes.size()).arg(track.recording->lanes.size());
        for (const Part& label : track.recording->labels)
            classes << (label.isKernel() ? label.category : host);
    }
    m_classes = QStringList(host) + kernels::classes();
    m_classes.removeIf([&](const QString& name) { return !classes.contains(name); });
    light(QStringList(m_litIds));
    if (!isSame)
        fit();
}

void TimelineView::light(const QStringList& ids)
{
    m_litIds = ids;
    m_isAnyLit = false;
    const QSet<QString> wanted(ids.begin(), ids.end());
    for (Strip& strip : m_strips) {
        std::vector<bool> isLit;
        for (const Part& label : strip.track->recording->labels)
            isLit.push_back(wanted.contains(label.id()));
        strip.lit.clear();
        if (!wanted.isEmpty())
            std::ranges::copy_if(strip.lane->activities, std::back_inserter(strip.lit),
                                 [&](const Activity& one) { return isLit[one.label]; });
        m_isAnyLit = m_isAnyLit || !strip.lit.empty();
    }
    update();
}

void TimelineView::setRange(TimeSpan range)
{
    constexpr qint64 shortest = 100;
    constexpr qint64 furthest = 1'000'000'000'000'000;
    if (range.length() < shortest || range.start < -furthest || range.end > furthest)
        return;
    m_range = range;
    update();
}

void TimelineView::fit()
{
    qint64 longest = 100;
    for (const Track& track : m_tracks)
        longest = std::max(longest, track.window.length());
    setRange({-longest / 100, longest + longest / 100});
}

QRectF TimelineView::area() const
{
    const int line = fontMetrics().height();
    int legend = 0;
    for (const QString& name : m_classes)
        legend += fontMetrics().horizontalAdvance(name) + line + 2 * gap;
    const int legendRows = 1 + legend / std::max(1, width() - 8 * line);
    int names = 0;
    for (const Strip& strip : m_strips)
        names = std::max(names, fontMetrics().horizontalAdvance(strip.lane->name));
    return QRectF(rect()).adjusted(std::min(names, width() / 4) + 2 * gap, 0, -gap,
                                   -(2 + legendRows) * line - gap);
}

QRectF TimelineView::rowOf(std::size_t strip) const
{
    const QRectF whole = area();
    const double title = fontMetrics().height() + 5;
    const double room = whole.height() - title * static_cast<double>(m_tracks.size());
    const double height = std::clamp(room / static_cast<double>(m_strips.size()), 3.0, 4 * title);
    const auto titles = static_cast<double>(m_strips[strip].track - m_tracks.data() + 1);
    return {whole.left(), titles * title + height * static_cast<double>(strip), whole.width(), height - 2};
}

double TimelineView::nanosecondsPerPixel() const
{
    return static_cast<double>(m_range.length()) / std::max(1.0, area().width());
}

double TimelineView::xOf(qint64 offset) const
{
    return area().left() + static_cast<double>(offset - m_range.start) / nanosecondsPerPixel();
}

TimelineView::Hit TimelineView::hitAt(QPoint position) const
{
    const qint64 offset = m_range.start + qRound64((position.x() - area().left()) * nanosecondsPerPixel());
    for (std::size_t index = 0; index < m_strips.size(); ++index) {
        const Strip& strip = m_strips[index];
        if (!rowOf(index).contains(position))
            continue;
        const qint64 time = strip.track->window.start + offset;
        for (const qint64 reach : {qint64(0), qRound64(2 * nanosecondsPerPixel())}) {
            const auto found =
                visibleIn(strip.lane->activities, {time - reach, time + reach + 1}, 2 * reach + 1);
            if (!found.empty())
                return {&strip.track->recording->labels[found.front().label], found.front().length()};
        }
    }
    return {};
}

const Part* TimelineView::partAt(QPoint position) const
{
    return hitAt(position).label;
}

void TimelineView::zoom(double factor, double x)
{
    const qint64 fixed = m_range.start + qRound64((x - area().left()) * nanosecondsPerPixel());
    const auto scaled = [&](qint64 offset) {
        return fixed + qRound64(static_cast<double>(offset - fixed) / factor);
    };
    setRange({scaled(m_range.start), scaled(m_range.end)});
}

void TimelineView::pan(double pixels)
{
    const qint64 shift = qRound64(pixels * nanosecondsPerPixel());
    setRange({m_range.start + shift, m_range.end + shift});
}

QColor TimelineView::colorOf(const Part& label) const
{
    if (label.isKernel())
        return kindColor(std::max<qsizetype>(0, kernels::classes().indexOf(label.category)), palette());
    return isDark(palette()) ? QColor(0x55, 0x5a, 0x62) : QColor(0xc9, 0xcd, 0xd3);
}

void TimelineView::drawActivities(QPainter& painter, std::size_t strip, std::span<const Activity> activities,
                                  bool faded) const
{
    const Track& track = *m_strips[strip].track;
    const QRectF row = rowOf(strip);
    const double scale = nanosecondsPerPixel();
    const qint64 first = track.window.start + m_range.start;
    const auto xAt = [&](qint64 time) {
        return std::clamp(row.left() + static_cast<double>(time - first) / scale, row.left(), row.right());
    };
    painter.setOpacity(faded ? 0.2 : 1);
    for (const Activity& activity :
         visibleIn(activities, {first, first + m_range.length()}, qRound64(scale))) {
        const Part& label = track.recording->labels[activity.label];
        const double left = std::floor(xAt(activity.start));
        const double width = std::floor(xAt(activity.end)) - left;
        const QRectF box(left, row.top(), std::max(1.0, width > 4 ? width - 1 : width), row.height());
        const QColor color = colorOf(label);
        painter.fillRect(box, color);
        if (width < 40 || row.height() < fontMetrics().height() - 2)
            continue;
        painter.setPen(color.lightnessF() > 0.6 ? Qt::black : Qt::white);
        const QString name = oneLine(label.isKernel() ? kernels::shortName(label.name) : label.name);
        painter.drawText(box.adjusted(3, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(name, Qt::ElideRight, qRound(width) - 6));
    }
    painter.setOpacity(1);
}

void TimelineView::drawStrip(QPainter& painter, std::size_t strip) const
{
    const auto& [track, lane, lit] = m_strips[strip];
    const QRectF row = rowOf(strip);
    const int line = fontMetrics().height();
    if (strip == 0 || m_strips[strip - 1].track != track) {
        painter.fillRect(QRectF(gap, row.top() - line + 2, 4, line - 6), sideColor(track->color, palette()));
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(QRectF(2 * gap + 2, row.top() - line - 1, width(), line), Qt::AlignVCenter,
                         oneLine(track->title));
    }
    painter.setPen(palette().color(QPalette::PlaceholderText));
    constexpr int smallestText = 8;
    if (const int pixels = std::min(fontInfo().pixelSize(), static_cast<int>(row.height()));
        pixels >= smallestText) {
        QFont fitting = font();
        fitting.setPixelSize(pixels);
        painter.setFont(fitting);
        painter.drawText(QRectF(0, row.top(), row.left() - gap, row.height()),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, oneLine(lane->name));
        painter.setFont(font());
    }
    const QRectF step(QPointF(xOf(0), row.top()), QPointF(xOf(track->window.length()), row.bottom()));
    painter.fillRect(step & row, palette().color(QPalette::AlternateBase));
    drawActivities(painter, strip, lane->activities, m_isAnyLit);
    drawActivities(painter, strip, lit, false);
    QColor veil = palette().color(QPalette::Base);
    veil.setAlphaF(0.65F);
    for (const QRectF& outside :
         {QRectF(row.topLeft(), step.bottomLeft()), QRectF(step.topRight(), row.bottomRight())}) {
        if (outside.isValid())
            painter.fillRect(outside & row, veil);
    }
    painter.setPen(QPen(palette().color(QPalette::Text), 1, Qt::DotLine));
    for (const double x : {step.left(), step.right()}) {
        if (x >= row.left() && x <= row.right())
            painter.drawLine(QLineF(x, row.top(), x, row.bottom() + 2));
    }
}

void TimelineView::drawAxis(QPainter& painter) const
{
    const QRectF whole = area();
    const int line = fontMetrics().height();
    const Scale scale =
        scaleFor(static_cast<double>(std::max(std::abs(m_range.start), std::abs(m_range.end))) / 1e9, "s");
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawLine(whole.bottomLeft(), whole.bottomRight());
    constexpr double labelWidth = 90;
    for (const double tick :
         linearValues(static_cast<double>(m_range.start), static_cast<double>(m_range.end),
                      whole.width() / labelWidth, true)) {
        const double x = xOf(qRound64(tick));
        painter.drawLine(QLineF(x, whole.bottom(), x, whole.bottom() + 3));
        painter.drawText(QRectF(x - 60, whole.bottom() + 3, 120, line), Qt::AlignCenter,
                         QString::number(tick / 1e9 / scale.factor, 'g', 12));
    }
    painter.drawText(QRectF(whole.left(), whole.bottom() + line + 2, whole.width(), line), Qt::AlignCenter,
                     "Time from the start (" + scale.unit + ')');
}

void TimelineView::drawLegend(QPainter& painter) const
{
    const int line = fontMetrics().height();
    QPointF at(gap, area().bottom() + 2 * line + 4);
    painter.setPen(palette().color(QPalette::Text));
    for (const QString& name : m_classes) {
        const int length = fontMetrics().horizontalAdvance(name) + line;
        if (at.x() + length > width())
            at = {gap, at.y() + line};
        painter.fillRect(QRectF(at.x(), at.y() + 3, line - 6, line - 6),
                         colorOf({.category = name == host ? QString() : name}));
        painter.drawText(QRectF(at.x() + line - 2, at.y(), length, line), Qt::AlignVCenter, name);
        at.rx() += length + 2 * gap;
    }
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(QPalette::Base));
    if (m_strips.empty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         "A timeline needs a trace with single events, such as one from torch.profiler.");
        return;
    }
    for (std::size_t strip = 0; strip < m_strips.size(); ++strip)
        drawStrip(painter, strip);
    drawAxis(painter);
    drawLegend(painter);
}

bool TimelineView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text = "Scroll or press + and − to zoom, drag or use the arrows to pan,\nand double-click or "
                   "press Home to see it all.";
    if (const auto [label, length] = hitAt(help->pos()); label) {
        text = label->isKernel() ? kernels::shortName(label->name) + '\n' + label->category : label->name;
        if (!label->type.isEmpty() && label->type != label->name)
            text += ", launched by " + label->type;
        text += '\n' + timeText(length);
    }
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    zoom(std::pow(1.3, event->angleDelta().y() / 120.0), event->position().x());
    pan(-event->angleDelta().x() / 2.0);
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoom(1.5, area().center().x()); break;
    case Qt::Key_Minus: zoom(1 / 1.5, area().center().x()); break;
    case Qt::Key_Left: pan(-area().width() / 8); break;
    case Qt::Key_Right: pan(area().width() / 8); break;
    case Qt::Key_Home: fit(); break;
    default: QWidget::keyPressEvent(event);
    }
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    m_pressed = m_dragged = event->pos();
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    pan(std::exchange(m_dragged, event->pos()).x() - event->pos().x());
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event)
{
    if ((event->pos() - m_pressed).manhattanLength() >= QApplication::startDragDistance())
        return;
    const Part* part = partAt(event->pos());
    emit partClicked(part ? part->id() : QString());
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    fit();
}

} // namespace benchlens
