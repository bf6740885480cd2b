#include "tests/support/checks.h"
#include "tests/support/gbenchfiles.h"
#include "tests/support/scratch.h"

using namespace benchlens;

namespace {

using test::writeFile;
using test::writeTimes;

void writeDated(const QString& path, const QString& day, double nanoseconds)
{
    QJsonObject file =
        QJsonDocument::fromJson(test::readFile(test::writeGbench(path, {{"sort/8", nanoseconds}}))).object();
    file["context"] = QJsonObject{{"num_cpus", 8}, {"date", day + "T10:00:00+00:00"}};
    writeFile(path, QJsonDocument(file).toJson());
}

/// One sample a case, as Google Benchmark writes it in full to JSON and to six digits to CSV.
void writeBothFormats(const QString& folder, quint32 seed)
{
    QRandomGenerator random(seed);
    std::vector<test::Benchmark> cases;
    QString csv = "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,"
                  "error_occurred,error_message\n";
    for (int size = 1; size <= 12; ++size) {
        const auto& [name, time] = cases.emplace_back(
            test::Benchmark{"sort/" + QString::number(size), size * (95 + random.bounded(10.0))});
        csv += QString("\"%1\",100,%2,%2,ns,,,,,\n").arg(name, QString::number(time, 'g', 6));
    }
    test::writeGbench(folder + "/run.json", cases, 1);
    writeFile(folder + "/run.csv", csv.toUtf8());
}

} // namespace

class IdentityTest : public QObject {
    Q_OBJECT

    std::optional<test::Scratch> m_user;

private slots:
    void init() { m_user.emplace(); }

    void nameWordsThatRecurKeepRunsApart_data()
    {
        QTest::addColumn<QStringList>("names");
        QTest::addColumn<QString>("filter");
        QTest::newRow("precision") << QStringList{"%1_float_inference", "%1_half_inference"}
                                   << "precision=half";
        QTest::newRow("any word") << QStringList{"Eager-run1", "Compiled-run1"} << "variant=compiled";
        QTest::newRow("sizes") << QStringList{"batch_8", "batch_32"} << "variant=batch32";
        QTest::newRow("a setting that looks like a counter")
            << QStringList{"threads1", "threads2"} << "variant=threads2";
    }

    void nameWordsThatRecurKeepRunsApart()
    {
        QFETCH(QStringList, names);
        QFETCH(QString, filter);
        for (const auto& [side, factor] : {std::pair("old", 1.0), {"new", 0.5}}) {
            const auto path = [&, folder = QString(side)](int index) {
                return folder + '/' + QString(names[index]).replace("%1", folder) + ".json";
            };
            test::writeGbench(path(0), {{"wren", 20 * factor}});
            test::writeGbench(path(1), {{"wren", 8 * factor * factor}});
        }
        QCOMPARE(m_user->reruns("old new"), "1/1");
        QStringList speedups = m_user->speedups("old new").split(' ');
        speedups.sort();
        QCOMPARE(speedups.join(' '), "2 4");
        QVERIFY(m_user->cautions("old new").contains("kept_apart"));
        QCOMPARE(m_user->speedups("old::" + filter + " new::" + filter), "4");
        QCOMPARE(m_user->reruns("old::reruns=pooled new::reruns=pooled"), "2/2");
    }

    void countersAndDatesDoNot_data()
    {
        QTest::addColumn<QStringList>("names");
        for (const char* names :
             {"run1 run2 run4", "out_0 out_1 out_2", "a b c", "1 2 3", "seed42 seed7 seed99",
              "2025-01-02 2025-01-09 2025-02-01", "r_20250102_1030 r_20250102_1145 r_20250103_0900",
              "first second third", "1st 2nd 3rd", "i ii iii", "try1 try2 retry", "results results2 results3",
              "2 5 7", "trial1/x trial2/x trial3/x"})
            QTest::newRow(names) << QString(names).split(' ');
    }

    void countersAndDatesDoNot()
    {
        QFETCH(QStringList, names);
        double nanoseconds = 100;
        for (const QString side : {"old/", "new/"}) {
            for (const QString& name : names)
                test::writeGbench(side + name + ".json", {{"wren", nanoseconds += 1.3}});
        }
        QCOMPARE(m_user->reruns("old new"), "3/3");
        QVERIFY(!m_user->cautions("old new").contains("reruns_disagree"));
    }

