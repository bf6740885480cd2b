#pragma once

#include "ui/state/cataloguestore.h"

#include <QAbstractItemModel>

namespace benchlens {

/// The tree of runs, filtered by words, with a column each for picking the reference and the compared runs.
class RunTreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { Name, Reference, Compared, ColumnCount };
    enum Role {
        DetailRole = Qt::UserRole,
        /// In the two picking columns: the side's colour, or -1 when it is not picked; nothing when it cannot
        /// be.
        SideColorRole
    };

    using QAbstractItemModel::QAbstractItemModel;

    /// Keeps the items whose path, or whose runs' folders, dates or hardware, hold all the words, and those
    /// above them.
    void setTree(RunTreePtr tree, const QStringList& words);
    /// Marks the request's sides. Views must repaint.
    void setRequest(const Request& request);

    const RunNode* node(const QModelIndex& index) const;
    /// False for an item that is shown only for the sake of those below it.
    bool matchesFilter(const QModelIndex& index) const;
    /// The first items, in the order of the tree, for which `wanted` holds.
    QModelIndexList find(const std::function<bool(const RunNode&)>& wanted, qsizetype most) const;
    /// Whether the side holds exactly this node's runs, or pools them with others.
    static bool isPickedBy(const RunNode& node, const Side& side);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Item {
        const RunNode* node = nullptr;
        std::size_t parent = 0;
        int row = 0;
        std::vector<std::size_t> children;
        bool matches = true;
    };

    bool addItem(const RunNode& node, std::size_t parent, QStringList missingWords);
    QVariant sideColor(const RunNode& node, int column) const;

    RunTreePtr m_tree;
    std::vector<Item> m_items = {Item()}; ///< Depth first, from the root.
    Request m_request;
};

} // namespace benchlens
