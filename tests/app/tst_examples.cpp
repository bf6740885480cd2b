#include "core/examples/exampledata.h"
#include "core/graph/readmodel.h"
#include "core/pair/firstcomparison.h"
#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"
#include "ui/state/runtree.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

using namespace benchlens;

/// The expected values are those that the generator plants.
class TestExamples : public QObject {
    Q_OBJECT

    QString examples() const { return m_folder.filePath("benchlens-examples"); }
    QString cataloguePath() const { return m_folder.filePath("c.sqlite"); }

    /// Standard output.
    QString call(const QStringList& arguments) const
    {
        const auto outcome = test::runBenchlens(arguments + QStringList{"--catalogue", cataloguePath()});
        if (outcome.exitCode != 0)
            qWarning("%s", qPrintable(outcome.err));
        return outcome.out;
    }

    QJsonDocument json(const QStringList& arguments) const
    {
        return QJsonDocument::fromJson(call(arguments + QStringList{"--format", "json"}).toUtf8());
    }

    QJsonArray compared(const QStringList& arguments) const
    {
        return json(QStringList{"compare"} + arguments)["comparisons"][0]["rows"].toArray();
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        VERIFY_OK(writeExampleData(examples()));
        VERIFY_CONTAINS(call({"import", examples()}), " 0 updated, 0 unchanged");
    }

    void everyFileLoads()
    {
        const auto scan = scanPath(examples());
        VERIFY_OK(scan);
        for (const auto& found : {scan->problems, scan->skipped})
            QVERIFY2(found.empty(), qPrintable(found.empty() ? QString() : found.front().toString()));
    }

    void writingAgainChangesNothing()
    {
        VERIFY_OK(writeExampleData(examples()));
        VERIFY_CONTAINS(call({"import", examples()}), ": 0 added, 0 updated");
    }

    void mendsOnlyWhatDiffers()
    {
        const QTemporaryDir folder;
        VERIFY_OK(writeExampleData(folder.path()));
        const QString damaged = folder.filePath("google-benchmark/v1.0/run1.json");
        const QByteArray original = test::readFile(damaged);
        test::writeFile(damaged, original + "more");
        QFile intact(folder.filePath("google-benchmark/v1.0/run2.json"));
        const QDateTime longAgo = QDate(2020, 1, 1).startOfDay();
        QVERIFY(intact.open(QIODevice::ReadWrite) &&
                intact.setFileTime(longAgo, QFile::FileModificationTime));
        intact.close();

        VERIFY_OK(writeExampleData(folder.path()));
        QCOMPARE(test::readFile(damaged), original);
        QCOMPARE(QFileInfo(intact).lastModified(), longAgo);
    }

    void reportsAFolderThatCannotBeMade()
    {
        const auto result = writeExampleData(test::writeFile(m_folder.filePath("a file"), "text"));
        QVERIFY(!result);
        VERIFY_CONTAINS(result.error().toString(), "cannot be created");
    }

    void opensOnTheLatestFftRelease()
    {
        Library library(cataloguePath());
        const RunTree tree(library.snapshot().value(), Grouping::Version);
        QCOMPARE(tree.root.children.size(), 1U);
        QVERIFY(tree.catalogue->isSynthetic(tree.root.children.front().label));
        QStringList sides;
        for (const Query& side : firstComparison(tree.root.runIds(), library))
            sides << (side.values(fields::toolkit) + side.values(fields::target) +
                      side.values(fields::version))
                         .join(' ');
        QCOMPARE(sides, QStringList({"rocfft Example-GPU-A rocm6.9", "rocfft Example-GPU-A rocm6.10"}));
    }

    void fftGainsExceptInOneBand()
    {
        const QString fft = "::toolkit=rocfft,target=Example-GPU-B,version=";
        QMap<QString, int> counts;
        for (const QJsonValue row : compared({fft + "rocm6.9", fft + "rocm6.10"})) {
            const QString verdict = row["verdict"].toString();
            const double length = row["parameters"]["length"].toVariant().toDouble();
            QCOMPARE(verdict == u"regressed", length >= 32768 && length <= 98304);
            ++counts[verdict];
        }
        QCOMPARE(counts["regressed"], 4 * 4);
        QCOMPARE(counts["added"], 1);
        QCOMPARE(counts["improved"], 4 * 22 + 2 * 16);
        QVERIFY(counts["unchanged"] > (4 * 5 + 2) / 2);
    }

    void ratesStayBelowThePeaks_data()
    {
        QTest::addColumn<QString>("toolkit");
        QTest::addColumn<QString>("metric");
        QTest::newRow("FFT bandwidth") << "rocfft"
                                       << "bandwidth_of_peak";
        QTest::newRow("FFT arithmetic") << "rocfft"
                                        << "flops_of_peak";
        QTest::newRow("GEMM arithmetic") << "rocblas"
                                         << "flops_of_peak";
    }

    void ratesStayBelowThePeaks()
    {
        QFETCH(QString, toolkit);
        QFETCH(QString, metric);
        const QString side = "::version=rocm6.10,toolkit=" + toolkit + ",target=Example-GPU-";
        const QJsonArray rows = compared({side + 'A', side + 'B', "--metric", metric});
        QVERIFY(rows.size() >= 120);
        for (const QJsonValue row : rows) {
            for (const double share :
                 {row["reference"]["center"].toDouble(), row["candidate"]["center"].toDouble()})
                QVERIFY2(share > 0 && share < 100, qPrintable(row["case"].toString()));
        }
    }

