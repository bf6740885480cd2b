#pragma once

#include "tests/support/paths.h"
#include "ui/common/progressstrip.h"
#include "ui/common/tableview.h"
#include "ui/page/panedocks.h"
#include "ui/tree/runtreemodel.h"
#include "ui/window/mainwindow.h"
#include "ui/window/workbench.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QContextMenuEvent>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTest>
#include <QTextDocumentFragment>
#include <QTreeView>

namespace benchlens::test {

constexpr int patienceMs = 60'000;

/// Works the real window with clicks and keys, while testers watch its item models.
class WindowDriver {
public:
    explicit WindowDriver(const QString& catalogue) : window(catalogue)
    {
        window.show();
        for (auto* view : window.findChildren<QAbstractItemView*>(QRegularExpression("Table$|Tree$")))
            new QAbstractItemModelTester(view->model(), view->model());
        settle();
    }

    AnalysisPage* page() const { return window.workbench()->currentPage(); }

    /// By object name, in the current page if it has one.
    template <typename T>
    T* find(const QString& name) const
    {
        T* inPage = page()->findChild<T*>(name);
        return inPage ? inPage : window.findChild<T*>(name);
    }

    /// Waits until no background work is left.
    void settle() const
    {
        const auto idle = [this] {
            return std::ranges::none_of(window.findChildren<JobRunner*>(), &JobRunner::isBusy) &&
                   std::ranges::none_of(window.findChildren<ProgressStrip*>(), &JobRunner::isBusy,
                                        &ProgressStrip::jobs) &&
                   !window.store()->isBusy();
        };
        do {
            QVERIFY(QTest::qWaitFor(idle, patienceMs));
            QTest::qWait(1);
        } while (!idle());
    }

    void open(const QString& path)
    {
        window.open({path});
        settle();
    }

    void trigger(const QString& action) const
    {
        find<QAction>(action)->trigger();
        settle();
    }

    /// Handles the next modal dialog, once `ready` holds for it.
    template <typename Dialog = QDialog>
    void answer(const std::function<void(Dialog*)>& handle, const std::function<bool(Dialog*)>& ready = {})
    {
        auto* timer = new QTimer(&window);
        QObject::connect(timer, &QTimer::timeout, timer, [=] {
            auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
            if (!dialog || (ready && !ready(dialog)))
                return;
            timer->stop();
            handle(dialog);
        });
        timer->start(5);
    }

    void answerWithPath(const QString& path)
    {
        answer<QFileDialog>([path](QFileDialog* dialog) {
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
            static_cast<QDialog*>(dialog)->accept();
        });
    }

    QTreeView* tree() const { return find<QTreeView>("runTree"); }

    /// Labels from the root, joined by " > ".
    QModelIndex item(const QString& path) const
    {
        QModelIndex index;
        for (const QString& label : path.split(" > ")) {
            const auto found = tree()->model()->match(tree()->model()->index(0, 0, index), Qt::DisplayRole,
                                                      label, 1, Qt::MatchExactly);
            if (found.isEmpty())
                return {};
            index = found.front();
        }
        return index;
    }

    void click(const QString& path, int column = RunTreeModel::Name,
               Qt::KeyboardModifiers modifiers = {}) const
    {
        const QModelIndex index = item(path).siblingAtColumn(column);
        QVERIFY2(index.isValid(), qPrintable(path));
        tree()->scrollTo(index);
        QTest::mouseClick(tree()->viewport(), Qt::LeftButton, modifiers, tree()->visualRect(index).center());
        settle();
    }

    /// Picks an entry of the menu that `open` shows; of its submenus, after " > ".
    void chooseInMenu(const std::function<void()>& open, const QString& path)
    {
        bool found = false;
        QTimer timer;
        QObject::connect(&timer, &QTimer::timeout, [&] {
            auto* popup = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            if (!popup)
                return;
            timer.stop();
            QAction* action = actionIn(popup, path);
            found = action && action->isEnabled();
            popup->hide();
            if (found)
                action->trigger();
        });
        timer.start(0);
        open();
        QVERIFY(QTest::qWaitFor([&] { return !timer.isActive(); }, patienceMs));
        QVERIFY2(found, qPrintable(path));
        settle();
    }

