#pragma once

#include "core/report/plots/figure.h"
#include "ui/charts/chartexport.h"
#include "ui/common/pane.h"

class QMenu;

namespace benchlens {

class ChartView;
class ControlRow;

/// A figure under its controls. Its widgets are made when it is first given an analysis or shown.

class ChartPane : public Pane {
    Q_OBJECT

public:
    ChartPane(const QString& id, const QString& title);

    QList<QAction*> exportActions() const override { return m_exportActions; }
    QJsonObject saveState() const override;
    void restoreState(const QJsonObject& state) override;

    void showMemo(const QString& memo) override { m_lettering.memo = memo; }
    const PlotChoices& chosen() const { return m_choices; }
    /// Null before it is first shown.
    PlotPtr plot() const;
    /// With the zoom, hidden series and lettering that the user has set.
    ViewState exportState() const;

protected:
    /// Shows the figure for the present choices.
    virtual void redraw() = 0;
    virtual void pick(const Point& point) = 0;

    void showFigure(Figure figure);
    PlotChoices& choices() { return m_choices; }
    ChartView& view();
    void showEvent(QShowEvent* event) override;

private:
    void addExportActions();
    void makeWidgets();
    void addSizeMenu(QMenu& menu);
    void askImageSize();
    void askLettering();
    /// Tall enough for every row; absent if that cannot be, and the user wants no part.
    std::optional<ExportOptions> exportOptions();
    void exportAs(const QString& format);

    PlotChoices m_choices;
    QSize m_imageSize = ExportOptions().size;
    ViewState m_lettering;
    QAction* m_doubleResolution;
    QList<QAction*> m_exportActions;
    ControlRow* m_controls = nullptr;
    ChartView* m_view = nullptr;
};

} // namespace benchlens
