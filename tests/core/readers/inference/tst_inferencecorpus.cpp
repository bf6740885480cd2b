#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QRegularExpression>
#include <QSet>

#include <numeric>

using namespace benchlens;

namespace {

Scan scanned(const QString& path)
{
    return scanPath(test::sharedPath("corpus/inference/" + path)).value_or(Scan());
}

double statisticOf(const Series& series, const QString& statistic)
{
    Summary summary = series.summary.orDefault();
    if (std::vector<double> samples = series.samples; !samples.empty()) {
        std::ranges::sort(samples);
        const auto n = static_cast<double>(samples.size());
        summary.n = static_cast<qint64>(samples.size());
        summary.mean = std::accumulate(samples.begin(), samples.end(), 0.0) / n;
        summary.median = (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
        double squares = 0;
        for (const double sample : samples)
            squares += std::pow(sample - summary.mean, 2);
        summary.stddev = std::sqrt(squares / (n - 1));
    }
    const auto n = static_cast<double>(summary.n);
    const QHash<QString, double> all = {{"n", n},
                                        {"mean", summary.mean},
                                        {"median", summary.median},
                                        {"stddev", summary.stddev},
                                        {"population", summary.stddev * std::sqrt((n - 1) / n)}};
    return all.value(statistic, missing);
}

/// `quantity` is "metric.statistic", a spec's key, or one of the counts below.
double quantityOf(const Run& run, const QString& quantity)
{
    const Case& item = run.cases.front();
    if (quantity == "cases")
        return static_cast<double>(run.cases.size());
    if (quantity == "layers")
        return static_cast<double>(item.parts.size());
    if (quantity == "first layer")
        return item.parts.empty() ? missing : item.parts.front().seconds;
    for (const Series& series : item.series) {
        if (series.metric.name() == quantity.section('.', 0, 0))
            return statisticOf(series, quantity.section('.', 1));
    }
    return run.info.specs.number(quantity).value_or(missing);
}

using Values = QList<std::pair<QString, double>>;

} // namespace

class InferenceCorpusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_SHARED_FILES(); }

    void matchesTheToolsOwnFigures_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("origin");
        QTest::addColumn<Values>("expected");
        const auto row = [](const QString& path, const QString& origin, const Values& expected) {
            QTest::newRow(qPrintable(path)) << path << origin << expected;
        };
        const QString ssd = "tf2oda_ssdmobilenetv2_300x300_pets_D100";
        const QString reports =
            "openvino/eml-ssd-mobilenetv2/results/" + ssd + "_OVFP16/Inteli7dp3510/OpenVino/";
        row(reports + "benchmark_report_CPU_sync.csv", "openvino/CPU/" + ssd,
            {{"time.median", 25.56e-3},
             {"throughput.mean", 39.12},
             {"layers", 178},
             {"layer_time.mean", 27.552e-3}});
        row(reports + "benchmark_report_GPU_sync.csv", "openvino/GPU/" + ssd,
            {{"time.median", 32.61e-3},
             {"throughput.mean", 30.67},
             {"layers", 174},
             {"layer_time.mean", 14.738e-3}});
        row("openvino/eml-myriad", "openvino/MYRIAD/annette_bench1",
            {{"layers", 23}, {"layer_time.mean", 0.314e-3}});
        row("openvino/fis-console-logs/results_0111/"
            "resnet-50-pytorch_FP16_resnet-50-pytorch.xml__CPU__latency.txt",
            "openvino/CPU/resnet-50-pytorch", {{"time.median", 11.18e-3}, {"throughput.mean", 87.80}});

        const QString a100 = "tensorrt/NVIDIA A100 80GB PCIe/resnet";
        row("trtexec/trex-resnet18/A100/fp16", a100,
            {{"compute_time.n", 3468},
             {"compute_time.mean", 0.8627696e-3},
             {"layers", 36},
             {"layer_time.mean", 1.016832e-3}});
        row("trtexec/trex-resnet18/A100/fp32", a100,
            {{"compute_time.n", 1500},
             {"compute_time.mean", 2.0000282e-3},
             {"layers", 32},
             {"layer_time.mean", 2.123776e-3}});
        row("trtexec/jetson-trt7", "tensorrt/jetson-trt7/ResNet50_N2",
            {{"time.n", 958}, {"time.mean", 3.114096e-3}});
        row("trtexec/cookbook-h100/result-01.log", "tensorrt/NVIDIA H100 PCIe/model-trained",
            {{spec::computeUnits, 114},
             {spec::memory, 81081.0 * 1024 * 1024},
             {"throughput.mean", 15374.3},
             {"time.mean", 0.0441053e-3}});
        row("trtexec/cookbook-h100/result-05.log", "tensorrt/NVIDIA H100 PCIe/model-trained",
            {{"layers", 15}, {"first layer", 0.0017e-3}});

        row("onnxruntime/local-residual-block/opt-disabled", "onnxruntime/CPU/residual_block",
            {{"layers", 15}, {"time.n", 20}, {"first.mean", 25479e-6}, {"time.median", 17281.5e-6}});
        row("onnxruntime/local-residual-block/opt-all", "onnxruntime/CPU/residual_block",
            {{"layers", 7}, {"first.mean", 14897e-6}, {"time.median", 11902e-6}});
        row("onnxruntime/mlp-cuda", "onnxruntime/CUDA/mlp",
            {{"layers", 8}, {"layer_time.mean", 160e-6}, {"time.mean", 4210e-6}});

        const QString mobilenet = "/mobilenet_v1_1.0_224_quant";
        row("tflite/imx/logs/mobilenet-CPU.log", "tflite/CPU" + mobilenet,
            {{"time.n", 50},
             {"time.mean", 162980e-6},
             {"time.population", 146e-6},
             {"layers", 31},
             {"first layer", 7.640e-3}});
        row("tflite/imx/logs/mobilenet-GPU.log", "tflite/GPU" + mobilenet, {{"time.mean", 163347e-6}});
        row("tflite/imx/logs/mobilenet-NPU.log", "tflite/NPU" + mobilenet,
            {{"time.n", 379}, {"time.mean", 2525.59e-6}, {"time.population", 13e-6}, {"layers", 1}});

        row("llama-bench/rtx4090", "llama.cpp/NVIDIA GeForce RTX 4090 (CUDA)/Snowpiercer-15B-v1",
            {{"cases", 2},
             {"throughput.n", 5},
             {"throughput.mean", 3024.404345},
             {"throughput.stddev", 2.625967}});
        row("llama-bench/dashboard/results/amd-7900xtx/vulkan-radv",
            "llama.cpp/AMD Radeon RX 7900 XTX (Vulkan RADV)/gpt-oss-20b", {{"cases", 84}});
        row("llama-bench/toolboxes-markdown/results/gemma-4-26B-A4B-it-UD-Q8_K_XL__vulkan_radv__fa1.log",
            "llama.cpp/AMD Radeon 8060S Graphics (Vulkan)/gemma4 26B.A4B",
            {{"throughput.mean", 1291.45}, {"throughput.stddev", 8.95}});

        for (const auto& [system, rate] :
             Values{{"H200-SXM-141GBx8_TRT", 34812.1}, {"B200-SXM-180GBx8_TRT", 101246}})
            row("mlperf/v5.1/closed/Nebius/results/" + system + "/llama2-70b-99/Offline",
                "mlperf/" + system + "/llama2-70b-99", {{"throughput.mean", rate}, {spec::gpuCount, 8}});
        const QString rtx = "rtx4090x2-nvidia-gpu-TensorRT-default_config/resnet50";
        row("mlperf/v5.1/closed/GATEOverflow/results/" + rtx + "/singlestream", "mlperf/" + rtx,
            {{"latency_p90.mean", 304963e-9}});
        row("mlperf/v0.5/closed/NVIDIA/results/T4x8/resnet/Offline", "mlperf/T4x8/resnet",
            {{"throughput.mean", 44977.8}});
    }

    void matchesTheToolsOwnFigures()
    {
        QFETCH(QString, path);
        QFETCH(QString, origin);
        QFETCH(Values, expected);
        const Scan scan = scanned(path);
        QVERIFY(!scan.runs.empty());
        const Run& run = scan.runs.front();
        QCOMPARE(QStringList({run.info.toolkit, run.info.target, run.cases.front().suite}).join('/'), origin);
        for (const auto& [quantity, value] : expected)
            COMPARE_NEAR(quantityOf(run, quantity), value, 1e-6);
    }

    void layersNameTheNodesOfTheirModel_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("reportName");
        QTest::addColumn<QString>("modelName");
        QTest::addColumn<int>("matched");
        for (const char* report : {"benchmark_report_CPU_sync.csv", "benchmark_report_GPU_sync.csv"})
            QTest::newRow(report) << "eml-ssd-mobilenetv2" << report << "OVFP16/saved_model.xml" << 156;
        QTest::newRow("MYRIAD") << "eml-myriad"
                                << "benchmark_report.csv"
                                << "annette_bench1.xml" << 22;
    }

    void layersNameTheNodesOfTheirModel()
    {
        QFETCH(QString, folder);
        QFETCH(QString, reportName);
        QFETCH(QString, modelName);
        QFETCH(int, matched);
        const Scan scan = scanned("openvino/" + folder);
        const auto run = std::ranges::find_if(
            scan.runs, [&](const Run& r) { return r.cases.front().file.endsWith(reportName); });
        QVERIFY(run != scan.runs.end());
        const Case& item = run->cases.front();
        const auto model = std::ranges::find_if(scan.models, [&](const ModelFile& m) {
            return m.network == item.suite && m.path.endsWith(modelName);
        });
        QVERIFY(model != scan.models.end());
        const QString xml = QString::fromUtf8(test::readFile(model->path));
        const auto isNode = [&](const QString& name) { return xml.contains(" name=\"" + name + '"'); };
        QCOMPARE(std::ranges::count_if(item.parts,
                                       [&](const Part& l) { return std::ranges::any_of(l.sources, isNode); }),
                 matched);
    }

    void everyFileIsAccountedFor_data()
    {
        QTest::addColumn<int>("runs");
        QTest::addColumn<int>("skipped");
        QTest::newRow("openvino") << 63 << 0;
        QTest::newRow("trtexec") << 13 << 1; // The log of a build without inference.
        QTest::newRow("onnxruntime") << 3 << 0;
        QTest::newRow("tflite") << 6 << 0;
        QTest::newRow("llama-bench") << 18 << 0;
        QTest::newRow("mlperf") << 27 << 0;
    }

    void everyFileIsAccountedFor()
    {
        QFETCH(int, runs);
        QFETCH(int, skipped);
        const Scan scan = scanned(QTest::currentDataTag());
        QVERIFY2(scan.problems.empty(),
                 qPrintable(scan.problems.empty() ? "" : scan.problems.front().toString()));
        QCOMPARE(scan.runs.size(), runs);
        const QRegularExpression model(R"((\.xml|\.onnx|graph\.json|LayerInfo\.log)$)");
        QCOMPARE(
            std::ranges::count_if(scan.skipped, [&](const Diagnostic& d) { return !d.file.contains(model); }),
            skipped);
        const QSet<QString> meaningless = {"saved_model", "results", "logs", "default", "network"};
        for (const Run& run : scan.runs) {
            for (const QString& name :
                 {run.info.target, run.info.version, run.info.label, run.cases.front().suite})
                QVERIFY2(!meaningless.contains(name), qPrintable(run.info.key));
        }
    }
};

QTEST_GUILESS_MAIN(InferenceCorpusTest)
#include "tst_inferencecorpus.moc"
