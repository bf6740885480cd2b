#include "tests/ui/window/threeversions.h"

using namespace benchlens;

class UndoTest : public QObject, test::ThreeVersions {
    Q_OBJECT

private slots:
    void init() { setUp(); }
    void cleanup() { m_ui.reset(); }

    void picksAreUndoneAndRedone()
    {
        QVERIFY(!m_ui->find<QAction>("undo")->isEnabled());
        m_ui->click(version(1), RunTreeModel::Reference);
        m_ui->filterBy("sort");
        QCOMPARE(m_ui->find<QAction>("undo")->iconText(), "Undo Filter");
        m_ui->trigger("undo");
        QCOMPARE(m_ui->column("case").size(), 3);
        m_ui->trigger("undo");
        QCOMPARE(m_ui->titles(), QStringList("v2 vs v3"));
        m_ui->trigger("redo");
        QCOMPARE(m_ui->titles(), QStringList("v1 vs v3"));
    }

    void aCorrectionIsUndoneAndItsTabFollows()
    {
        correct(version(3), "version", "next");
        QCOMPARE(m_ui->titles(), QStringList("v2 vs next"));
        m_ui->trigger("undo");
        QCOMPARE(m_ui->titles(), QStringList("v2 vs v3"));
        m_ui->trigger("redo");
        QCOMPARE(m_ui->titles(), QStringList("v2 vs next"));
    }

    void aRemovalComesBackWholeAfterOtherImports()
    {
        correct(version(3), "label", "mine");
        const QStringList speedups = m_ui->column("speedup");
        m_ui->answerYes();
        m_ui->chooseInTreeMenu("Remove");
        QVERIFY(!m_ui->item(version(3)).isValid());
        test::writeGbench(path("results/v4/r.json"), {{"sort/8", 5}});
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->item(version(4)).isValid(), test::patienceMs);
        m_ui->trigger("undo");
        QCOMPARE(m_ui->column("speedup"), speedups);
        QCOMPARE(m_ui->page()->analysis()->side(1).runValues(fields::label), QStringList("mine"));
        m_ui->trigger("redo");
        QVERIFY(!m_ui->item(version(3)).isValid() && m_ui->item(version(4)).isValid());
    }

    void aRemovedSuiteComesBack()
    {
        m_ui->click(version(3) + " > scan");
        m_ui->answerYes();
        m_ui->chooseInTreeMenu("Remove");
        QVERIFY(!m_ui->item(version(3) + " > scan").isValid());
        m_ui->trigger("undo");
        QCOMPARE(m_ui->column("speedup"), QStringList("1.00×"));
    }

    void aRunThatWasImportedAgainIsNotDoubled()
    {
        m_ui->click(version(1));
        m_ui->answerYes();
        m_ui->chooseInTreeMenu("Remove");
        m_ui->open(path("results"));
        m_ui->trigger("undo");
        VERIFY_CONTAINS(m_ui->column("message", "problemsTable").join(' '), "imported again");
        QCOMPARE(m_ui->window.store()->tree()->catalogue->runs.size(), 3U);
    }

    void aRemovedProjectComesBackWithItsTab()
    {
        m_ui->click("results");
        m_ui->answerYes();
        m_ui->chooseInTreeMenu("Remove Project");
        QCOMPARE(m_ui->titles(), QStringList("New analysis"));
        m_ui->trigger("undo");
        QCOMPARE(m_ui->titles(), QStringList("v2 vs v3"));
        QCOMPARE(m_ui->column("case").size(), 3);
        QCOMPARE(m_ui->window.store()->watchedFolders(), QStringList(path("results")));
    }

    void aMergeIsTakenApart()
    {
        test::writeGbench(path("other/v9/r.json"), {{"sort/8", 5}});
        m_ui->open(path("other"));
        m_ui->click("other");
        m_ui->answerYes();
        m_ui->chooseInTreeMenu("Merge Into > results");
        QVERIFY(m_ui->item(version(9)).isValid());
        test::writeGbench(path("other/v8/r.json"), {{"sort/8", 6}});
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->item(version(8)).isValid(), test::patienceMs);
        m_ui->trigger("undo");
        QVERIFY(m_ui->item("other > gbench > default > v8").isValid());
        QVERIFY(!m_ui->item(version(9)).isValid() && m_ui->item("other").isValid());
        QVERIFY(m_ui->window.store()->tree()->catalogue->formerNames.isEmpty());
    }

    void aClosedTabComesBackInItsPlace()
    {
        m_ui->answerWithText("First");
        m_ui->trigger("nameTab");
        m_ui->trigger("newTab");
        m_ui->click(version(1));
        m_ui->trigger("previousTab");
        m_ui->trigger("closeTab");
        QCOMPARE(m_ui->titles(), QStringList("v1"));
        m_ui->trigger("undo");
        QCOMPARE(m_ui->titles(), QStringList({"First", "v1"}));
        m_ui->trigger("undo");
        m_ui->trigger("undo");
        QCOMPARE(m_ui->titles(), QStringList({"v2 vs v3", "New analysis"}));
    }

    void backAndForwardGoThroughViews()
    {
        m_ui->click(version(1), RunTreeModel::Reference);
        m_ui->trigger("newTab");
        m_ui->click(version(2));
        m_ui->trigger("back");
        QCOMPARE(m_ui->page()->title(), "v1 vs v3");
        m_ui->trigger("back");
        QCOMPARE(m_ui->page()->title(), "v2 vs v3");
        QVERIFY(!m_ui->find<QAction>("back")->isEnabled());
        m_ui->trigger("forward");
        m_ui->trigger("forward");
        QCOMPARE(m_ui->page()->title(), "v2");
        QCOMPARE(m_ui->titles(), QStringList({"v1 vs v3", "v2"}));
    }
};

QTEST_MAIN(UndoTest)
#include "tst_undo.moc"
