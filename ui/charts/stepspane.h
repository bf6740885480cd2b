#pragma once

#include "ui/charts/historysession.h"
#include "ui/common/pane.h"

class QLabel;
class QMenu;
class QToolButton;

namespace benchlens {

class TableView;

/// The history as a list of steps. Selecting one asks to compare its two sides.
class StepsPane : public Pane {
    Q_OBJECT

public:
    explicit StepsPane(std::shared_ptr<HistorySession> session);

    void showAnalysis(const AnalysisPtr& analysis) override { m_session->follow(analysis); }
    QJsonObject saveState() const override;
    void restoreState(const QJsonObject& state) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    void showSteps();
    void addStepActions(QMenu* menu, std::size_t row);
    void fillRepositoryMenu(QMenu* menu);

    std::shared_ptr<HistorySession> m_session;
    QLabel* m_summary;
    QLabel* m_cautions;
    QToolButton* m_step;
    TableView* m_view;
};

} // namespace benchlens
