#pragma once

#include "ui/common/jobrunner.h"
#include "ui/common/pane.h"

class QComboBox;
class QSpinBox;

namespace benchlens {

class TimelineView;

/// One step of each side of a profiled case, aligned at their starts.
class TimelinePane : public Pane {
    Q_OBJECT

public:
    TimelinePane();

    void showAnalysis(const AnalysisPtr& analysis) override;
    void showLine(int line) override;
    void showLayers(const QStringList& names) override;
    QList<QAction*> exportActions() const override { return {m_export}; }

private:
    void refresh();
    void select(const QString& id);
    void exportImage();

    AnalysisPtr m_analysis;
    QComboBox* m_case;
    QComboBox* m_candidate;
    QSpinBox* m_step;
    TimelineView* m_view;
    QAction* m_export;
    JobRunner m_job{this};
    JobRunner m_saving{this};
};

} // namespace benchlens
