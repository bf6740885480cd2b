#include "ui/window/commandpalette.h"

#include "ui/common/filterbox.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QKeyEvent>
#include <QMenuBar>
#include <QPointer>
#include <QShortcut>
#include <QToolButton>
#include <QTreeWidget>

namespace benchlens {

namespace {

struct Entry {
    QString title; ///< "View > Panes > History".
    QPointer<QAction> action;
};

void collect(const QList<QAction*>& actions, const QString& path, std::vector<Entry>& entries)
{
    for (QAction* action : actions) {
        if (!action->isEnabled() || action->isSeparator() || action->text().isEmpty())
            continue;
        if (QMenu* menu = action->menu()) {
            emit menu->aboutToShow();
            collect(menu->actions(), path + action->iconText() + " > ", entries);
        } else if (action->objectName() != u"commandPalette") {
            entries.push_back({path + action->iconText(), action});
        }
    }
}

void listMatches(QTreeWidget* list, const std::vector<Entry>& entries, const QStringList& words)
{
    list->clear();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Entry& entry = entries[index];
        if (!entry.action || !containsAllWords({entry.title}, words))
            continue;
        auto* item = new QTreeWidgetItem(
            list, {entry.title, entry.action->shortcut().toString(QKeySequence::NativeText)});
        item->setData(0, Qt::UserRole, static_cast<qulonglong>(index));
    }
    list->setCurrentItem(list->topLevelItem(0));
}

} // namespace

void showCommandPalette(QMenuBar* menus)
{
    std::vector<Entry> entries;
    collect(menus->actions(), {}, entries);
    for (const QToolButton* button : menus->window()->findChildren<QToolButton*>()) {
        if (QMenu* menu = button->menu();
            menu && button->isVisible() && button->isEnabled() && !button->accessibleName().isEmpty()) {
            emit menu->aboutToShow();
            collect(menu->actions(), button->accessibleName() + " > ", entries);
        }
    }
    QDialog dialog(menus->window());
    dialog.setObjectName("commandPaletteDialog");
    dialog.setWindowTitle("Find a Command");
    dialog.resize(560, 380);
    auto* words = new FilterBox("Type words of a command or a pane");
    auto* list = new QTreeWidget;
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setColumnWidth(0, 410);
    list->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(words);
    layout->addWidget(list);
    QObject::connect(words, &QLineEdit::textChanged, list,
                     [&] { listMatches(list, entries, words->words()); });
    QObject::connect(words, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    QObject::connect(list, &QTreeWidget::itemClicked, &dialog, &QDialog::accept);
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}) {
        QObject::connect(new QShortcut(key, words), &QShortcut::activated, list, [list, key] {
            QKeyEvent press(QEvent::KeyPress, key, {});
            QApplication::sendEvent(list, &press);
        });
    }
    listMatches(list, entries, {});
    if (dialog.exec() != QDialog::Accepted || !list->currentItem())
        return;
    if (QAction* action = entries[list->currentItem()->data(0, Qt::UserRole).toULongLong()].action)
        action->trigger();
}

} // namespace benchlens
