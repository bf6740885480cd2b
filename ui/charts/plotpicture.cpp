#include "ui/charts/plotpicture.h"

#include "core/model/units.h"
#include "core/report/shortnames.h"
#include "ui/charts/markpainter.h"

#include <QApplication>
#include <QFontInfo>
#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

constexpr double titleScale = 1.25;
constexpr QSizeF smallestChart(120, 70);

int textSizeFor(PlotPicture::Use use, QSizeF size)
{
    if (use == PlotPicture::Use::Export)
        return std::clamp(qRound(size.width() / 92), 11, 22);
    return std::max(11, QFontInfo(QApplication::font()).pixelSize() - (size.height() < 400 ? 2 : 1));
}

PlotGeometry wholeGeometry(const Plot& plot, const ViewState& state)
{
    PlotGeometry geometry{.plot = &plot,
                          .viewport = state.zoom ? *state.zoom : fullViewport(plot, state.hidden)};
    for (const Trace& trace : plot.traces) {
        if (state.hidden.contains(trace.name))
            continue;
        geometry.traces.push_back(&trace);
        if (trace.lane >= 0)
            geometry.lanes.push_back(trace.lane);
    }
    std::ranges::sort(geometry.lanes);
    geometry.lanes.erase(std::unique(geometry.lanes.begin(), geometry.lanes.end()), geometry.lanes.end());
    return geometry;
}

} // namespace

PlotPicture::PlotPicture(PlotPtr plot, const ViewState& state, QSizeF size, const QPalette& palette, Use use)
    : m_plot(std::move(plot)), m_hidden(state.hidden), m_size(size),
      m_style(palette, state.textSize > 0 ? state.textSize : textSizeFor(use, size)),
      m_title(state.title.isEmpty() ? m_plot->title : state.title)
{
    m_panels.push_back({wholeGeometry(*m_plot, state)});
    if (m_plot->isEmpty())
        return;
    QRectF bounds = layOutText(use, state.memo);
    if (bounds.width() < smallestChart.width() || bounds.height() < smallestChart.height())
        return;
    if (m_plot->y.isNames())
        pickRows(bounds, state.firstRow);
    m_panels.front().bounds = bounds;
    if (!m_plot->panels.isEmpty())
        sharePanels(bounds);
    m_subtitle = describePart(state);
    for (Panel& panel : m_panels) {
        panel.frame = std::make_unique<ChartFrame>(panel.geometry, m_style, panel.bounds);
        panel.geometry.area = panel.frame->area();
        if (panel.geometry.area.isEmpty())
            panel.frame.reset();
    }
}

/// As many as fit, in the grid whose cells come nearest to a chart's shape.
void PlotPicture::sharePanels(const QRectF& bounds)
{
    constexpr double usualShape = 1.6;
    const double em = QFontMetricsF(m_style.font()).height();
    const int mostColumns = std::max(1, static_cast<int>(bounds.width() / (9 * em)));
    const int mostRows = std::max(1, static_cast<int>(bounds.height() / (6 * em)));
    const int count = std::min(static_cast<int>(m_plot->panels.size()), mostColumns * mostRows);
    const int wanted = qRound(std::sqrt(count * bounds.width() / bounds.height() / usualShape));
    const int columns = std::min(count, std::clamp(wanted, (count + mostRows - 1) / mostRows, mostColumns));
    const int rows = (count + columns - 1) / columns;
    const QSizeF cell(bounds.width() / columns, bounds.height() / rows);
    const PlotGeometry whole = geometry();
    m_panels.clear();
    for (int index = 0; index < count; ++index) {
        const int row = index / columns;
        const QRectF box(bounds.topLeft() + QPointF(index % columns * cell.width(), row * cell.height()),
                         cell);
        m_panels.push_back({whole, box.adjusted(0, em + 2, -em / 2, 0)});
        std::erase_if(m_panels.back().geometry.traces,
                      [index](const Trace* trace) { return trace->panel != index; });
    }
    if (count < m_plot->panels.size())
        m_notes.prepend(QString("The first %1 of %2 groups fit.  ").arg(count).arg(m_plot->panels.size()));
}

const PlotGeometry& PlotPicture::geometryAt(QPointF pixel) const
{
    const auto found =
        std::ranges::find_if(m_panels, [pixel](const Panel& panel) { return panel.bounds.contains(pixel); });
    return found == m_panels.end() ? geometry() : found->geometry;
}

const PlotGeometry* PlotPicture::geometryOf(const Trace& trace) const
{
    return trace.panel < panelsInView() ? &m_panels[trace.panel].geometry : nullptr;
}

