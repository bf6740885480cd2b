#include "tests/support/checks.h"
#include "tests/support/fakebench.h"
#include "tests/support/scratch.h"

#include <QProcess>

using namespace benchlens;

namespace {

using test::writeFakeGbench;
using test::writeFile;
using test::writeScript;

QString verdictsIn(const QJsonObject& output)
{
    QStringList verdicts;
    for (const QJsonValue row : output["comparisons"][0]["rows"].toArray())
        verdicts << row["case"].toString() + ' ' + row["verdict"].toString();
    verdicts.sort();
    return verdicts.join("; ");
}

bool isRunning(const QString& pidFile)
{
    QFile status("/proc/" + test::readFile(pidFile).trimmed() + "/stat");
    return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z ");
}

const QString gbench =
    "run --reference ./old --candidate ./new --harness gbench --results r --threshold 5 --budget 10m ";

} // namespace

class RunCommandTest : public QObject {
    Q_OBJECT

    std::optional<test::Scratch> m_user;

private slots:
    void init() { m_user.emplace(); }

    void settlesEachCaseAndOpensLaterWithTheSameVerdicts()
    {
        writeFakeGbench("old", "same/8=100 slower/8=100 faster/8=300 gone=5");
        writeFakeGbench("new", "same/8=100 slower/8=120 faster/8=100 fresh=5");
        const QJsonObject output = m_user->json(gbench + "--label main --label fix");
        const QString verdicts =
            "faster/8 improved; fresh added; gone removed; same/8 unchanged; slower/8 regressed";
        QCOMPARE(verdictsIn(output), verdicts);
        QCOMPARE(m_user->json("compare r/reference r/candidate --threshold 5"), output);
        QCOMPARE(verdictsIn(m_user->json("compare r/reference r/candidate")), verdicts);
        m_user->run("import r");
        const QJsonObject catalogued = m_user->json("compare ::version=main ::version=fix --threshold 5");
        QCOMPARE(catalogued["comparisons"][0]["rows"], output["comparisons"][0]["rows"]);
        QCOMPARE(test::readFile("old.log").count("gone"), 1);

        const QByteArray asked = test::readFile("new.log");
        QCOMPARE(m_user->run(gbench + "--fail-on-regression").exitCode, 1);
        QCOMPARE(test::readFile("new.log"), asked);
    }

    void goesOnFromWhatWasMeasuredUnlessTheProgramChanged()
    {
        writeFakeGbench("old", "a=100 b=100");
        writeFakeGbench("new", "a=100 b=150");
        QCOMPARE(verdictsIn(m_user->json(gbench + "--filter ^a$")), "a unchanged");
        const qsizetype asked = test::readFile("new.log").count('a');
        // As a kill in the middle of a line leaves it.
        writeFile("r/candidate/rounds.jsonl",
                  test::readFile("r/candidate/rounds.jsonl") + "{\"cases\":[{\"na");
        QCOMPARE(verdictsIn(m_user->json(gbench)), "a unchanged; b regressed");
        QCOMPARE(test::readFile("new.log").count('a'), asked);
        QVERIFY(m_user->run("compare r/reference r/candidate").err.isEmpty());
        writeFakeGbench("new", "a=100 b=100");
        VERIFY_CONTAINS(m_user->run(gbench).text(), "before the program was changed");
    }

    void aCrashAHangAndSilenceAreFailedCases()
    {
        writeFakeGbench("old", "a=100 b=100 c=100 d=100");
        writeFakeGbench("new", "a=hang b=crash c=silent d=100");
        const test::Outcome outcome = m_user->run(gbench + "--timeout 3s --fail-on-regression --format json");
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(verdictsIn(outcome.json().object()), "a failed; b failed; c failed; d unchanged");
        for (const char* cause :
             {"timed out after 3 s", "crashed with signal 9: no memory for b", "wrote no result"})
            VERIFY_CONTAINS(outcome.out, cause);
        QTRY_VERIFY(!isRunning("new.child"));
    }

