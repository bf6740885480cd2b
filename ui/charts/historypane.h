#pragma once

#include "core/report/plots/historyfigure.h"
#include "ui/charts/chartpane.h"
#include "ui/common/jobrunner.h"

namespace benchlens {

/// One case across all the runs of the reference's toolkit and target, which it loads in the background.
/// A click on a change point asks to compare the runs on its two sides.
class HistoryPane : public ChartPane {
    Q_OBJECT

public:
    explicit HistoryPane(std::shared_ptr<Library> library);

    void showAnalysis(const AnalysisPtr& analysis) override;
    void showLine(int line) override;

protected:
    void redraw() override;
    void pick(const Point& point) override;

private:
    void showHistory(HistoryPtr history, const QString& reason);
    void chooseSelectedCase();

    std::shared_ptr<Library> m_library;
    AnalysisPtr m_analysis;
    int m_line = -1;
    HistoryPtr m_history;
    const CaseHistory* m_shown = nullptr;
    QString m_reason; ///< Why there is no history.
    JobRunner m_jobs;
};

} // namespace benchlens
