#include "ui/window/menus.h"

#include "ui/common/controls.h"
#include "ui/common/savedialog.h"
#include "ui/page/panedocks.h"
#include "ui/tree/runbrowser.h"
#include "ui/window/actionlog.h"
#include "ui/window/commandpalette.h"
#include "ui/window/exporter.h"
#include "ui/window/mainwindow.h"
#include "ui/window/measuring.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>

namespace benchlens {

namespace {

class MenuMaker {
public:
    explicit MenuMaker(MainWindow* window) : m_window(window), m_exporter(new Exporter(window)) {}

    void addFileMenu();
    void addEditMenu();
    void addMeasureMenu();
    void addViewMenu();
    void addHelpMenu();

private:
    enum class Needs { Nothing, Reference, Candidate, Analysis };

    QAction* add(const QString& name, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& act, Needs needs = Needs::Nothing);
    /// An action that asks for a file, and hands it to the window.
    void addOpener(const QString& name, const QString& text, const QString& filters,
                   const std::function<void(const QString&)>& use);

    MainWindow* m_window;
    Exporter* m_exporter;
    QMenu* m_menu = nullptr;
};

AnalysisPage* page(MainWindow* window)
{
    return window->workbench()->currentPage();
}

void listRecent(QMenu* menu, MainWindow* window)
{
    for (const QString& folder : window->recentFolders())
        menu->addAction(withoutMnemonic(folder), window, [window, folder] { window->open({folder}); });
    if (menu->isEmpty())
        menu->addAction("No folder has been opened")->setEnabled(false);
}

void listWatched(QMenu* menu, MainWindow* window)
{
    for (const QString& folder : window->recentFolders()) {
        QAction* action = menu->addAction(withoutMnemonic(folder));
        action->setCheckable(true);
        action->setChecked(window->store()->watchedFolders().contains(folder));
        QObject::connect(action, &QAction::toggled, window, [store = window->store(), folder](bool watched) {
            QStringList folders = store->watchedFolders();
            folders.removeAll(folder);
            store->setWatchedFolders(watched ? folders << folder : folders);
        });
    }
    if (menu->isEmpty())
        menu->addAction("No folder has been opened")->setEnabled(false);
}

QAction* MenuMaker::add(const QString& name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& act, Needs needs)
{
    QAction* action = m_menu->addAction(text, keys, m_window, act);
    action->setObjectName(name);
    const auto enable = [action, needs, window = m_window] {
        const Request& request = page(window)->request();
        action->setEnabled(needs == Needs::Nothing || (needs == Needs::Reference && request.reference) ||
                           (needs == Needs::Candidate && request.reference && !request.candidates.empty()) ||
                           (needs == Needs::Analysis && page(window)->analysis()));
    };
    QObject::connect(m_window->workbench(), &Workbench::currentChanged, action, enable);
    enable();
    return action;
}

void MenuMaker::addOpener(const QString& name, const QString& text, const QString& filters,
                          const std::function<void(const QString&)>& use)
{
    add(name, text, {}, [window = m_window, title = QString(text).remove('&').remove(u'…'), filters, use] {
        if (const QString path = QFileDialog::getOpenFileName(window, title, {}, filters); !path.isEmpty())
            use(path);
    });
}

void MenuMaker::addFileMenu()
{
    MainWindow* window = m_window;
    Exporter* exporter = m_exporter;
    const QString workspaces = "BenchLens workspaces (*" + workspaceSuffix + ')';
    m_menu = window->menuBar()->addMenu("&File");
    add("openFolderAction", "&Open Folder…", QKeySequence::Open, [window] { window->askForFolder(); });
    add("openFiles", "Open &Files…", {"Ctrl+Shift+O"},
        [window] { window->open(QFileDialog::getOpenFileNames(window, "Open Files")); });
    fillOnShow(m_menu->addMenu("Open &Recent"), [window](QMenu* menu) { listRecent(menu, window); });
    addOpener("importTable", "Import &Table…",
              "Tables and logs (*.csv *.tsv *.json *.jsonl *.md *.xlsx *.log *.txt);;All files (*)",
              [window](const QString& path) { window->importTable(path); });
    add(
        "folderReading", "How This Folder Was Rea&d…", {"Ctrl+I"},
        [window] { window->showReadingOfCurrentPage(); }, Needs::Reference);
    addOpener("openModel", "Open &Model…", {}, [window](const QString& path) { window->openModel(path); });
    add("openExamplesAction", "Open E&xample Data", {}, [window] { window->openExamples(); });
    fillOnShow(m_menu->addMenu("Wat&ch Folders"), [window](QMenu* menu) { listWatched(menu, window); });
    m_menu->addSeparator();
    addOpener("openWorkspace", "Open &Workspace or Bundle…",
              "Workspaces and bundles (*" + workspaceSuffix + " *" + bundleSuffix + ')',
              [window](const QString& path) { window->open({path}); });
    add("saveWorkspace", "&Save Workspace As…", QKeySequence::Save, [window, workspaces] {
        if (const QString path =
                askSavePath(window, "Save Workspace", "workspace" + workspaceSuffix, workspaces);
            !path.isEmpty())
            window->saveWorkspaceAs(path);
    });
    m_menu->addSeparator();
    add(
        "share", "S&hare…", {"Ctrl+Shift+S"}, [exporter] { exporter->share(); }, Needs::Analysis);
    add(
        "exportReport", "Export Re&port…", {"Ctrl+E"}, [exporter] { exporter->exportReport(); },
        Needs::Analysis);
    add(
        "exportData", "Export All &Values as CSV…", {}, [exporter] { exporter->exportValues(); },
        Needs::Candidate);
    fillOnShow(m_menu->addMenu("&Export Pane"), [exporter](QMenu* menu) { exporter->listPaneExports(menu); });
    m_menu->addSeparator();
    add("quit", "&Quit", {"Ctrl+Q"}, [window] { window->close(); })->setMenuRole(QAction::QuitRole);
}

void MenuMaker::addEditMenu()
{
    MainWindow* window = m_window;
    Exporter* exporter = m_exporter;
    m_menu = window->menuBar()->addMenu("&Edit");
    QAction* undo = window->actionLog()->stack()->createUndoAction(window, "&Undo");
    QAction* redo = window->actionLog()->stack()->createRedoAction(window, "Re&do");
    undo->setObjectName("undo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setObjectName("redo");
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    m_menu->addActions({undo, redo});
    m_menu->addSeparator();
    add(
        "copyCommand", "Copy as &Command", {"Ctrl+Shift+C"}, [exporter] { exporter->copyCommand(); },
        Needs::Analysis);
    add(
        "copyMarkdown", "Copy as &Markdown", {"Ctrl+Shift+M"}, [exporter] { exporter->copyMarkdown(); },
        Needs::Candidate);
    m_menu->addSeparator();
    add("findRun", "Find a &Run", {"Ctrl+L"}, [window] {
        window->showWelcome(false);
        window->runsDock()->show();
        window->browser()->focusFilter();
    });
    add(
        "findCase", "&Filter Cases", QKeySequence::Find, [window] { page(window)->focusFilter(); },
        Needs::Reference);
    m_menu->addSeparator();
    add(
        "swapSides", "&Swap Sides", {"Ctrl+Shift+X"}, [window] { page(window)->swapSides(); },
        Needs::Candidate);
    add(
        "compareAlongAction", "Compare &Along a Parameter…", {"Ctrl+P"},
        [window] { page(window)->compareAlong(); }, Needs::Reference);
    add(
        "pairRenamed", "&Pair Cases…", {"Ctrl+R"}, [window] { page(window)->editRenames(); },
        Needs::Candidate);
    m_menu->addSeparator();
    add("nameTab", "&Name the Analysis…", {"F2"},
        [window] { window->workbench()->renamePage(page(window)); });
    add("noteOnTab", "&Write a Note on the Analysis…", {"Shift+F2"},
        [window] { window->workbench()->writeNote(page(window)); });
}

void MenuMaker::addMeasureMenu()
{
    MainWindow* window = m_window;
    m_menu = window->menuBar()->addMenu("&Measure");
    add("measure", "&Measure…", {"F5"}, [window] { measureAnew(window); });
    add(
        "settle", "&Settle the Inconclusive Cases…", {"Shift+F5"},
        [window] { settleInconclusiveCases(window); }, Needs::Candidate);
}

void MenuMaker::addViewMenu()
{
    MainWindow* window = m_window;
    Workbench* workbench = window->workbench();
    QMenu* view = m_menu = window->menuBar()->addMenu("&View");
    for (const int step : {-1, 1}) {
        ActionLog* log = window->actionLog();
        QAction* action =
            m_menu->addAction(step < 0 ? "&Back" : "&Forward", {step < 0 ? "Alt+Left" : "Alt+Right"}, window,
                              [=] { log->go(step); });
        action->setObjectName(step < 0 ? "back" : "forward");
        action->setEnabled(false);
        QObject::connect(log, &ActionLog::viewsChanged, action,
                         [=] { action->setEnabled(log->canGo(step)); });
    }
    view->addSeparator();
    add("newTab", "&New Analysis", QKeySequence::AddTab, [=] {
        window->showWelcome(false);
        workbench->addPage();
    });
    add(
        "duplicateTab", "&Duplicate Analysis", {"Ctrl+D"}, [=] { workbench->duplicatePage(); },
        Needs::Reference);
    add("closeTab", "&Close Analysis", {"Ctrl+W"}, [=] { workbench->closePage(workbench->currentPage()); });
    add("nextTab", "Ne&xt Analysis", {"Ctrl+PgDown"}, [=] { workbench->stepPage(1); });
    add("previousTab", "Pre&vious Analysis", {"Ctrl+PgUp"}, [=] { workbench->stepPage(-1); });
    QAction* sideBySide = add("sideBySide", "Two &Side by Side", {"Ctrl+\\"},
                              [=] { workbench->setSideBySide(!workbench->isSideBySide()); });
    view->addSeparator();

    m_menu = view->addMenu("&Panes");
    const QStringList numbered = {"performance", "speedup", "significance", "specs", "distribution",
                                  "heatmap",     "history", "layers",       "graph"};
    for (const Pane* pane : page(window)->docks()->panes()) {
        const QString id = pane->objectName();
        const qsizetype number = numbered.indexOf(id) + 1;
        add("show_" + id, pane->windowTitle(),
            number > 0 ? QKeySequence("Ctrl+" + QString::number(number)) : QKeySequence(),
            [window, id] { page(window)->docks()->raisePane(id)->setFocus(); });
    }
    m_menu = view;
    add(
        "showHistory", "&History and Steps", {"Ctrl+H"},
        [window] { page(window)->docks()->arrangeForHistory(); }, Needs::Reference);
    add("maximisePane", "&Maximise Pane", {"Ctrl+M"}, [window] { page(window)->docks()->toggleMaximised(); });
    window->runsDock()->toggleViewAction()->setObjectName("showRuns");
    window->problemsDock()->toggleViewAction()->setObjectName("showProblems");
    view->addActions({window->runsDock()->toggleViewAction(), window->problemsDock()->toggleViewAction()});
    add("resetLayout", "&Reset Layout", {}, [window] { window->resetLayout(); });
    view->addSeparator();
    QAction* dark = add("darkTheme", "Dar&k Theme", {"Ctrl+Shift+D"}, [window] {
        window->setTheme(window->theme() == Theme::Dark ? Theme::Light : Theme::Dark);
    });
    sideBySide->setCheckable(true);
    dark->setCheckable(true);
    QObject::connect(view, &QMenu::aboutToShow, window, [=] {
        sideBySide->setChecked(workbench->isSideBySide());
        dark->setChecked(window->theme() == Theme::Dark);
    });
}

void MenuMaker::addHelpMenu()
{
    MainWindow* window = m_window;
    m_menu = window->menuBar()->addMenu("&Help");
    add("commandPalette", "Find a &Command…", {"Ctrl+K"},
        [window] { showCommandPalette(window->menuBar()); });
    add("quickHelp", "&Quick Help", QKeySequence::HelpContents, [window] {
        QMessageBox::information(
            window, "Quick Help",
            "<p><b>Pick runs.</b> In the tree, click <i>Ref</i> on the reference and <i>Cmp</i> on each run "
            "to compare, "
            "or press R and C. Ctrl+click pools reruns into one side. Click a network to see it alone.</p>"
            "<p><b>Read the verdicts.</b> A speedup above 1 is always better. ▲ improved and ▼ regressed are "
            "significant and "
            "at least the threshold; ≈ unchanged rules out a larger change; ? inconclusive is neither.</p>"
            "<p><b>Find the pattern.</b> Click a finding or a verdict count to show only its cases, or group "
            "them by a field.</p>"
            "<p><b>Look closer.</b> A row, a point and a tree item select each other. Double-click a pane's "
            "tab to maximise it.</p>");
    });
    add("about", "&About BenchLens", {}, [window] {
        QMessageBox::about(
            window, "About BenchLens",
            "<h3>BenchLens " + QApplication::applicationVersion() +
                "</h3><p>What got faster or slower, by how much, is it real, and where?</p><p>Catalogue: " +
                window->store()->path().toHtmlEscaped() +
                "</p><p>Built with Qt Charts, so this program is distributed under the GNU GPL, version "
                "3.</p>");
    })->setMenuRole(QAction::AboutRole);
}

} // namespace

void createMenus(MainWindow* window)
{
    MenuMaker maker(window);
    maker.addFileMenu();
    maker.addEditMenu();
    maker.addMeasureMenu();
    maker.addViewMenu();
    maker.addHelpMenu();
}

} // namespace benchlens
