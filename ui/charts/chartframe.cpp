#include "ui/charts/chartframe.h"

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

/// Every column of a table needs its heading, so they stand upright when they are too wide.
bool hasUprightHeadings(const Plot& plot, const QFontMetricsF& metrics, double width)
{
    const double columns = width - std::min(widestName(plot.y, metrics), width * rowLabelShare) - 16;
    return isTable(plot) &&
           widestName(plot.x, metrics) + 4 > columns / static_cast<double>(plot.x.names.size());
}

/// Labels are HTML to Qt Charts, which also drops one that repeats another.
QString labelHtml(const QString& label, std::size_t index, const QFontMetricsF& metrics, double width)
{
    QStringList lines = label.split('\n');
    for (QString& line : lines)
        line = metrics.elidedText(line, Qt::ElideMiddle, width).toHtmlEscaped();
    return QString("<!--%1--><center>%2</center>").arg(QString::number(index), lines.join("<br>"));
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
            if (trace->has(Trace::Band))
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
        const double em = m_metrics.height();
        const double width = m_size.width() * (m_plot.y.isNames() ? 1 - rowLabelShare : 1) - 4 * em;
        const bool upright = hasUprightHeadings(m_plot, m_metrics, m_size.width());
        const double longest = upright ? longestUprightLabel : 14 * em;
        double room = width / ((m_plot.x.log && !m_plot.x.unit.isEmpty() ? 4.2 : 3.6) * em);
        if (isTable(m_plot))
            room = upright ? width / em : m_geometry.viewport.x.span();
        else if (m_plot.x.isNames())
            room = width / (std::min(widestName(m_plot.x, m_metrics), longest) + em);

        const Range range = m_geometry.viewport.x;
        QCategoryAxis* axis = makeAxis(rulerFor(m_plot.x, range, room), range, false, longest);
        axis->setGridLineVisible(!m_plot.x.isNames());
        axis->setLabelsAngle(upright ? -90 : 0);
        if (isTable(m_plot))
            axis->setLabelsColor(m_style.text());
        m_chart.addAxis(axis, isTable(m_plot) ? Qt::AlignTop : Qt::AlignBottom);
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
        const bool hasBars =
            std::ranges::any_of(m_plot.traces, [](const Trace& trace) { return trace.has(Trace::Bars); });
        axis->setGridLineVisible(!isTable(m_plot) && !(rows && hasBars));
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
        axis->setTitleText(ruler.title.toHtmlEscaped());
        axis->setGridLinePen(QPen(m_style.grid(), 1));
        axis->setLineVisible(false);
        if (downwards)
            std::ranges::reverse(ruler.ticks);
        for (std::size_t index = 0; index < ruler.ticks.size(); ++index) {
            const double fraction = (ruler.ticks[index].position - range.low) / range.span();
            axis->append(labelHtml(ruler.ticks[index].label, index, m_metrics, labelWidth),
                         downwards ? 1 - fraction : fraction);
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
    m_scene.render(&painter, m_bounds + margins, QRectF(QPointF(), m_bounds.size()) + margins);
}

double ChartFrame::xAxisHeight(const Plot& plot, const PlotStyle& style, double width)
{
    const QFontMetricsF metrics(style.font());
    if (hasUprightHeadings(plot, metrics, width))
        return std::min(widestName(plot.x, metrics), longestUprightLabel) + 2 * metrics.height();
    return 2 * metrics.height() + 20;
}

} // namespace benchlens
