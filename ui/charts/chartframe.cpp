#include "ui/charts/chartframe.h"

#include "core/report/shortnames.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QLineSeries>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// Qt Charts gives an axis no more than two fifths of the chart.
constexpr double rowLabelShare = 0.37;
constexpr double longestUprightLabel = 110;

bool isTable(const Plot& plot)
{
    return plot.x.isNames() && plot.y.isNames();
}

double widestName(const Axis& axis, const QFontMetricsF& metrics)
{
    constexpr qsizetype mostMeasured = 200;
    double widest = 0;
    for (qsizetype index = 0; index < axis.names.size(); index += axis.names.size() / mostMeasured + 1)
        widest = std::max(widest, metrics.size(0, axis.names[index]).width());
    return widest;
}

double columnWidth(const Plot& plot, const QFontMetricsF& metrics, double width)
{
    const double columns = width - std::min(widestName(plot.y, metrics), width * rowLabelShare) - 16;
    return columns / static_cast<double>(plot.x.names.size());
}

/// Every column of a table needs its heading, so over narrow columns they stand upright.
bool hasUprightHeadings(const Plot& plot, const QFontMetricsF& metrics, double width)
{
    return isTable(plot) && columnWidth(plot, metrics, width) <
                                std::min(widestName(plot.x, metrics) + 4, 3.6 * metrics.height());
}

/// Breaks a heading that is too wide at its first space.
QString wrapped(QString heading, const QFontMetricsF& metrics, double width)
{
    const QString first = heading.section('\n', 0, 0);
    if (metrics.horizontalAdvance(first) > width && first.contains(' '))
        heading[first.indexOf(' ')] = '\n';
    return heading;
}

void shorten(std::vector<Tick>& ticks, const QFontMetricsF& metrics, double width)
{
    // Only a label's name gives way, and not the last line, which says something about it.
    const auto remarkOf = [](const QString& label) {
        return label.contains('\n') ? label.sliced(label.lastIndexOf('\n')) : QString();
    };
    QStringList names;
    for (const Tick& tick : ticks)
        names << tick.label.chopped(remarkOf(tick.label).size());
    const auto elide = [&](const QString& label) {
        QStringList lines = label.split('\n');
        for (QString& line : lines)
            line = metrics.elidedText(line, Qt::ElideMiddle, width);
        return lines.join('\n');
    };
    names = shortenedApart(names, elide);
    for (std::size_t index = 0; index < ticks.size(); ++index)
        ticks[index].label = names[static_cast<qsizetype>(index)] + elide(remarkOf(ticks[index].label));
}

/// Labels are HTML to Qt Charts, which also drops one that repeats another.
QString labelHtml(const QString& label, std::size_t index)
{
    return QString("<!--%1--><center>%2</center>")
        .arg(QString::number(index), label.toHtmlEscaped().replace('\n', "<br>"));
}

class FrameBuilder {
public:
    FrameBuilder(QChart& chart, const PlotGeometry& geometry, const PlotStyle& style, QSizeF size)
        : m_chart(chart), m_geometry(geometry), m_plot(*geometry.plot), m_style(style),
          m_metrics(style.font()), m_size(size)
    {
    }

    void build()
    {
        addXAxis();
        addYAxis();
        for (const Trace* trace : m_geometry.traces) {
            if (trace->has(Trace::Band) && !isHiddenByCurve(*trace))
                addBand(*trace);
        }
        for (const Trace* trace : m_geometry.traces) {
            if (!trace->has(Trace::Curve))
                continue;
            QLineSeries* curve = lineThrough(*trace, &Point::y, nullptr);
            curve->setPen(m_style.curvePen(*trace));
            add(curve);
        }
    }

private:
    void addXAxis()
    {
        const Range range = m_geometry.viewport.x;
        QCategoryAxis* axis =
            isTable(m_plot) ? makeHeadings() : makeAxis(xRuler(), range, false, longestLabel());
        axis->setGridLineVisible(!m_plot.x.isNames());
        m_chart.addAxis(axis, isTable(m_plot) ? Qt::AlignTop : Qt::AlignBottom);
    }

