#include "ui/common/flowlayout.h"

#include <QWidget>

namespace benchlens {

FlowLayout::FlowLayout(QWidget* parent) : QLayout(parent)
{
    setContentsMargins({});
    QLayout::setSpacing(6);
}

FlowLayout::~FlowLayout()
{
    qDeleteAll(m_items);
}

void FlowLayout::clear()
{
    for (QLayoutItem* item : std::exchange(m_items, {})) {
        item->widget()->hide();
        item->widget()->setObjectName(QString());
        item->widget()->deleteLater();
        delete item;
    }
    invalidate();
}

QLayoutItem* FlowLayout::takeAt(int index)
{
    return index >= 0 && index < count() ? m_items.takeAt(index) : nullptr;
}

int FlowLayout::heightForWidth(int width) const
{
    int height = 0;
    for (const QRect& place : arrange(width))
        height = std::max(height, place.bottom() + 1);
    return height;
}

QSize FlowLayout::sizeHint() const
{
    return {0, heightForWidth(QWIDGETSIZE_MAX)};
}

void FlowLayout::setGeometry(const QRect& area)
{
    QLayout::setGeometry(area);
    const QList<QRect> places = arrange(area.width());
    for (qsizetype index = 0; index < places.size(); ++index)
        m_items[index]->setGeometry(places[index].translated(area.topLeft()));
}

QList<QRect> FlowLayout::arrange(int width) const
{
    int rowHeight = 0;
    for (const QLayoutItem* item : m_items)
        rowHeight = std::max(rowHeight, item->sizeHint().height());
    QList<QRect> places;
    QPoint next;
    for (const QLayoutItem* item : m_items) {
        const QSize size = item->sizeHint();
        if (next.x() > 0 && next.x() + size.width() > width)
            next = {0, next.y() + rowHeight + 2};
        places << QRect(next + QPoint(0, (rowHeight - size.height()) / 2), size);
        next.rx() += item->isEmpty() ? 0 : size.width() + spacing();
    }
    return places;
}

} // namespace benchlens
