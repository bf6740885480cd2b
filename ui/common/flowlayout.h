#pragma once

#include <QLayout>

namespace benchlens {

/// Sets its items in a row, and wraps to further rows when they do not fit.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(QWidget* parent);
    ~FlowLayout() override;

    /// Removes the widgets, and deletes them once their own signals have returned.
    void clear();

    void addItem(QLayoutItem* item) override { m_items << item; }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override;
    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override;
    void setGeometry(const QRect& area) override;

private:
    /// One rectangle for each item, from the origin.
    QList<QRect> arrange(int width) const;

    QList<QLayoutItem*> m_items;
};

} // namespace benchlens
