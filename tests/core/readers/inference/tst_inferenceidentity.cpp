#include "core/readers/scan.h"
#include "tests/support/checks.h"

using namespace benchlens;

namespace {

std::vector<Run> runsOf(const QString& path, const QByteArray& content)
{
    Source source = Source::fromBytes(path, content);
    return readSource(source).value_or(Parsed()).runs;
}

/// The parameter's value in each case, or "-".
QString valuesOf(const std::vector<Run>& runs, const QString& key)
{
    QStringList values;
    for (const Run& run : runs) {
        for (const Case& item : run.cases)
            values << (item.parameters.contains(key) ? item.parameters.value(key).toString() : "-");
    }
    return values.join(' ');
}

QByteArray llamaTable(const QByteArray& titles, const QByteArray& cells, const QByteArray& build = "7")
{
    return "| model | backend | " + titles + " | test | t/s |\n| lark 1B Q4_0 | CUDA | " + cells +
           " | tg32 | 40.0 ± 0.5 |\nbuild: f00d (" + build + ")\n";
}

QByteArray openVinoLog(const QByteArray& inputs)
{
    return "[Step 1/11] Parsing and validating input arguments\n" + inputs +
           "\n[Step 11/11] Dumping statistics report\nCount: 10 iterations\nLatency: 3.00 ms\n";
}

QByteArray trtexecLog(const QByteArray& options)
{
    return "&&&& RUNNING TensorRT.trtexec # trtexec --onnx=lark.onnx " + options +
           "\n[I] Latency: min = 1 ms, max = 3 ms, mean = 2 ms, median = 2 ms\n&&&& PASSED\n";
}

QByteArray tfLiteLog(const QByteArray& options)
{
    return "STARTING!\nGraph: [lark.tflite]\n" + options + "\nInference timings in us: Inference (avg): 70\n";
}

QByteArray trace(const QByteArray& type, const QByteArray& element)
{
    return R"([{"cat": "Node", "dur": 5, "ts": 1, "name": "a_kernel_time", "args": {"op_name": ")" + type +
           R"(", "provider": "CUDAExecutionProvider", "input_type_shape": [{")" + element +
           R"(": [1, 3, 8]}], "thread_scheduling_stats": {"main_thread": {}, "sub_threads": {"7": {}}}}},
           {"cat": "Session", "dur": 9, "ts": 0, "name": "model_run"}])";
}

} // namespace

