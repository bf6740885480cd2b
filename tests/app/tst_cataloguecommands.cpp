#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace benchlens;

class TestCatalogueCommands : public QObject {
    Q_OBJECT

    QString at(const QString& relative) const { return m_folder->filePath(relative); }

    QString call(const QStringList& arguments) const
    {
        return test::runBenchlens(arguments + QStringList{"--catalogue", at("c.sqlite")}).text();
    }

    QJsonDocument json(const QStringList& arguments) const
    {
        return QJsonDocument::fromJson(call(arguments + QStringList{"--format", "json"}).toUtf8());
    }

    /// "version:cases" for each run.
    QString listing(const QString& selection = "::") const
    {
        QStringList runs;
        for (const QJsonValue run : json({"runs", selection})["runs"].toArray())
            runs << run["version"].toString() + ':' + QString::number(run["cases"].toInt());
        return runs.join(' ');
    }

    std::unique_ptr<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        test::writeFftSuite(at("gpu/rocm3.9/a.dat"), 3, 2);
        test::writeFftSuite(at("gpu/rocm3.9/b.dat"), 2, 2);
        test::writeFftSuite(at("gpu/rocm3.10/a.dat"), 3, 1);
        QCOMPARE(call({"import", at("gpu")}), "2 runs: 2 added, 0 updated, 0 unchanged.\n");
    }

    void comparesAfterTheFolderHasGone()
    {
        QCOMPARE(call({"import", at("gpu")}), "2 runs: 0 added, 0 updated, 2 unchanged.\n");
        QVERIFY(QDir(at("gpu")).removeRecursively());
        const QJsonDocument result = json({"compare", "::version=rocm3.9", "::version=rocm3.10"});
        COMPARE_NEAR(result["comparisons"][0]["geomean_speedup"].toDouble(), 2.0, 1e-9);
    }

    void listsRuns()
    {
        QCOMPARE(listing(), "rocm3.9:5 rocm3.10:3");
        QCOMPARE(listing("::suite=b"), "rocm3.9:2");
        QCOMPARE(listing(at("gpu/rocm3.10") + "::length=1|2"), "rocm3.10:2");
        VERIFY_CONTAINS(call({"runs", "--format", "csv"}),
                        ",rocfft,gpu,rocm3.9,rocm3.9,,2,5," + at("gpu/rocm3.9"));
    }

    void onlyImportCreatesACatalogue()
    {
        QVERIFY(QFile::remove(at("c.sqlite")));
        QVERIFY(json({"runs"})["runs"].isArray());
        VERIFY_CONTAINS(call({"remove", "::version=all"}), "the catalogue is empty");
        VERIFY_CONTAINS(call({"edit", "::version=all", "--label", "x"}), "the catalogue is empty");
        QVERIFY(!QFileInfo::exists(at("c.sqlite")));
    }

    void removes_data()
    {
        QTest::addColumn<QString>("selection");
        QTest::addColumn<QString>("said");
        QTest::addColumn<QString>("left");
        QTest::addRow("run") << "::version=rocm3.9"
                             << "Removed 1 run:"
                             << "rocm3.10:3";
        QTest::addRow("all") << "::version=all"
                             << "Removed 2 runs:"
                             << "";
        QTest::addRow("suite") << "::suite=a"
                               << "Removed 6 cases from 2 runs:"
                               << "rocm3.9:2";
        QTest::addRow("parameter") << "::length=3"
                                   << "Removed 2 cases from 2 runs:"
                                   << "rocm3.9:4 rocm3.10:2";
        QTest::addRow("folder") << "@/gpu/rocm3.10/"
                                << "Removed 1 run:"
                                << "rocm3.9:5";
        QTest::addRow("file") << "@/gpu/rocm3.9/b.dat"
                              << "Removed 2 cases from 1 run:"
                              << "rocm3.9:3 rocm3.10:3";
    }

    void removes()
    {
        QFETCH(QString, selection);
        QFETCH(QString, said);
        selection.replace('@', m_folder->path());
        VERIFY_CONTAINS(call({"remove", selection, "--dry-run"}), "Would remove");
        QCOMPARE(listing(), "rocm3.9:5 rocm3.10:3");
        VERIFY_CONTAINS(call({"remove", selection}), said);
        QTEST(listing(), "left");
        call({"import", at("gpu")});
        QCOMPARE(listing(), "rocm3.9:5 rocm3.10:3");
    }

    void correctsRuns()
    {
        const QString specs = test::fixturePath("rocfft/out0/specs.txt");
        VERIFY_CONTAINS(call({"edit", "::version=rocm3.9", "--version", "old", "--target", "MI", "--spec",
                              "PEAK_BANDWIDTH=1024e9", "--spec", "cooling=water", "--attach-specs", specs}),
                        "Changed 1 run");
        test::writeFftSuite(at("gpu/rocm3.9/c.dat"), 1);
        call({"import", at("gpu")});
        const QJsonValue run = json({"runs", "::target=MI,version=old"})["runs"][0];
        QCOMPARE(run["cases"].toInt(), 6);
        QCOMPARE(run["specs"]["peak_bandwidth"].toString(), "1024000000000");
        QCOMPARE(run["specs"]["cooling"].toString(), "water");
        QCOMPARE(run["specs"]["host"].toString(), "rig");
    }

    void declaresNetworksTheSame()
    {
        VERIFY_CONTAINS(call({"edit", "--same-network", "b=a"}), "b is the same as a");
        QCOMPARE(listing("::network=a"), "rocm3.9:5 rocm3.10:3");
        VERIFY_CONTAINS(call({"edit", "--same-network", "b="}), "own name");
        QCOMPARE(listing("::network=a"), "rocm3.9:3 rocm3.10:3");
    }

    void attachesAModel()
    {
        const QString model =
            test::writeFile(at("net.pbtxt"), "node {\n  name: \"x\"\n  op: \"Placeholder\"\n}\n");
        VERIFY_CONTAINS(call({"edit", "--attach-model", "a=" + model}), "The model of a");
        const auto models =
            Catalogue::open(at("c.sqlite"), Catalogue::Access::Read).and_then(&Catalogue::models);
        QCOMPARE(models.value().at(0).network, "a");
        QCOMPARE(models.value().at(0).path, model);
    }

    void refusesAndChangesNothing_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* command, const char* message) {
            QTest::newRow(command) << command << message;
        };
        row("import", "give the files or folders");
        row("import @/gpu @/absent", "no such file");
        row("import @/c.sqlite", "no benchmark results");
        row("runs ::version=4", "version can be rocm3.9, rocm3.10");
        row("remove ::", "give a filter");
        row("remove ::metric=energy", "cannot name a metric");
        row("remove ::colour=red", "no key 'colour'");
        row("remove @/gpu/rocm3.1", "nothing was imported from");
        row("edit", "say what to change");
        row("edit --label x", "give one selection");
        row("edit ::suite=b --label x", "whole runs");
        row("edit ::version=all --target=", "cannot be empty");
        row("edit ::version=all --spec memory=32GB", "plain number of B");
        row("edit ::version=all --spec gpu", "KEY=VALUE");
        row("edit ::version=all --attach-specs @/gpu/rocm3.9/a.dat", "no machine specs");
        row("edit ::version=all --label x --same-network z=a", "no network 'z'; it has a, b");
        row("edit --attach-model a=@/gpu/rocm3.9/a.dat", "not one model");
    }

    void refusesAndChangesNothing()
    {
        QFETCH(QString, command);
        QFETCH(QString, message);
        const QJsonDocument before = json({"runs"});
        const QString answer = call(command.split(' ').replaceInStrings("@", m_folder->path()));
        VERIFY_CONTAINS(answer, "exit 2: ");
        VERIFY_CONTAINS(answer, message);
        QCOMPARE(json({"runs"}), before);
    }

    /// The window reads through a Library, and imports what it watches.
    void windowAndTwoCommandLinesWorkAtOnce()
    {
        Library library(at("c.sqlite"));
        constexpr int rounds = 5;
        for (int round = 0; round < rounds; ++round) {
            std::array<QProcess, 2> commandLines;
            for (int index = 0; QProcess & process : commandLines) {
                ++index;
                const QString file = test::writeFftSuite(
                    at(QString("more/v%1.%2/a.dat").arg(round).arg(index)), 200, 10 + round * 2 + index);
                process.start(test::programPath(), {"import", file, "--catalogue", at("c.sqlite")});
            }
            for (QProcess& process : commandLines) {
                do {
                    test::writeFftSuite(at("watched/a.dat"), 200, round + 1);
                    VERIFY_OK(Catalogue::open(at("c.sqlite"), Catalogue::Access::Write)
                                  .value()
                                  .refresh({at("watched")}));
                    const auto selection = library.select(Query::parse("::suite=a").value(), Use::Side);
                    VERIFY_OK(selection);
                    for (const Pick& pick : selection->picks)
                        QVERIFY(pick.cases.size() == 3 || pick.cases.size() == 200);
                } while (process.state() != QProcess::NotRunning && !process.waitForFinished(1));
                QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
            }
        }
        // Each round adds two versions, and overwrites the watched run.
        QCOMPARE(json({"runs"})["runs"].toArray().size(), 2 + 3 * rounds);
    }
};

QTEST_GUILESS_MAIN(TestCatalogueCommands)
#include "tst_cataloguecommands.moc"
