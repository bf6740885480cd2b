#pragma once

#include <QWidget>

namespace benchlens {

class JobRunner;

/// A job's stage, progress and Cancel button. It appears only while a job has been running for a moment.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    ProgressStrip(JobRunner* jobs, const QString& activity, QWidget* parent = nullptr);

    JobRunner* jobs() const { return m_jobs; }

signals:
    void cancelled();

private:
    JobRunner* m_jobs;
};

} // namespace benchlens
