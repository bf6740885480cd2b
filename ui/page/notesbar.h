#pragma once

#include "ui/page/pageoutcome.h"

#include <QLabel>

namespace benchlens {

/// How far to trust the answer, and links to what would help. One line until it is unfolded.
class NotesBar : public QLabel {
    Q_OBJECT

public:
    NotesBar();

    /// What its links edit.
    void setRequest(const Request& request) { m_request = request; }
    /// The user's own note, which comes first.
    void setMemo(const QString& memo);

    void showOutcome(const PageOutcome& outcome);

signals:
    void requestEdited(const benchlens::Request& request);
    void renamesRequested();
    void readingRequested();
    void settlingRequested();

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Link {
        QString name;
        QString text;
    };

    void render();
    QList<Link> remedies() const;
    void follow(const QString& link);

    Request m_request;
    AnalysisPtr m_analysis;
    QString m_memo;
    QString m_onFindings;
    Notes m_notes;
    QList<Link> m_remedies;
    QString m_fairMetric; ///< The one shown for each accelerator, where the sides used other numbers of them.
    bool m_expanded = false;
};

} // namespace benchlens
