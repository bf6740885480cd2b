#include "ui/graph/sessionpane.h"

#include "ui/common/controls.h"

#include <QMenu>
#include <QToolButton>

namespace benchlens {

QToolButton* SessionPane::menuButton(const QString& name, const QString& text, const QString& toolTip,
                                     const std::function<void(QMenu*)>& fill)
{
    QToolButton* button = flatButton(name, text, toolTip);
    auto* menu = new QMenu(button);
    connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(menu);
    });
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace benchlens
