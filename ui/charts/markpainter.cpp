#include "ui/charts/markpainter.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// Past this many points in view, error bars would hide each other and shapes could not be told apart.
constexpr std::size_t mostDetailedPoints = 1500;

struct Mark {
    const Point* point = nullptr;
    QPointF at;
};

class MarkPainter {
public:
    MarkPainter(QPainter& painter, const PlotGeometry& geometry, const PlotStyle& style)
        : m_painter(painter), m_geometry(geometry), m_plot(*geometry.plot), m_style(style),
          m_metrics(style.font())
    {
        for (const Trace* trace : geometry.traces) {
            m_marks.emplace_back(trace, marksInView(*trace));
            m_count += m_marks.back().second.size();
            m_regressions += static_cast<std::size_t>(std::ranges::count_if(
                trace->points, [](const Point& point) { return point.verdict == Verdict::Regressed; }));
            m_points += trace->points.size();
        }
        // What changed is drawn over what did not.
        std::ranges::stable_partition(m_marks, [](const auto& entry) {
            const Ink ink = entry.first->ink;
            return ink.role != Ink::Role::Verdict || static_cast<Verdict>(ink.index) > Verdict::Improved;
        });
    }

    void paint()
    {
        m_painter.setFont(m_style.font());
        forEach(Trace::Cells, &MarkPainter::drawCell);
        forEach(Trace::Bars, &MarkPainter::drawBar);
        for (const Guide& guide : m_plot.guides)
            drawGuide(guide);
        if (m_count > mostDetailedPoints) {
            for (const auto& [trace, marks] : m_marks)
                drawDots(*trace, marks);
            return;
        }
        forEach(Trace::ErrorBars, &MarkPainter::drawErrorBar);
        forEach(Trace::Markers, &MarkPainter::drawMarker);
        forEach(Trace::Markers, &MarkPainter::drawRegression);
        if (m_plot.caption)
            forEach(Trace::Markers | Trace::Bars, &MarkPainter::drawCaption);
    }

private:
    bool isInside(QPointF pixel) const { return m_geometry.area.adjusted(-1, -1, 1, 1).contains(pixel); }

    std::vector<Mark> marksInView(const Trace& trace) const
    {
        std::vector<Mark> marks;
        if (!trace.has(Trace::Markers | Trace::Bars | Trace::Cells | Trace::ErrorBars))
            return marks;
        const QPointF middle = m_geometry.area.center();
        for (const Point& point : trace.points) {
            const QPointF at = m_geometry.pixelOf(trace, point.x, point.y);
            // A bar whose end is out of view may still cross it.
            const QPointF foot = m_plot.sideways ? QPointF(middle.x(), at.y()) : QPointF(at.x(), middle.y());
            if (std::isfinite(at.x() + at.y()) && isInside(trace.has(Trace::Bars) ? foot : at))
                marks.push_back({&point, at});
        }
        return marks;
    }

    void forEach(int kinds, void (MarkPainter::*draw)(const Trace&, const Mark&))
    {
        for (const auto& [trace, marks] : m_marks) {
            if (!trace->has(kinds))
                continue;
            for (const Mark& mark : marks)
                (this->*draw)(*trace, mark);
        }
    }

    /// The pixel level with the mark at another value.
    QPointF along(const Trace& trace, const Mark& mark, double value) const
    {
        return m_geometry.clamped(m_plot.sideways ? m_geometry.pixelOf(trace, value, mark.point->y)
                                                  : m_geometry.pixelOf(trace, mark.point->x, value));
    }

    QPointF across(double length) const { return m_plot.sideways ? QPointF(0, length) : QPointF(length, 0); }

    void drawCell(const Trace& trace, const Mark& mark)
    {
        QRectF cell(QPointF(), m_geometry.cellSize() - QSizeF(2, 2));
        cell.moveCenter(mark.at);
        const QColor fill = m_style.cellColor(*mark.point);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(fill);
        m_painter.drawRoundedRect(cell, 2, 2);
        const QFont font = mark.point->emphasised ? m_style.boldFont() : m_style.font();
        const QString text = m_plot.caption(trace, *mark.point);
        m_painter.setFont(font);
        m_painter.setPen(m_style.textOn(fill));
        for (const QString& shown : {text, QString(text).replace(' ', '\n'), text.section(' ', -1)}) {
            const QSizeF size = QFontMetricsF(font).size(0, shown);
            if (size.width() < cell.width() && (!shown.contains('\n') || size.height() <= cell.height()))
                return m_painter.drawText(cell, Qt::AlignCenter, shown);
        }
    }

