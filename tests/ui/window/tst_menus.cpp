#include "tests/ui/window/threeversions.h"
#include "ui/charts/chartview.h"
#include "ui/common/progressstrip.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QSemaphore>
#include <QTabBar>
#include <QThread>

using namespace benchlens;

class MenusTest : public QObject, test::ThreeVersions {
    Q_OBJECT

    /// Each action that opens a dialog, and a part of its title.
    static QMap<QString, QString> dialogs()
    {
        return {{"openFolderAction", "Open Folder"},
                {"openFiles", "Open Files"},
                {"importTable", "Import Table"},
                {"folderReading", "Read"},
                {"openModel", "Open Model"},
                {"openWorkspace", "Open Workspace"},
                {"saveWorkspace", "Save Workspace"},
                {"share", "Share 1 Tab and 2 Runs"},
                {"exportReport", "Export Report"},
                {"exportData", "Export All Values"},
                {"compareAlongAction", "Compare Along"},
                {"pairRenamed", "Pair"},
                {"nameTab", "Name the Analysis"},
                {"noteOnTab", "Note on the Analysis"},
                {"commandPalette", "Find a Command"},
                {"quickHelp", "Pick runs"},
                {"about", "GPL"}};
    }

    ChartView* chart() const { return m_ui->find<Pane>("speedup")->findChild<ChartView*>(); }

    void inMenuBar(const QString& entry)
    {
        QMenu all;
        all.addActions(m_ui->window.menuBar()->actions());
        test::WindowDriver::actionIn(&all, entry)->trigger();
        m_ui->settle();
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : &m_ui->window, key,
                        modifiers);
        m_ui->settle();
    }

