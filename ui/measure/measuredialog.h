#pragma once

#include "core/runner/measurement.h"
#include "ui/common/jobrunner.h"

#include <QDialog>
#include <QTimer>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace benchlens {

class TableView;

/// Shows two commands for approval, runs them in rounds, and shows the intervals narrow. Nothing runs before
/// Start.
class MeasureDialog : public QDialog {
    Q_OBJECT

public:
    MeasureDialog(const MeasurePlan& plan, const QString& title, QWidget* parent = nullptr);

    /// The plan that was last started, if that has left results.
    const std::optional<MeasurePlan>& measured() const { return m_measured; }
    /// While it measures, this only stops that.
    void reject() override;

signals:
    void measuringChanged(bool measuring);

private:
    /// What the job and the dialog share.
    struct Watch {
        std::mutex mutex;
        MeasureStatus status;
        std::atomic<bool> stop = false;
    };

    QWidget* createForm();
    Result<MeasurePlan> enteredPlan() const;
    void start();
    void setMeasuring(bool measuring);
    void showStatus(const MeasureStatus& status);
    void finish(const Result<MeasureStatus>& status);

    MeasurePlan m_plan;
    std::optional<MeasurePlan> m_measured;
    std::array<QLineEdit*, 2> m_commands;
    QComboBox* m_harness;
    QPlainTextEdit* m_cases;
    QLineEdit* m_directory;
    QLineEdit* m_results;
    QLineEdit* m_budget;
    QDoubleSpinBox* m_threshold;
    QWidget* m_form;
    QLabel* m_state;
    QProgressBar* m_progress;
    TableView* m_table;
    QPushButton* m_start;
    QPushButton* m_close;
    AnalysisPtr m_shown;
    std::shared_ptr<Watch> m_watch;
    QTimer m_refresh;
    JobRunner m_job;
};

} // namespace benchlens
