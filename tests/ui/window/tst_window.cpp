#include "tests/support/checks.h"
#include "tests/support/gbenchfiles.h"
#include "tests/ui/window/windowdriver.h"
#include "ui/charts/chartview.h"

#include <QClipboard>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QTemporaryDir>
#include <QToolButton>

using namespace benchlens;
using test::WindowDriver;

namespace {
const QString v1 = "results > gbench > default > v1";
const QString v2 = "results > gbench > default > v2";
const QString v3 = "results > gbench > default > v3";
constexpr int reference = RunTreeModel::Reference;
constexpr int compared = RunTreeModel::Compared;
} // namespace

class WindowTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    /// Opens the three versions, which starts with v2 against v3.
    WindowDriver& start()
    {
        m_driver.reset();
        m_driver.emplace(path("catalogue"));
        m_driver->open(path("results"));
        return *m_driver;
    }

    std::optional<QTemporaryDir> m_folder;
    std::optional<WindowDriver> m_driver;

private slots:
    void init()
    {
        m_folder.emplace();
        test::writeGbench(path("results/v1/r.json"),
                          {{"sort<int>/8", 400}, {"sort<int>/64", 3200}, {"=1+1", 50}, {"scan_ints/8", 10}});
        test::writeGbench(path("results/v2/r.json"),
                          {{"sort<int>/8", 100}, {"sort<int>/64", 800}, {"=1+1", 50}, {"scan<int>/8", 20}});
        test::writeGbench(path("results/v3/r.json"),
                          {{"sort<int>/8", 200}, {"sort<int>/64", 3200}, {"=1+1", 25}, {"scan<int>/8", 80}});
    }

    void cleanup() { m_driver.reset(); }

    void fromAFolderToExportedFiles()
    {
        WindowDriver ui(path("catalogue"));
        QVERIFY(ui.find<QWidget>("welcome")->isVisible());
        ui.answerWithPath(path("results"));
        QTest::mouseClick(ui.find<QPushButton>("openFolder"), Qt::LeftButton);
        ui.settle();
        VERIFY_CONTAINS(ui.summary(), "v3 is 2.00× slower than v2 over 4 cases: 1 improved, 3 regressed.");
        QCOMPARE(ui.page()->docks()->visiblePanes().size(), 4U);

        ui.click(v1, reference);
        ui.click(v3, compared);
        ui.click(v2, compared);
        VERIFY_CONTAINS(ui.summary(), "v2 is 2.52× faster than v1 over 3 cases");

        for (const auto& [pane, action, file] : {std::tuple("speedup", "exportPng", "chart.png"),
                                                 {"performance", "exportCsv", "chart.csv"},
                                                 {"significance", "exportCsv", "table.csv"},
                                                 {"specs", "exportCsv", "specs.csv"}}) {
            ui.answerWithPath(path(file));
            ui.find<Pane>(pane)->findChild<QAction*>(action)->trigger();
            QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(path(file)), test::patienceMs);
        }
        QVERIFY(QImage(path("chart.png")).width() >= 1200);
        VERIFY_CONTAINS(test::readFile(path("chart.csv")), "sort<int>/64");
        VERIFY_CONTAINS(test::readFile(path("table.csv")), "case,v1 (s),v2 (s),speedup,verdict");
        VERIFY_CONTAINS(test::readFile(path("table.csv")), "verdict,interval_low,interval_high,");
        VERIFY_CONTAINS(test::readFile(path("table.csv")),
                        QRegularExpression(R"(\nsort<int>/64,[^,]+,[^,]+,4,improved,3\.\d+,4\.\d+,.*,64\b)"));
        VERIFY_CONTAINS(test::readFile(path("table.csv")), "\n'=1+1,");
        VERIFY_CONTAINS(test::readFile(path("specs.csv")), "CPU count,8,8");
    }

    void aDroppedFolderOpensAndItsProblemsAreListed()
    {
        test::writeFile(path("results/notes.txt"), "remember the milk");
        test::writeFile(path("results/bad/x.dat"),
                        "# title: x\ncomplex_forward_len_8_single_ip_batch_1\t2\t1\toops\n");
        WindowDriver ui(path("catalogue"));
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path("results"))});
        QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&ui.window, &enter);
        QApplication::sendEvent(&ui.window, &drop);
        ui.settle();
        QVERIFY(ui.item(v3).isValid());
        QCOMPARE(ui.window.recentFolders(), QStringList(path("results")));
        QTest::mouseClick(ui.find<QToolButton>("problemsButton"), Qt::LeftButton);
        QVERIFY(ui.window.problemsDock()->isVisible());
        QCOMPARE(ui.column("file", "problemsTable").front(), path("results/bad/x.dat"));
        QCOMPARE(ui.column("line", "problemsTable").front(), "2");
        QCOMPARE(ui.column("file", "problemsTable").back(), path("results/notes.txt"));
    }

    void theTableSortsFiltersAndCopies()
    {
        WindowDriver& ui = start();
        QCOMPARE(ui.column("speedup"), QStringList({"0.25×", "0.25×", "0.50×", "2.00×"}));
        auto* table = ui.find<TableView>("significanceTable");
        table->sortByColumn(1, Qt::DescendingOrder);
        QCOMPARE(ui.column("case"), QStringList({"sort<int>/64", "sort<int>/8", "=1+1", "scan<int>/8"}));
        ui.press("count_regressed");
        ui.filterBy("8 INT");
        QCOMPARE(ui.column("case"), QStringList({"sort<int>/8", "scan<int>/8"}));

        table->copy(true);
        VERIFY_CONTAINS(QApplication::clipboard()->text(),
                        "| sort&lt;int&gt;/8 | 100 ns | 200 ns | 0.50× | ▼ regressed |");
        QMenu columns;
        table->fillColumnMenu(&columns);
        columns.actions().at(1)->trigger();
        QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "sort<int>/8\t200 ns\t0.50×");
    }

    void aRowAPointAndATreeItemSelectEachOther()
    {
        WindowDriver& ui = start();
        auto* table = ui.find<TableView>("significanceTable");
        auto* chart = ui.find<Pane>("speedup")->findChild<ChartView*>();
        const auto markedCase = [&] { return ui.page()->analysis()->lines.at(chart->markedLine()).label; };
        table->selectRow(2);
        QVERIFY(!ui.tree()->isExpanded(ui.item(v2)));
        ui.tree()->expand(ui.item(v2));
        table->selectRow(3);
        QCOMPARE(markedCase(), "=1+1");
        QCOMPARE(ui.tree()->currentIndex(), ui.item(v2 + " > =1+1"));

        QTest::keyClick(chart, Qt::Key_Left);
        QVERIFY(markedCase() != "=1+1");
        QCOMPARE(table->currentIndex().siblingAtColumn(0).data().toString(), markedCase());

        ui.click(v3 + " > sort<int>");
        QCOMPARE(ui.column("case"), QStringList({"sort<int>/64", "sort<int>/8"}));
        ui.press("allSuites");
        QCOMPARE(ui.column("case").size(), 4);

        emit table->activated(table->model()->index(0, 0));
        ui.settle();
        VERIFY_CONTAINS(ui.find<QDialog>("sourceViewer")->findChild<QPlainTextEdit*>()->toPlainText(),
                        "real_time");
    }

    void everyControlReachesTheAnalysis()
    {
        WindowDriver& ui = start();
        ui.choose("metric", "CPU time");
        ui.choose("test", "Welch");
        ui.choose("center", "Minimum");
        ui.choose("interval", "deviations");
        ui.choose("correction", "Holm");
        ui.find<QDoubleSpinBox>("alpha")->setValue(0.01);
        ui.find<QDoubleSpinBox>("threshold")->setValue(150);
        ui.settle();
        VERIFY_CONTAINS(ui.summary(), "2 regressed");
        ui.trigger("copyCommand");
        QCOMPARE(
            QApplication::clipboard()->text().remove('\''),
            "benchlens compare ::project=results,toolkit=gbench,target=default,version=v2 "
            "::project=results,toolkit=gbench,target=default,version=v3 "
            "--metric cpu_time --test welch --center min --interval stdev --correction holm --alpha 0.01 "
            "--threshold 150 --catalogue " +
                path("catalogue"));
    }

    void sidesSwapAndKeepTheirColours()
    {
        WindowDriver& ui = start();
        const int colorOfV3 = ui.page()->analysis()->side(1).color;
        ui.press("swap");
        VERIFY_CONTAINS(ui.summary(), "v2 is 2.00× faster than v3");
        QCOMPARE(ui.page()->analysis()->side(0).color, colorOfV3);

        ui.click("results > gbench > default", compared);
        QCOMPARE(ui.page()->title(), "v3 vs v1, v2");
        QCOMPARE(ui.column("v1: speedup").size(), 5);
        ui.click(v3 + " > scan<int>");
        VERIFY_CONTAINS(ui.notes(), "v1 is left out");
        VERIFY_CONTAINS(ui.summary(), "v2 is 4.00× faster than v3 over 1 case");
    }

    void anUnrelatedReferenceStartsAfresh()
    {
        WindowDriver& ui = start();
        test::writeFile(path("other/net.csv"), "toolkit,target,name,time (ms)\nkit,board,net,1\n");
        ui.open(path("other"));
        ui.click(v1, reference);
        ui.click(v2, compared);
        QCOMPARE(ui.page()->analysis()->sideCount(), 2);
        ui.click("other > kit > board", reference);
        QCOMPARE(ui.page()->analysis()->sideCount(), 1);
    }

    void longLabelsLeaveTheVerdictInView()
    {
        test::writeGbench(path("long/a-nightly-build-with-a-very-long-name-1/r.json"), {{"sort/8", 400}});
        test::writeGbench(path("long/the-other-build-with-as-long-a-name-2/r.json"), {{"sort/8", 800}});
        WindowDriver ui(path("catalogue"));
        ui.window.resize(1366, 768);
        ui.open(path("long"));
        const auto* table = ui.find<TableView>("significanceTable");
        QCOMPARE(table->model()->headerData(4, Qt::Horizontal), "Verdict");
        QVERIFY(table->columnViewportPosition(4) + table->columnWidth(4) <= table->viewport()->width());
    }

    void impossiblePicksSayHowToMendThem()
    {
        WindowDriver& ui = start();
        ui.click(v2, compared);
        VERIFY_CONTAINS(ui.summary(), "is both the reference and a compared run. Pick another");
        QVERIFY(ui.column("case").isEmpty());
        ui.trigger("newTab");
        ui.click(v1, compared);
        VERIFY_CONTAINS(ui.summary(), "There is no reference yet. Click Ref");
    }

    void theTreeFiltersRegroupsAndTakesKeys()
    {
        WindowDriver& ui = start();
        QTest::keyClicks(ui.find<QLineEdit>("runFilter"), "SCAN v1\r");
        QVERIFY(ui.item(v1 + " > scan_ints").isValid());
        QVERIFY(!ui.item(v1 + " > =1+1").isValid() && !ui.item(v2).isValid());
        ui.tree()->setCurrentIndex(ui.item(v1));
        QTest::keyClick(ui.tree(), Qt::Key_R);
        ui.settle();
        QCOMPARE(ui.page()->title(), "v1 vs v3");

        ui.find<QLineEdit>("runFilter")->clear();
        ui.choose("runGrouping", "By network");
        QVERIFY(ui.item("results > sort<int> > gbench > default > v2").isValid());
        ui.choose("runGrouping", "By version");
        QVERIFY(ui.item("results > v2 > gbench > default > sort<int>").isValid());
    }

    void severalRunsMakeOneSide()
    {
        WindowDriver& ui = start();
        ui.click(v1, reference, Qt::ControlModifier);
        VERIFY_CONTAINS(ui.column("n").join(';'), "22 in 2 runs / 11");
    }

    void casesCompareAlongAParameter()
    {
        WindowDriver& ui = start();
        ui.answer<QDialog>([](QDialog* dialog) { dialog->accept(); },
                           [](QDialog* dialog) {
                               return dialog->findChild<QComboBox*>("alongKey")->currentText() == "arg";
                           });
        ui.trigger("compareAlongAction");
        VERIFY_CONTAINS(ui.summary(), "arg=64 is 8.00× slower than arg=8 over 1 case");
    }

    void renamedCasesPairFromASuggestion()
    {
        WindowDriver& ui = start();
        ui.click(v1, reference);
        VERIFY_CONTAINS(ui.text("warnings"), "Pair renamed cases");
        ui.answer<QDialog>(
            [](QDialog* dialog) { dialog->accept(); },
            [](QDialog* dialog) { return dialog->findChild<QTableWidget*>()->rowCount() == 2; });
        ui.trigger("pairRenamed");
        QCOMPARE(ui.column("case").front(), "scan<int>/8");
        QCOMPARE(ui.column("v3 (s)").front(), "80 ns");
        VERIFY_CONTAINS(ui.summary(), "over 4 cases");
    }

    void singleSamplesCanBeJudgedByThreshold()
    {
        test::writeGbench(path("once/old/r.json"), {{"once", 100}}, 1);
        test::writeGbench(path("once/recent/r.json"), {{"once", 150}}, 1);
        WindowDriver ui(path("catalogue"));
        ui.open(path("once"));
        VERIFY_CONTAINS(ui.summary(), "1 inconclusive");
        VERIFY_CONTAINS(ui.text("warnings"), "Judge by threshold alone");
        emit ui.find<QLabel>("warnings")->linkActivated("threshold");
        ui.settle();
        VERIFY_CONTAINS(ui.summary(), "1 regressed");
    }

    void runsAreCorrectedAndRemoved()
    {
        WindowDriver& ui = start();
        ui.click(v3);
        ui.answer<QDialog>([](QDialog* dialog) {
            dialog->findChild<QLineEdit*>("version")->setText("<b>next");
            dialog->accept();
        });
        ui.chooseInTreeMenu("Correct Names");
        VERIFY_CONTAINS(ui.summary(), "<b>next is 2.00× slower than v2");

        ui.click(v2);
        ui.answer<QDialog>([](QDialog* dialog) {
            dialog->findChild<QDoubleSpinBox*>(spec::peakBandwidth)->setValue(900);
            dialog->accept();
        });
        ui.chooseInTreeMenu("Enter Peaks");
        QVERIFY(ui.column("v2", "specsTable").contains("900 GB/s"));

        ui.click(v1);
        ui.answer<QMessageBox>([](QMessageBox* box) { box->button(QMessageBox::Yes)->click(); });
        ui.chooseInTreeMenu("Remove");
        QVERIFY(!ui.item(v1).isValid() && ui.item(v2).isValid());
    }

    void aWatchedFolderRefreshesTheVerdicts()
    {
        WindowDriver& ui = start();
        test::writeGbench(path("results/v3/r.json"), {{"sort<int>/8", 10}, {"sort<int>/64", 80}});
        QTRY_VERIFY_WITH_TIMEOUT(ui.summary().contains("v3 is 10.00× faster"), test::patienceMs);
    }

    void aWatchedFolderListsNewProblems()
    {
        WindowDriver& ui = start();
        test::writeFile(path("results/x.dat"),
                        "# title: x\ncomplex_forward_len_8_single_ip_batch_1\t2\t1\toops\n");
        QTRY_VERIFY_WITH_TIMEOUT(ui.column("file", "problemsTable").contains(path("results/x.dat")),
                                 test::patienceMs);
    }

    void tabsAreIndependentAndComeBack()
    {
        WindowDriver* ui = &start();
        ui->trigger("duplicateTab");
        ui->click(v1, reference);
        ui->choose("test", "Mann-Whitney");
        ui->trigger("sideBySide");
        ui->trigger("show_heatmap");
        ui->trigger("darkTheme");
        ui->answerWithPath(path("kept.benchlens"));
        ui->trigger("saveWorkspace");
        ui->window.close();

        const auto checkBothTabs = [&] {
            const auto& pages = ui->window.workbench()->pages();
            QCOMPARE(pages.size(), 2U);
            QTRY_COMPARE(pages[0]->title() + "; " + pages[1]->title(), "v2 vs v3; v1 vs v3");
            QVERIFY(pages[0]->isVisible() && pages[1]->isVisible());
            QCOMPARE(pages[0]->request().settings.test, Test::Auto);
            QCOMPARE(pages[1]->analysis()->settings.test, Test::MannWhitney);
            QCOMPARE(std::ranges::count(pages[1]->docks()->visiblePanes(), "heatmap", &QObject::objectName),
                     1);
        };
        ui = &start();
        checkBothTabs();
        QVERIFY(isDark(QApplication::palette()));
        ui->trigger("darkTheme");
        ui->trigger("closeTab");
        QCOMPARE(ui->page()->title(), "v2 vs v3");

        ui = &m_driver.emplace(path("another-catalogue"));
        ui->open(path("kept.benchlens"));
        checkBothTabs();
    }

    void aNewerWorkspaceIsLeftAlone()
    {
        const QByteArray newer = "{\"format\":\"benchlens-workspace\",\"format_version\":9}";
        test::writeFile(path("catalogue.benchlens"), newer);
        WindowDriver& ui = start();
        VERIFY_CONTAINS(ui.column("message", "problemsTable").join(' '), "newer BenchLens");
        ui.window.close();
        QCOMPARE(test::readFile(path("catalogue.benchlens")), newer);
    }

    void panesMaximiseAndReset()
    {
        WindowDriver& ui = start();
        ui.trigger("show_distribution");
        ui.trigger("maximisePane");
        QCOMPARE(ui.page()->docks()->visiblePanes(), std::vector{ui.find<Pane>("distribution")});
        ui.trigger("resetLayout");
        QCOMPARE(ui.page()->docks()->visiblePanes(),
                 std::vector({ui.find<Pane>("performance"), ui.find<Pane>("speedup"),
                              ui.find<Pane>("significance"), ui.find<Pane>("specs")}));
    }

    void oneActionWritesAReport()
    {
        WindowDriver& ui = start();
        ui.answerWithPath(path("report.html"));
        ui.answer<QDialog>(
            [](QDialog* dialog) {
                dialog->findChild<QAbstractButton*>("specs")->click();
                dialog->accept();
            },
            [](QDialog* dialog) { return dialog->objectName() == u"reportSections"; });
        ui.find<Pane>("speedup")->restoreState({{"title", "As I set it"}});
        ui.page()->setWords("For the review", "Built with <b>LTO");
        ui.trigger("exportReport");
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(path("report.html")), test::patienceMs);
        const QString html = test::readFile(path("report.html"));
        for (const char* part :
             {"sort&lt;int&gt;/64", "<h1>For the review", "Built with &lt;b&gt;LTO", "alt=\"As I set it"})
            QVERIFY2(html.contains(part), part);
        QVERIFY(!html.contains("CPU count"));
        ui.trigger("copyMarkdown");
        QTRY_VERIFY(QApplication::clipboard()->text().contains("**Regressed (3)**"));
    }
};

QTEST_MAIN(WindowTest)
#include "tst_window.moc"
