#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace benchlens;
using test::runBenchlens;

namespace {

QString fixture(const QString& name)
{
    return test::fixturePath("profiles/" + name);
}

QJsonValue compared(const QString& reference, const QString& candidate, const QStringList& more = {})
{
    return runBenchlens(QStringList{"compare", reference, candidate, "--layers", "--format", "json"} + more)
        .json()["comparisons"][0];
}

QJsonValue comparedTraces(const QString& reference, const QString& candidate)
{
    return compared(test::sharedPath("corpus/traces/" + reference),
                    test::sharedPath("corpus/traces/" + candidate));
}

QJsonValue comparedWithFp32(const QString& variant)
{
    const auto path = [](const QString& name) {
        return test::sharedPath("corpus/fresh/onnxruntime/smallcnn_" + name + "_2026-12-26_11-41-18.json");
    };
    return compared(path("fp32"), path(variant))["layers"][0];
}

QJsonValue rowNamed(const QJsonValue& rows, const QString& part)
{
    const QJsonArray all = rows.toArray();
    const auto found = std::ranges::find_if(
        all, [&](const QJsonValue& row) { return row["name"].toString().contains(part); });
    return found == all.end() ? QJsonValue() : QJsonValue(*found);
}

/// "reference candidate", in units of this many seconds.
QString timesOf(const QJsonValue& row, double unit)
{
    return QString::asprintf("%.3f %.3f", row["reference"].toDouble() / unit,
                             row["candidate"].toDouble() / unit);
}

/// Thirty steps of 1 ms with two kernels each, of which the second takes about this many microseconds.
QByteArray traceWith(int microseconds)
{
    QByteArrayList events;
    const auto add = [&](const char* category, const QByteArray& name, int start, double duration) {
        events << QString::asprintf(R"({"ph":"X","cat":"%s","name":"%s","pid":0,"tid":7,"ts":%d,"dur":%.3f})",
                                    category, name.constData(), start, duration)
                      .toUtf8();
    };
    for (int step = 0; step < 30; ++step) {
        const double jitter = (step * 7 + microseconds) % 11 * 0.1;
        add("user_annotation", "ProfilerStep#" + QByteArray::number(step), step * 1001, 999 + jitter);
        add("kernel", "steady_gemm", step * 1001 + 10, step == 4 && microseconds > 100 ? 490 : 100 + jitter);
        add("kernel", "softmax", step * 1001 + 500, microseconds + jitter);
    }
    return R"({"schemaVersion":1,"traceEvents":[)" + events.join(",\n") + "]}";
}

} // namespace

class ProfilesTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatGivesTheSameKernels_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<bool>("hasEvents");
        for (const char* folder : {"nsys-summary", "nsys-text", "ncu-details", "ncu-raw"})
            QTest::newRow(folder) << folder << false;
        for (const char* folder :
             {"nsys-trace", "nsys-sqlite", "rocprof-v1", "rocprof-v2", "rocprof-v3", "rocpd", "rpd"})
            QTest::newRow(folder) << folder << true;
    }

    /// Each holds two launches of 300 µs and two of 50 µs, within 1.8 ms.
    void everyFormatGivesTheSameKernels()
    {
        QFETCH(QString, folder);
        QFETCH(bool, hasEvents);
        const QJsonArray profiles =
            runBenchlens({"stats", fixture(folder), "--format", "json"}).json()["profiles"].toArray();
        QCOMPARE(profiles.size(), 1);
        const QJsonValue profile = profiles.first();
        QCOMPARE(profile["kernel_launches"].toInt(), 4);
        QCOMPARE(profile["kernel_time"].toDouble(), 700e-6);
        QCOMPARE(profile["span"].toDouble(), hasEvents ? 1.8e-3 : 0);
        QCOMPARE(profile["kernels"][0]["class"].toString(), "GEMM");

        const QJsonValue comparison = compared(fixture("pytorch/before"), fixture(folder));
        const QJsonValue gemm = rowNamed(comparison["layers"][0]["by_layer"], "tiled_gemm");
        QCOMPARE(timesOf(gemm, 1e-6), "600.000 600.000");
        QCOMPARE(gemm["matched_by"].toString(), "name");
        QCOMPARE(comparison["rows"][0]["metric"].toString(), "total_kernel_time");
        VERIFY_CONTAINS(QJsonDocument(comparison.toObject()).toJson(), "come from different tools");
    }

    void nsightComputesUnitsAreNeverGuessed()
    {
        const QTemporaryDir folder;
        const QByteArray header = "gpu__time_duration.sum,Kernel Name,Process ID,ID\n";
        const QString moved = test::writeFile(folder.filePath("moved.csv"), header + "ms,,,\n0.3,k,100,0\n");
        QCOMPARE(runBenchlens({"stats", moved, "--format", "json"})
                     .json()["profiles"][0]["kernel_time"]
                     .toDouble(),
                 0.3e-3);
        const QString deleted = test::writeFile(folder.filePath("deleted.csv"), header + "0.3,k,100,0\n");
        VERIFY_CONTAINS(runBenchlens({"stats", deleted}).text(), "deleted.csv:2: the time has no unit");
    }

    void theBreakdownSumsToTheStep()
    {
        const QJsonValue comparison = compared(fixture("pytorch/before"), fixture("pytorch/after"));
        QStringList shares;
        for (const QJsonValue share : comparison["breakdown"].toArray())
            shares << share["name"].toString() + ' ' + timesOf(share, 1e-6).remove(".000");
        // Over two steps: 100 and 75 µs before and after the GPU, and 5 µs before each copy that was launched
        // already.
        QCOMPARE(shares, QStringList({"GEMM 300 400", "elementwise 50 50", "exposed copies 20 20",
                                      "waiting for the host 537.500 137.500",
                                      "host before and after the GPU 87.500 87.500", "other idle 5 5"}));
        QCOMPARE(comparison["cause"].toString(),
                 "The mean step is 300 µs faster although kernels are slower (350 µs → 450 µs): "
                 "the GPU waits less for the host (537.5 µs → 137.5 µs).");
        QCOMPARE(rowNamed(comparison["layers"][0]["by_layer"], "tiled_gemm")["matched_by"].toString(),
                 "shapes");
    }

    void theCatalogueKeepsAllOfARecording()
    {
        const QTemporaryDir folder;
        const QStringList catalogue = {"--catalogue", folder.filePath("catalogue.sqlite")};
        QCOMPARE(runBenchlens(QStringList{"import", fixture("pytorch")} + catalogue).exitCode, 0);
        const QJsonValue stored = compared("::version=before", "::version=after", catalogue)["layers"];
        QCOMPARE(stored[0]["breakdown"].toArray().size(), 6);
        QCOMPARE(stored, compared(fixture("pytorch/before"), fixture("pytorch/after"))["layers"]);
    }

    void theGateStopsOnAKernelAndNotOnASpike()
    {
        const QTemporaryDir folder;
        const QString before = test::writeFile(folder.filePath("before/trace.json"), traceWith(100));
        const QString after = test::writeFile(folder.filePath("after/trace.json"), traceWith(200));
        QCOMPARE(runBenchlens({"compare", before, after, "--fail-on", "regression"}).exitCode, 0);
        VERIFY_CONTAINS(runBenchlens({"compare", before, after, "--fail-on", "part"}).text(),
                        "exit 1: after fails the gate: 1 part regressed: softmax");
        QCOMPARE(runBenchlens({"compare", after, before, "--fail-on", "part"}).exitCode, 0);
    }

    void theGateStopsOnANewKernel()
    {
        const QTemporaryDir folder;
        const QString before =
            test::writeFile(folder.filePath("before/trace.json"),
                            traceWith(100).replace(R"("kernel","name":"softmax")", R"("none","name":"")"));
        const QString after = test::writeFile(folder.filePath("after/trace.json"), traceWith(99));
        const test::Outcome outcome = runBenchlens({"compare", before, after, "--fail-on", "part"});
        VERIFY_CONTAINS(outcome.text(), "regressed: the total of all parts");
        VERIFY_CONTAINS(outcome.out, "although kernels are slower");
    }

    void stepsThatLostTheirKernelsAreLeftOut()
    {
        const QTemporaryDir folder;
        QByteArrayList lines = traceWith(100).split('\n');
        lines.last().replace("]}", ",");
        std::ranges::stable_partition(lines,
                                      [](const QByteArray& line) { return line.contains("ProfilerStep"); });
        const QString whole = test::writeFile(folder.filePath("whole/trace.json"), traceWith(100));
        const QString cut = test::writeFile(folder.filePath("cut/trace.json"), lines.first(50).join('\n'));
        const QJsonValue comparison = compared(whole, cut);
        QCOMPARE(comparison["rows"][0]["candidate"]["n"].toInt(), 9);
        QCOMPARE(comparison["cause"].toString(), "The mean step is about as fast.");
    }

    void aTableThatIsCutKeepsItsWholeRows()
    {
        const QTemporaryDir folder;
        const QString cut =
            test::writeFile(folder.filePath("out_kernel_trace.csv"),
                            test::readFile(fixture("rocprof-v3/out_kernel_trace.csv")).chopped(30));
        const QJsonDocument stats = runBenchlens({"stats", cut, "--format", "json"}).json();
        QCOMPARE(stats["profiles"][0]["kernel_launches"].toInt(), 3);
        QCOMPARE(stats["problems"][0]["line"].toInt(), 5);
    }

    void theGateNeedsParts()
    {

        const QTemporaryDir folder;
        const QString before = test::writeFile(folder.filePath("before/t.csv"), "name,time_ms\na,1\n");
        const QString after = test::writeFile(folder.filePath("after/t.csv"), "name,time_ms\na,2\n");
        VERIFY_CONTAINS(runBenchlens({"compare", before, after, "--fail-on", "part"}).text(),
                        "needs a case with layer or kernel times");
    }

    void partsCanBePairedByHand()
    {
        const QJsonValue comparison =
            compared(fixture("pytorch/before"), fixture("pytorch/after"),
                     {"--pair-parts", "tiled_gemm=relu_kernel", "--pair-parts", "ghost=relu_kernel"});
        const QJsonValue gemm = rowNamed(comparison["layers"][0]["by_layer"], "tiled_gemm");
        QCOMPARE(gemm["matched_by"].toString(), "by_hand");
        QCOMPARE(timesOf(gemm, 1e-6), "300.000 50.000");
        QVERIFY(rowNamed(comparison["layers"][0]["by_layer"], "Cijk")["reference"].isNull());
        VERIFY_CONTAINS(QJsonDocument(comparison.toObject()).toJson(), "No layer or kernel is named 'ghost'");
    }

    void aReportThatIsNotReadGetsItsExportCommand()
    {
        VERIFY_CONTAINS(runBenchlens({"stats", fixture("unread")}).text(), "nsys export -t sqlite");
    }

    void realTracesGetTheirCause_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<QString>("candidate");
        QTest::addColumn<QStringList>("phrases");
        QTest::newRow("bert-small") << "h100.json.gz"
                                    << "mi300.json.gz"
                                    << QStringList{"418.8 µs faster although kernels are slower",
                                                   "waits less for the host (3.598 ms → 2.996 ms)"};
        QTest::newRow("resnet50-loader")
            << "workers0.pt.trace.json.gz"
            << "workers4.pt.trace.json.gz"
            << QStringList{"faster: the GPU waits less for the host", "loading data takes less time"};
        QTest::newRow("mixed-precision")
            << "fp32.pt.trace.json"
            << "amp.pt.trace.json"
            << QStringList{"slower although kernels are faster", "loading data takes more time"};
    }

    void realTracesGetTheirCause()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(QString, reference);
        QFETCH(QString, candidate);
        QFETCH(QStringList, phrases);
        const QString folder = QString("pytorch-trace/%1/").arg(QTest::currentDataTag());
        const QString cause = comparedTraces(folder + reference, folder + candidate)["cause"].toString();
        for (const QString& phrase : std::as_const(phrases))
            VERIFY_CONTAINS(cause, phrase);
    }

    void realTracesMatchAcrossVendors()
    {
        REQUIRE_SHARED_FILES();
        QMap<QString, QJsonValue> layers;
        for (const QString model : {"bert-small", "vit", "qwen-0.5b"}) {
            layers[model] = comparedTraces("pytorch-trace/" + model + "/h100.json.gz",
                                           "pytorch-trace/" + model + "/mi300.json.gz")["layers"][0];
            QVERIFY(layers[model]["paired_share"].toDouble() >= 0.9);
        }
        QCOMPARE(timesOf(rowNamed(layers["bert-small"]["by_type"], "aten::addmm"), 1e-6), "197.598 174.130");
        QCOMPARE(timesOf(rowNamed(layers["bert-small"]["by_type"], "flash_attention"), 1e-6),
                 "37.408 113.656");
        QCOMPARE(timesOf(rowNamed(layers["vit"]["by_type"], "aten::addmm"), 1e-6), "735.037 942.325");
        QCOMPARE(rowNamed(layers["vit"]["by_type"], "aten::addmm")["candidate_calls"].toInt(), 73);
        QCOMPARE(timesOf(rowNamed(layers["vit"]["by_class"], "attention"), 1e-6), "122.848 374.687");
        QCOMPARE(timesOf(QJsonObject{{"reference", layers["qwen-0.5b"]["reference"]["total"]},
                                     {"candidate", layers["qwen-0.5b"]["candidate"]["total"]}},
                         1e-3),
                 "31.760 29.743");
    }

    void realRanksAreNotReruns()
    {
        REQUIRE_SHARED_FILES();
        const QJsonArray rows =
            comparedTraces("pytorch-trace/moe-ranks/before", "pytorch-trace/moe-ranks/after")["rows"]
                .toArray();
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[1][u"reference"]["runs"].toInt(), 1);
        QCOMPARE(rows[1][u"reference"]["center"].toDouble(), 9.84496e-3);
    }

    void realSummariesShowWhatChanged()
    {
        REQUIRE_SHARED_FILES();
        const QJsonValue paddle = comparedTraces("nsys-stats/paddle/dygraph_gpukernsum.csv",
                                                 "nsys-stats/paddle/static_gpukernsum.csv")["layers"][0];
        QCOMPARE(timesOf(rowNamed(paddle["by_class"], "GEMM"), 1e-3), "429.954 429.438");
        QCOMPARE(timesOf(paddle["by_layer"][0], 1e-3), "113.779 2.018");
        QCOMPARE(timesOf(paddle["by_layer"][1], 1e-3), "101.457 2.073");
        const QJsonValue attention =
            comparedTraces("ncu-csv/attention-raw/flash.csv", "ncu-csv/attention-raw/cudnn.csv");
        VERIFY_CONTAINS(QJsonDocument(attention.toObject()).toJson(),
                        "Compare one launch: 687.4 µs against 194.8 µs");
    }

    void realConvolutionsSurviveQuantisationAndFusion()
    {
        REQUIRE_SHARED_FILES();
        for (const char* variant : {"int8", "noopt"}) {
            const QJsonValue layers = comparedWithFp32(variant);
            const auto isPairedConvolution = [](const QJsonValue& row) {
                return row["type"] == "Conv" && row["reference_layers"].toArray().size() == 1 &&
                       row["candidate"].toDouble() > 0;
            };
            QCOMPARE(std::ranges::count_if(layers["by_layer"].toArray(), isPairedConvolution), 6);
            QVERIFY(layers["paired_share"].toDouble() >= 0.9);
        }
    }

    void onlyTheRealChangedConvolutionIsCalledChanged()
    {
        REQUIRE_SHARED_FILES();
        QJsonArray layers = comparedWithFp32("k7")["by_layer"].toArray();
        const QJsonValue first = layers.takeAt(0);
        QCOMPARE(first["name"].toString() + ' ' + first["verdict"].toString(),
                 "/Relu_1_output_0_nchwc regressed");
        for (const QJsonValue layer : std::as_const(layers))
            QVERIFY(layer["verdict"] == "inconclusive" || layer["verdict"] == "unchanged");
    }
};

QTEST_GUILESS_MAIN(ProfilesTest)
#include "tst_profiles.moc"