private slots:
    void init() { setUp(); }
    void cleanup() { m_ui.reset(); }

    /// Whoever adds an action must say here what it does.
    void everyActionOfTheMenuBarIsTested()
    {
        const QStringList elsewhere = {"undo",       "redo",         "back",        "forward",
                                       "sideBySide", "darkTheme",    "resetLayout", "maximisePane",
                                       "closeTab",   "duplicateTab", "copyCommand", "copyMarkdown",
                                       "measure",    "settle"};
        const QStringList below = {
            "quit",    "openExamplesAction", "findRun",     "findCase", "swapSides",   "newTab",
            "nextTab", "previousTab",        "showHistory", "showRuns", "showProblems"};
        QList<QKeySequence> keys;
        for (const QAction* heading : m_ui->window.menuBar()->actions()) {
            for (const QAction* action : heading->menu()->actions()) {
                const QString name = action->objectName();
                QVERIFY2(action->isSeparator() || action->menu() || dialogs().contains(name) ||
                             (elsewhere + below).contains(name),
                         qPrintable(action->text()));
                QVERIFY2(!keys.contains(action->shortcut()), qPrintable(name));
                keys << action->shortcuts();
            }
        }
    }

    void aCancelledDialogChangesNothing()
    {
        const auto state = [this] {
            return std::tuple(m_ui->page()->request(), m_ui->titles(),
                              m_ui->window.store()->tree()->catalogue->revision,
                              QDir(path("")).entryList({"*.csv", "*.html", "*bundle", "workspace*"}));
        };
        const auto before = state();
        for (const QString& action : dialogs().keys()) {
            QString seen;
            m_ui->answerWithCancel(&seen);
            m_ui->trigger(action);
            VERIFY_CONTAINS(seen, dialogs()[action]);
        }
        const QMap<QString, QString> ofRuns = {{"Correct Names", "Correct 1 Run"},
                                               {"Write a Note", "Note on 1 Run"},
                                               {"Attach Specs", "Attach"},
                                               {"Enter Peaks", "Peak"},
                                               {"Remove", "(gbench, default, v3, r)"},
                                               {"How This Folder", "Read"}};
        const QMap<QString, QString> ofProjects = {{"Rename Project", "Rename"},
                                                   {"Remove Project", "results, with its 3 runs"}};
        for (const auto& [item, entries] : {std::pair(version(3), ofRuns), {"results", ofProjects}}) {
            m_ui->click(item);
            for (const QString& entry : entries.keys()) {
                QString seen;
                m_ui->answerWithCancel(&seen);
                m_ui->chooseInTreeMenu(entry);
                VERIFY_CONTAINS(seen, entries[entry]);
            }
        }
        QVERIFY(state() == before);
    }

    void everyCancelOfBackgroundWorkStopsIt()
    {
        m_ui->trigger("show_graph");
        m_ui->trigger("show_model");
        const QList<ProgressStrip*> strips = m_ui->window.findChildren<ProgressStrip*>();
        QVERIFY(strips.size() >= 7);
        for (ProgressStrip* strip : strips) {
            const auto stopped = std::make_shared<QSemaphore>();
            bool delivered = false;
            const auto started = std::make_shared<QSemaphore>();
            strip->jobs()->start(
                [=](const Progress& progress) {
                    started->release();
                    while (!progress.cancelled())
                        QThread::msleep(1);
                    stopped->release();
                    return 0;
                },
                [&](int) { delivered = true; });
            QVERIFY(started->tryAcquire(1, test::patienceMs));
            strip->findChild<QAbstractButton*>("cancel")->click();
            QVERIFY(stopped->tryAcquire(1, test::patienceMs));
            m_ui->settle();
            QVERIFY(!delivered);
        }
        VERIFY_CONTAINS(m_ui->summary(), "The comparison was cancelled");
    }

    void theFileMenuOpensAndWrites()
    {
        m_ui->answerWithPath(path("all.csv"));
        m_ui->trigger("exportData");
        QVERIFY(waitForFile("all.csv") && test::readFile(path("all.csv")).count('\n') == 4);
        m_ui->answerWithPath(path("specs.csv"));
        inMenuBar("File > Export Pane > Machine specs > Export as CSV");
        QVERIFY(waitForFile("specs.csv") && test::readFile(path("specs.csv")).contains("CPU count"));
        inMenuBar("File > Watch Folders > " + path("results"));
        QVERIFY(m_ui->window.store()->watchedFolders().isEmpty());

        m_ui->answerWithPath(test::writeGbench(path("lone/r.json"), {{"lone", 1}}));
        m_ui->trigger("openFiles");
        QVERIFY(m_ui->item("lone").isValid());
        inMenuBar("File > Open Recent > " + path("results"));
        QCOMPARE(m_ui->page()->title(), "v2 vs v3");
        m_ui->window.saveWorkspaceAs(path("w.benchlens"));
        m_ui->trigger("closeTab");
        m_ui->answerWithPath(path("w.benchlens"));
        m_ui->trigger("openWorkspace");
        QCOMPARE(m_ui->titles().size(), 2);
        m_ui->trigger("openExamplesAction");
        QVERIFY(m_ui->item("Synthetic examples").isValid());
        m_ui->trigger("quit");
        QVERIFY(!m_ui->window.isVisible());
    }

    void theViewMenuReachesEveryPaneAndTab()
    {
        for (const Pane* pane : m_ui->page()->docks()->panes()) {
            m_ui->trigger("show_" + pane->objectName());
            QVERIFY2(m_ui->shows(pane->objectName()), qPrintable(pane->objectName()));
        }
        m_ui->trigger("showHistory");
        QCOMPARE(m_ui->page()->docks()->visiblePanes().size(), 2U);
        m_ui->trigger("showRuns");
        m_ui->trigger("showProblems");
        QVERIFY(m_ui->window.runsDock()->isHidden() && m_ui->window.problemsDock()->isVisible());
        m_ui->trigger("newTab");
        m_ui->trigger("nextTab");
        m_ui->trigger("swapSides");
        m_ui->trigger("previousTab");
        QCOMPARE(m_ui->titles() << m_ui->page()->title(),
                 QStringList({"v3 vs v2", "New analysis", "New analysis"}));
    }

    void theDocumentedKeysWork()
    {
        m_ui->trigger("newTab");
        m_ui->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_ui->window));
        press(Qt::Key_L, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "v1");
        press(Qt::Key_Down);
        QVERIFY(m_ui->tree()->hasFocus());
        QCOMPARE(m_ui->tree()->currentIndex(), m_ui->item(version(1)));
        QLineEdit* words = m_ui->find<QLineEdit>("runFilter");
        words->clear();
        QTest::keyClick(words, Qt::Key_Return);
        for (const Qt::Key key : {Qt::Key_R, Qt::Key_Down, Qt::Key_C})
            press(key);
        QCOMPARE(m_ui->page()->title(), "v1 vs v2");
        press(Qt::Key_F, Qt::ControlModifier);
        QVERIFY(m_ui->find<QLineEdit>("caseFilter")->hasFocus());
        press(Qt::Key_Down);
        QVERIFY(m_ui->find<TableView>("significanceTable")->hasFocus());
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_ui->page()->title(), "v1");
    }

    void thePaletteFindsACommandByItsWords()
    {
        m_ui->answer<QDialog>(
            [](QDialog* dialog) { QTest::keyClicks(dialog->findChild<QLineEdit*>(), "HEAT panes\r"); });
        m_ui->trigger("commandPalette");
        QVERIFY(m_ui->shows("heatmap"));
        m_ui->answer<QDialog>([](QDialog* dialog) {
            QTest::keyClicks(dialog->findChild<QLineEdit*>(), "filter suite scan\r");
        });
        m_ui->trigger("commandPalette");
        QCOMPARE(m_ui->column("case"), QStringList("scan/8"));
    }

    void theTreesMenuPicksAndCorrects()
    {
        m_ui->click(version(1));
        m_ui->chooseInTreeMenu("Compare");
        QCOMPARE(m_ui->page()->title(), "v2 vs v1, v3");
        m_ui->chooseInTreeMenu("Use as the Reference");
        QCOMPARE(m_ui->page()->title(), "v1 vs v3");
        m_ui->answerWithText("Cold");
        m_ui->chooseInTreeMenu("Write a Note");
        VERIFY_CONTAINS(chart()->plot()->notes.join(' '), "v1: Cold");
        m_ui->answerWithPath(test::writeFile(
            path("lscpu.txt"),
            "Architecture: x86_64\nCPU(s): 4\nThread(s) per core: 1\nModel name: Invented CPU\n"));
        m_ui->chooseInTreeMenu("Attach Specs");
        QVERIFY(m_ui->column("v1", "specsTable").contains("Invented CPU"));

        m_ui->click(version(2), RunTreeModel::Name, Qt::ControlModifier);
        m_ui->chooseInTreeMenu("Use Together");
        QCOMPARE(m_ui->page()->analysis()->reference.picks.size(), 2U);
        m_ui->chooseInTreeMenu("Compare Together");
        QCOMPARE(m_ui->page()->request().candidates.size(), 2U);

        m_ui->click(version(1) + " > scan");
        m_ui->answerWithText("sort");
        m_ui->chooseInTreeMenu("Same Network As");
        QVERIFY(!m_ui->item(version(1) + " > scan").isValid());
        m_ui->click(version(1) + " > sort");
        m_ui->chooseInTreeMenu("Restore Original Names");
        QVERIFY(m_ui->item(version(1) + " > scan").isValid());
    }

    void aChipsMenuRearrangesTheSides()
    {
        m_ui->click(version(1), RunTreeModel::Compared);
        const std::vector<std::array<QString, 3>> steps = {{"side1", "Move Right", "v2 vs v3, v1"},
                                                           {"side2", "Move Left", "v2 vs v1, v3"},
                                                           {"side1", "Use as the Reference", "v1 vs v2, v3"},
                                                           {"side1", "Remove All", "v1"},
                                                           {"side0", "Remove", "New analysis"}};
        for (const auto& [chip, entry, title] : steps) {
            m_ui->chooseInMenuOf(chip, entry);
            QCOMPARE(m_ui->page()->title(), title);
        }
    }

    void aTabsMenuNamesNotesCopiesAndCloses()
    {
        const auto open = [this] {
            emit m_ui->find<QTabBar>("analysisTabs")->customContextMenuRequested({-1, -1});
        };
        m_ui->answerWithText("A & B");
        m_ui->chooseInMenu(open, "Name");
        m_ui->answerWithText("Rerun on Monday");
        m_ui->chooseInMenu(open, "Write a Note");
        m_ui->chooseInMenu(open, "Duplicate");
        QCOMPARE(restart().titles(), QStringList(2, "A & B"));
        VERIFY_CONTAINS(m_ui->notes(), "Rerun on Monday");
        m_ui->chooseInMenu(open, "Close");
        QCOMPARE(m_ui->titles().size(), 1);
    }

    void aRowsMenuCopiesAndShowsItsSource()
    {
        m_ui->find<TableView>("significanceTable")->selectRow(0);
        m_ui->chooseInRowMenu("significanceTable", "Columns > v2");
        m_ui->chooseInRowMenu("significanceTable", "Copy");
        VERIFY_CONTAINS(clipboard(), "sort/8\t800 ns\t0.50×");
        m_ui->chooseInRowMenu("significanceTable", "Copy as Markdown");
        VERIFY_CONTAINS(clipboard(), "| sort/8 | 800 ns |");
        m_ui->chooseInRowMenu("significanceTable", "Show Source in v2");
        VERIFY_CONTAINS(m_ui->find<QDialog>("sourceViewer")->windowTitle(), "v2/r.json");

        m_ui->chooseInMenuOf("filterFields", "arg > From > 64");
        QCOMPARE(m_ui->column("case"), QStringList("sort/64"));
        m_ui->chooseInMenuOf("filterFields", "Clear the Filter");
        m_ui->choose("groupBy", "suite");
        m_ui->find<TableView>("groupsTable")->selectRow(0);
        m_ui->chooseInRowMenu("groupsTable", "Show Only This Group");
        QCOMPARE(toString(m_ui->page()->request().settings.where), "suite=scan");

        QString seen;
        for (const char* entry : {"Attach Specs to v3", "Enter Peaks of v3"}) {
            m_ui->answerWithCancel(&seen);
            m_ui->chooseInMenuOf("addSpecs", entry);
            VERIFY_CONTAINS(seen, QRegularExpression(entry[0] == 'A' ? "^Attach" : "^Peak"));
        }
    }

    void aChartsMenuSetsWhatIsExported()
    {
        const auto open = [this] { emit chart()->customContextMenuRequested({}); };
        m_ui->answer<QDialog>([](QDialog* dialog) {
            dialog->findChild<QLineEdit*>()->setText("Mine");
            dialog->accept();
        });
        m_ui->chooseInMenu(open, "Title and Font Size");
        m_ui->answerWithPath(path("c.svg"));
        m_ui->chooseInMenu(open, "Export SVG");
        QVERIFY(waitForFile("c.svg") && test::readFile(path("c.svg")).contains(">Mine<"));
        m_ui->answerWithText("640x480");
        m_ui->chooseInMenu(open, "Image Size > Other");
        m_ui->chooseInMenu(open, "Image Size > Double");
        m_ui->chooseInMenu(open, "Copy Chart");
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(640, 480));
    }

    void anExportHoldsEveryRowOrAsksFirst_data()
    {
        QTest::addColumn<int>("rows");
        QTest::newRow("it grows") << 90;
        QTest::newRow("it asks") << 700;
    }

    void anExportHoldsEveryRowOrAsksFirst()
    {
        QFETCH(const int, rows);
        std::vector<test::Benchmark> cases;
        cases.reserve(rows);
        for (int index = 0; index < rows; ++index)
            cases.push_back({QString("net%1x").arg(index), 100.0 + index});
        test::writeGbench(path("many/v1/r.json"), cases, 3);
        test::writeGbench(path("many/v2/r.json"), cases, 4);
        m_ui->open(path("many"));
        m_ui->trigger("show_heatmap");
        QString seen;
        rows < 100 ? m_ui->answerWithPath(path("h.svg")) : m_ui->answerWithCancel(&seen);
        m_ui->find<Pane>("heatmap")->findChild<QAction*>("exportSvg")->trigger();
        if (rows < 100)
            QVERIFY(waitForFile("h.svg") && test::readFile(path("h.svg")).contains("net89x"));
        else
            VERIFY_CONTAINS(seen, "of the 700 rows");
    }
};

QTEST_MAIN(MenusTest)
#include "tst_menus.moc"
