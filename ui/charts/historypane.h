#pragma once

#include "ui/charts/chartpane.h"
#include "ui/charts/historysession.h"

namespace benchlens {

/// One case, or the cases of one step, across the runs. A click on a change point asks to compare the runs on
/// its two sides.
class HistoryPane : public ChartPane {
    Q_OBJECT

public:
    explicit HistoryPane(std::shared_ptr<HistorySession> session);

    void showAnalysis(const AnalysisPtr& analysis) override;
    void showLine(int line) override;

protected:
    void redraw() override;
    void pick(const Point& point) override;

private:
    void followSession();
    void chooseSelectedCase();

    std::shared_ptr<HistorySession> m_session;
    AnalysisPtr m_analysis;
    int m_line = -1;
    QString m_step; ///< The last that was compared, so that the chart turns to each only once.
    HistoryPtr m_history;
    const CaseHistory* m_shown = nullptr;
};

} // namespace benchlens
