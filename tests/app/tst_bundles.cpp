#include "tests/support/checks.h"
#include "tests/support/commitfiles.h"
#include "tests/support/scratch.h"

#include <QCryptographicHash>

using namespace benchlens;

class BundlesTest : public QObject {
    Q_OBJECT

    /// In a catalogue of their own.
    static test::Outcome colleague(const QString& line)
    {
        return test::runBenchlens(QProcess::splitCommand(line + " --catalogue theirs.sqlite"));
    }
    static QJsonValue rows(const test::Outcome& outcome) { return outcome.json()["comparisons"][0]["rows"]; }

    std::optional<test::Scratch> m_scratch;

private slots:
    void init()
    {
        m_scratch.emplace();
        test::writeTimes("r/v1/t.csv", {{"sort", 10}, {"scan", 4}});
        test::writeTimes("r/v2/t.csv", {{"sort", 20}, {"scan", 4}});
        m_scratch->run("import r");
        m_scratch->run("edit ::version=v2 --version fixed --note Rebuilt");
    }

    void cleanup() { m_scratch.reset(); }

    void itGivesTheSameNumbersWithNothingElse_data()
    {
        QTest::addColumn<QString>("selection");
        QTest::newRow("from the catalogue") << "::project=r";
        QTest::newRow("by its path") << "r";
    }

    void itGivesTheSameNumbersWithNothingElse()
    {
        QFETCH(const QString, selection);
        const QJsonValue expected =
            rows(m_scratch->run("compare ::version=v1 ::version=fixed --format json"));
        QCOMPARE(expected.toArray().size(), 2);
        VERIFY_CONTAINS(m_scratch->run("bundle " + selection + " --output sent").err, "2 runs");
        QVERIFY(QDir("r").removeRecursively());
        QCOMPARE(rows(colleague("compare sent::version=v1 sent::version=fixed --format json")), expected);
        QVERIFY(!QFileInfo::exists("theirs.sqlite"));
        QCOMPARE(colleague("import sent").text(), "2 runs: 2 added, 0 updated, 0 unchanged.\n");
        QCOMPARE(rows(colleague("compare ::project=r,version=v1 ::version=fixed --format json")), expected);
        VERIFY_CONTAINS(colleague("history ::").text(), "Rebuilt");
    }

    void itJoinsWithoutDuplicates()
    {
        m_scratch->run("bundle :: --output sent");
        QCOMPARE(m_scratch->run("import sent").text(), "2 runs: 0 added, 0 updated, 2 unchanged.\n");
        test::copyFolder("r/v1", "copy/v1");
        test::writeTimes("copy/v0/t.csv", {{"sort", 7}});
        colleague("import copy");
        QCOMPARE(colleague("import sent").text(), "2 runs: 1 added, 0 updated, 1 unchanged.\n");
        test::copyFolder("r/v2", "copy/v2");
        colleague("import copy");
        QCOMPARE(colleague("runs ::project=copy --format json").json()["runs"].toArray().size(), 3);
        QCOMPARE(colleague("runs --format json").json()["runs"].toArray().size(), 3);
        QCOMPARE(colleague("runs ::version=fixed --format json").json()["runs"].toArray().size(), 1);
    }

    void itHoldsNoPathOfThisMachine()
    {
        test::writeCommits("commits");
        m_scratch->run("bundle commits r --output sent");
        const QByteArray content = test::readFile("sent");
        QVERIFY(content.contains("commits/0.json") && content.contains("~/bench"));
        QVERIFY(!content.contains(QDir::currentPath().toUtf8()) && !content.contains("/home/"));
        QCOMPARE(m_scratch->runs("version"), "fixed; v1");
    }

    void damageIsNamedAndChangesNothing_data()
    {
        QTest::addColumn<QString>("how");
        QTest::addColumn<QString>("message");
        QTest::newRow("cut off") << "cut"
                                 << "this bundle is damaged (it was cut off or changed)";
        QTest::newRow("one byte") << "flip"
                                  << "this bundle is damaged (it was cut off or changed)";
        QTest::newRow("empty") << "empty"
                               << "this bundle is damaged (it does not start as one)";
        QTest::newRow("newer") << "newer"
                               << "newer BenchLens";
        QTest::newRow("other content") << "text"
                                       << "this bundle is damaged";
    }

    void damageIsNamedAndChangesNothing()
    {
        QFETCH(const QString, how);
        QFETCH(const QString, message);
        m_scratch->run("bundle :: --output x.benchbundle");
        const QByteArray whole = test::readFile("x.benchbundle");
        const QByteArray text(4096, 'x');
        const QHash<QString, QByteArray> damaged = {
            {"cut", whole.chopped(100)},
            {"flip", QByteArray(whole).replace("fixed", "fixEd")},
            {"empty", {}},
            {"newer", QByteArray(whole).replace("bundle 1", "bundle 2")},
            {"text",
             "BenchLens bundle 1\n" + QCryptographicHash::hash(text, QCryptographicHash::Sha256) + text}};
        test::writeFile("x.benchbundle", damaged[how]);
        for (const char* command : {"import", "stats"}) {
            const test::Outcome outcome = colleague(command + QString(" x.benchbundle"));
            QCOMPARE(outcome.exitCode, 2);
            VERIFY_CONTAINS(outcome.err, message);
        }
        QVERIFY(colleague("runs --format json").json()["runs"].toArray().isEmpty());
    }

    void version1Opens()
    {
        QCOMPARE(colleague("import " + test::fixturePath("bundle/version1.benchbundle")).text(),
                 "2 runs: 2 added, 0 updated, 0 unchanged.\n");
        COMPARE_NEAR(
            rows(colleague("compare ::version=v1 ::version=fixed --format json"))[0]["speedup"].toDouble(),
            0.5, 1e-9);
    }

    void aPartOfARunIsRefused()
    {
        VERIFY_CONTAINS(m_scratch->run("bundle ::case=sort --output sent").text(),
                        "a bundle holds whole runs");
    }
};

QTEST_GUILESS_MAIN(BundlesTest)
#include "tst_bundles.moc"