    void findsThePlantedChange_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<QString>("candidate");
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<double>("speedup");
        const auto row = [](const char* name, const QString& common, const char* from,
                            const char* to) -> QTestData& {
            return QTest::newRow(name) << "::" + common + from << "::" + common + to;
        };
        const QString gpu = "target=Example-GPU-B,";
        row("GEMM NT", gpu + "suite=gemm,precision=single,transA=N,transB=T,M=4096,version=", "rocm6.9",
            "rocm6.10")
            << "regressed" << 0.82;
        row("GEMM NN", gpu + "suite=gemm,precision=double,transA=N,transB=N,M=4096,version=", "rocm6.9",
            "rocm6.10")
            << "improved" << 1.12;
        row("philox", gpu + "suite=philox4_32_10,version=", "rocm6.9", "rocm6.10") << "improved" << 1.3;
        row("mtgp32", gpu + "suite=mtgp32,version=", "rocm6.9", "rocm6.10") << "regressed" << 0.88;
        row("async", "target=GPU,network=demo_face,mode=", "sync", "async") << "improved" << 1.7;
        row("sort", "suite=sort<int>,arg=1024,version=", "v1.0", "v2.0") << "improved" << 1.25;
        row("find", "suite=find<char>,arg=1024,version=", "v1.0", "v2.0") << "unchanged" << 1.0;
        row("insert", "suite=hash_insert,arg=1024,version=", "v1.0", "v2.0") << "regressed" << 1 / 1.12;
    }

    void findsThePlantedChange()
    {
        QFETCH(QString, reference);
        QFETCH(QString, candidate);
        QFETCH(QString, verdict);
        QFETCH(double, speedup);
        const QJsonArray rows = compared({reference, candidate});
        QVERIFY(!rows.isEmpty());
        for (const QJsonValue row : rows) {
            QCOMPARE(row["verdict"].toString(), verdict);
            COMPARE_NEAR(row["speedup"].toDouble(), speedup, 0.02);
        }
    }

    void eachAcceleratorWinsSomewhere_data()
    {
        QTest::addColumn<QString>("network");
        QTest::newRow("CPU") << "demo_keyword";
        QTest::newRow("NPU") << "demo_mobile";
        QTest::newRow("GPU") << "demo_upscaler";
    }

    void eachAcceleratorWinsSomewhere()
    {
        QFETCH(QString, network);
        QMap<double, QString> byTime;
        for (const QJsonValue series :
             json({"stats", "::network=" + network, "--metric", "time"})["series"].toArray())
            byTime[series["median"].toDouble()] = series["target"].toString();
        QCOMPARE(byTime.size(), 3);
        QCOMPARE(byTime.first(), QTest::currentDataTag());
    }

    void oneFamilyIsRenamedAndOneCaseFails()
    {
        const auto count = [this](const char* verdict, const QStringList& options) {
            const QJsonArray rows = compared(QStringList{"::version=v1.0", "::version=v2.0"} + options);
            return std::count_if(rows.begin(), rows.end(),
                                 [&](const QJsonValue& row) { return row["verdict"] == verdict; });
        };
        QCOMPARE(count("failed", {}), 1);
        QCOMPARE(count("removed", {}), 7);
        QCOMPARE(count("removed", {"--rename", "parse_json=json_parse"}), 0);
    }

    void historyTellsTheStepFromTheNewMachine()
    {
        const QJsonArray all = json({"history", "::target=Example-Nightly"})["series"].toArray();
        QCOMPARE(all.size(), 6);
        for (const QJsonValue series : all) {
            QCOMPARE(series["points"].toArray().size(), 20);
            const QJsonArray changes = series["changes"].toArray();
            const bool slowed = series["suite"] == "hash_insert";
            QCOMPARE(changes.size(), slowed ? 2 : 1);
            QCOMPARE(changes.last()["index"].toInt(), 14);
            VERIFY_CONTAINS(changes.last()["cause"].toString(), "16-Core");
            if (slowed) {
                QCOMPARE(changes.first()["index"].toInt(), 7);
                COMPARE_NEAR(changes.first()["speedup"].toDouble(), 1 / 1.18, 0.02);
            }
        }
    }

    void theProfiledLayersAreTheModelsNodes()
    {
        const auto scan = scanPath(examples() + "/inference/openvino");
        VERIFY_OK(scan);
        QVERIFY(!scan->models.empty() && !scan->runs.empty());
        const auto model = graph::readModel(scan->models.front().path);
        VERIFY_OK(model);
        QStringList names;
        for (const graph::Node& node : model->nodes)
            names << node.name;
        QVERIFY(names.contains("block2/shortcut"));
        for (const Run& run : scan->runs) {
            const Case& item = run.cases.front();
            QCOMPARE(item.suite, scan->models.front().network);
            QVERIFY(item.parts.size() > 10);
            for (const Part& layer : item.parts)
                QCOMPARE(names.contains(layer.name), layer.type != u"Reorder");
        }
    }
};

QTEST_GUILESS_MAIN(TestExamples)
#include "tst_examples.moc"
