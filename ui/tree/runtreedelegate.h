#pragma once

#include <QStyledItemDelegate>

namespace benchlens {

/// Draws an item's name with its detail, and the Ref and Cmp buttons as pills in their side's colour.
class RunTreeDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace benchlens