    double longestLabel() const { return 14 * m_metrics.height(); }

    /// With as many ticks as leave space between their labels.
    Ruler xRuler() const
    {
        const double em = m_metrics.height();
        const double names = m_plot.y.isNames()
                                 ? std::min(widestName(m_plot.y, m_metrics), m_size.width() * rowLabelShare)
                                 : 4 * em;
        const double width = m_size.width() - names - em;
        const Range range = m_geometry.viewport.x;
        if (m_plot.x.isNames())
            return rulerFor(m_plot.x, range,
                            width / (std::min(widestName(m_plot.x, m_metrics), longestLabel()) + em));
        const Ruler dense = rulerFor(m_plot.x, range, width / (3.4 * em));
        double widest = 2.4 * em;
        for (const Tick& tick : dense.ticks)
            widest = std::max(widest, m_metrics.horizontalAdvance(tick.label));
        return rulerFor(m_plot.x, range, width / (widest + em));
    }

    QCategoryAxis* makeHeadings() const
    {
        const Range range = m_geometry.viewport.x;
        const bool upright = hasUprightHeadings(m_plot, m_metrics, m_size.width());
        const double column = columnWidth(m_plot, m_metrics, m_size.width());
        Ruler ruler = rulerFor(m_plot.x, range, range.span() * std::min(1.0, column / m_metrics.height()));
        for (Tick& tick : ruler.ticks)
            tick.label =
                upright ? tick.label.section('\n', 0, 0) : wrapped(tick.label, m_metrics, column - 4);
        QCategoryAxis* axis = makeAxis(ruler, range, false, upright ? longestUprightLabel : column - 4);
        axis->setLabelsAngle(upright ? -90 : 0);
        axis->setLabelsColor(m_style.text());
        return axis;
    }

    void addYAxis()
    {
        const Range range = m_geometry.viewport.y;
        const bool rows = m_plot.y.isNames();
        const double em = m_metrics.height();
        const double room =
            rows ? range.span() : (m_size.height() - 3 * em) / (2.3 * em + m_size.height() / 40);
        QCategoryAxis* axis =
            makeAxis(rulerFor(m_plot.y, range, room), range, rows, m_size.width() * rowLabelShare);
        axis->setGridLineVisible(!rows);
        if (rows)
            axis->setLabelsColor(m_style.text());
        m_chart.addAxis(axis, Qt::AlignLeft);
    }

    QCategoryAxis* makeAxis(Ruler ruler, Range range, bool downwards, double labelWidth) const
    {
        auto* axis = new QCategoryAxis;
        axis->setRange(0, 1);
        axis->setStartValue(-1);
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        axis->setLabelsFont(m_style.font());
        axis->setLabelsColor(m_style.muted());
        axis->setTitleFont(m_style.font());
        axis->setTitleBrush(m_style.text());
        if (m_plot.panels.isEmpty()) // A note names the axes of small multiples.
            axis->setTitleText(ruler.title.toHtmlEscaped());
        shorten(ruler.ticks, m_metrics, labelWidth);
        axis->setGridLinePen(QPen(m_style.grid(), 1));
        axis->setLineVisible(false);
        if (downwards)
            std::ranges::reverse(ruler.ticks);
        for (std::size_t index = 0; index < ruler.ticks.size(); ++index) {
            const double fraction = (ruler.ticks[index].position - range.low) / range.span();
            axis->append(labelHtml(ruler.ticks[index].label, index), downwards ? 1 - fraction : fraction);
        }
        return axis;
    }

