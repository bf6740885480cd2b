#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"
#include "tests/support/gbenchfiles.h"
#include "tests/support/scratch.h"

using namespace benchlens;

namespace {

using test::writeFile;
using test::writeTimes;

} // namespace

class ProjectsTest : public QObject {
    Q_OBJECT

    static void writeVersions(const QString& folder, double milliseconds = 4)
    {
        writeTimes(folder + "/main/results.csv", {{"f", milliseconds}});
        writeTimes(folder + "/branch/results.csv", {{"f", milliseconds * milliseconds / 8}});
    }

    std::optional<test::Scratch> m_user;

private slots:
    void init() { m_user.emplace(); }

    void aParentOrChildChangesNothingCatalogued()
    {
        writeVersions("all/stuff");
        writeVersions("all/gpu", 2);
        m_user->run("import all/stuff");
        const auto stuff = [&] {
            return m_user->runs("project run toolkit target version folder", "::project=stuff");
        };
        const QString before = stuff();
        VERIFY_CONTAINS(m_user->run("import all").text(), "2 added, 0 updated, 2 unchanged");
        VERIFY_CONTAINS(m_user->run("import all/stuff/main all/gpu/branch/results.csv").text(),
                        "0 added, 0 updated, 2 unchanged");
        QCOMPARE(stuff(), before);
        QCOMPARE(m_user->runs("project version"), "all main; all branch; stuff main; stuff branch");
    }

    void rerunsAndHistoriesStayInsideAProject()
    {
        writeVersions("a/results");
        writeVersions("b/results", 2);
        m_user->run("import a/results b/results");
        QCOMPARE(m_user->runs("project", "::version=main"), "b/results; results");
        QCOMPARE(m_user->speedups("::version=main ::version=branch"), "2 4");
        QCOMPARE(m_user->speedups("::project=RESULTS,version=main ::project=b/results,version=main"), "2");
        QCOMPARE(m_user->json("history ::")["series"].toArray().size(), 2);

        VERIFY_CONTAINS(m_user->run("edit --rename-project b/results=results").text(), "merged into results");
        QCOMPARE(m_user->reruns("::version=main ::version=branch"), "2/2");
        m_user->run("import b/results");
        QCOMPARE(m_user->runs("project", "::version=main"), "results; results");
    }

    void projectsAreNamedRenamedAndRemoved()
    {
        writeVersions("monday");
        writeVersions("tuesday", 2);
        m_user->run("import monday");
        m_user->run("import monday tuesday --project \"fft, nightly\"");
        QCOMPARE(m_user->runs("project", "::folder=main"), "fft, nightly; fft, nightly");
        VERIFY_CONTAINS(m_user->run("edit --rename-project nope=x").text(), "project can be fft, nightly");
        m_user->run("edit --rename-project \"fft, nightly=fft\"");
        writeTimes("monday/next/results.csv", {{"f", 1}});
        m_user->run("import monday");
        VERIFY_CONTAINS(m_user->run("remove ::project=fft").text(), "Removed 5 runs");
        m_user->run("import monday");
        QCOMPARE(m_user->runs("project", "::version=main"), "monday");
    }

    void aLayoutOutranksTheGuessesAndIsRemembered()
    {
        for (const auto& [name, milliseconds] : {std::pair("mi60_r1_rep1_b8", 4),
                                                 {"mi60_r1_rep2_b8", 4},
                                                 {"mi60_r2_rep1_b8", 2},
                                                 {"mi60_r2_rep1_b16", 9}})
            writeTimes(QString("r/x/bench/%1.csv").arg(name), {{"f", milliseconds}});
        writeTimes("r/notes/scratch.csv", {{"f", 1}});
        const QString layout = " --layout */bench/{target}_r{version}_rep{run}_b{batch}.csv";
        QCOMPARE(m_user->speedups("r::version=1 r::version=2" + layout), "2 0");
        VERIFY_CONTAINS(m_user->run("stats r" + layout).err, "scratch.csv: does not fit the layout");
        QCOMPARE(
            m_user->json("stats r/x/bench/mi60_r2_rep1_b8.csv" + layout)["series"].toArray().at(0)["target"],
            "mi60");

        m_user->run("import r");
        m_user->run("import r" + layout);
        m_user->run("import r");
        QCOMPARE(m_user->runs("target version label"), "mi60 1 1; mi60 1 2; mi60 2 1; mi60 2 1");
        VERIFY_CONTAINS(m_user->run("stats r --layout {version").text(),
                        "exit 2: benchlens stats: the layout '{version' has a brace");
    }

    void aLayoutMovesWithItsFolderAndAWrongOneChangesNothing()
    {
        writeTimes("r/mi60_1.csv", {{"f", 4}});
        writeTimes("r/mi60_2.csv", {{"f", 2}});
        m_user->run("import r --layout {target}_{version}.csv");
        const QString before = m_user->runs("run target version");
        VERIFY_CONTAINS(m_user->run("import r --layout {version}/{run}.json").text(), "exit 2");
        QCOMPARE(m_user->runs("run target version"), before);
        QVERIFY(QDir().rename("r", "moved"));
        m_user->run("import moved");
        QCOMPARE(m_user->runs("run target version"), before);
    }

    void aLayoutCanSplitTheFilesOfOneFolder()
    {
        test::writeFftSuite("r/old-fft.dat", 1, 4);
        test::writeFftSuite("r/new-fft.dat", 1, 2);
        QCOMPARE(m_user->speedups("r::version=old r::version=new --layout {version}-{suite}.dat"), "2");
    }

    void theProjectFileIsFoundFromBelowAndOptionsOutrankIt()
    {
        writeTimes("r/v1/mi60.csv", {{"f", 4}});
        writeTimes("r/v2/mi60.csv", {{"f", 2}});
        writeTimes("r/v2/mi60.tmp.csv", {{"f", 9}});
        writeTimes("r/scratch/mi60.csv", {{"f", 9}});
        writeFile("r/benchlens.toml", "version = 1\nname = 'FFT'\nlayout = '{version}/{target}.csv'\nignore "
                                      "= ['scratch/', '*.tmp.csv']\n");
        m_user->run("import r/v2");
        m_user->run("import r");
        QCOMPARE(m_user->runs("project target version"), "FFT mi60 v1; FFT mi60 v2");
        QCOMPARE(m_user->speedups("r::target=v1 r::target=v2 --layout {target}/*.csv"), "2");
    }

    void aMistakeInTheProjectFileIsReportedWithItsLine_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("syntax") << QByteArray("version = 1\nlayout = {version}/x\n") << "benchlens.toml:2: ";
        QTest::newRow("key") << QByteArray("\n\nlayuot = 'x'\n") << ":3: there is no setting 'layuot'";
        QTest::newRow("type") << QByteArray("ignore = 'x'\n") << ":1: ignore must be a list";
        QTest::newRow("layout") << QByteArray("\xEF\xBB\xBF# mine\r\nlayout = '{}/x'\r\n")
                                << ":2: the layout '{}/x' has a brace";
        QTest::newRow("newer") << QByteArray("version = 2\nfuture = 1\n")
                               << ":1: was written for a newer BenchLens";
    }

    void aMistakeInTheProjectFileIsReportedWithItsLine()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        writeVersions("r");
        writeFile("r/benchlens.toml", content);
        VERIFY_CONTAINS(m_user->run("stats r").text(), message);
        VERIFY_CONTAINS(m_user->run("import r").text(), message);
    }
};

QTEST_MAIN(ProjectsTest)
#include "tst_projects.moc"
