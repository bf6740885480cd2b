#include "ui/tree/runtreedelegate.h"

#include "core/report/shortnames.h"
#include "ui/common/theme.h"
#include "ui/tree/runtreemodel.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QPainter>

namespace benchlens {

namespace {

bool isActive(const QStyleOptionViewItem& option)
{
    return option.state & (QStyle::State_MouseOver | QStyle::State_Selected);
}

/// Hundreds of suites would each show two buttons that are rarely wanted, and their names need the room.
bool hidesPills(const QStyleOptionViewItem& option, const QModelIndex& index)
{
    const auto isPicked = [&](int column) {
        const QVariant color = index.siblingAtColumn(column).data(RunTreeModel::SideColorRole);
        return color.isValid() && color.toInt() >= 0;
    };
    return static_cast<const RunTreeModel*>(index.model())->node(index)->field == fields::suite &&
           !isActive(option) && !isPicked(RunTreeModel::Reference) && !isPicked(RunTreeModel::Compared);
}

/// Shortened to what tells it from its siblings.
QString fittedName(const QModelIndex& index, const QFontMetrics& metrics, int width)
{
    constexpr int stretch = 40;
    const auto elide = [&](const QString& name) { return metrics.elidedText(name, Qt::ElideMiddle, width); };
    if (QString name = index.data().toString(); elide(name) == name)
        return name;
    const int first = index.row() / stretch * stretch;
    QStringList names;
    for (int row = first; row < first + stretch && index.siblingAtRow(row).isValid(); ++row)
        names << index.siblingAtRow(row).data().toString();
    return shortenedApart(names, elide).value(index.row() - first);
}

void paintName(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index)
{
    QFont font = option.font;
    font.setBold(!index.parent().isValid());
    const QFontMetrics metrics(font);
    QRect space = option.rect.adjusted(2, 0, 0, 0);
    if (const auto* view = qobject_cast<const QAbstractItemView*>(option.widget);
        view && hidesPills(option, index))
        space.setRight(view->viewport()->width() - 3);
    const QString name = fittedName(index, metrics, space.width());
    painter->setFont(font);
    painter->setPen(option.palette.color(QPalette::Text));
    painter->drawText(space, Qt::AlignVCenter | Qt::TextSingleLine, name);

    space.setLeft(space.left() + metrics.horizontalAdvance(name) + 6);
    const QString detail = index.data(RunTreeModel::DetailRole).toString();
    painter->setFont(option.font);
    painter->setPen(option.palette.color(QPalette::PlaceholderText));
    if (space.width() > 3 * option.fontMetrics.averageCharWidth())
        painter->drawText(space, Qt::AlignVCenter | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(detail, Qt::ElideRight, space.width()));
}

void paintPill(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index)
{
    const QVariant color = index.data(RunTreeModel::SideColorRole);
    if (!color.isValid() || hidesPills(option, index))
        return;
    const bool picked = color.toInt() >= 0;
    const QRectF pill = QRectF(option.rect).adjusted(1.5, 3.5, -2.5, -3.5);
    const QColor fill =
        picked ? sideColor(color.toInt(), option.palette) : option.palette.color(QPalette::Base);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setBrush(fill);
    painter->setPen(
        picked ? fill : option.palette.color(isActive(option) ? QPalette::PlaceholderText : QPalette::Mid));
    painter->drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);

    QFont font = option.font;
    font.setPointSizeF(font.pointSizeF() * 0.82);
    font.setBold(picked);
    painter->setFont(font);
    const QColor onFill = qGray(fill.rgb()) > 140 ? Qt::black : Qt::white;
    painter->setPen(picked ? onFill : option.palette.color(QPalette::PlaceholderText));
    painter->drawText(pill, Qt::AlignCenter, index.data().toString());
}

} // namespace

void RunTreeDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const
{
    QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
    painter->save();
    (index.column() == RunTreeModel::Name ? paintName : paintPill)(painter, option, index);
    painter->restore();
}

QSize RunTreeDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const
{
    return {option.fontMetrics.horizontalAdvance("Cmp") + 12, option.fontMetrics.height() + 9};
}

} // namespace benchlens
