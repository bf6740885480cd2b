#include "tests/support/checks.h"
#include "tests/support/gbenchfiles.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

using namespace benchlens;
using test::runBenchlens;

namespace {

QJsonValue comparison(const QStringList& arguments)
{
    return runBenchlens(QStringList{"compare", "--format", "json"} + arguments).json()["comparisons"][0];
}

QMap<QString, int> verdictCounts(const QJsonValue& json)
{
    QMap<QString, int> counts;
    for (const QJsonValue row : json["rows"].toArray())
        ++counts[row["verdict"].toString()];
    return counts;
}

QStringList missingKeys(const QJsonValue& json, const QString& wanted)
{
    QStringList keys = wanted.split(' ');
    keys.removeIf([&](const QString& key) { return json.toObject().contains(key); });
    return keys;
}

/// The real program, with no display and these variables set.
QByteArray runAlone(const QStringList& arguments, const QStringList& variables)
{
    QProcess program;
    program.setEnvironment(
        variables + QStringList{"BENCHLENS_CATALOGUE=" + QDir::temp().filePath("benchlens-tests/none")});
    program.setProcessChannelMode(QProcess::MergedChannels);
    program.start(test::programPath(), arguments);
    program.waitForFinished(-1);
    return program.readAll();
}

} // namespace

class CompareCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_old;
    QString m_new;

