#pragma once

#include "ui/charts/chartframe.h"
#include "ui/charts/plotlegend.h"

namespace benchlens {

/// How the user has moved about in a plot.
struct ViewState {
    QSet<QString> hidden; ///< The names of traces.
    std::optional<Viewport> zoom;
    int firstRow = 0;
    QString title;    ///< These are for exports, in place of what the plot and the size would give.
    int textSize = 0; ///< Pixels.
    QString memo;     ///< The user's note on the analysis.
};

/// A plot laid out at one size. The screen and every export draw this. Only for the GUI thread.
class PlotPicture {
public:
    enum class Use {
        Pane,
        Export ///< It stands alone, so it has a title, and says when it shows only a part.
    };

    PlotPicture(PlotPtr plot, const ViewState& state, QSizeF size, const QPalette& palette, Use use);

    void paint(QPainter& painter);

    /// False when a message stands in for the chart.
    bool hasChart() const { return m_panels.front().frame != nullptr; }
    /// Of the first panel, of the one that holds a pixel, and of a trace's; null if that one is not in view.
    const PlotGeometry& geometry() const { return m_panels.front().geometry; }
    const PlotGeometry& geometryAt(QPointF pixel) const;
    const PlotGeometry* geometryOf(const Trace& trace) const;
    int panelsInView() const { return static_cast<int>(m_panels.size()); }
    const PlotLegend& legend() const { return m_legend; }
    const PlotStyle& style() const { return m_style; }
    /// The rows in view, where the y axis has names; otherwise 0.
    int firstRow() const { return m_firstRow; }
    int rowsInView() const { return m_rowsInView; }
    /// What an export says about the part of the analysis that it shows; empty when that is all of it.
    const QString& subtitle() const { return m_subtitle; }
    /// The height at which all rows would be in view.
    double heightForAllRows() const { return m_heightForAllRows; }

private:
    struct Panel {
        PlotGeometry geometry;
        QRectF bounds;
        std::unique_ptr<ChartFrame> frame;
    };

    QRectF layOutText(Use use, const QString& memo);
    void sharePanels(const QRectF& bounds);
    void pickRows(QRectF& bounds, int firstRow);
    QString describePart(const ViewState& state) const;

    PlotPtr m_plot;
    QSet<QString> m_hidden;
    QSizeF m_size;
    PlotStyle m_style;
    std::vector<Panel> m_panels;
    PlotLegend m_legend;

    QString m_title;
    QString m_subtitle;
    QString m_notes;
    QRectF m_titleBox;
    QRectF m_subtitleBox;
    QRectF m_notesBox;
    int m_firstRow = 0;
    int m_rowsInView = 0;
    double m_heightForAllRows = 0;
};

} // namespace benchlens
