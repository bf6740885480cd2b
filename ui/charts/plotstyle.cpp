#include "ui/charts/plotstyle.h"

#include "ui/common/theme.h"

#include <QApplication>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {

namespace {

enum class Shape { Disc, Square, Diamond, Up, Down, Ring };

Shape shapeOf(const Trace& trace, const Point& point)
{
    if (!point.verdict)
        return static_cast<Shape>(trace.variant % 6);
    switch (*point.verdict) {
    case Verdict::Improved: return Shape::Up;
    case Verdict::Regressed: return Shape::Down;
    case Verdict::Changed: return Shape::Diamond;
    case Verdict::Unchanged: return Shape::Disc;
    default: return Shape::Ring;
    }
}

QColor mixed(const QColor& from, const QColor& to, double fraction)
{
    const auto mix = [fraction](int a, int b) { return qRound(a + (b - a) * fraction); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

} // namespace

QColor withAlpha(QColor color, double alpha)
{
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

PlotStyle::PlotStyle(const QPalette& palette, int textSize) : m_palette(palette), m_font(QApplication::font())
{
    m_font.setPixelSize(textSize);
}

QColor PlotStyle::grid() const
{
    return mixed(background(), text(), 0.09);
}

QFont PlotStyle::boldFont(double scale) const
{
    QFont bold = m_font;
    bold.setBold(true);
    bold.setPixelSize(qRound(m_font.pixelSize() * scale));
    return bold;
}

QColor PlotStyle::color(Ink ink) const
{
    switch (ink.role) {
    case Ink::Role::Side: return sideColor(ink.index, m_palette);
    case Ink::Role::Verdict: return verdictColor(static_cast<Verdict>(ink.index), m_palette);
    default: return muted();
    }
}

QColor PlotStyle::barColor(const Trace& trace) const
{
    static constexpr std::array tints = {0.08, 0.55, 0.3, 0.75};
    const QColor base = color(trace.ink);
    return mixed(trace.variant % 8 < 4 ? base : base.darker(170), background(), tints[trace.variant % 4]);
}

QColor PlotStyle::cellColor(const Point& cell) const
{
    const double speedup = cell.shade;
    const QColor even = mixed(background(), text(), 0.05);
    if (!(speedup > 0))
        return even;
    // Steep near 1×, where most changes lie, and still rising at 10×.
    const double size = 1 - 1 / (1 + std::abs(std::log2(speedup)) / 1.2);
    const double strength = size * (cell.verdict == Verdict::Inconclusive ? 0.5 : 0.7);
    if (cell.verdict == Verdict::Changed)
        return mixed(even, verdictColor(Verdict::Changed, m_palette), strength);
    return mixed(even, verdictColor(speedup < 1 ? Verdict::Regressed : Verdict::Improved, m_palette),
                 strength);
}

QColor PlotStyle::textOn(const QColor& fill) const
{
    return qGray(fill.rgb()) > (isDark(m_palette) ? 150 : 110) ? QColor(0x14, 0x18, 0x20) : QColor(Qt::white);
}

QPen PlotStyle::curvePen(const Trace& trace) const
{
    static constexpr std::array dashes = {Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    const bool faint = trace.has(Trace::Faint);
    const double width = faint || trace.points.size() > 400 ? 1.0 : 1.8;
    return {withAlpha(color(trace.ink), faint ? 0.55 : 1), width, dashes[trace.variant % 4], Qt::FlatCap,
            Qt::BevelJoin};
}

void PlotStyle::drawMarker(QPainter& painter, QPointF center, double radius, const Trace& trace,
                           const Point& point) const
{
    const bool faint = trace.has(Trace::Faint);
    const QColor ink = withAlpha(color(trace.ink), faint ? 0.4 : 1);
    painter.setBrush(ink);
    // An outline costs more than its marker, and among hundreds is not seen.
    constexpr std::size_t mostOutlined = 200;
    painter.setPen(faint || trace.points.size() > mostOutlined ? QPen(Qt::NoPen)
                                                               : QPen(withAlpha(background(), 0.8), 0.7));
    const auto polygon = [&](std::initializer_list<QPointF> corners) {
        QPolygonF shape;
        for (const QPointF corner : corners)
            shape << center + corner * radius;
        painter.drawConvexPolygon(shape);
    };
    switch (shapeOf(trace, point)) {
    case Shape::Disc: painter.drawEllipse(center, radius, radius); break;
    case Shape::Square: polygon({{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}}); break;
    case Shape::Diamond: polygon({{0, -1.35}, {1.35, 0}, {0, 1.35}, {-1.35, 0}}); break;
    case Shape::Up: polygon({{0, -1.4}, {1.3, 0.9}, {-1.3, 0.9}}); break;
    case Shape::Down: polygon({{0, 1.4}, {1.3, -0.9}, {-1.3, -0.9}}); break;
    case Shape::Ring:
        painter.setBrush(background());
        painter.setPen(QPen(ink, 1.2));
        painter.drawEllipse(center, radius * 0.8, radius * 0.8);
        break;
    }
}

} // namespace benchlens
