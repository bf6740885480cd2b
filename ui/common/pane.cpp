#include "ui/common/pane.h"

#include "ui/common/tableview.h"

namespace benchlens {

Pane::Pane(const QString& id, const QString& title)
{
    setObjectName(id);
    setWindowTitle(title);
    setAccessibleName(title);
}

QList<QAction*> Pane::exportActions() const
{
    const auto* table = findChild<TableView*>();
    return table ? QList{table->exportAction()} : QList<QAction*>();
}

} // namespace benchlens
