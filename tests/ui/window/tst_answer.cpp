#include "tests/support/checks.h"
#include "tests/support/loadtests.h"
#include "tests/ui/window/windowdriver.h"
#include "ui/charts/chartview.h"

#include <QClipboard>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QScrollArea>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QToolButton>

using namespace benchlens;
using test::WindowDriver;

namespace {

const QString target = "results > table > default";

/// From the third version, sizes of 512 and up take three times as long when tiled. Memory never changes.
void writeVersion(const QString& folder, int version)
{
    QString table = "name,layout,size,time_ms,memory_MB\n";
    for (const QString layout : {"row", "tiled"}) {
        for (int size = 8; size <= 16'384; size *= 2) {
            const double factor = version >= 3 && layout == u"tiled" && size >= 512 ? 3 : 1;
            for (const double noise : {1.0, 1.001, 0.999, 1.002, 0.998})
                table += QString("copy,%1,%2,%3,%4\n")
                             .arg(layout)
                             .arg(size)
                             .arg(size * noise * factor + version * 1e-4, 0, 'g', 12)
                             .arg(size);
        }
    }
    test::writeFile(folder + QString("/nightly-build-of-the-main-branch-%1/t.csv").arg(version),
                    table.toUtf8());
}

QString version(int number)
{
    return QString("nightly-build-of-the-main-branch-%1").arg(number);
}

} // namespace

class AnswerTest : public QObject {
    Q_OBJECT

    /// The first version against these, clicked in this order.
    void pick(std::initializer_list<int> versions)
    {
        Request request = m_ui->page()->request();
        request.candidates.clear();
        m_ui->page()->setRequest(request);
        m_ui->click(target + " > " + version(1), RunTreeModel::Reference);
        for (const int number : versions)
            m_ui->click(target + " > " + version(number), RunTreeModel::Compared);
    }

    QStringList tabs() const
    {
        QStringList ids;
        for (const Pane* pane : m_ui->page()->docks()->panes()) {
            if (!pane->parentWidget()->isHidden())
                ids << pane->objectName();
        }
        return ids;
    }

    std::optional<QTemporaryDir> m_folder;
    std::optional<WindowDriver> m_ui;

private slots:
    void init()
    {
        m_folder.emplace();
        for (int number = 1; number <= 4; ++number)
            writeVersion(m_folder->filePath("results"), number);
        m_ui.emplace(m_folder->filePath("catalogue"));
        m_ui->window.resize(1366, 768);
        m_ui->open(m_folder->filePath("results"));
        pick({3});
    }

    void cleanup() { m_ui.reset(); }

    void loadsBelowSaturationAreNamedBesideTheHeadline()
    {
        test::writeLoadSweeps(m_folder->filePath("loads"));
        m_ui->open(m_folder->filePath("loads"));
        VERIFY_CONTAINS(m_ui->find<QTextBrowser>("findings")->toPlainText(), "below saturation");
    }

    void theTablesEdgeCutsNoNumber()
    {
        const auto* table = m_ui->find<TableView>("significanceTable");
        for (int width = 1200; width < 1366; width += 23) {
            m_ui->window.resize(width, 768);
            m_ui->settle();
            const int edge = table->viewport()->width();
            const int last = table->columnAt(edge - 1);
            QVERIFY2(!table->tableModel()->table().columns.at(last).numeric || table->columnAt(edge) != last,
                     qPrintable(QString::number(width)));
        }
    }

    void aFindingFiltersEverything()
    {
        auto* findings = m_ui->find<QTextBrowser>("findings");
        VERIFY_CONTAINS(findings->toPlainText(), "Layout tiled, size from 512: 3.00× slower (6 cases)");
        const int top = m_ui->page()->docks()->y();
        QTest::mouseClick(findings->viewport(), Qt::LeftButton, {}, {50, 10});
        m_ui->settle();
        VERIFY_CONTAINS(m_ui->summary(), "3.00× slower than " + version(1) + " over 6 cases");
        QCOMPARE(m_ui->column("speedup"), QStringList(6, "0.33×"));
        QCOMPARE(m_ui->text("filterStatus"), "6 of 24 cases");
        QCOMPARE(m_ui->page()->docks()->y(), top);
        m_ui->trigger("copyCommand");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "--where 'layout=tiled,size>=512'");