    static QAction* actionIn(QMenu* menu, const QString& path)
    {
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find_if(actions, [&](QAction* action) {
            return action->iconText().startsWith(path.section(" > ", 0, 0));
        });
        if (found == actions.end() || !(*found)->menu())
            return found == actions.end() ? nullptr : *found;
        QMenu* submenu = (*found)->menu();
        emit submenu->aboutToShow();
        return actionIn(submenu, path.section(" > ", 1));
    }

    /// Of the selected tree items.
    void chooseInTreeMenu(const QString& text)
    {
        chooseInMenu([this] { emit tree()->customContextMenuRequested({}); }, text);
    }

    void chooseInMenuOf(const QString& button, const QString& text)
    {
        chooseInMenu([&] { QTest::mouseClick(find<QAbstractButton>(button), Qt::LeftButton); }, text);
    }

    void chooseInRowMenu(const QString& table, const QString& text)
    {
        QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, {});
        chooseInMenu([&] { QApplication::sendEvent(find<TableView>(table)->viewport(), &event); }, text);
    }

    void answerWithText(const QString& text)
    {
        answer<QInputDialog>([text](QInputDialog* dialog) {
            dialog->setTextValue(text);
            dialog->accept();
        });
    }

    void answerYes()
    {
        answer<QMessageBox>([](QMessageBox* box) { box->button(QMessageBox::Yes)->click(); });
    }

    /// Clicks Cancel in the next modal dialog, and keeps its title and text.
    void answerWithCancel(QString* seen)
    {
        answer<QDialog>([seen](QDialog* dialog) {
            const auto* box = qobject_cast<QMessageBox*>(dialog);
            *seen = dialog->windowTitle() + (box ? ": " + box->text() : QString());
            const auto* buttons = dialog->findChild<QDialogButtonBox*>();
            QPushButton* cancel = buttons ? buttons->button(QDialogButtonBox::Cancel) : nullptr;
            cancel ? cancel->click() : dialog->reject();
        });
    }

    QStringList titles() const
    {
        QStringList all;
        std::ranges::transform(window.workbench()->pages(), std::back_inserter(all), &AnalysisPage::title);
        return all;
    }

    bool shows(const QString& pane) const
    {
        return std::ranges::count(page()->docks()->visiblePanes(), pane, &QObject::objectName) == 1;
    }

    void choose(const QString& box, const QString& text) const
    {
        auto* combo = find<QComboBox>(box);
        const int index = combo->findText(text, Qt::MatchContains);
        QVERIFY2(index >= 0, qPrintable(text));
        combo->setCurrentIndex(index);
        emit combo->activated(index);
        settle();
    }

    QString text(const QString& label) const
    {
        return QTextDocumentFragment::fromHtml(find<QLabel>(label)->text()).toPlainText();
    }
    QString summary() const { return find<QWidget>("summary")->accessibleDescription(); }
    /// In full, whatever room they have.
    QString notes() const { return find<QWidget>("warnings")->accessibleDescription(); }

    void press(const QString& button) const
    {
        QTest::mouseClick(find<QAbstractButton>(button), Qt::LeftButton);
        settle();
    }

    void filterBy(const QString& text) const
    {
        QTest::keyClicks(find<QLineEdit>("caseFilter"), text + '\r');
        settle();
    }

    /// The cells of the column with this key, top to bottom.
    QStringList column(const QString& key, const QString& table = "significanceTable") const
    {
        const Table shown = find<TableView>(table)->visibleTable(false);
        const std::size_t index = std::ranges::find(shown.columns, key, &Column::key) - shown.columns.begin();
        QStringList cells;
        for (std::size_t row = 0; index < shown.columns.size() && row < shown.rowCount; ++row)
            cells << shown.cell(row, index).text;
        return cells;
    }

    MainWindow window;
};

} // namespace benchlens::test
