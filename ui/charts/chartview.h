#pragma once

#include "ui/charts/plotpicture.h"

#include <QPixmap>
#include <QWidget>

class QScrollBar;

namespace benchlens {

/// Shows a plot, and lets the user explore it: tooltips, zoom, pan, scrolling rows, legend toggles,
/// selection.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    /// Hidden traces stay hidden, and the zoom stays while it is the same chart with newer data.
    void setPlot(PlotPtr plot);
    const PlotPtr& plot() const { return m_plot; }
    /// Marks a line's points and brings them into view; none for -1.
    void markLine(int line);
    int markedLine() const { return m_markedLine; }

    /// Above 1 zooms in.
    void zoomBy(double factor);
    void resetZoom();
    const ViewState& state() const { return m_state; }
    /// The plot as it is laid out now.
    PlotPicture& picture();

    QSize sizeHint() const override { return {480, 240}; }
    QSize minimumSizeHint() const override { return {180, 110}; }

signals:
    /// By a click or an arrow key.
    void pointPicked(const benchlens::Point& point);
    /// While a guide is dragged: its control, and the value under the pointer as that control takes it.
    void guideMoved(const QString& control, const QStringList& values);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QPointF start;
        Viewport viewport;
        int firstRow = 0;
        bool moved = false;
        QString guide; ///< The control of the guide that is held, if one is.
    };

    void invalidate();
    void layOut();
    void bringIntoView(const Point& point);
    void scrollTo(int firstRow);
    void zoomAround(QPointF pixel, double factor);
    void pan(QPointF offset);
    void hover(QPointF pixel);
    QString guideAt(QPointF pixel);
    void moveGuide(QPointF pixel);
    void toggle(const QString& name);
    void step(int direction);
    void paintHighlight(QPainter& painter, Hit hit, bool marked);

    PlotPtr m_plot;
    ViewState m_state;
    QStringList m_subject; ///< What the last plot with points was of.
    QScrollBar* m_scrollBar;
    std::optional<PlotPicture> m_picture;
    QPixmap m_pixmap;
    std::vector<Hit> m_marked;
    Hit m_hovered;
    int m_markedLine = -1;
    bool m_markNeedsShowing = false;
    std::optional<Drag> m_drag;
};

} // namespace benchlens
