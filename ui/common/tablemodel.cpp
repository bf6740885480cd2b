#include "ui/common/tablemodel.h"

#include "ui/common/theme.h"

#include <QFont>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchlens {

namespace {

/// Sorts (key, row) pairs by key; equal keys keep the table's order whichever way the sort goes.
template <typename Key, typename Less>
void sortKeyed(std::vector<std::pair<Key, std::size_t>>& keyed, Qt::SortOrder order, Less less)
{
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        return order == Qt::AscendingOrder ? less(a.first, b.first) : less(b.first, a.first);
    });
}

/// Numbers come first, then text, then empty cells.
std::vector<std::size_t> sortedRows(std::vector<std::size_t> rows, const Table& table, const SortKey& sortKey,
                                    int column, Qt::SortOrder order)
{
    std::ranges::sort(rows);
    if (column < 0)
        return rows;
    std::vector<std::pair<double, std::size_t>> numbers;
    std::vector<std::pair<QString, std::size_t>> texts;
    std::vector<std::size_t> empty;
    for (const std::size_t row : rows) {
        const std::optional<double> key = sortKey ? sortKey(row, column) : std::nullopt;
        Cell cell = key ? Cell{{}, *key} : table.cell(row, column);
        if (!std::isnan(cell.number))
            numbers.emplace_back(cell.number, row);
        else if (!cell.text.isEmpty())
            texts.emplace_back(std::move(cell.text), row);
        else
            empty.push_back(row);
    }
    sortKeyed(numbers, order, std::less());
    sortKeyed(texts, order, naturalLess);
    const auto row = [](const auto& keyed) { return keyed.second; };
    auto next = std::ranges::transform(numbers, rows.begin(), row).out;
    next = std::ranges::transform(texts, next, row).out;
    std::ranges::copy(empty, next);
    return rows;
}

} // namespace

void TableModel::setTable(Table table, CellStyler styler, SortKey sortKey)
{
    beginResetModel();
    // The sort follows its column, wherever the new table has it.
    const QString sortedKey = m_sortColumn < 0 ? QString() : m_table.columns[m_sortColumn].key;
    const auto sorted = std::ranges::find(table.columns, sortedKey, &Column::key);
    m_sortColumn =
        m_sortColumn < 0 || sorted == table.columns.end() ? -1 : int(sorted - table.columns.begin());
    m_table = std::move(table);
    m_headings.clear();
    m_styler = std::move(styler);
    m_sortKey = std::move(sortKey);

    arrange();
    endResetModel();
}

void TableModel::setHeadings(int firstColumn, const QStringList& headings)
{
    for (int column = firstColumn; const QString& heading : headings)
        m_headings.insert(column++, heading);
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

int TableModel::shownRow(std::size_t tableRow) const
{
    const auto found = std::ranges::find(m_order, tableRow);
    return found == m_order.end() ? -1 : static_cast<int>(found - m_order.begin());
}

CellStyle TableModel::style(const QModelIndex& index) const
{
    return m_styler && index.isValid() ? m_styler(tableRow(index.row()), index.column()) : CellStyle();
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto text = [&] { return m_table.cell(tableRow(index.row()), index.column()).text; };
    const auto colorOrNone = [](const QColor& color) {
        return color.isValid() ? QVariant(color) : QVariant();
    };
    switch (role) {
    case Qt::DisplayRole: return text();
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter |
                   (m_table.columns[index.column()].numeric ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ForegroundRole: return colorOrNone(style(index).foreground);
    case Qt::BackgroundRole: return colorOrNone(style(index).background);
    case Qt::FontRole: {
        QFont bold;
        bold.setBold(true);
        return style(index).bold ? QVariant(bold) : QVariant();
    }
    case Qt::ToolTipRole: {
        const QString tip = style(index).toolTip;
        return plainToolTip(tip.isEmpty() ? text() : tip);
    }
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Column& column = m_table.columns[section];
    switch (role) {
    case Qt::DisplayRole: return m_headings.value(section, column.title);
    case Qt::ToolTipRole: return plainToolTip((column.title + '\n' + column.explanation).trimmed());
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (column.numeric ? Qt::AlignRight : Qt::AlignLeft));
    default: return {};
    }
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column < columnCount() ? column : -1;
    m_sortOrder = order;
    if (isLarge())
        sortInBackground();
    else
        reorder(sorter()());
}

void TableModel::arrange()
{
    m_sorting.cancel();
    m_order.resize(m_table.rowCount);
    std::iota(m_order.begin(), m_order.end(), 0);

    if (m_sortColumn < 0)
        return;
    if (isLarge())
        sortInBackground();
    else
        m_order = sorter()();
}

bool TableModel::isLarge() const
{
    constexpr std::size_t mostSortedAtOnce = 5000;
    return m_order.size() > mostSortedAtOnce;
}

std::function<std::vector<std::size_t>()> TableModel::sorter() const
{
    return std::bind_front(sortedRows, m_order, m_table, m_sortKey, m_sortColumn, m_sortOrder);
}

void TableModel::sortInBackground()
{
    m_sorting.start([sorted = sorter()](const Progress&) { return sorted(); },
                    [this](std::vector<std::size_t> order) { reorder(std::move(order)); });
}

void TableModel::reorder(std::vector<std::size_t> order)
{
    emit layoutAboutToBeChanged();
    const QModelIndexList before = persistentIndexList();
    const std::vector<std::size_t> oldOrder = std::exchange(m_order, std::move(order));
    std::vector<int> placeOf(m_table.rowCount);
    for (int row = 0; row < rowCount(); ++row)
        placeOf[tableRow(row)] = row;
    QModelIndexList after;
    for (const QModelIndex& old : before)
        after << index(placeOf[oldOrder[old.row()]], old.column());
    changePersistentIndexList(before, after);
    emit layoutChanged();
}

} // namespace benchlens