    void drawBar(const Trace& trace, const Mark& mark)
    {
        const double width = m_geometry.laneWidth();
        const QPointF half = across((width > 5 ? width - 1 : width) / 2);
        const bool floats = !std::isnan(mark.point->from);
        QRectF bar = QRectF(along(trace, mark, floats ? mark.point->from : m_plot.baseline) - half,
                            m_geometry.clamped(mark.at) + half)
                         .normalized();
        if (floats)
            bar.setWidth(std::max(bar.width(), 1.0));
        m_painter.fillRect(bar & m_geometry.area, m_style.barColor(trace));
    }

    void drawGuide(const Guide& guide)
    {
        const QRectF& area = m_geometry.area;
        const QPointF at = m_geometry.pixelOf(guide.value, guide.value);
        const bool level = guide.direction == Qt::Horizontal;
        const QLineF line = level ? QLineF(area.left(), at.y(), area.right(), at.y())
                                  : QLineF(at.x(), area.top(), at.x(), area.bottom());
        if (!isInside(line.center()))
            return;
        m_painter.setPen(
            QPen(m_style.muted(), 1, guide.value == m_plot.baseline ? Qt::SolidLine : Qt::DotLine));
        if (!guide.control.isEmpty()) {
            m_painter.setPen(QPen(m_style.text(), 1.5, Qt::DashLine));
            m_painter.fillRect(QRectF(line.p2() - QPointF(4, 26), QSizeF(8, 22)), m_style.text());
        }
        m_painter.drawLine(line);
        QRectF box(line.p1() + QPointF(4, 2), m_metrics.size(0, guide.label));
        if (box.right() > area.right())
            box.moveRight(line.x1() - 4);
        while (overlapsText(box))
            box.translate(0, box.height());
        drawText(box, guide.label);
    }

    void drawErrorBar(const Trace& trace, const Mark& mark)
    {
        if (std::isnan(mark.point->low) || std::isnan(mark.point->high))
            return;
        const bool onBar = trace.has(Trace::Bars);
        const bool crowded = m_count > 80 && !m_plot.y.isNames();
        const QColor color =
            onBar ? withAlpha(m_style.text(), 0.7) : withAlpha(m_style.color(trace.ink), crowded ? 0.3 : 0.7);
        const QLineF bar(along(trace, mark, mark.point->low), along(trace, mark, mark.point->high));
        if (bar.length() < 2)
            return;
        m_painter.setPen(QPen(color, 1));
        m_painter.drawLine(bar);
        const QPointF cap = across(onBar ? std::min(2.5, m_geometry.laneWidth() / 4) : 2.5);
        for (const QPointF end : {bar.p1(), bar.p2()}) {
            // An end that is cut off by the edge gets no cap.
            if (!crowded && m_geometry.area.adjusted(0.5, 0.5, -0.5, -0.5).contains(end))
                m_painter.drawLine(end - cap, end + cap);
        }
    }

    double markerRadius() const
    {
        const double roominess =
            m_geometry.area.width() * m_geometry.area.height() / static_cast<double>(m_count);
        return std::clamp(2.0 + std::sqrt(roominess) / 26, 2.4, 4.0);
    }

    /// Colour stands for the side there, so a rare regression needs more than its shape to be seen.
    bool standsOut(const Trace& trace, const Mark& mark) const
    {
        return 4 * m_regressions <= m_points && trace.ink.role == Ink::Role::Side &&
               mark.point->verdict == Verdict::Regressed;
    }

    void drawMarker(const Trace& trace, const Mark& mark)
    {
        if (!standsOut(trace, mark))
            m_style.drawMarker(m_painter, mark.at, markerRadius() * (mark.point->emphasised ? 1.5 : 1), trace,
                               *mark.point);
    }

    void drawRegression(const Trace& trace, const Mark& mark)
    {
        if (!standsOut(trace, mark))
            return;
        const double radius = markerRadius() * 1.3;
        m_style.drawMarker(m_painter, mark.at, radius + 2, {.ink = Ink::ofVerdict(Verdict::Regressed)},
                           *mark.point);
        m_style.drawMarker(m_painter, mark.at, radius, trace, *mark.point);
    }