    void rerunsThatDisagreeAreNamed()
    {
        writeTimes("old/run1.csv", {{"wren", 20}, {"finch", 50}});
        writeTimes("old/run2.csv", {{"wren", 8}, {"finch", 20}});
        writeTimes("new/run1.csv", {{"wren", 20}, {"finch", 50}});
        const QJsonValue caution = m_user->comparison("old new")["cautions"].toArray().at(0);
        QCOMPARE(caution["kind"], "reruns_disagree");
        VERIFY_CONTAINS(caution["message"].toString(), "in run2.csv, but");
        QCOMPARE(caution["groups"][1]["files"][0], QDir().absoluteFilePath("old/run1.csv"));
    }

    void severalLevelsDisagreeToo()
    {
        for (const int run : {1, 2, 3})
            writeTimes(QString("old/run%1.csv").arg(run), {{"wren", 12.0 / run}});
        writeTimes("new/run1.csv", {{"wren", 12}});
        QVERIFY(m_user->cautions("old new").contains("reruns_disagree"));
    }

    void recordedSettingsKeepRunsApart()
    {
        const auto write = [](const QString& path, const QString& mode, int nanoseconds) {
            writeFile(path, QString("goos: linux\nalgorithm: %1\nBenchmarkHash-8 100 %2 ns/op\n")
                                .arg(mode)
                                .arg(nanoseconds)
                                .toUtf8());
        };
        write("old/1.txt", "crc", 100);
        write("old/2.txt", "sha", 900);
        write("new/1.txt", "sha", 300);
        QCOMPARE(m_user->speedups("old new"), "0 3");
        QCOMPARE(m_user->speedups("old::algorithm=crc old::algorithm=sha"), "0.11");
    }

    void oneExecutionInTwoFormatsCountsOnce()
    {
        writeBothFormats("ref", 1);
        writeBothFormats("new", 2);
        QCOMPARE(m_user->reruns("ref new"), "1/1");
        VERIFY_CONTAINS(m_user->comparison("ref new")["summary"].toString(), ": 12 inconclusive.");
        QVERIFY(m_user->cautions("ref new").contains("duplicate_runs"));
        QVERIFY(QFile::rename("ref/run.csv", "ref/report.csv"));
        QCOMPARE(m_user->reruns("ref::label=report new"), "1/1");
    }

    void aSecondFormatJoinsTheCorrectedRun()
    {
        writeBothFormats("ref", 1);
        QVERIFY(QFile::rename("ref/run.json", "later"));
        m_user->run("import ref");
        m_user->run("edit ref --target MI60");
        const QString before = m_user->runs("run target");
        QVERIFY(QFile::rename("later", "ref/run.json"));
        m_user->run("import ref");
        QCOMPARE(m_user->runs("run target"), before);
    }

    void aSummaryBesideItsSamplesIsNoRerun()
    {
        for (const auto& [side, scale] : {std::pair("old", 1), {"new", 2}}) {
            writeFile(side + QString("/raw.csv"),
                      QString("name,time_ms\nf,%1.1031\nf,%1.2052\nf,%1.3103\ng,5.17\ng,5.29\ng,5.53\n")
                          .arg(scale)
                          .toUtf8());
            writeFile(side + QString("/summary.csv"),
                      QString("name,mean_ms,stddev_ms,n\nf,%1.2062,0.1036,3\ng,5.33,0.1833,3\n")
                          .arg(scale)
                          .toUtf8());
        }
        QCOMPARE(m_user->reruns("old new"), "1/1");
    }

    void tiesUnderACoarseTimerAreNoCopies()
    {
        for (int run = 0; run < 10; ++run)
            writeFile(QString("%1/run%2.csv").arg(run < 5 ? "old" : "new").arg(run % 5),
                      QString("name,time_ms\nf,4\nf,5\nf,4\ng,9\ng,%1\ng,9\n").arg(8 + run % 3).toUtf8());
        QCOMPARE(m_user->reruns("old new"), "5/5");
        QVERIFY(!m_user->cautions("old new").contains("duplicate_runs"));
    }

    void theSameBytesUnderAnotherVersionAreAnotherRunWithACaution()
    {
        writeTimes("results/v1/t.csv", {{"f", 2}});
        test::copyFolder("results/v1", "results/v2");
        VERIFY_CONTAINS(m_user->run("import results").text(), "2 added");
        QCOMPARE(m_user->cautions("::version=v1 ::version=v2").value(0), "duplicate_runs");
    }