/// What keeps executions apart, and what they are called.
class InferenceIdentityTest : public QObject {
    Q_OBJECT

private slots:
    void recordsSettings_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("settings");
        QTest::newRow("llama-bench") << llamaTable("ngl | threads | fa | date", "20 | 6 | 1 | 2025-01-02")
                                     << "n_gpu_layers=20, threads=6";
        QTest::newRow("OpenVINO")
            << openVinoLog("[ INFO ] Model inputs:\n"
                           "[ INFO ]  x (node: x) : f32 / [N,C] / [1,9]\n"
                           "[ INFO ] Model inputs:\n"
                           "[ INFO ]  x (node: x) : u8 / [N,C] / [1,5]\n"
                           "[ INFO ]  y (node: y) : i64 / [...] / [2]\n"
                           "[ INFO ] Model outputs:\n"
                           "[ INFO ]  z (node: z) : f32 / [...] / [1,7]\n"
                           "[ INFO ]  NUM_STREAMS: 2\n"
                           "[ INFO ]  INFERENCE_PRECISION_HINT: <Type: 'bfloat16'>")
            << "input_shape=1x5+2, input_type=u8+i64, streams=2, infer_precision=bfloat16";
        QTest::newRow("trtexec") << trtexecLog(
                                        "--shapes=a:1x64,b:1x8\n[I] CUDA Graph: Enabled\n[I] Iterations: 9")
                                 << "input_shape=1x64+1x8, cuda_graph=enabled";
        QTest::newRow("TFLite") << tfLiteLog(
                                       "Min num runs: [9]\nUse gpu: [1]\nExplicitly applied GPU delegate")
                                << "delegate=gpu, use_gpu=1";
        QTest::newRow("ONNX Runtime")
            << trace("Conv", "float") << "providers=cuda, input_shape=3x8, threads=2, nodes=1";
        QTest::newRow("MLPerf") << QByteArray("MLPerf Results Summary\nScenario : Server\n"
                                              "Completed samples per second : 48\nResult is : VALID\n"
                                              "Test Parameters Used\ntarget_qps : 50\nmin_duration (ms): 9\n")
                                << "target_qps=50";
    }

    void recordsSettings()
    {
        QFETCH(QByteArray, content);
        QTEST(runsOf("/a/lark/out.txt", content).at(0).info.settings.toString(), "settings");
    }

    void executionsOfOneFileAreNotPooled_data()
    {
        QTest::addColumn<QByteArray>("first");
        QTest::addColumn<QByteArray>("second");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("values");
        const QByteArray input = "[ INFO ] Network input 'x' precision U8, dimensions (NC): 1 ";
        QTest::newRow("llama-bench") << llamaTable("ngl", "9") << llamaTable("ngl | mmap", "9 | 0")
                                     << "use_mmap"
                                     << "- 0";
        QTest::newRow("OpenVINO") << openVinoLog(input + "16") << openVinoLog(input + "32") << "input_shape"
                                  << "1x16 1x32";
        QTest::newRow("trtexec") << trtexecLog("--shapes=x:1x16") << trtexecLog("--shapes=x:1x32")
                                 << "input_shape"
                                 << "1x16 1x32";
        QTest::newRow("TFLite") << tfLiteLog("") << tfLiteLog("Allow fp16: [1]") << "allow_fp16"
                                << "- 1";
    }

    void executionsOfOneFileAreNotPooled()
    {
        QFETCH(QByteArray, first);
        QFETCH(QByteArray, second);
        QFETCH(QString, key);
        const std::vector<Run> different = runsOf("/a/lark/out.txt", first + second);
        QTEST(valuesOf(different, key), "values");
        QCOMPARE(different.at(0).info.settings, different.at(1).info.settings);

        const std::vector<Run> reruns = runsOf("/a/lark/out.txt", second + second);
        QCOMPARE(valuesOf(reruns, key), "- -");
        QVERIFY(reruns.at(1).info.settings.contains(key));
        QCOMPARE(different.at(1).info.key, reruns.at(1).info.key);
    }

    void aNewerBuildsSettingsStillPair()
    {
        const QByteArray log = llamaTable("ngl", "9", "7") + llamaTable("ngl | mmap", "9 | 0", "8");
        QCOMPARE(valuesOf(runsOf("/a/out.txt", log), "use_mmap"), "- -");
    }

    void foldersThatAreNoVersions_data()
    {
        QTest::addColumn<QString>("place");
        QTest::newRow("tuned/iterations_50/lark") << "CUDA|tuned|";
        QTest::newRow("tuned/GTX-1660-Ti/lark") << "GTX-1660-Ti (CUDA)|tuned|";
        QTest::newRow("tuned/ptq-entropy/lark") << "CUDA|tuned|quantization=ptq-entropy";
        QTest::newRow("tuned/streams_2/lark") << "CUDA|tuned|streams=2";
        QTest::newRow("tuned/prefill/lark") << "CUDA|tuned|";
        QTest::newRow("tuned/h100-driver2/lark") << "CUDA|h100-driver2|";
    }

    void foldersThatAreNoVersions()
    {
        const QString path = QString("/%1/profile.json").arg(QTest::currentDataTag());
        RunInfo info = runsOf(path, trace("Conv", "float")).at(0).info;
        for (const char16_t* recorded : {u"providers", u"input_shape", u"threads", u"nodes"})
            info.settings.remove(recorded);
        QTEST(QStringList({info.target, info.version, info.settings.toString()}).join('|'), "place");
    }

    void aPhaseIsNoBuild()
    {
        const auto version = [](const QString& name) {
            return runsOf("/a/" + name, llamaTable("ngl", "9")).at(0).info.version;
        };
        QCOMPARE(version("lark.prefill.md"), "b7 f00d");
        QCOMPARE(version("lark__hip__tg128.md"), "b7 f00d hip");
        QCOMPARE(version("lark.fast-decode.md"), "b7 f00d fast-decode");
    }

    void aTraceOutranksItsFolder()
    {
        QCOMPARE(valuesOf(runsOf("/fp16_vs_int8/lark.json", trace("Conv", "float")), "precision"), "fp32");
        QCOMPARE(valuesOf(runsOf("/fp32/lark.json", trace("Conv", "float16")), "precision"), "fp16");
        QCOMPARE(valuesOf(runsOf("/int8/lark.json", trace("DynamicQuantizeMatMul", "float")), "precision"),
                 "int8");
    }
};

QTEST_GUILESS_MAIN(InferenceIdentityTest)
#include "tst_inferenceidentity.moc"
