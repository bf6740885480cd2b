#include "core/readers/folders.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/trtexec.h"
#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QDir>
#include <QTemporaryDir>

using namespace benchlens;

namespace {

Scan scanned(const QString& path)
{
    return scanPath(path).value_or(Scan{.problems = {{path, 0, "cannot be scanned"}}});
}

Scan fixture(const QString& path)
{
    return scanned(test::fixturePath(path));
}

QString number(double value)
{
    return QString::number(value, 'g', 6);
}

/// "toolkit/target/version/network (parameters)" for each case.
QStringList tree(const Scan& scan)
{
    QStringList lines;
    for (const Run& run : scan.runs) {
        for (const Case& item : run.cases)
            lines
                << QStringList({run.info.toolkit, run.info.target, run.info.version, item.suite}).join('/') +
                       " (" + item.parameters.toString() + ')';
    }
    return lines;
}

/// "metric=samples" or "metric=n:mean:stddev:median" for each series.
QString values(const Case& item)
{
    QStringList all;
    for (const Series& series : item.series) {
        QStringList parts;
        std::ranges::transform(series.samples, std::back_inserter(parts), number);
        if (const auto& s = series.summary)
            parts << QStringList(
                         {QString::number(s->n), number(s->mean), number(s->stddev), number(s->median)})
                         .join(':');
        all << series.metric.name() + '=' + parts.join(',');
    }
    return all.join(' ');
}

/// "name|type|seconds|sources" for each layer.
QStringList layers(const Case& item)
{
    QStringList all;
    for (const Part& layer : item.parts)
        all << QStringList({layer.name, layer.type, number(layer.seconds), layer.sources.join('&')})
                   .join('|');
    return all;
}

QString messages(const std::vector<Diagnostic>& diagnostics)
{
    QStringList all;
    std::ranges::transform(diagnostics, std::back_inserter(all), &Diagnostic::toString);
    return all.join('\n');
}

QByteArray content(const QString& path)
{
    return test::readFile(test::fixturePath(path));
}

} // namespace

class InferenceReadersTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachFormat_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QStringList>("expectedTree");
        QTest::addColumn<QString>("firstValues");
        const auto row = [](const char* path, const QStringList& expectedTree, const QString& firstValues) {
            QTest::newRow(path) << path << expectedTree << firstValues;
        };
        row("openvino/reports/benchmark_report_CPU.csv",
            {"openvino/CPU/fixtures/tinynet (batch=2, precision=fp16, mode=sync)"},
            "time=100:nan:nan:0.008 throughput=250 first=0.01225 load_time=0.1 layer_time=0.006875");
        row("openvino/cpp",
            {"openvino/GPU/cpp/tinynet (batch=1, precision=fp32, mode=async, hint=throughput)"},
            "time=800:0.006:nan:nan latency_p90=0.0075 throughput=660 load_time=0.05");
        row("openvino/json", {"openvino/CPU/json/tinynet (batch=1, precision=int8, mode=sync)"},
            "time=50:0.00375:nan:0.0035 throughput=260 load_time=0.02 layer_time=0.003");
        row("openvino/log",
            {"openvino/GPU.1/2024.1.0/tinynet (batch=1, precision=int8, mode=async, hint=latency)"},
            "time=480:0.00205:nan:0.002 throughput=479.52 first=0.003 load_time=0.2 layer_time=0.00175");
        row("trtexec/explorer",
            {"tensorrt/Example GPU 16GB/explorer/tinynet (batch=8, precision=fp16)",
             "tensorrt/Example GPU 16GB/explorer/tinynet (batch=8, precision=fp32)"},
            "time=0.00175,0.002,0.00225,0.002 compute_time=0.00125,0.0015,0.00175,0.0015 "
            "h2d_time=0.00025,0.00025,0.00025,0.00025 d2h_time=0.00025,0.00025,0.00025,0.00025 "
            "throughput=4000 qps=500 layer_time=0.0015");
        row("trtexec/log", {"tensorrt/Example GPU 16GB/10.1.0/tinynet (batch=4, precision=fp16)"},
            "time=0.0015,0.002,0.0025 compute_time=0.001,0.0015,0.002 h2d_time=0.00025,0.00025,0.00025 "
            "d2h_time=0.00025,0.00025,0.00025 throughput=2000 qps=500 layer_time=0.00125 latency_p99=0.0025");
        row("trtexec/sweep",
            {"tensorrt/GPU/sweep/tinynet (batch=1, precision=int8)",
             "tensorrt/GPU/sweep/tinynet (batch=4, precision=int8)",
             "tensorrt/GPU/sweep/tinynet (batch=64, precision=int8)"},
            "time=0.0015,0.0025 compute_time=0.001,0.002 h2d_time=0.00025,0.00025 d2h_time=0.00025,0.00025 "
            "throughput=500 qps=500 layer_time=0.0015");
        row("onnxruntime/tinynet", {"onnxruntime/CUDA/fixtures/tinynet (batch=4, precision=fp16)"},
            "time=0.002,0.0005,0.0007 first=0.002 load_time=0.001 layer_time=0.00048");
        row("onnxruntime/perftest", QStringList(2, "onnxruntime/CUDA/perftest/tinynet (precision=fp16)"),
            "time=0.004,0.002,0.003 peak_memory=1.04858e+06");
        // 90 µs divided by n = 10 is 94.8683 µs divided by n - 1.
        row("tflite",
            {"tflite/CPU/fixtures/tinynet (precision=int8, threads=2)",
             "tflite/NPU/fixtures/tinynet (precision=int8)"},
            "time=10:0.004:9.48683e-05:0.00399 first=0.009 load_time=0.0015 peak_memory=2.62144e+06 "
            "layer_time=0.003625");
        row("tflite/tinynet-NPU.log", {"tflite/NPU/fixtures/tinynet (precision=int8)"},
            "time=100:0.0005:1.00504e-05:nan first=0.8 load_time=0.0025 layer_time=0.00049");

        const QString settings = ", n_batch=2048, n_ubatch=512, type_k=f16, type_v=f16";
        const QString cuda = "llama.cpp/2x Example GPU (CUDA)/b4000 abc1234";
        const QString vulkan = "llama.cpp/Example GPU (Vulkan)/";
        row("llama-bench/array.json",
            {cuda + "/Tiny-1B (tokens=512, depth=0, precision=q4_k_m, flash_attn=0" + settings + ')',
             cuda + "/Tiny-1B (tokens=128, depth=0, precision=q4_k_m, flash_attn=0" + settings + ')'},
            "throughput=2048,1024 duration=0.25,0.5");
        row("llama-bench/tiny.flash.jsonl",
            {cuda + " flash/Tiny-1B (tokens=512, depth=0, precision=q4_k_m, flash_attn=1" + settings +
                 ", threads=4)",
             cuda + " flash/Tiny-1B (tokens=512, depth=0, precision=q4_k_m, flash_attn=1" + settings +
                 ", threads=8)"},
            "throughput=2560 duration=0.2");
        row("llama-bench/table.csv",
            {vulkan + "b2000 abc1234/tiny (tokens=128, depth=0, precision=fp16, flash_attn=0" + settings +
             ')'},
            "throughput=0:64:1.6:nan duration=0:2:0.05:nan");
        row("llama-bench/console.log",
            {vulkan + "b4000 abc1234/tiny 1B (tokens=512, depth=0, precision=q4_k_m, flash_attn=1" +
                 settings + ')',
             vulkan + "b4000 abc1234/tiny 1B (tokens=128, depth=4096, precision=q4_k_m, flash_attn=1" +
                 settings + ')'},
            "throughput=0:1200.5:8.25:nan");

        const QString system = "mlperf/GPUx2/tensorrt 10.1 (Example v5.0)/";
        row("mlperf/v5.0/closed/Example/results/GPUx2/tinynet/singlestream",
            {system + "tinynet (scenario=SingleStream)"},
            "latency_p90=0.002 time=0:0.0016:nan:0.0015 latency_p99=0.004 throughput=620.5");
        row("mlperf/v5.0/closed/Example/results/GPUx2/tinynet/Offline",
            {system + "tinynet (scenario=Offline)"}, "throughput=5000.5");
        row("mlperf/v5.0/closed/Example/results/GPUx2/tinyllm", {system + "tinyllm (scenario=Interactive)"},
            "throughput=6000 sample_rate=20.5 query_latency=0:0.0016:nan:0.0015 latency_p99=0.004 "
            "first_token_time=0:0.07:nan:nan");
    }

    void readsEachFormat()
    {
        QFETCH(QString, path);
        QFETCH(QStringList, expectedTree);
        QFETCH(QString, firstValues);
        const Scan scan = fixture(path);
        QCOMPARE(messages(scan.problems), "");
        QCOMPARE(tree(scan), expectedTree);
        QCOMPARE(values(scan.runs.front().cases.front()), firstValues);
    }

    void layersKnowTheirNodes_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QStringList>("expected");
        const auto row = [](const char* path, const QStringList& expected) {
            QTest::newRow(path) << path << expected;
        };
        row("openvino/reports/benchmark_report_MYRIAD.csv",
            {"conv1|Convolution|0.001|conv1", "relu1|ReLU|0|relu1",
             "fc/Add,fc/MatMul|FullyConnected|0.0015|fc/Add&fc/MatMul", "prob|SoftMax|0.0005|prob",
             "<Extra>|<Extra>|0.00075|"});
        row("trtexec/explorer/fp16",
            {"Reformatting CopyNode for Input Tensor 0 to Conv_0 + Relu_1|Reformat|0.000125|",
             "Conv_0 + Relu_1|Convolution|0.00075|Conv_0&Relu_1", "MaxPool_2|MaxPool|0.00025|MaxPool_2",
             "Gemm_3|gemm|0.000375|Gemm_3&Flatten_4"});
        row("trtexec/log",
            {"/stem/Conv + PWN(PWN(/act/Sigmoid), /act/Mul)|Conv|0.001|/stem/Conv&/act/Sigmoid&/act/Mul",
             "__myl_Resh_myl1_0|Myelin|0.00025|"});
        row("trtexec/sweep", {"conv1 + relu1||0.0015|conv1&relu1"});
        // The cold inference is left out, and the loop's 70 µs include its body's 40.
        row("onnxruntime/tinynet",
            {"features_nchwc|Conv|0.0004|features", "ReorderOutput|ReorderOutput|1e-05|",
             "body/Add|Add|4e-05|body/Add", "Loop_2|Loop|3e-05|Loop_2"});
        row("tflite/tinynet-CPU.log",
            {"[conv1/Relu6]:0|CONV_2D|0.003|conv1/Relu6", "[split/a, split/b]:1|SPLIT|0.0005|split/a&split/b",
             "Delegate/Copy (NC, X8):2|Copy (NC, X8)|0.000125|"});
        row("tflite/tinynet-NPU.log", {"[prob]:3|Vx Delegate|0.00049|"});
    }

    void layersKnowTheirNodes()
    {
        QFETCH(QString, path);
        QFETCH(QStringList, expected);
        const Scan scan = fixture(path);
        QVERIFY(!scan.runs.empty());
        QCOMPARE(layers(scan.runs.front().cases.front()), expected);
    }

    void fusedNamesAreSplit()
    {
        const auto sources = [](const char* name) {
            return inference::trtexec::layerNamed(name, 0).sources.join('&');
        };
        QCOMPARE(sources("a || b + c"), "a&b&c");
        QCOMPARE(sources("{ForeignNode[first...last]}"), "first&last");
        QCOMPARE(sources("PWN((Unnamed Layer* 3) [Constant], mul)"), "(Unnamed Layer* 3) [Constant]&mul");
        QCOMPARE(sources("node_conv2d_myl0_1"), "node_conv2d");
        QCOMPARE(sources("conv1 + relu input reformatter 0"), "");
    }

    void anyFileOfARunGivesAllOfIt()
    {
        for (const char* folder : {"openvino/json", "trtexec/explorer/fp32", "trtexec/log"}) {
            const Scan whole = fixture(folder);
            QCOMPARE(whole.runs.size(), 1);
            for (const QFileInfo& file : QDir(test::fixturePath(folder)).entryInfoList(QDir::Files)) {
                const Scan alone = scanned(file.filePath());
                QCOMPARE(tree(alone), tree(whole));
                QCOMPARE(alone.runs.front().info.key, whole.runs.front().info.key);
                QCOMPARE(values(alone.runs.front().cases.front()), values(whole.runs.front().cases.front()));
            }
        }
    }

    void recordsDevicesAndDates()
    {
        const RunInfo logged = fixture("trtexec/log").runs.at(0).info;
        QCOMPARE(logged.specs.number(spec::clock), 1.5e9);
        QCOMPARE(logged.specs.number(spec::busWidth), 256.0);
        QCOMPARE(logged.date.toString(Qt::ISODate), "2025-03-04T10:00:00Z");
        const Specs explored = fixture("trtexec/explorer").runs.at(0).info.specs;
        QCOMPARE(explored.number(spec::memory), 17179869184.0);
        QCOMPARE(explored.value(spec::architecture), "sm_80");
        const Specs system = fixture("mlperf").runs.at(0).info.specs;
        QCOMPARE(system.number(spec::gpuCount), 2.0);
        QCOMPARE(system.number(spec::memory), 17179869184.0);
        QCOMPARE(system.value(spec::hostMemory), "");
        QCOMPARE(fixture("onnxruntime/tinynet").runs.at(0).info.date.toString(Qt::ISODate),
                 "2025-03-04T10:20:30Z");
    }

    void failuresKeepTheirCause()
    {
        const auto cause = [](const Scan& scan) {
            const Case& item = scan.runs.at(scan.runs.size() - 1).cases.front();
            return item.status == Status::Failed && item.series.empty() ? item.message : "not failed";
        };
        QCOMPARE(cause(fixture("openvino/failed")), "Unsupported operation;see the log");
        QCOMPARE(cause(fixture("trtexec/sweep")), "Out of memory");
        QCOMPARE(cause(fixture("mlperf/v5.0/closed/Example/results/GPUx2/tinynet/Server")),
                 "MLPerf marks this result INVALID");
        const Scan submission = fixture("mlperf");
        QCOMPARE(submission.skipped.size(), 1);
        VERIFY_CONTAINS(submission.skipped.front().message, "accuracy");
    }

    void spreadsheetCopiesReadTheSame()
    {
        const QString expected =
            values(fixture("openvino/reports/benchmark_report_CPU.csv").runs.at(0).cases.at(0));
        const std::function<QByteArray(QByteArray)> changes[] = {
            [](QByteArray text) { return text.replace(';', ','); },
            [](QByteArray text) { return text.replace('.', ',').replace(",xml", ".xml"); },
            [](QByteArray text) { return "My results\r\n" + text.replace("\n", ";\r\n"); }};
        for (const auto& change : changes) {
            const QTemporaryDir folder;
            for (const QString name :
                 {"benchmark_report_CPU.csv", "benchmark_average_counters_report_CPU.csv"})
                test::writeFile(folder.filePath(name), change(content("openvino/reports/" + name)));
            const Scan scan = scanned(folder.path());
            QCOMPARE(messages(scan.problems), "");
            QCOMPARE(values(scan.runs.at(0).cases.at(0)), expected);
        }
    }

    void damageIsReported_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("problem");
        QTest::addColumn<QString>("survivor");
        const auto row = [](const char* name, const QByteArray& text, const QString& problem,
                            const QString& survivor) { QTest::newRow(name) << text << problem << survivor; };
        const auto cutBefore = [](const char* path, const char* part) {
            return content(path).left(content(path).lastIndexOf(part));
        };
        row("word for a number",
            content("openvino/reports/benchmark_report_CPU.csv").replace(";8.00", ";slow"),
            ":22: latency (ms) is \"slow\"", "throughput=250");
        row("counters cut",
            cutBefore("openvino/reports/benchmark_average_counters_report_CPU.csv", "fc/MatMul"),
            "no Total row", "layer_time=0.00425");
        row("first layer only",
            "{\"avg_performance\": {\"nodes\": [{\"name\": \"a\", \"real_time\": \"1\"}], "
            "\"total_real_time\": \"9\"}}",
            "only the first layer", "");
        row("times cut", cutBefore("trtexec/log/samples.json", "\"latencyMs"), "cut off",
            "time=0.0015,0.002 ");
        row("log cut", cutBefore("trtexec/log/console.log", "Timing trace"), ":1: this trtexec run stops",
            "");
        row("trace cut",
            cutBefore("onnxruntime/tinynet/onnxruntime_profile__2025-03-04_10-20-30.json", "Loop_2"),
            "cut off", "time=0.002,0.0005 first=0.002 load_time=0.001 layer_time=0.00038");
        row("event without a duration",
            content("onnxruntime/tinynet/onnxruntime_profile__2025-03-04_10-20-30.json")
                .replace("\"dur\": 900", "\"dur\": null"),
            ":3: events without", "time=0.002,0.0005,0.0007");
        row("perf test with a total",
            "Title\n" + content("onnxruntime/perftest/cuda.csv")
                            .replace(',', ';')
                            .replace('.', ',')
                            .replace("\n\n", "\nTotal;0,009;1;1;3\n"),
            ":5: expected", "time=0.004,0.002,0.003 ");
        row("llama total", content("llama-bench/table.csv").toUpper() + "Total,,,,,,,0,128,1,1,64,1\n",
            ":3: a test needs", "throughput=0:64:1.6");
        row("tflite cut", cutBefore("tflite/tinynet-NPU.log", "count=100"), "stops before its results", "");
        row("record cut", cutBefore("llama-bench/tiny.flash.jsonl", "samples_ns"), ":3: ", "throughput=2560");
    }

    void damageIsReported()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, problem);
        QFETCH(QString, survivor);
        const QTemporaryDir folder;
        const Scan scan = scanned(test::writeFile(folder.filePath("file.txt"), text));
        VERIFY_CONTAINS(messages(scan.problems), problem);
        QCOMPARE(scan.runs.empty(), survivor.isEmpty());
        if (!survivor.isEmpty())
            VERIFY_CONTAINS(values(scan.runs.front().cases.front()), survivor);
    }

    void anotherExecutionsExportIsNotJoined()
    {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("net.log"),
                        content("trtexec/log/console.log").replace("has 3 q", "has 900 q"));
        test::writeFile(folder.filePath("net.times.json"), content("trtexec/log/samples.json"));
        const Scan scan = scanned(folder.path());
        QCOMPARE(scan.runs.size(), 2);
        VERIFY_CONTAINS(values(scan.runs.front().cases.front()), "time=900:0.002:nan:0.002");
        VERIFY_CONTAINS(messages(scan.problems), "does not match the executions in net.log");
    }

    void appendedExportsAreNotReruns()
    {
        const QTemporaryDir folder;
        const Scan scan = scanned(
            test::writeFile(folder.filePath("net.json"), content("trtexec/sweep/times_tinynet.json")));
        QCOMPARE(scan.runs.size(), 2);
        QCOMPARE(scan.runs.back().cases.front().parameters.toString(), "part=2");
    }

    void aProfileAloneIsSupplementary()
    {
        const QTemporaryDir folder;
        const QByteArray profile =
            content("trtexec/explorer/fp32/tinynet.onnx.engine.profile.json").replace("Relu_1", "a\"b\\c");
        const Scan scan = scanned(test::writeFile(folder.filePath("profile.json"), profile));
        const Case& item = scan.runs.at(0).cases.at(0);
        QVERIFY(item.supplementary);
        QCOMPARE(values(item), "layer_time=0.0035");
        QCOMPARE(item.parts.at(1).name, "a\"b\\c");
    }

    void namedModelsMustBeInsideTheOpenedFolder()
    {
        const QTemporaryDir folder;
        const QString model = test::writeFile(folder.filePath("exports/tinynet_FP16/saved_model.xml"), "");
        const QByteArray report = content("openvino/reports/benchmark_report_CPU.csv");
        test::writeFile(folder.filePath("results/a/report.csv"), report);
        const Scan whole = scanned(folder.path());
        QCOMPARE(whole.models.size(), 1);
        QCOMPARE(whole.models.front().network, "tinynet");
        QCOMPARE(whole.models.front().path, model);

        test::writeFile(folder.filePath("results/b/report.csv"),
                        QByteArray(report).replace("models/", "../../exports/"));
        QVERIFY(scanned(folder.filePath("results")).models.empty());
    }

    void networksAreNamedAlike()
    {
        using namespace inference;
        for (const char* model : {"resnet50.onnx", "../x/resnet50-int8.engine", "resnet50.onnx.fp16.engine",
                                  "C:\\ir\\resnet50\\FP16-INT8\\openvino_model.xml",
                                  "resnet50_OVFP16/saved_model.xml", "resnet50_bs8_float16.tflite"})
            QCOMPARE(networkOfModel(model), "resnet50");
        QCOMPARE(networkOfModel("./model.onnx"), "");
        QCOMPARE(networkOfModel("efficientnet_b0_1.0.onnx"), "efficientnet_b0_1.0");
        for (const char* file :
             {"/a/times_resnet50_fp16.json", "/a/resnet50/ref.json", "/a/resnet50/new/run_2/profile.json",
              "/a/resnet50_2025-03-04_10-20-30.json", "/a/resnet50-GPU.log"})
            QCOMPARE(networkOfResult(file), "resnet50");
        QCOMPARE(factsOfFolders("/a/before/resnet50/fp16/x.json", "resnet50", "GPU").version, "before");
        QCOMPARE(factsOfFolders("/a/results/A100/logs/x.json", "resnet50", "NVIDIA A100").version, "");
        QCOMPARE(batchOfPath("/a/batch_16/x.json"), 16.0);
        QCOMPARE(labelOfResult("/a/fp16/times.json"), "fp16/times");
        QCOMPARE(labelOfResult("/a/logs/times.json"), "times");
    }
};

QTEST_GUILESS_MAIN(InferenceReadersTest)
#include "tst_inferencereaders.moc"
