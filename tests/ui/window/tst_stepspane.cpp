#include "core/explain/commits.h"
#include "tests/support/commitfiles.h"
#include "tests/ui/window/threeversions.h"
#include "ui/charts/chartview.h"

using namespace benchlens;

class StepsPaneTest : public QObject, test::ThreeVersions {
    Q_OBJECT

    using Levels = std::vector<std::pair<QString, double>>;

    void openCommits()
    {
        test::writeCommits(path("commits"));
        m_ui->open(path("commits"));
    }

    const Plot& chart() const { return *m_ui->find<Pane>("history")->findChild<ChartView*>()->plot(); }

private slots:
    void init() { setUp(); }
    void cleanup() { m_ui.reset(); }

    void manyCommitsOpenOnTheirLargestStep()
    {
        QVERIFY(!m_ui->shows("steps"));
        openCommits();
        QVERIFY(m_ui->shows("steps") && m_ui->shows("history") && !m_ui->shows("speedup"));
        QCOMPARE(m_ui->column("first_after", "stepsTable").front(), test::commitAt(8));
        QCOMPARE(m_ui->column("cause", "stepsTable"), QStringList({"code", "code", "code", "machine"}));
        QCOMPARE(m_ui->page()->title(), "before " + test::commitAt(8) + " vs from " + test::commitAt(8));
        QCOMPARE(chart().traces.size(), 3U);
        QCOMPARE(chart().x.names[8], test::commitAt(8) + "\n2025-01-09");
        m_ui->trigger("maximisePane");
        QVERIFY(m_ui->shows("steps") && m_ui->shows("speedup"));
    }

    void aStepIsComparedCopiedAndNoted()
    {
        openCommits();
        m_ui->find<TableView>("stepsTable")->selectRow(2);
        m_ui->settle();
        VERIFY_CONTAINS(m_ui->summary(), "from " + test::commitAt(16));
        VERIFY_CONTAINS(m_ui->summary(), "1 regressed");
        QCOMPARE(m_ui->column("recovered", "stepsTable")[2], "at " + test::commitAt(22));
        VERIFY_CONTAINS(chart().title, "The step at " + test::commitAt(16));
        m_ui->chooseInRowMenu("stepsTable", "Copy as Git Range");
        QCOMPARE(clipboard(), test::commitAt(15) + ".." + test::commitAt(16));

        m_ui->answerWithText("Known");
        m_ui->chooseInMenuOf("stepMenu", "Write a Note");
        QCOMPARE(m_ui->column("note", "stepsTable")[2], "Known");
        VERIFY_CONTAINS(chart().notes.join(' '), "Known");
        m_ui->trigger("undo");
        m_ui->trigger("undo");
        VERIFY_CONTAINS(chart().title, "The step at " + test::commitAt(8));
        QCOMPARE(m_ui->column("note", "stepsTable")[2], "");
    }

    void aFolderThatIsNoRepositoryIsSaidToBeNone()
    {
        openCommits();
        m_ui->answerWithPath(path("results"));
        m_ui->chooseInMenuOf("repositoryMenu", "Choose a Repository");
        VERIFY_CONTAINS(m_ui->text("stepsSummary"), "cannot be read as a git repository");
        m_ui->chooseInMenuOf("repositoryMenu", "Use the Dates");
        VERIFY_CONTAINS(m_ui->text("stepsSummary"),
                        "3 steps in 32 runs, and 1 that another machine explains");
    }

    void aBundleKeepsTheOrderOfCommits()
    {
        CommitSource source;
        for (int index = 0; index < 12; ++index) {
            source.found.insert(test::commitAt(index), {index, QString("Subject %1").arg(index)});
            test::writeCommit(path("commits"), test::commitAt(index), index * 5 % 12,
                              {{"sort/8", index < 7 ? 100 : 200}});
        }
        m_ui->open(path("commits"));
        m_ui->find<Pane>("steps")->restoreState(source.toJson());
        m_ui->answerWithPath(path("x.benchbundle"));
        m_ui->trigger("share");
        QVERIFY(waitForFile("x.benchbundle"));
        restart("theirs").open(path("x.benchbundle"));
        QCOMPARE(m_ui->column("message", "stepsTable"), QStringList("Subject 7"));
    }

    void theAxisHoldsOnlyRunsThatHaveTheCase()
    {
        for (int day = 0; day < 10; ++day)
            test::writeCommit(path("commits"), test::commitAt(day), day,
                              day == 4 ? Levels{{"other/8", 5}} : Levels{{"sort/8", 100}});
        m_ui->open(path("commits"));
        QCOMPARE(chart().x.names.size(), 9);
    }
};

QTEST_MAIN(StepsPaneTest)
#include "tst_stepspane.moc"