    void aMovedFolderKeepsItsRunsAndCorrections()
    {
        writeFile("results/v1/t.csv", "name,time_ms\nf,2\n");
        writeFile("results/v2/t.csv", "name,time_ms\nf,2\n");
        m_user->run("import results");
        m_user->run("edit results --target MI60");
        const QString before = m_user->runs("run target version");
        QVERIFY(QDir().rename("results", "archive"));
        VERIFY_CONTAINS(m_user->run("import archive").text(), "0 added, 2 updated");
        QCOMPARE(m_user->runs("run target version"), before);
        QCOMPARE(m_user->runs("project"), "archive; archive");
        QCOMPARE(m_user->reruns("::version=v1 ::version=v2"), "1/1");
    }

    void renamedFilesAndCopiedFoldersAddNothing()
    {
        writeTimes("results/v1/run1.csv", {{"f", 2}});
        writeTimes("results/v2/run1.csv", {{"f", 1}});
        m_user->run("import results");
        const QString before = m_user->runs("project run");
        QVERIFY(QFile::rename("results/v1/run1.csv", "results/v1/run7.csv") &&
                QDir().rename("results/v2", "results/v3"));
        QVERIFY(QFile::copy("results/v1/run7.csv", "results/v1/r.csv"));
        m_user->run("import results");
        test::copyFolder("results", "backup");
        VERIFY_CONTAINS(m_user->run("import backup").text(), "0 added");
        QCOMPARE(m_user->runs("project run"), before);
        QCOMPARE(m_user->reruns("::version=v1 ::version=v3"), "1/1");
    }

    void anOverwrittenRunStaysAndIsNoRerunOfItsSuccessor()
    {
        const auto median = [&](const QString& version) {
            return m_user->json("stats --metric time ::version=" + version)["series"]
                .toArray()
                .at(0)["median"]
                .toDouble();
        };
        test::writeGbench("out/results.json", {{"f", 1e9}});
        m_user->run("import out");
        m_user->run("edit out --version release-1.0");
        for (const double nanoseconds : {2e9, 4e9}) {
            test::writeGbench("out/results.json", {{"f", nanoseconds}});
            VERIFY_CONTAINS(m_user->run("import out").text(), "1 added, 0 updated");
        }
        QCOMPARE(median("release-1.0"), 1.0);
        QCOMPARE(m_user->speedups("::version=release-1.0 ::version=out"), "0.25");
        QVERIFY(m_user->cautions("::version=release-1.0 ::version=out").contains("overwritten_runs"));
        QVERIFY(m_user->cautions("::version=release-1.0 ::version=out").contains("superseded_run"));
        QCOMPARE(m_user->json("history ::")["runs"].toArray().size(), 3);
    }

    void aRunThatWasReplacedNeverComesBackAsARerun_data()
    {
        QTest::addColumn<QString>("how");
        for (const char* how : {"the candidate becomes the reference", "renamed afterwards", "cleared first",
                                "corrected first"})
            QTest::newRow(how) << how;
    }

    void aRunThatWasReplacedNeverComesBackAsARerun()
    {
        QFETCH(QString, how);
        const bool rotates = how.startsWith("the candidate");
        writeTimes("r/before/t.csv", {{"f", rotates ? 3 : 8}});
        writeTimes("r/after/t.csv", {{"f", rotates ? 8 : 7}});
        m_user->run("import r");
        if (how == u"corrected first")
            m_user->run("edit r --target MI60");
        if (rotates)
            writeFile("r/before/t.csv", test::readFile("r/after/t.csv"));
        if (how == u"cleared first")
            QVERIFY(QFile::remove("r/after/t.csv"));
        writeTimes(how == u"cleared first" ? "r/after/t2.csv" : "r/after/t.csv", {{"f", 2}});
        m_user->run("import r");
        if (how == u"renamed afterwards")
            QVERIFY(QDir().rename("r", "moved") && m_user->run("import moved").text().contains("2 updated"));

        const QString side = how == u"corrected first" ? "::target=MI60,version=" : "::version=";
        QCOMPARE(m_user->reruns(side + "before " + side + "after"), "1/1");
        QCOMPARE(m_user->speedups(side + "before " + side + "after"), "4");
    }