private slots:
    void initTestCase()
    {
        m_old = test::writeGbench(m_folder.filePath("old/r.json"),
                                  {{"sort<int>/8", 100}, {"=1+1", 50}, {"gone", 1}});
        m_new = test::writeGbench(m_folder.filePath("new/r.json"),
                                  {{"sort<int>/8", 400}, {"=1+1", 50}, {"fresh", 1}}, 11, 3);
    }

    void jsonHasThePromisedFields()
    {
        const QJsonDocument json =
            runBenchlens({"compare", m_old, m_new, "--test=mwu", "--format=json"}).json();
        QCOMPARE(json["format_version"], 1);
        const QJsonValue compared = json["comparisons"][0];
        QCOMPARE(missingKeys(compared, "reference candidate geomean_speedup warnings spec_differences rows"),
                 QStringList());
        QCOMPARE(missingKeys(compared["reference"], "selection toolkit target version runs"), QStringList());
        COMPARE_NEAR(compared["geomean_speedup"].toDouble(), 0.5, 1e-12);

        const QJsonValue row = compared["rows"][0];
        QCOMPARE(missingKeys(row, "suite case metric unit speedup_low speedup_high p_adjusted verdict note"),
                 QStringList());
        QCOMPARE(row["parameters"]["arg"], 8);
        QCOMPARE(row["reference"]["n"], 11);
        COMPARE_NEAR(row["candidate"]["center"].toDouble(), 400e-9, 1e-12);
        COMPARE_NEAR(row["speedup"].toDouble(), 0.25, 1e-12);
        // U = 0 of 11 against 11: erfc((60.5 - 0.5) / sqrt(11 * 11 * 23 / 12) / sqrt(2)).
        COMPARE_NEAR(row["p"].toDouble(), std::erfc(60 / std::sqrt(11.0 * 11 * 23 / 6)), 1e-9);
        QVERIFY(compared["rows"][2]["candidate"].isNull() && compared["rows"][2]["speedup"].isNull());
    }

    void everyFormatKeepsNamesAsText_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("part");
        QTest::newRow("table") << "out.txt"
                               << "new is 2.00× slower than old over 2 cases: 1 regressed";
        QTest::newRow("csv") << "out.csv"
                             << "old,new,'=1+1,'=1+1,,time,s,11,";
        QTest::newRow("json") << "out.json"
                              << "\"case\": \"sort<int>/8\"";
        QTest::newRow("markdown") << "out.md"
                                  << "| sort&lt;int&gt;/8 | 100 ns | 400 ns | 0.25× |";
        QTest::newRow("html") << "out.html"
                              << "sort&lt;int&gt;/8";
    }

    void everyFormatKeepsNamesAsText()
    {
        QFETCH(QString, file);
        QFETCH(QString, part);
        QCOMPARE(runAlone({"compare", m_old, m_new, "--output", m_folder.filePath(file)}, {})
                     .contains("benchlens"),
                 false);
        VERIFY_CONTAINS(QString::fromUtf8(test::readFile(m_folder.filePath(file))), part);
    }

    void theGateFailsOnRegressionsAndNewFailures()
    {
        const QString broken =
            test::writeGbench(m_folder.filePath("broken/r.json"), {{"sort<int>/8", 0}, {"=1+1", 50}});
        const auto gate = [](const QString& a, const QString& b) {
            return runBenchlens({"compare", a, b, "--fail-on-regression"}).exitCode;
        };
        QCOMPARE(runBenchlens({"compare", m_old, m_new}).exitCode, 0);
        QCOMPARE(gate(m_old, m_new), 1);
        QCOMPARE(gate(m_new, m_old), 0);
        QCOMPARE(gate(m_old, broken), 1);
        QCOMPARE(gate(broken, m_old), 0);
        const QString dead = test::writeGbench(m_folder.filePath("dead/r.json"), {{"=1+1", 0}});
        QCOMPARE(runBenchlens({"compare", m_new, m_old, dead, "--fail-on-regression"}).exitCode, 1);
        const QString other = test::writeGbench(m_folder.filePath("other/r.json"), {{"unrelated", 5}});
        QCOMPARE(runBenchlens({"compare", m_new, m_old, other, "--fail-on-regression"}).exitCode, 2);
    }

    void warnsWhenTablesCallDifferentColumnsTheTime()
    {
        const auto warnings = [&](const QByteArray& ours, const QByteArray& theirs) {
            test::writeFile(m_folder.filePath("ours.csv"), "name," + ours + "\na,1\n");
            test::writeFile(m_folder.filePath("theirs.csv"), "name," + theirs + "\na,1\n");
            return QString::fromUtf8(QJsonDocument(comparison({m_folder.filePath("ours.csv"),
                                                               m_folder.filePath("theirs.csv")})["warnings"]
                                                       .toArray())
                                         .toJson());
        };
        VERIFY_CONTAINS(warnings("gpu_time_ms", "cpu_time_ms"), "is set against column");
        QVERIFY(!warnings("time_ms", "Time (us)").contains("is set against column"));
    }

    void badUsageExitsWith2AndNamesTheCause_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const auto row = [&](const QStringList& more, const QString& cause) {
            QTest::newRow(qPrintable(cause)) << QStringList{"compare", m_old} + more << cause;
        };
        row({}, "at least one selection");
        row({"nowhere"}, "nowhere: no such file");
        row({m_old}, "both the reference and a compared run");
        row({m_new, "--bogus"}, "bogus");
        row({m_new, "--test", "z"}, "choose from auto, mwu, moods, ttest, welch, none");
        row({m_new, "--alpha", "5"}, "between 0 and 1");
        row({m_new, "--threshold", "2,5"}, "--threshold must be");
        row({m_new, "--warmup", "-1"}, "--warmup must be");
        row({m_new, "--rename", "x"}, "OLD=NEW");
        row({m_new, "--filter", "("}, "not a regular expression");
        row({m_new, "--filter", "zzz"}, "matches the filter");
        row({m_new, "--filter", "gone|fresh"}, "no case of new pairs with one of old");
        row({m_new, "--metric", "watts"}, "no metric 'watts'");
        row({m_new, "--format", "xml"}, "--format cannot be");
        row({m_new, "--output", m_folder.filePath("no/such/dir.csv")}, "cannot be written");
        row({"::version=new"}, "the catalogue is empty");
        QTest::newRow("typo") << QStringList{"compre", m_old} << "neither a command nor a file";
    }

    void badUsageExitsWith2AndNamesTheCause()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const test::Outcome outcome = runBenchlens(arguments);
        QCOMPARE(outcome.exitCode, 2);
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, cause);
    }

    void rocfftPerfFlagsAreSecondNames()
    {
        const QJsonDocument json =
            runBenchlens({"compare", m_old, m_new, "--method", "moods", "--measure", "mean", "--confidence",
                          "stdev", "--significance", "0.001", "--multitest", "bonferroni", "--label", "a",
                          "--label", "b", "--format", "json"})
                .json();
        const QJsonValue used = json["settings"];
        QCOMPARE(
            QJsonArray({used["test"], used["center"], used["interval"], used["alpha"], used["correction"]}),
            QJsonArray({"moods", "mean", "stdev", 0.001, "bonferroni"}));
        QCOMPARE(json["comparisons"][0]["candidate"]["label"], "b");
    }

    void helpNamesEveryCommand()
    {
        for (const Command& command : allCommands()) {
            VERIFY_CONTAINS(runBenchlens({"--help"}).out, "  " + command.name + ' ');
            VERIFY_CONTAINS(runBenchlens({command.name, "--help"}).out, "Usage: benchlens " + command.name);
        }
        VERIFY_CONTAINS(runAlone({}, {}), "there is no display");
    }

    void outputDependsOnNeitherThreadsNorLocale()
    {
        std::vector<test::Benchmark> many;
        for (int size = 1; size <= 1200; ++size)
            many.push_back({"f/" + QString::number(size), 100.0 + size});
        const QStringList arguments = {
            "compare", test::writeGbench(m_folder.filePath("many/a.json"), many, 5),
            test::writeGbench(m_folder.filePath("many/b.json"), many, 6), "--format", "csv"};
        const QByteArray one = runAlone(arguments, {"BENCHLENS_THREADS=1"});
        QVERIFY(one.count('\n') > 1200);
        QCOMPARE(runAlone(arguments, {"BENCHLENS_THREADS=7", "LC_ALL=de_DE.UTF-8"}), one);
    }

    void statsDescribesEachSeries()
    {
        // The samples are 100 ns × (1 + k × 0.02 / 11) for k = -5 to 5, whose squares add up to 110.
        const double step = 100e-9 * 0.02 / 11;
        const QJsonDocument json =
            runBenchlens({"stats", m_old + "::case=sort<int>/8", "--metric", "real_time", "--format", "json"})
                .json();
        QCOMPARE(json["series"].toArray().size(), 1);
        const QJsonValue series = json["series"][0];
        QCOMPARE(missingKeys(series, "run toolkit target version suite case parameters metric unit n"),
                 QStringList());
        const std::pair<const char*, double> expected[] = {{"mean", 100e-9},
                                                           {"median", 100e-9},
                                                           {"min", 100e-9 - 5 * step},
                                                           {"max", 100e-9 + 5 * step},
                                                           {"p25", 100e-9 - 2.5 * step},
                                                           {"stddev", step * std::sqrt(11)},
                                                           {"stddev_population", step * std::sqrt(10)}};
        for (const auto& [key, value] : expected)
            COMPARE_NEAR(series[key].toDouble(), value, 1e-9);
        QCOMPARE(json["specs"][0]["cpu_count"], 8);

        const QJsonDocument captured =
            runBenchlens({"stats", test::fixturePath("specs/lscpu.txt"), "--format", "json"}).json();
        QVERIFY(captured["specs"][0]["cpu"].isString());
    }

    void rocm36Against39FromFoldersAndCatalogue()
    {
        REQUIRE_SHARED_FILES();
        const QString server = test::sharedPath("corpus/rocm/rocfft-dat/mi60/GPU-Server-1");
        const QStringList options = {"--test", "mwu",         "--threshold",
                                     "0",      "--catalogue", m_folder.filePath("catalogue")};
        const QJsonValue folders =
            comparison(QStringList{server + "/rocm3.6", server + "/rocm3.9"} + options);
        QCOMPARE(
            verdictCounts(folders),
            (QMap<QString, int>{{"improved", 154}, {"regressed", 36}, {"inconclusive", 74}, {"added", 8}}));
        COMPARE_NEAR(folders["geomean_speedup"].toDouble(), 1.398284, 1e-6);

        QCOMPARE(runBenchlens({"import", server, "--catalogue", m_folder.filePath("catalogue")}).exitCode, 0);
        QCOMPARE(comparison(QStringList{"::version=rocm3.6", "::version=rocm3.9"} + options)["rows"],
                 folders["rows"]);
    }

    void cpuAgainstGpuOver41Networks()
    {
        REQUIRE_SHARED_FILES();
        const QString study =
            test::sharedPath("corpus/inference/measurement-folders/heterogenous-inferencing") +
            "::toolkit=openvino,target=";
        const QJsonValue compared = comparison({study + "CPU", study + "GPU", "--test", "mwu"});
        QCOMPARE(compared["rows"].toArray().size(), 41);
        COMPARE_NEAR(compared["geomean_speedup"].toDouble(), 0.488434, 2e-6);

        const QJsonValue series =
            runBenchlens({"stats", study + "CPU,network=relu_act", "--metric", "single", "--format", "json"})
                .json()["series"][0];
        QCOMPARE(series["n"], 2048);
        COMPARE_NEAR(series["stddev_population"].toDouble(), 1.7025555449140672e-05, 1e-9);
        COMPARE_NEAR(series["mean"].toDouble(), 5.265184618519214e-05, 1e-9);
    }
};

QTEST_GUILESS_MAIN(CompareCommandTest)
#include "tst_comparecommand.moc"
