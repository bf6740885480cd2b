#include "tests/support/checks.h"
#include "tests/support/commitfiles.h"
#include "tests/support/scratch.h"

#include <QStandardPaths>

using namespace benchlens;
using test::commitAt;

namespace {

QString git(const QString& arguments)
{
    QProcess process;
    process.start(
        "git", QProcess::splitCommand(
                   "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false " + arguments));
    process.waitForFinished();
    return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
}

} // namespace

class StepsTest : public QObject {
    Q_OBJECT

    QJsonArray steps(const QString& arguments) const
    {
        return m_scratch->json("history " + arguments)["steps"].toArray();
    }

    std::optional<test::Scratch> m_scratch;

private slots:
    void init() { m_scratch.emplace(); }
    void cleanup() { m_scratch.reset(); }

    void casesThatMoveTogetherMakeOneStep()
    {
        test::writeCommits("r");
        const QJsonArray all = steps("r");
        QCOMPARE(all.size(), 4);
        QCOMPARE(all[0][u"git_range"], commitAt(7) + ".." + commitAt(8));
        QCOMPARE(all[0][u"message"], "Change 8");
        VERIFY_CONTAINS(all[0][u"date"].toString(), "2025-01-09");
        QCOMPARE(all[0][u"cases"].toArray().size(), 3);
        QCOMPARE(all[2][u"first_after"], commitAt(16));
        QCOMPARE(all[2][u"cases"][0][u"recovered_at"], commitAt(22));
        QVERIFY(all[3][u"hardware"].toBool() && all[3][u"first_after"] == commitAt(28));
        VERIFY_CONTAINS(
            m_scratch->run("history r").text(),
            QRegularExpression(commitAt(8) +
                               " +code +2.00× slower: sort +2.00× faster: scan/8 +3 +no +Change 8"));
    }

    void theSidesOfAStepAreNamedInTheirOrder()
    {
        test::writeCommits("r");
        const QJsonValue change = m_scratch->json("history r --filter sort/64")["series"][0]["changes"][0];
        VERIFY_CONTAINS(m_scratch
                            ->comparison(change["before"].toString() + ' ' + change["after"].toString() +
                                         " --filter sort")["summary"]
                            .toString(),
                        commitAt(8) + " … " + commitAt(27) + " is 2.00× slower than " + commitAt(0) + " … " +
                            commitAt(7));
    }

    void undatedCommitsKeepTheOrderOfTheirFile()
    {
        QString table = "commit,name,time_ms\n";
        for (int index = 0; index < 16; ++index)
            table +=
                QString("%1,sort,%2\n").arg(commitAt(index)).arg((index < 9 ? 10 : 15) + index % 3 * 0.01);
        test::writeFile("h.csv", table.toUtf8());
        QCOMPARE(steps("h.csv").at(0)[u"first_after"], commitAt(9));
        QCOMPARE(m_scratch->json("history h.csv")["cautions"][0]["kind"], "unknown_order");
    }

    void aLatestRunThatIsFarWorseIsMentioned()
    {
        for (int day = 0; day < 12; ++day)
            test::writeCommit("r", commitAt(day), day, {{"sort/8", 100}, {"scan/8", 10}});
        QVERIFY(m_scratch->json("history r")["cautions"].toArray().isEmpty());
        test::writeCommit("r", commitAt(12), 12, {{"sort/8", 200}, {"scan/8", 5}});
        VERIFY_CONTAINS(m_scratch->run("history r").text(),
                        "is far worse in 1 case, down to 0.50× in sort/8");
    }

    void aRenamedCaseIsFollowed()
    {
        for (int day = 0; day < 12; ++day)
            test::writeCommit("r", commitAt(day), day,
                              {{day < 6 ? "sort_ints/8" : "sort<int>/8", day < 6 ? 100 : 200}});
        QVERIFY(steps("r").isEmpty());
        QCOMPARE(steps("r --rename sort_ints=sort<int>").at(0)[u"first_after"], commitAt(6));
    }

    void aRepositoryGivesOrderAndMessages()
    {
        if (QStandardPaths::findExecutable("git").isEmpty())
            QSKIP("git is needed to make the repository");
        git("init repo");
        QStringList hashes;
        for (int index = 0; index < 12; ++index) {
            git(QString("-C repo commit --allow-empty -m Subject%1").arg(index));
            hashes << git("-C repo rev-parse --short=7 HEAD");
            // Measured out of order, as in a bisection.
            test::writeCommit("r", hashes.back(), index * 5 % 12, {{"sort/8", index < 7 ? 100 : 200}});
        }
        const QJsonArray all = steps("r --repository repo");
        QCOMPARE(all.size(), 1);
        QCOMPARE(all[0][u"git_range"], hashes[6] + ".." + hashes[7]);
        QCOMPARE(all[0][u"message"], "Subject7");

        test::writeCommit("r", "0000abc", 40, {{"sort/8", 200}});
        VERIFY_CONTAINS(m_scratch->run("history r --repository repo").text(),
                        "no commit for 1 of the versions");
        VERIFY_CONTAINS(m_scratch->run("history r --repository nowhere").text(),
                        "nowhere: cannot be read as a git repository");
    }

    void notesStayWithTheirStepAndRun()
    {
        test::writeCommits("r");
        m_scratch->run("import r");
        m_scratch->run("edit ::version=" + commitAt(8) + " --step-note Expected --note Rebooted");
        m_scratch->run("import r");
        QCOMPARE(steps("::").at(0)[u"note"], "Expected");
        VERIFY_CONTAINS(m_scratch->run("plot :: --kind history --format svg").text(), "Expected");
        const QString sides = " ::version=" + commitAt(7) + " ::version=" + commitAt(8);
        VERIFY_CONTAINS(m_scratch->run("plot --format svg" + sides).text(), "Rebooted");
        VERIFY_CONTAINS(m_scratch->run("compare --format html" + sides).text(), ">Rebooted<");
    }

    void kokkosNamesItsCommit()
    {
        REQUIRE_SHARED_FILES();
        const QString text =
            m_scratch->run("history " + test::sharedPath("corpus/harnesses/gbench-json/kokkos-history"))
                .text();
        VERIFY_CONTAINS(
            text.section('\n', 2, 2),
            QRegularExpression(
                R"(1010663 +code +1\.\d+× slower: ReductionCheapHostResult<double> +1\.\d+× faster: ReductionCheapScalarResult)"));
    }
};

QTEST_MAIN(StepsTest)
#include "tst_steps.moc"
