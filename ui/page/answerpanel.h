#pragma once

#include "core/explain/findings.h"

#include <QFrame>

class QScrollArea;

namespace benchlens {

class FindingsList;

/// The answer: speedups, verdict counts and findings. Or what is wrong. Its height never changes, so the
/// panes below it stay put.
class AnswerPanel : public QFrame {
    Q_OBJECT

public:
    AnswerPanel();

    void showAnalysis(const AnalysisPtr& analysis, const std::vector<Explanation>& explanations);
    void showMessage(const QString& message);

signals:
    void filtersPicked(const benchlens::Filters& filters);

protected:
    void changeEvent(QEvent* event) override;

private:
    void render();
    void showResults();

    QScrollArea* m_results;
    FindingsList* m_findings;
    AnalysisPtr m_analysis;
    std::vector<Explanation> m_explanations;
    QString m_message;
};

} // namespace benchlens
