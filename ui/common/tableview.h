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

    /// The visible columns in the order on screen: the selected rows, or all.
    Table visibleTable(bool selectedOnly) const;
    /// Their groups, or else their keys.
    QStringList hiddenColumns() const { return m_hidden; }
    void setHiddenColumns(const QStringList& keys);

    /// Copy, export and the column chooser.
    void fillMenu(QMenu* menu);
    void fillColumnMenu(QMenu* menu);
    /// A button that opens that menu.
    QToolButton* createMenuButton();
    /// Puts such a button above the scroll bar, where it takes no row of its own.
    void showMenuButton();
    /// Cells that do not fit are shortened to what tells them apart within their column; those of these
    /// columns, within their row.
    void shortenAcross(int firstColumn, int count);
    /// The columns of text before this one give way, so that it needs no scrolling. No number is cut in half.
    void keepInView(int column);
    /// Its cells are phrases, not names: they get more room, and lose only their ends.
    void setShowsPhrases() { m_showsPhrases = true; }
    /// As it is drawn.
    QString shownText(const QModelIndex& index) const;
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
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    void makeRoom();

    TableModel* m_model;
    QAction* m_exportAction;
    QStringList m_hidden;
    int m_keptInView = -1;
    bool m_showsPhrases = false;
    std::pair<int, int> m_across; ///< The first column, and the one after the last.
    mutable QHash<std::pair<int, int>, QStringList>
        m_shortened; ///< By the row and column of a run's first cell.
    JobRunner m_export{this};
    bool m_selecting = false;
};

} // namespace benchlens
