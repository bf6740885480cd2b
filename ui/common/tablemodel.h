#pragma once

#include "core/report/table.h"
#include "ui/common/jobrunner.h"

#include <QAbstractTableModel>
#include <QColor>

namespace benchlens {

/// How one cell looks beyond its text.
struct CellStyle {
    QColor foreground;
    QColor background;
    bool bold = false;
    /// A bar under the text, between two fractions of the cell's width; none when they are equal.
    double barFrom = 0;
    double barTo = 0;
    QColor barColor;
    QString toolTip; ///< Plain text; the cell's own text when empty.
};

using CellStyler = std::function<CellStyle(std::size_t row, std::size_t column)>;
/// The number that a cell sorts by, for tables whose cells are slow to make; nothing to use the cell itself.
using SortKey = std::function<std::optional<double>(std::size_t row, std::size_t column)>;

/// A sorted view of a Table.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(Table table, CellStyler styler = {}, SortKey sortKey = {});
    const Table& table() const { return m_table; }
    /// Shorter titles to show from this column on, until the next table.
    void setHeadings(int firstColumn, const QStringList& headings);

    /// The table's rows as they are shown.
    const std::vector<std::size_t>& order() const { return m_order; }
    std::size_t tableRow(int shownRow) const { return m_order[static_cast<std::size_t>(shownRow)]; }
    /// -1 when there is no such row.
    int shownRow(std::size_t tableRow) const;
    int sortColumn() const { return m_sortColumn; }
    /// A large table is sorted in the background, and keeps its order until then.
    bool isSorting() const { return m_sorting.isBusy(); }
    CellStyle style(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Column -1 restores the table's own order.
    void sort(int column, Qt::SortOrder order) override;

private:
    void arrange();
    bool isLarge() const;
    /// Gives the shown rows in the wanted order, on any thread.
    std::function<std::vector<std::size_t>()> sorter() const;
    void sortInBackground();
    void reorder(std::vector<std::size_t> order);

    Table m_table;
    QHash<int, QString> m_headings;
    CellStyler m_styler;

    SortKey m_sortKey;
    std::vector<std::size_t> m_order;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    JobRunner m_sorting{this};
};

} // namespace benchlens
