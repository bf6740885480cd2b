#pragma once

#include "core/report/layertables.h"
#include "ui/common/jobrunner.h"
#include "ui/common/pane.h"

class QComboBox;
class QLabel;
class QStackedLayout;

namespace benchlens {

class TableView;

/// Where one case's time goes, by layer or by operator type, and which parts account for a difference.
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

    QWidget* createResults();
    void fillChoices();
    void refresh();
    void display();
    void announceSelection();

    AnalysisPtr m_analysis;
    std::shared_ptr<const Shown> m_shown;
    QStringList m_marked;

    QStackedLayout* m_pages;
    QLabel* m_emptyMessage;
    QComboBox* m_grouping;
    QComboBox* m_case;
    QComboBox* m_candidate;
    TableView* m_table;
    QLabel* m_total;
    JobRunner m_job;
};

} // namespace benchlens
