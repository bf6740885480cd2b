#include "ui/graph/graphlegend.h"

#include "ui/graph/graphpainter.h"

#include <QPainter>

#include <set>

namespace benchlens {

using namespace graph;

namespace {

constexpr double lineHeight = 17;
constexpr double legendMargin = 8;
constexpr int fontPixels = 11;

} // namespace

GraphLegend::GraphLegend(const ModelScene& scene, const QPalette& palette, double width)
    : m_colours(palette), m_diverging(scene.overlay.colouring.by == Colouring::By::Difference), m_width(width)
{
    addEntries(scene);
    const QFontMetricsF metrics(graphFont(fontPixels));
    QPointF next(legendMargin, 3);
    for (Entry& entry : m_entries) {
        entry.text = metrics.elidedText(entry.text, Qt::ElideMiddle, width - 2 * legendMargin);
        const double needed = widthOf(entry.sample) + metrics.horizontalAdvance(entry.text);
        if (next.x() > legendMargin && next.x() + needed > width - legendMargin)
            next = {legendMargin, next.y() + lineHeight};
        entry.position = next;
        next.rx() += needed + (&entry == &m_entries.front() && !scene.overlay.low.isEmpty() ? 5 : 16);
    }
    m_height = next.y() + lineHeight + 3;
}

void GraphLegend::addEntries(const ModelScene& scene)
{
    const Overlay& overlay = scene.overlay;
    if (overlay.colouring.by == Colouring::By::Changes) {
        for (const ChangeKind kind : {ChangeKind::Added, ChangeKind::Removed, ChangeKind::Changed})
            m_entries.push_back({QString("%1 %2").arg(scene.study->diff->count(kind)).arg(changeName(kind)),
                                 Sample::Shape, Kind::Operator, m_colours.ofChange(kind)});
    } else if (overlay.colouring.by == Colouring::By::Kind) {
        std::set<Kind> kinds;
        std::set<Family> families;
        for (const Box& box : scene.diagram->boxes) {
            if (box.node == none)
                continue;
            if (const Node& node = scene.graph->nodes[box.node]; node.kind == Kind::Operator)
                families.insert(familyOf(node.type));
            else
                kinds.insert(node.kind);
        }
        for (const Family family : families)
            m_entries.push_back(
                {familyName(family), Sample::Shape, Kind::Operator, m_colours.ofFamily(family)});
        for (const Kind kind : kinds)
            m_entries.push_back({kindName(kind), Sample::Shape, kind, m_colours.ofKind(kind)});
        if (std::ranges::count(scene.diagram->links, none, &Link::tensor) > 0)
            m_entries.push_back({"control edge", Sample::Dashes});
    } else {
        m_entries = {{overlay.low}, {overlay.high, Sample::Scale}};
    }
    for (const QString& note : overlay.notes)
        m_entries.push_back({note});
}

double GraphLegend::widthOf(Sample sample)
{
    if (sample == Sample::None)
        return 0;
    return sample == Sample::Scale ? 105 : 27;
}

void GraphLegend::paint(QPainter& painter) const
{
    painter.fillRect(QRectF(0, 0, m_width, m_height), m_colours.background);
    painter.fillRect(QRectF(0, 0, m_width, 1), m_colours.tint(m_colours.text, 0.15));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(graphFont(fontPixels));
    for (const Entry& entry : m_entries) {
        paintSample(painter, entry);
        painter.setPen(m_colours.text);
        painter.drawText(
            QRectF(entry.position + QPointF(widthOf(entry.sample), 0), QSizeF(m_width, lineHeight)),
            Qt::AlignVCenter | Qt::TextSingleLine, entry.text);
    }
}

void GraphLegend::paintSample(QPainter& painter, const Entry& entry) const
{
    const QRectF rect(entry.position + QPointF(0.5, 3.5), QSizeF(widthOf(entry.sample) - 5, lineHeight - 6));
    if (entry.sample == Sample::Shape) {
        painter.setPen(entry.colour);
        painter.setBrush(m_colours.tint(entry.colour, 0.25));
        painter.drawPath(outlineOfKind(entry.shape, rect));
    } else if (entry.sample == Sample::Dashes) {
        painter.setPen(QPen(m_colours.muted, 1, Qt::DashLine));
        painter.drawLine(QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y()));
    } else if (entry.sample == Sample::Scale) {
        constexpr int steps = 20;
        QLinearGradient gradient(rect.topLeft(), rect.topRight());
        for (int step = 0; step <= steps; ++step) {
            const double place = static_cast<double>(step) / steps;
            gradient.setColorAt(place, m_colours.ofLevel(m_diverging ? 2 * place - 1 : place));
        }
        painter.setPen(m_colours.line);
        painter.setBrush(gradient);
        painter.drawRect(rect);
    }
}

} // namespace benchlens