    /// At most one dot in each square of the picture.
    void drawDots(const Trace& trace, const std::vector<Mark>& marks)
    {
        constexpr double side = 2;
        if (!trace.has(Trace::Markers))
            return;
        const QRectF& area = m_geometry.area;
        const auto columns = static_cast<std::size_t>(area.width() / side) + 2;
        std::vector<bool> taken(columns * (static_cast<std::size_t>(area.height() / side) + 2));
        QList<QRectF> dots;
        for (const Mark& mark : marks) {
            const QPointF offset = (m_geometry.clamped(mark.at) - area.topLeft()) / side;
            const auto square =
                static_cast<std::size_t>(offset.y()) * columns + static_cast<std::size_t>(offset.x());
            if (!taken[square])
                dots.append({std::floor(mark.at.x()) - 1, std::floor(mark.at.y()) - 1, side, side});
            taken[square] = true;
        }
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(withAlpha(m_style.color(trace.ink), 0.75));
        m_painter.drawRects(dots);
        m_painter.restore();
    }

    void drawCaption(const Trace& trace, const Mark& mark)
    {
        const QString text = m_plot.caption(trace, *mark.point);
        if (text.isEmpty() || !isInside(mark.at))
            return;
        QRectF box(QPointF(), m_metrics.size(0, text));
        box.moveCenter(mark.at);
        if (!m_plot.sideways) {
            box.moveBottom(mark.at.y() - 8);
            if (box.top() < m_geometry.area.top())
                box.moveTop(mark.at.y() + 8);
            box.moveLeft(std::max(std::min(box.left(), m_geometry.area.right() - box.width()),
                                  m_geometry.area.left()));
        } else if (!std::isnan(mark.point->from)) {
            const QRectF bar = QRectF(mark.at, along(trace, mark, mark.point->from)).normalized();
            box.moveLeft(bar.right() + 6);
            if (box.right() > m_geometry.area.right() &&
                bar.left() - box.width() - 6 > m_geometry.area.left())
                box.moveRight(bar.left() - 6);
            box.moveRight(std::min(box.right(), m_geometry.area.right()));
        } else if (trace.has(Trace::Bars) && mark.point->x < m_plot.baseline) {
            // Across the baseline from its bar, a caption meets neither the error bar nor the axis.
            box.moveLeft(along(trace, mark, m_plot.baseline).x() + 6);
        } else if (trace.has(Trace::Bars) &&
                   along(trace, mark, m_plot.baseline).x() - box.width() - 6 > m_geometry.area.left()) {
            box.moveRight(along(trace, mark, m_plot.baseline).x() - 6);
        } else {
            box.moveLeft(std::min(mark.at.x() + 8, m_geometry.area.right() - box.width()));
        }
        if (!overlapsText(box))
            drawText(box, text);
    }

    bool overlapsText(const QRectF& box) const
    {
        return std::ranges::any_of(m_texts, [&](const QRectF& other) { return other.intersects(box); });
    }

    void drawText(const QRectF& box, const QString& text)
    {
        if (text.isEmpty() || !isInside(box.center()))
            return;
        m_texts.push_back(box);
        m_painter.fillRect(box.adjusted(-2, 0, 2, 0), withAlpha(m_style.background(), 0.75));
        m_painter.setPen(m_style.text());
        m_painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
    }

    QPainter& m_painter;
    const PlotGeometry& m_geometry;
    const Plot& m_plot;
    const PlotStyle& m_style;
    QFontMetricsF m_metrics;
    std::vector<std::pair<const Trace*, std::vector<Mark>>> m_marks;
    std::size_t m_count = 0; ///< In view.
    std::size_t m_points = 0;
    std::size_t m_regressions = 0;
    std::vector<QRectF> m_texts;
};

} // namespace

void paintRowStripes(QPainter& painter, const PlotGeometry& geometry, const PlotStyle& style)
{
    const Range rows = geometry.viewport.y;
    const double height = geometry.cellSize().height();
    for (qint64 row = std::llround(rows.low + 0.5); row < rows.high; ++row) {
        const double top = geometry.area.top() + (static_cast<double>(row) - 0.5 - rows.low) * height;
        if (row % 2 == 0)
            painter.fillRect(QRectF(geometry.area.left(), top, geometry.area.width(), height),
                             withAlpha(style.text(), 0.035));
    }
}

void paintMarks(QPainter& painter, const PlotGeometry& geometry, const PlotStyle& style)
{
    MarkPainter(painter, geometry, style).paint();
}

} // namespace benchlens
