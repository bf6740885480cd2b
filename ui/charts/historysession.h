#pragma once

#include "core/report/plots/historyfigure.h"
#include "core/select/library.h"
#include "ui/common/jobrunner.h"

namespace benchlens {

/// The history of the reference's toolkit and target, loaded in the background for the panes of one tab.
class HistorySession : public QObject {
    Q_OBJECT

public:
    explicit HistorySession(std::shared_ptr<Library> library);

    JobRunner* jobs() { return &m_jobs; }
    void follow(const AnalysisPtr& analysis);
    const CommitSource& commits() const { return m_commits; }
    void setCommits(const CommitSource& source);

    /// Null while there is none.
    const HistoryPtr& history() const { return m_history; }
    /// Why there is none.
    const QString& reason() const { return m_reason; }
    /// The step whose two sides the analysis compares; null if it compares something else.
    const HistoryStep* comparedStep() const;

signals:
    void changed();

private:
    void load();
    void show(HistoryPtr history, const QString& reason);

    std::shared_ptr<Library> m_library;
    AnalysisPtr m_analysis;
    CommitSource m_commits;
    HistoryPtr m_history;
    QString m_reason;
    JobRunner m_jobs{this};
};

} // namespace benchlens