    void aCutOffFileLeavesItsRunWhole()
    {
        const QByteArray json = test::readFile(
            test::writeGbench("results/run.json", {{"a", 11}, {"b", 23}, {"c", 37}, {"d", 41}}, 3));
        const QByteArray csv = test::readFile(writeTimes("results/t.csv", {{"a", 1}, {"b", 2}, {"c", 3}}));
        m_user->run("import results");
        const QString before = m_user->runs("run cases overwritten");
        for (const int percent : {90, 71, 50, 33, 0}) {
            writeFile("results/run.json", json.left(json.size() * percent / 100));
            writeFile("results/t.csv", csv.left(csv.size() * percent / 100));
            m_user->run("import results");
            QCOMPARE(m_user->runs("run cases overwritten"), before);
        }
    }

    void ourOwnExportsAreSkippedAndMayBeReplaced()
    {
        writeTimes("ref/t.csv", {{"f", 2}});
        writeTimes("new/t.csv", {{"f", 1}});
        const QString first = m_user->run("compare ref new").text();
        for (const QString command :
             {"compare ref new -o ref/c.csv", "compare ref new -o ref/c.json", "stats ref -o ref/s.csv",
              "history . -o new/h.csv", "compare ref new -o ref/c.csv"})
            QCOMPARE(m_user->run(command).text(), "");
        m_user->run("import ref");
        m_user->run("runs -o ref/runs.csv");
        QCOMPARE(m_user->run("compare ref new").text(), first);
    }

    void outputNeverReplacesAnInputOrTheCatalogue()
    {
        writeTimes("ref/t.csv", {{"f", 2}});
        writeTimes("new/t.csv", {{"f", 1}});
        QVERIFY(QFile::link("new/t.csv", "link.csv"));
        m_user->run("import new");
        const QByteArray before = test::readFile("new/t.csv") + test::readFile("c.sqlite");
        for (const QString command :
             {"compare ref/t.csv new/t.csv -o new/t.csv", "compare ref new -o ./ref/../new/t.csv",
              "stats new::case=f -o link.csv", "import new -o new/t.csv", "runs -o new/t.csv",
              "runs -o c.sqlite", "stats ref -o c.sqlite-wal"})
            VERIFY_CONTAINS(m_user->run(command).text(), "so --output must not replace it");
        QCOMPARE(test::readFile("new/t.csv") + test::readFile("c.sqlite"), before);
    }

    void aParameterCanBeCalledLikeAField()
    {
        writeFile("old/b.txt", "BenchmarkDist/metric=l2/version=7-8 100 50 "
                               "ns/op\nBenchmarkDist/metric=cos/version=8-8 100 90 ns/op\n");
        m_user->run("import old");
        for (const QString selection : {"old::metric=l2", "old::version=7",
                                        "old::param_metric=l2,metric=time", "::metric=l2", "::version=7"}) {
            const QJsonArray series = m_user->json("stats " + selection)["series"].toArray();
            QCOMPARE(series.size(), 1);
            QCOMPARE(series[0]["parameters"]["metric"], "l2");
        }
    }

    void historiesGoByTimeElseByVersionRules()
    {
        const auto order = [&](const QString& folder) {
            QStringList versions;
            for (const QJsonValue run : m_user->json("history " + folder)["runs"].toArray())
                versions << run["version"].toString();
            return versions.join(' ');
        };
        int day = 10;
        for (const QString commit : {"fd8dc28", "0cf41be", "a17e530"})
            writeDated("commits/" + commit + "/r.json", "2025-01-" + QString::number(++day), 100);
        QCOMPARE(order("commits"), "fd8dc28 0cf41be a17e530");
        const QString releases = "1.9.0 1.10.0 2.0.0-alpha 2.0.0b2 2.0.0-rc1 2.0.0-rc10 2.0.0 2.0.1";
        for (const QString& version : releases.split(' '))
            test::writeGbench("releases/" + version + "/r.json", {{"f", 100.0 + ++day}});
        QCOMPARE(order("releases"), releases);
        for (const QString version : {"pre", "post"})
            test::writeGbench("words/" + version + "/r.json", {{"f", 100.0 + ++day}});
        QCOMPARE(order("words"), "pre post");
    }

    void fileNamesMayHoldTheDeviceAndADate()
    {
        for (const auto& [card, seconds] : {std::pair("card_a_20250102", 4), {"card_b_20250309", 2}}) {
            for (const QString task : {"chat", "paint"})
                writeFile(QString(card).left(6) + '/' + task + '_' + card + ".csv",
                          QString("time_s\n%1\n%1\n").arg(seconds * task.size()).toUtf8());
        }
        QCOMPARE(m_user->speedups("card_a card_b"), "2 2");
    }
};

QTEST_MAIN(IdentityTest)
#include "tst_identity.moc"