    QLineSeries* lineThrough(const Trace& trace, double Point::*height, QObject* parent) const
    {
        QList<QPointF> path;
        path.reserve(std::ssize(trace.points));
        for (const Point& point : trace.points) {
            const QPointF at =
                m_geometry.fractionOf(point.x, std::isnan(point.*height) ? point.y : point.*height);
            const bool fitsAxes = !(m_plot.x.log && point.x <= 0) && !(m_plot.y.log && point.y <= 0);
            if (fitsAxes && std::isfinite(at.x() + at.y()))
                path.append(at);
        }
        if (!m_plot.sideways && path.size() > 2 * m_size.width())
            path = thinned(path, 1 / m_size.width());
        // Just outside the area, where a screen clips it away.
        const QPointF margin(2 / m_size.width(), 3 / m_size.height());
        auto* series = new QLineSeries(parent);
        series->replace(confinedTo(path, {{-margin.x(), 1 + margin.x()}, {-margin.y(), 1 + margin.y()}}));
        return series;
    }

    /// Filling a band is the slowest part of a jagged chart, so one that could not be seen is left out.
    bool isHiddenByCurve(const Trace& trace) const
    {
        const double curveWidth = m_style.curvePen(trace).widthF() / m_size.height();
        return trace.has(Trace::Curve) && std::ranges::none_of(trace.points, [&](const Point& point) {
                   const QPointF span =
                       m_geometry.fractionOf(point.x, point.high) - m_geometry.fractionOf(point.x, point.low);
                   return std::abs(span.y()) > curveWidth;
               });
    }

    void addBand(const Trace& trace)
    {
        auto* band = new QAreaSeries;
        band->setUpperSeries(lineThrough(trace, &Point::high, band));
        band->setLowerSeries(lineThrough(trace, &Point::low, band));
        add(band);
        const QColor color = m_style.color(trace.ink);
        band->setBrush(withAlpha(color, trace.isData ? 0.17 : 0.35));
        band->setPen(trace.isData ? QPen(Qt::transparent) : QPen(color, 1));
    }

    void add(QAbstractSeries* series)
    {
        m_chart.addSeries(series);
        for (QAbstractAxis* axis : m_chart.axes())
            series->attachAxis(axis);
    }

    QChart& m_chart;
    const PlotGeometry& m_geometry;
    const Plot& m_plot;
    const PlotStyle& m_style;
    QFontMetricsF m_metrics;
    QSizeF m_size;
};

} // namespace

ChartFrame::ChartFrame(const PlotGeometry& geometry, const PlotStyle& style, const QRectF& bounds)
    : m_chart(new QChart), m_bounds(bounds)
{
    m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene.addItem(m_chart);
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({0, 0, 0, 0});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->setMinimumSize(1, 1);
    FrameBuilder(*m_chart, geometry, style, bounds.size()).build();
    m_chart->resize(bounds.size());
    m_chart->layout()->activate();
}

QRectF ChartFrame::area() const
{
    return m_chart->plotArea().translated(m_bounds.topLeft());
}

void ChartFrame::paint(QPainter& painter)
{
    // Labels at the ends of an axis reach a little beyond the chart.
    const QMarginsF margins(8, 8, 8, 8);
    // Qt Charts fills a dashed curve with whatever brush the painter has.
    painter.setBrush(Qt::NoBrush);
    m_scene.render(&painter, m_bounds + margins, QRectF(QPointF(), m_bounds.size()) + margins);
}

double ChartFrame::xAxisHeight(const Plot& plot, const PlotStyle& style, double width)
{
    const QFontMetricsF metrics(style.font());
    if (hasUprightHeadings(plot, metrics, width))
        return std::min(widestName(plot.x, metrics), longestUprightLabel) + 2 * metrics.height();
    const bool wraps = isTable(plot) && widestName(plot.x, metrics) + 4 > columnWidth(plot, metrics, width);
    return (wraps ? 3 : 2) * metrics.height() + (isTable(plot) && plot.x.title.isEmpty() ? 10 : 20);
}

} // namespace benchlens
