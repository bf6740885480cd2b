#pragma once

#include "ui/window/workbench.h"

#include <QUndoStack>

namespace benchlens {

/// What the user has done, for Undo and Redo, and what they have looked at, for Back and Forward.
class ActionLog : public QObject {
    Q_OBJECT

public:
    ActionLog(Workbench* workbench, CatalogueStore* store, QObject* parent);

    QUndoStack* stack() { return &m_stack; }
    /// -1 is back.
    bool canGo(int step) const { return viewAt(step) >= 0; }
    void go(int step);

signals:
    void viewsChanged();
    /// "Undone: Write a Note", since not every change is in view.
    void announced(const QString& text);

private:
    struct View {
        QString page;
        Request request;
    };

    /// For what has been done already. `make` is called with true to take it back, and with false to do it
    /// again.
    void push(const QString& title, const std::function<void(bool)>& make);
    /// Brings the tab to the front too.
    void onPage(const QString& id, const std::function<void(AnalysisPage*)>& change);
    void noteView();
    /// The nearest whose tab is still open; -1 if there is none.
    qsizetype viewAt(int step) const;

    Workbench* m_workbench;
    QUndoStack m_stack;
    QList<View> m_views;
    qsizetype m_view = -1;
    bool m_isMoving = false;
};

} // namespace benchlens