        m_ui->press("filterChip");
        QCOMPARE(m_ui->text("filterStatus"), "12 of 24 cases");
    }

    void aFilterThatLeavesNothingSaysSo()
    {
        m_ui->filterBy("size>=huge");
        VERIFY_CONTAINS(m_ui->text("filterStatus"), "needs a number");
        m_ui->find<QLineEdit>("caseFilter")->clear();
        m_ui->filterBy("layout=<b>");
        VERIFY_CONTAINS(m_ui->summary(), "No case is left by the filter layout=<b>");
        m_ui->filterBy("layout=row");
        QCOMPARE(m_ui->column("speedup").size(), 12);
    }

    void groupsBringTheirPanesAndFilter()
    {
        QVERIFY(!tabs().contains("groups") && !tabs().contains("layers") && !tabs().contains("graph"));
        m_ui->choose("groupBy", "layout");
        QVERIFY(m_ui->shows("groups") && m_ui->shows("grouptable") && m_ui->shows("performance"));
        QCOMPARE(m_ui->column("speedup", "groupsTable"), QStringList({"1.00×", "0.58×"}));
        auto* table = m_ui->find<TableView>("groupsTable");
        emit table->activated(table->model()->index(1, 0));
        m_ui->settle();
        QCOMPARE(m_ui->column("layout", "groupsTable"), QStringList("tiled"));

        m_ui->choose("groupBy", "nothing");
        QVERIFY(!tabs().contains("groups") && m_ui->shows("speedup") && m_ui->shows("significance"));
    }

    void aPaneThatWasAskedForStays()
    {
        m_ui->trigger("show_layers");
        m_ui->filterBy("tiled");
        QVERIFY(m_ui->shows("layers"));
    }

    void aLayoutFromBeforeAPaneExistedMakesRoomForIt()
    {
        PageState state = m_ui->page()->state();
        state.dockLayout.replace(QByteArray("\0g\0r\0o\0u\0p", 10), QByteArray("\0o\0t\0h\0e\0r", 10));
        m_ui->trigger("newTab");
        m_ui->page()->restore(state);
        m_ui->settle();
        m_ui->choose("groupBy", "layout");
        QCOMPARE(m_ui->page()->docks()->visiblePanes().size(), 4U);
        QVERIFY(m_ui->shows("groups") && m_ui->shows("grouptable"));
    }

    void theStatisticsButtonNamesWhatDiffers()
    {
        const auto* button = m_ui->find<QToolButton>("statistics");
        QCOMPARE(button->text().trimmed(), "Statistics");
        m_ui->find<QDoubleSpinBox>("threshold")->setValue(5);
        QCOMPARE(button->text().trimmed(), "Statistics: threshold 5%");
        m_ui->find<QAbstractButton>("statisticsDefaults")->click();
        QVERIFY(m_ui->page()->request().settings == Settings());
    }

    void metricsAreJudgedSideBySide()
    {
        QCOMPARE(m_ui->find<QComboBox>("metric")->currentText(), "time (s)");
        QMenu* more = m_ui->find<QToolButton>("moreMetrics")->menu();
        emit more->aboutToShow();
        more->actions().at(1)->trigger();
        m_ui->settle();
        QCOMPARE(m_ui->find<QComboBox>("metric")->currentText(), "time, memory");
        QCOMPARE(m_ui->column("metric").count("memory"), 24);
        QCOMPARE(m_ui->page()->findChildren<QLabel*>("change").size(), 2);
        QVERIFY(!m_ui->column("case").join(' ').contains('#'));
    }

    void fourRunsAreReadableInASmallWindow()
    {
        pick({4, 2, 3});
        QStringList chips;
        for (int side = 0; side < 4; ++side) {
            QCOMPARE(m_ui->page()->analysis()->side(side).label, version(side + 1));
            chips << m_ui->find<QToolButton>("side" + QString::number(side))->text();
        }
        QCOMPARE(chips.removeDuplicates(), 0);
        QStringList headings;
        for (int side = 1; side <= 4; ++side)
            headings
                << m_ui->find<TableView>("specsTable")->model()->headerData(side, Qt::Horizontal).toString();
        QCOMPARE(headings, QStringList({"…1", "…2", "…3", "…4"}));
        const auto* results = m_ui->find<QWidget>("summary")->findChild<QScrollArea*>();
        QVERIFY(!results->horizontalScrollBar()->isVisible() && !results->verticalScrollBar()->isVisible());
        const auto* table = m_ui->find<TableView>("significanceTable");
        QCOMPARE(table->tableModel()->table().columns[3].key, version(4) + ": speedup");
        QVERIFY(table->columnViewportPosition(3) + table->columnWidth(3) <= table->viewport()->width());
        QCOMPARE(m_ui->column("first_seen_in").front(), "…3");

        m_ui->press("chained");
        VERIFY_CONTAINS(m_ui->summary(), "level with " + version(3));
    }
};

QTEST_MAIN(AnswerTest)
#include "tst_answer.moc"
