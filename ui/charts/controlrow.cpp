#include "ui/charts/controlrow.h"

#include "ui/charts/controlfield.h"
#include "ui/common/controls.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QFrame>
#include <QMenu>
#include <QToolButton>

#include <algorithm>

namespace benchlens {

namespace {

constexpr int spacing = 10;

} // namespace

ControlRow::ControlRow(QWidget* parent)
    : QWidget(parent), m_row(new QHBoxLayout), m_moreButton(flatButton("moreControls", {}, "More controls")),
      m_menuButton(flatButton("chartMenu", QStringLiteral("☰"), "Style, scales and export")),
      m_menu(new QMenu(this)), m_endOfSubmenus(m_menu->addSeparator())
{
    auto* popup = new QFrame(this, Qt::Popup);
    popup->setFrameShape(QFrame::StyledPanel);
    m_overflow = new QVBoxLayout(popup);
    m_overflow->setSizeConstraint(QLayout::SetFixedSize);
    connect(m_moreButton, &QToolButton::clicked, this, [this, popup] {
        popup->adjustSize();
        popup->move(
            mapToGlobal(QPoint(std::max(0, m_moreButton->geometry().right() - popup->width()), height())));
        popup->show();
    });
    connect(m_menuButton, &QToolButton::clicked, this,
            [this] { m_menu->popup(mapToGlobal(QPoint(width() - m_menu->sizeHint().width(), height()))); });

    auto* layout = new QHBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->setContentsMargins(6, 2, 2, 2);
    layout->setSpacing(0);
    m_row->setSpacing(spacing);
    layout->addLayout(m_row);
    layout->addStretch();
    layout->addWidget(m_moreButton);
    layout->addWidget(m_menuButton);
    m_moreButton->hide();
    setFixedHeight(fontMetrics().height() + 14);
}

QSize ControlRow::minimumSizeHint() const
{
    return {120, height()};
}

void ControlRow::setControls(const std::vector<Control>& controls)
{
    std::vector<ControlField*> unused = std::exchange(m_fields, {});
    for (const Control& control : controls) {
        if (control.form == Control::Form::Menu ||
            (control.values.size() < 2 && control.form != Control::Form::Text) ||
            (control.onlyFilters && control.current.isEmpty()))
            continue;
        const auto found = std::ranges::find_if(unused, [&](auto* field) { return field->canShow(control); });
        if (found == unused.end()) {
            m_fields.push_back(new ControlField(control, this));
            connect(m_fields.back(), &ControlField::chosen, this, &ControlRow::chosen);
        } else {
            m_fields.push_back(*found);
            (*found)->setControl(control);
            unused.erase(found);
        }
    }
    // What narrows the chart must be seen before what only rearranges it.
    std::ranges::stable_partition(
        m_fields, [](auto* field) { return field->key() != u"x" && field->key() != u"series"; });
    // Later, since one of them may be the sender of the choice that led here.
    for (ControlField* field : unused) {
        m_row->removeWidget(field);
        m_overflow->removeWidget(field);
        field->hide();
        field->deleteLater();
    }
    setSubmenus(controls);
    arrange();
}

void ControlRow::setSubmenus(const std::vector<Control>& controls)
{
    for (QMenu* submenu : std::exchange(m_submenus, {})) {
        m_menu->removeAction(submenu->menuAction());
        submenu->setObjectName({});
        submenu->deleteLater();
    }
    for (const Control& control : controls) {
        if (control.form != Control::Form::Menu)
            continue;
        QMenu* submenu =
            m_submenus.emplace_back(new QMenu(QString(control.title).replace('&', "&&"), m_menu));
        submenu->setObjectName(control.key);
        m_menu->insertMenu(m_endOfSubmenus, submenu);
        auto* group = new QActionGroup(submenu);
        for (qsizetype index = 0; index < control.values.size(); ++index) {
            const QString value = control.values[index];
            QAction* action =
                submenu->addAction(control.titleAt(index), this,
                                   [this, key = control.key, value] { emit chosen(key, {value}); });
            action->setCheckable(true);
            action->setChecked(control.current.contains(value));
            group->addAction(action);
        }
    }
}

void ControlRow::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void ControlRow::arrange()
{
    const auto countThatFit = [this](int room) {
        return std::ranges::count_if(m_fields, [&room](const ControlField* field) {
            room -= field->sizeHint().width() + spacing;
            return room >= 0;
        });
    };
    const int room = width() - m_menuButton->sizeHint().width();
    const auto all = std::ssize(m_fields);
    const auto fitting = countThatFit(room) == all
                             ? all
                             : countThatFit(room - fontMetrics().horizontalAdvance("00 more") - 16);
    m_moreButton->setText(QString("%1 more").arg(all - fitting));
    m_moreButton->setVisible(fitting < all);
    for (int index = 0; index < all; ++index) {
        QBoxLayout* layout = index < fitting ? static_cast<QBoxLayout*>(m_row) : m_overflow;
        const int place = index < fitting ? index : index - static_cast<int>(fitting);
        if (layout->indexOf(m_fields[index]) == place)
            continue;
        m_row->removeWidget(m_fields[index]);
        m_overflow->removeWidget(m_fields[index]);
        layout->insertWidget(place, m_fields[index]);
        m_fields[index]->show();
    }
    if (fitting == all)
        m_overflow->parentWidget()->hide();
}

} // namespace benchlens
