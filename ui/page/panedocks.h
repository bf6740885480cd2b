#pragma once

#include "ui/common/pane.h"

#include <QMainWindow>

namespace benchlens {

/// The panes of one analysis as docks in four groups of tabs. Only the panes that can be seen are kept up to
/// date.
class PaneDocks : public QMainWindow {
    Q_OBJECT

public:
    explicit PaneDocks(const std::vector<Pane*>& panes, QWidget* parent = nullptr);
    ~PaneDocks() override;

    void showAnalysis(const AnalysisPtr& analysis, int line);
    /// Gives a tab to these panes, and takes it from others unless the user asked for them.
    void offer(const QStringList& ids, bool sweepsLoad = false);
    int line() const { return m_line; }

    /// In the order of the default layout.
    std::vector<Pane*> panes() const;
    std::vector<Pane*> visiblePanes() const;
    /// The visible pane that was used last.
    Pane* activePane() const;
    Pane* raisePane(const QString& id);

    void resetLayout();
    /// Only the graph and the model's analysis, for a model without results.
    void arrangeForModel();
    /// Maximises the steps and their chart together.
    void arrangeForHistory();
    /// Gives the active pane all the room, or brings the others back.
    void toggleMaximised();
    QByteArray dockLayout() const;
    void restoreDockLayout(const QByteArray& layout);

signals:
    void lineChanged(int line);
    /// While it shows only a model, there is nothing to compare.
    void showsOnlyModelChanged(bool showsOnlyModel);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Slot {
        Pane* pane = nullptr;
        QDockWidget* dock = nullptr;
        bool visible = false;
        bool offered = false;
        bool wanted = false; ///< It was opened although the analysis cannot fill it.
        bool needsAnalysis = true;
        bool needsLine = true;
        bool needsLayers = false;
    };

    void addPane(Pane* pane);
    Slot* slotOf(const QString& id);
    void showOnly(const std::vector<const Pane*>& panes);
    void updateTabs();
    void updatePanes();
    void updateTitleBars();
    void shareRoom();

    std::vector<Slot> m_slots;
    AnalysisPtr m_analysis;
    int m_line = -1;
    QStringList m_layers;
    QStringList m_suitable;
    Pane* m_active = nullptr;
    QByteArray m_beforeMaximising;
    bool m_needsSizes = true;
    bool m_justRestored = false;
    bool m_sweepsLoad = false;
    bool m_showsOnlyModel = false;
};

} // namespace benchlens
