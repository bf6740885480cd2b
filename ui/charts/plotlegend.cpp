#include "ui/charts/plotlegend.h"

#include "core/report/shortnames.h"

#include <QFontMetricsF>

#include <cmath>

namespace benchlens {

namespace {

constexpr double keyWidth = 22;
constexpr double gap = 12;

void paintKey(QPainter& painter, const PlotStyle& style, const Trace& drawn, QPointF center)
{
    const Trace trace{.ink = drawn.ink, .marks = drawn.marks & ~Trace::Faint, .variant = drawn.variant};
    const Point& first = drawn.points.front();
    if (trace.has(Trace::Bars) || !trace.has(Trace::Curve | Trace::Markers)) {
        painter.fillRect(QRectF(center - QPointF(5, 5), QSizeF(10, 10)), style.barColor(trace));
        return;
    }
    if (trace.has(Trace::Curve)) {
        painter.setPen(style.curvePen(trace));
        painter.drawLine(center - QPointF(9, 0), center + QPointF(9, 0));
    }
    // Where shapes stand for verdicts, only a trace of one verdict has a shape of its own.
    if (trace.has(Trace::Markers))
        style.drawMarker(painter, center, 3.6, trace,
                         trace.ink.role == Ink::Role::Verdict || !first.verdict
                             ? Point{.verdict = first.verdict}
                             : Point{.verdict = Verdict::Unchanged});
}

} // namespace

PlotLegend::PlotLegend(const Plot& plot, const PlotStyle& style, const QRectF& bounds)
{
    const QFontMetricsF metrics(style.font());
    const double lineHeight = metrics.height() + 3;
    constexpr qsizetype mostShortened = 60;
    QStringList names;
    for (const Trace& trace : plot.traces)
        names << trace.name;
    names.removeAll(QString());
    names.removeDuplicates();
    // Long names share two lines.
    const double share =
        bounds.width() / std::clamp(std::ceil(static_cast<double>(names.size()) / 2), 1.0, 3.0) - keyWidth -
        gap;
    const QStringList texts = shortenedApart(names.mid(0, mostShortened), [&](const QString& name) {
        return metrics.elidedText(name, Qt::ElideMiddle, std::max(share, 8 * lineHeight));
    });
    QSet<QString> seen = {QString()};
    QPointF next = bounds.topLeft();
    int leftOut = 0;
    for (const Trace& trace : plot.traces) {
        if (trace.points.empty() || seen.contains(trace.name))
            continue;
        seen.insert(trace.name);
        const QString text = texts.value(names.indexOf(trace.name), trace.name);
        const double width = keyWidth + metrics.horizontalAdvance(text);
        if (next.x() + width > bounds.right() && next.x() > bounds.left())
            next = {bounds.left(), next.y() + lineHeight};
        if (next.y() + lineHeight > bounds.bottom() && !m_entries.empty()) {
            ++leftOut;
            continue;
        }
        m_entries.push_back({&trace, text, QRectF(next, QSizeF(width, lineHeight))});
        next.rx() += width + gap;
    }
    if (leftOut > 0)
        m_entries.back() = {nullptr, QString("and %1 more").arg(leftOut + 1), m_entries.back().box};
    m_height = m_entries.empty() ? 0 : m_entries.back().box.bottom() - bounds.top();
}

QString PlotLegend::nameAt(QPointF pixel) const
{
    for (const Entry& entry : m_entries) {
        if (entry.trace && entry.box.contains(pixel))
            return entry.trace->name;
    }
    return {};
}

QRectF PlotLegend::boxOf(const QString& name) const
{
    for (const Entry& entry : m_entries) {
        if (entry.trace && entry.trace->name == name)
            return entry.box;
    }
    return {};
}

void PlotLegend::paint(QPainter& painter, const PlotStyle& style, const QSet<QString>& hidden) const
{
    for (const Entry& entry : m_entries) {
        const bool isHidden = entry.trace && hidden.contains(entry.trace->name);
        painter.setOpacity(isHidden ? 0.4 : 1);
        if (entry.trace)
            paintKey(painter, style, *entry.trace, {entry.box.left() + 9, entry.box.center().y()});
        QFont font = style.font();
        font.setStrikeOut(isHidden);
        painter.setFont(font);
        painter.setPen(entry.trace ? style.text() : style.muted());
        painter.drawText(entry.box.adjusted(entry.trace ? keyWidth : 0, 0, 0, 0),
                         Qt::AlignVCenter | Qt::TextDontClip, entry.text);
    }
    painter.setOpacity(1);
}

} // namespace benchlens