    void aFailureInASharedProcessIsTracedToItsCase()
    {
        writeFakeGbench("bench", "a=100 b=100 c=100");
        writeScript("old", "sleep 0.11; ./bench \"$@\"");
        writeScript("new", "./old \"$@\"; case $* in *^b*) exit 23; esac");
        QCOMPARE(verdictsIn(m_user->json(gbench)), "a unchanged; b failed; c unchanged");
    }

    void aCandidateThatCannotStartFailsTheGate()
    {
        writeFakeGbench("old", "a=100 b=100");
        writeScript("new", "echo 'libfft.so: not found' >&2; exit 127");
        const test::Outcome outcome = m_user->run(gbench + "--fail-on-regression");
        QCOMPARE(outcome.exitCode, 1);
        VERIFY_CONTAINS(outcome.out, "exit code 127: libfft.so: not found");
        QCOMPARE(m_user->run("compare r/reference r/candidate").exitCode, 2);
    }

    void anInterruptEndsTheChildrenAndKeepsTheResults()
    {
        writeFakeGbench("old", "a=100 b=100");
        writeFakeGbench("new", "a=100 b=hang");
        QProcess program;
        program.start(test::programPath(), QProcess::splitCommand(gbench + "--catalogue c.sqlite"));
        QTRY_VERIFY_WITH_TIMEOUT(!test::readFile("new.child").isEmpty(), 60'000);
        program.terminate();
        QVERIFY(program.waitForFinished());
        QCOMPARE(program.exitCode(), 130);
        QTRY_VERIFY(!isRunning("new.child"));
        QCOMPARE(verdictsIn(m_user->json("compare r/reference r/candidate")), "a inconclusive; b skipped");
        QCOMPARE(m_user->run("compare r/reference r/candidate --fail-on-regression").exitCode, 1);
    }

    void aScriptIsGivenEachCaseAsOneArgument()
    {
        writeScript("time.sh", "printf 'name,time_ms\\nfft,%s.00%s\\n' \"$((${#2} * FACTOR))\" $$ >\"$1\"");
        writeFile("cases.txt", "4 4; touch x\r\n\r\n{output}\r\n");
        writeFile("benchlens.toml",
                  "[measure]\nreference = 'FACTOR=1 ./time.sh {output} {case}'\ncandidate = \"FACTOR=2 "
                  "'./time.sh' {output}.csv {case}\"\nharness = 'file'\nbudget = '10m'\n");
        const QJsonObject output = m_user->json("run --cases cases.txt");
        QCOMPARE(verdictsIn(output), "fft ({output}) regressed; fft regressed");
        QVERIFY(std::abs(output["comparisons"][0]["rows"][0]["reference"]["center"].toDouble() - 0.012) <
                2e-5);
        QVERIFY(!QFileInfo::exists("x"));
    }

    void recordsOfVersion1Open()
    {
        test::copyFolder(test::fixturePath("rounds"), "r");
        const QJsonObject output = m_user->json("compare r/reference r/candidate");
        QCOMPARE(verdictsIn(output), "sort/64 failed; sort/8 regressed");
        QVERIFY(std::abs(output["comparisons"][0]["geomean_speedup"].toDouble() - 1 / 1.2) < 1e-4);
    }

    void aCommandIsTimedWhole()
    {
        const QJsonObject output =
            m_user->json("run --reference true --candidate \"sleep 0.2\" --harness command --budget 10m");
        QCOMPARE(verdictsIn(output), "command regressed");
        QVERIFY(output["comparisons"][0]["rows"][0]["candidate"]["center"].toDouble() >= 0.2);
    }

    void otherHarnessesAreAskedInTheirOwnWords_data()
    {
        QTest::addColumn<QString>("harness");
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QString>("verdicts");
        QTest::addColumn<QString>("asked");
        QTest::newRow("go")
            << "go"
            << QByteArray("case $* in *-test.list*) echo BenchmarkSort; echo 'ok  x 0.1s'; exit; esac\n"
                          "echo \"goos: linux\"; echo \"BenchmarkSort/n=8-2 100 $NS.0$$ ns/op\"; echo PASS")
            << "Sort/n=8 regressed"
            << "-test.bench=^BenchmarkSort$/^n=8$";
        QTest::newRow("pytest")
            << "pytest"
            << QByteArray(
                   "for option; do case $option in\n"
                   "--collect-only) echo \"$NS/test_a.py::test_f[a b]\"; echo \"$NS/test_a.py::test_plain\"; "
                   "exit ;; --benchmark-json=*) out=${option#*=} ;; esac; done\n"
                   "echo \"{\\\"benchmarks\\\":[{\\\"fullname\\\":\\\"$NS/test_a.py::test_f[a "
                   "b]\\\",\\\"stats\\\":{\\\"data\\\":[$NS.0$$e-9]}}]}\" >\"$out\"")
            << "test_a.py::test_f[a b] regressed"
            << "-k (test_f[a)";
        QTest::newRow("nvbench")
            << "nvbench"
            << QByteArray("case $* in --list) echo '## [0] `copy` (1 configurations)'; exit; esac\n"
                          "while [ \"$1\" != --json ]; do shift; done\n"
                          "echo "
                          "\"{\\\"meta\\\":{\\\"version\\\":{\\\"nvbench\\\":{}}},\\\"devices\\\":[],"
                          "\\\"benchmarks\\\":[{\\\"name\\\":\\\"copy\\\",\\\"axes\\\":[],\\\"states\\\":[{"
                          "\\\"name\\\":\\\"Device=0\\\",\\\"device\\\":0,\\\"summaries\\\":[\n"
                          "{\\\"tag\\\":\\\"nv/cold/time/gpu/"
                          "mean\\\",\\\"data\\\":[{\\\"name\\\":\\\"value\\\",\\\"type\\\":\\\"float64\\\","
                          "\\\"value\\\":\\\"$NS.0$$e-6\\\"}]}]}]}]}\" >\"$2\"")
            << "copy regressed"
            << "--benchmark copy";
    }

    void otherHarnessesAreAskedInTheirOwnWords()
    {
        QFETCH(QString, harness);
        QFETCH(QByteArray, script);
        QFETCH(QString, verdicts);
        QFETCH(QString, asked);
        writeScript("bench", "echo \"$*\" >last\n" + script);
        QCOMPARE(
            verdictsIn(m_user->json(
                "run --reference \"NS=100 ./bench\" --candidate \"NS=150 ./bench\" --budget 10m --harness " +
                harness)),
            verdicts);
        VERIFY_CONTAINS(QString::fromUtf8(test::readFile("last")), asked);
    }

    void mistakesAreNamedBeforeAnythingRuns_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("message");
        QTest::newRow("shell") << "--candidate \"./old && ./old\""
                               << "without a shell";
        QTest::newRow("quote") << "--candidate \"./old 'a\""
                               << "a quote is not closed";
        QTest::newRow("program") << "--candidate ./nothing"
                                 << "there is no program './nothing'";
        QTest::newRow("harness") << "--harness catch2"
                                 << "choose from gbench";
        QTest::newRow("output") << "--harness file"
                                << "it needs {output}";
        QTest::newRow("budget") << "--budget soon"
                                << "no length of time";
        QTest::newRow("case") << "--case a --case typo"
                              << "neither command lists typo; they have a";
        QTest::newRow("test") << "--test mwu"
                              << "a test of its own";
        QTest::newRow("gate") << "--fail-on slow"
                              << "--fail-on cannot be";
        QTest::newRow("folder") << "--results taken"
                                << "holds other files";
    }

    void mistakesAreNamedBeforeAnythingRuns()
    {
        QFETCH(QString, options);
        QFETCH(QString, message);
        writeFakeGbench("old", "a=100");
        writeFakeGbench("new", "a=100");
        writeFile("taken/reference/mine.csv", "time_ms\n1\n");
        const test::Outcome outcome = m_user->run(gbench + options);
        QCOMPARE(outcome.exitCode, 2);
        VERIFY_CONTAINS(outcome.err, message);
        QVERIFY(!QFileInfo::exists("old.log"));
    }
};

QTEST_MAIN(RunCommandTest)
#include "tst_runcommand.moc"
