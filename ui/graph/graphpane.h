#pragma once

#include "core/report/modelscene.h"
#include "ui/graph/sessionpane.h"

class QComboBox;
class QLayout;
class QToolButton;

namespace benchlens {

class FilterBox;
class GraphView;
class NodeDetails;

/// The network as an interactive drawing, coloured by time or by what changed.
class GraphPane : public SessionPane {
    Q_OBJECT

public:
    explicit GraphPane(std::shared_ptr<ModelSession> shared);

    void openModel(const QString& path);
    /// Selects and centres a node, expanding the scopes that hide it.
    void goToNode(int node);
    /// As PNG or SVG, according to the suffix.
    void exportImage(const QString& path);

    void showLayers(const QStringList& names) override;
    QJsonObject saveState() const override;
    void restoreState(const QJsonObject& state) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* createToolBar();
    void fillModelMenu(QMenu* menu);
    void fillViewMenu(QMenu* menu);

    void takeStudy();
    void arrange(int anchorScope = graph::none);
    void abandonLayout();
    void present(ModelScene scene, int anchorScope = graph::none);
    void toggleScope(int scope);
    void expandAll(bool expanded);

    void select(std::vector<int> nodes, bool centre);
    void announce(int node);
    void search();
    void fillMatchMenu(QMenu* menu);
    void goToMatch(int step);

    GraphView* m_view;
    NodeDetails* m_details;
    QComboBox* m_colouring;
    FilterBox* m_search;
    QToolButton* m_matchCount;

    ModelStudyPtr m_study;
    Arrangement m_arrangement; ///< The one wanted, which the view shows once it is laid out.
    std::vector<int> m_selection;
    std::vector<int> m_matches;
    int m_match = 0;
    QStringList m_layers; ///< Those marked in the Layers table.
    JobRunner m_layout{this};
    JobRunner m_export{this};
};

} // namespace benchlens
