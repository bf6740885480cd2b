#pragma once

#include "core/report/parttables.h"
#include "ui/common/jobrunner.h"
#include "ui/common/pane.h"

class QComboBox;
class QLabel;
class QMenu;
class QStackedLayout;
class QToolButton;

namespace benchlens {

class TableView;

/// Where one case's time goes, by class, operator, and layer or kernel, and which parts account for a
/// difference.
class LayersPane : public Pane {
    Q_OBJECT

public:
    LayersPane();

    void showAnalysis(const AnalysisPtr& analysis) override;
    void showLine(int line) override;
    void showLayers(const QStringList& names) override;
    QJsonObject saveState() const override;
    void restoreState(const QJsonObject& state) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Shown;
    /// A row that the user opened.
    struct Opened {
        PartLevel level;
        QString name;
        QStringList ids;
    };

    QWidget* createResults();

    void fillLevels();
    void refresh();
    void display();
    void announceSelection();
    void open(std::size_t row);
    void goBack();
    void addActions(QMenu* menu, std::size_t row);

    AnalysisPtr m_analysis;
    std::shared_ptr<const Shown> m_shown;
    QStringList m_marked;
    std::optional<PartLevel> m_chosenLevel;
    std::vector<Opened> m_opened;

    QStackedLayout* m_pages;
    QLabel* m_emptyMessage;
    QComboBox* m_grouping;
    QToolButton* m_back;
    QComboBox* m_case;
    QComboBox* m_candidate;
    TableView* m_table;
    QLabel* m_total;
    JobRunner m_job{this};
};

} // namespace benchlens
