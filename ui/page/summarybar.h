#pragma once

#include "core/judge/analysis.h"

#include <QWidget>

class QLabel;

namespace benchlens {

/// The outcome in a sentence, how far to trust it, and links to what would help. Or what is wrong.
class SummaryBar : public QWidget {
    Q_OBJECT

public:
    explicit SummaryBar(QWidget* parent = nullptr);

    /// What its links edit.
    void setRequest(const Request& request) { m_request = request; }
    void showAnalysis(const AnalysisPtr& analysis);
    void showMessage(const QString& message);

signals:
    void requestEdited(const benchlens::Request& request);
    void renamesRequested();
    void readingRequested();
    void settlingRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    void render();
    QString headline() const;
    QString details() const;
    Notes notes() const;
    QStringList remedies() const;
    void follow(const QString& link);

    QLabel* m_headline;
    QLabel* m_details;
    Request m_request;
    AnalysisPtr m_analysis;
    QString m_message;
    bool m_expanded = false;
};

} // namespace benchlens