QRectF PlotPicture::layOutText(Use use, const QString& memo)
{
    const QFontMetricsF metrics(m_style.font());
    const double em = metrics.height();
    const bool isExport = use == Use::Export;
    QRectF free = QRectF(QPointF(), m_size) -
                  (isExport ? QMarginsF(em, em, em * 1.5, em * 0.7) : QMarginsF(6, 4, 12, 2));
    const auto takeTop = [&free](double height) {
        free.setTop(free.top() + height);
        return QRectF(free.left(), free.top() - height, free.width(), height);
    };
    if (isExport) {
        const QRectF title =
            QFontMetricsF(m_style.boldFont(titleScale)).boundingRect(free, Qt::TextWordWrap, m_title);
        m_titleBox = takeTop(std::min(title.height(), free.height() / 3) + 3);
        m_subtitleBox = takeTop(em + 5);
    }
    m_legend = PlotLegend(*m_plot, m_style, QRectF(free.topLeft(), QSizeF(free.width(), free.height() / 5)));
    takeTop(m_legend.height() + 2);

    QStringList notes = m_plot->notes;
    if (!memo.isEmpty())
        notes << "✎ " + oneLine(memo);
    if (const qint64 count = countUnplottable(*m_plot); count > 0)
        notes.prepend("Not shown on the logarithmic axis: " + counted(count, "value") + " of zero or less.");
    m_notes = notes.join('\n');
    if (!notes.isEmpty()) {
        const double lines = std::max(1.0, std::floor(free.height() / 4 / metrics.lineSpacing()));
        const double height = std::min(metrics.boundingRect(free, Qt::TextWordWrap, m_notes).height(),
                                       lines * metrics.lineSpacing());
        m_notesBox = QRectF(free.left(), free.bottom() - height, free.width(), height);
        free.setBottom(m_notesBox.top() - 2);
    }
    return free;
}

void PlotPicture::pickRows(QRectF& bounds, int firstRow)
{
    const double em = QFontMetricsF(m_style.font()).height();
    const auto lanes = static_cast<double>(geometry().lanes.size());
    const bool bars =
        std::ranges::any_of(geometry().traces, [](const Trace* trace) { return trace->has(Trace::Bars); });
    const double rowHeight = std::max(em + 3, lanes * em * (bars ? 0.45 : 0.3) + 4);
    const double axisHeight = ChartFrame::xAxisHeight(*m_plot, m_style, bounds.width());
    const int rowCount = static_cast<int>(m_plot->y.names.size());

    m_rowsInView = std::clamp(static_cast<int>((bounds.height() - axisHeight) / rowHeight), 1, rowCount);
    m_firstRow = std::clamp(firstRow, 0, rowCount - m_rowsInView);
    m_panels.front().geometry.viewport.y = {m_firstRow - 0.5, m_firstRow + m_rowsInView - 0.5};
    m_heightForAllRows = m_size.height() - bounds.height() + axisHeight + rowCount * rowHeight + 1;
    // A few cells would otherwise grow into slabs.
    if (m_plot->x.isNames())
        bounds.setHeight(std::min(bounds.height(), axisHeight + rowCount * em * 3));
}

QString PlotPicture::describePart(const ViewState& state) const
{
    QStringList parts;
    if (!m_plot->slice.isEmpty())
        parts << "Only " + m_plot->slice;
    if (m_rowsInView > 0 && m_rowsInView < m_plot->y.names.size()) {
        parts.prepend(QString("Rows %1 to %2 of %3")
                          .arg(m_firstRow + 1)
                          .arg(m_firstRow + m_rowsInView)
                          .arg(m_plot->y.names.size()));
    }
    if (state.zoom)
        parts.prepend("Zoomed");
    if (!state.title.isEmpty())
        parts.prepend(m_plot->title);
    return parts.join(QStringLiteral("  ·  "));
}

void PlotPicture::paint(QPainter& painter)
{
    const QRectF all(QPointF(), m_size);
    painter.save();
    painter.fillRect(all, m_style.background());
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    const auto drawLine = [&painter](const QRectF& box, const QString& text, const QFont& font) {
        painter.setFont(font);
        if (!box.isNull())
            painter.drawText(box, Qt::AlignTop,
                             QFontMetricsF(font).elidedText(text, Qt::ElideRight, box.width()));
    };
    painter.setPen(m_style.muted());
    if (hasChart()) {
        drawLine(m_subtitleBox, m_subtitle, m_style.font());
        painter.drawText(m_notesBox, Qt::TextWordWrap, m_notes);
        painter.setPen(m_style.text());
        painter.setFont(m_style.boldFont(titleScale));
        if (!m_titleBox.isNull())
            painter.drawText(m_titleBox, Qt::TextWordWrap, m_title);
        m_legend.paint(painter, m_style, m_hidden);
        const QFontMetricsF bold(m_style.boldFont());
        const QStringList titles =
            shortenedApart(m_plot->panels.mid(0, panelsInView()), [&](const QString& title) {
                return bold.elidedText(title, Qt::ElideMiddle, m_panels.front().bounds.width());
            });
        for (int index = 0; index < panelsInView(); ++index) {
            const Panel& panel = m_panels[index];
            painter.setPen(m_style.text());
            painter.setFont(m_style.boldFont());
            painter.drawText(QRectF(panel.bounds.topLeft() - QPointF(0, bold.height()),
                                    QSizeF(panel.bounds.width(), bold.height())),
                             Qt::AlignCenter, titles.value(index));
            if (!panel.frame)
                continue;
            if (m_plot->sideways)
                paintRowStripes(painter, panel.geometry, m_style);
            panel.frame->paint(painter);
            paintMarks(painter, panel.geometry, m_style);
        }
    } else {
        painter.setFont(QApplication::font());
        painter.drawText(all - QMarginsF(24, 4, 24, 4), Qt::AlignCenter | Qt::TextWordWrap,
                         m_plot->isEmpty() ? m_plot->emptyReason : "Too small for a chart.");
    }
    painter.restore();
}

} // namespace benchlens
