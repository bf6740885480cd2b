#include "tests/ui/window/threeversions.h"
#include "ui/common/savedialog.h"

#include <QProcess>

using namespace benchlens;

class SharingTest : public QObject, test::ThreeVersions {
    Q_OBJECT

private slots:
    void init() { setUp(); }
    void cleanup() { m_ui.reset(); }

    void aBundleGivesTheSameTabsAndNumbers_data()
    {
        QTest::addColumn<bool>("byCommand");
        QTest::newRow("from the window") << false;
        QTest::newRow("from the command line") << true;
    }

    void aBundleGivesTheSameTabsAndNumbers()
    {
        QFETCH(const bool, byCommand);
        correct("results > gbench > default", "target", "box");
        m_ui->trigger("duplicateTab");
        m_ui->click("results > gbench > box > v1", RunTreeModel::Reference);
        m_ui->filterBy("sort");
        m_ui->page()->setWords("Since v1", "Ask about the cache");
        if (byCommand) {
            m_ui->window.close();
            QProcess::execute(test::programPath(), {"bundle", "::project=results", "--output",
                                                    path("x.benchbundle"), "--catalogue", path("catalogue")});
        } else {
            m_ui->answerWithPath(path("x.benchbundle"));
            m_ui->trigger("share");
        }
        QVERIFY(waitForFile("x.benchbundle"));
        restart("theirs");
        QVERIFY(QDir(path("results")).removeRecursively());
        for (int time = 0; time < 2; ++time) {
            m_ui->open(path("x.benchbundle"));
            QCOMPARE(m_ui->titles(), QStringList({"v2 vs v3", "Since v1"}));
        }
        QCOMPARE(m_ui->column("speedup"), QStringList({"0.50×", "0.50×", "1.00×"}));
        QVERIFY(m_ui->item("results > gbench > box > v1").isValid());
        m_ui->trigger("nextTab");
        QCOMPARE(m_ui->column("speedup"), QStringList({"0.25×", "0.25×"}));
        VERIFY_CONTAINS(m_ui->notes(), "Ask about the cache");
    }

    void aBundlesTabLeavesOutRerunsThatTheSenderLacked()
    {
        m_ui->answerWithPath(path("x.benchbundle"));
        m_ui->trigger("share");
        QVERIFY(waitForFile("x.benchbundle"));
        test::writeGbench(path("results/v3/again.json"),
                          {{"sort/8", 810}, {"sort/64", 7300}, {"scan/8", 10}});
        restart("theirs").open(path("results"));
        QCOMPARE(m_ui->page()->analysis()->side(1).picks.size(), 2U);
        m_ui->open(path("x.benchbundle"));
        QCOMPARE(m_ui->page()->analysis()->side(1).picks.size(), 1U);
        QCOMPARE(m_ui->window.store()->tree()->catalogue->runs.size(), 4U);
    }

    void aWorkspaceFindsMovedFoldersAndCorrectedNames()
    {
        test::writeGbench(path("private/r.json"), {{"secret", 1}});
        m_ui->open(path("private"));
        m_ui->trigger("closeTab");
        correct("results > gbench > default", "target", "box");
        m_ui->window.saveWorkspaceAs(path("w.benchlens"));
        QVERIFY(!test::readFile(path("w.benchlens")).contains("private"));
        restart("theirs");
        QVERIFY(QDir().rename(path("results"), path("moved")));

        QString seen;
        m_ui->answerWithCancel(&seen);
        m_ui->open(path("w.benchlens"));
        QTRY_VERIFY(seen.contains(path("results")));
        QCOMPARE(m_ui->column("file", "problemsTable"), QStringList(path("results")));

        m_ui->answer<QMessageBox>([](QMessageBox* box) { box->defaultButton()->click(); });
        m_ui->answerWithPath(path("moved"));
        m_ui->open(path("w.benchlens"));
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->summary().contains("v3 is 1.59× slower than v2"), test::patienceMs);
        QCOMPARE(m_ui->titles(), QStringList("v2 vs v3"));
    }

    void twoWindowsKeepEachOthersTabs()
    {
        restart();
        std::optional<test::WindowDriver> second(std::in_place, path("catalogue"));
        for (int copy = 0; copy < 3; ++copy)
            m_ui->trigger("duplicateTab");
        m_ui->window.close();
        m_ui.reset();
        second->window.close();
        second.reset();
        QCOMPARE(restart().titles(), QStringList(4, "v2 vs v3"));
    }

    void aTabThatBothWindowsChangedIsKeptTwice()
    {
        restart();
        std::optional<test::WindowDriver> second(std::in_place, path("catalogue"));
        m_ui->click(version(1), RunTreeModel::Reference);
        second->click(version(1), RunTreeModel::Compared);
        m_ui->window.close();
        m_ui.reset();
        second->window.close();
        second.reset();
        QStringList titles = restart().titles();
        titles.sort();
        QCOMPARE(titles, QStringList({"v1 vs v3", "v2 vs v1, v3"}));
    }

    void anUnvisitedTabKeepsItsTitleAndDialogsTheirFolder()
    {
        m_ui->answerWithText("::version=v3,suite=sort");
        m_ui->chooseInMenuOf("side1", "Edit Selection");
        const QString title = m_ui->page()->title();
        m_ui->trigger("newTab");
        m_ui->answerWithPath(path("results/v1/w.benchlens"));
        m_ui->trigger("saveWorkspace");
        m_ui->window.close();
        lastSaveFolder().clear();
        m_ui.reset();
        QCOMPARE(restart().titles(), QStringList({title, "New analysis"}));
        QCOMPARE(lastSaveFolder(), path("results/v1"));
    }

    void whatTheCommandLineRemovesLeavesTheWindow()
    {
        QProcess::execute(test::programPath(), {"remove", "::suite=scan", "--catalogue", path("catalogue")});
        QTRY_COMPARE_WITH_TIMEOUT(m_ui->column("case").size(), 2, test::patienceMs);
    }
};

QTEST_MAIN(SharingTest)
#include "tst_sharing.moc"
