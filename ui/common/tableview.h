#pragma once

#include "core/model/diagnostic.h"
#include "ui/common/jobrunner.h"
#include "ui/common/tablemodel.h"

#include <QTableView>

class QMenu;
class QToolButton;

namespace benchlens {

/// Shows a Table: sortable, with bars in cells, a column chooser, copy as text or Markdown, and CSV export.
/// Rows are always numbered as in the Table, whatever the order on screen.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(QWidget* parent = nullptr);

    /// The table must own what its cells read: an export reads them on another thread.
    void setTable(Table table, CellStyler styler = {}, SortKey sortKey = {});
    TableModel* tableModel() const { return m_model; }

    /// Selects the rows and scrolls to the first, without emitting `rowSelected`.
    void showRows(const std::vector<std::size_t>& rows);
    std::vector<std::size_t> selectedTableRows() const;

    /// The visible columns in the order on screen: the selected rows, or all that pass the filter.
    Table visibleTable(bool selectedOnly) const;
    /// Their groups, or else their keys.
    QStringList hiddenColumns() const { return m_hidden; }
    void setHiddenColumns(const QStringList& keys);

    /// Copy, export and the column chooser.
    void fillMenu(QMenu* menu);
    void fillColumnMenu(QMenu* menu);
    /// A button that opens that menu.
    QToolButton* createMenuButton();
    QAction* exportAction() const { return m_exportAction; }
    /// Asks for a file name first.
    void exportCsv();
    void copy(bool asMarkdown);

signals:
    void rowSelected(std::size_t row);
    /// Lets the owner add actions for the row under the pointer.
    void menuRequested(QMenu* menu, std::size_t row);
    void problemFound(const benchlens::Diagnostic& problem);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void fitColumns();

    TableModel* m_model;
    QAction* m_exportAction;
    QStringList m_hidden;
    JobRunner m_export;
    bool m_selecting = false;
};

} // namespace benchlens
