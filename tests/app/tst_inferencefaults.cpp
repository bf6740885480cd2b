#include "tests/support/checks.h"
#include "tests/support/scratch.h"

#include <QDirIterator>

using namespace benchlens::test;

namespace {

/// "target suite (parameters) metric n=N mean median min max" for each series, then the problems.
QString statistics(const Scratch& scratch)
{
    const Outcome outcome = scratch.run("stats work --format json");
    QString text;
    for (const QJsonValue series : outcome.json()["series"].toArray()) {
        QStringList parameters;
        const QJsonObject object = series["parameters"].toObject();
        for (const QString& key : object.keys())
            parameters << key + '=' + object[key].toVariant().toString();
        text += QString("%1 %2 (%3) %4 n=%5")
                    .arg(series["target"].toString(), series["suite"].toString(), parameters.join(' '),
                         series["metric"].toString(), QString::number(series["n"].toInt()));
        for (const char* key : {"mean", "median", "min", "max"})
            text += ' ' + (series[key].isDouble() ? QString::number(series[key].toDouble(), 'g', 8) : "-");
        text += '\n';
    }
    return text + outcome.err;
}

/// Copies a fixture to "work". `change` is "before => after", for every file.
void prepare(const QString& fixture, const QString& change)
{
    copyFolder(fixturePath("faults/" + fixture), "work");
    for (QDirIterator files("work", QDir::Files, QDirIterator::Subdirectories);
         !change.isEmpty() && files.hasNext();) {
        const QString path = files.next();
        writeFile(path, readFile(path).replace(change.section(" => ", 0, 0).toUtf8(),
                                               change.section(" => ", 1).toUtf8()));
    }
}

/// An expected part that starts with "!" must be absent.
void row(const QString& fixture, const QString& change, const QStringList& expected)
{
    QTest::newRow(qPrintable(fixture + ' ' + change.simplified())) << fixture << change << expected;
}

void addColumns()
{
    QTest::addColumn<QString>("fixture");
    QTest::addColumn<QString>("change");
    QTest::addColumn<QStringList>("expected");
}

void verify(const QString& text, const QStringList& expected)
{
    for (const QString& part : expected)
        QVERIFY2(part.startsWith('!') != text.contains(part.mid(part.startsWith('!') ? 1 : 0)),
                 qPrintable(part + '\n' + text));
}

} // namespace

/// Variants of the inference formats that are easy to misread.
class InferenceFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void values_data()
    {
        addColumns();
        const QStringList threeExecutions = {"GPU pose (threads=1) time n=50 0.002 ",
                                             "CPU pose (threads=1) time n=50 0.009 ",
                                             "CPU pose (threads=4) time n=50 0.004 ", "!problem"};
        row("tflite-performance-options", "", threeExecutions);
        row("tflite-performance-options", "Log parameter values verbosely => Other", threeExecutions);
        row("tflite-performance-options", "STARTING! => ", threeExecutions);
        row("tflite-performance-options", "INFO: => \x1b[32mINFO:\x1b[0m", threeExecutions);
        row("tflite-peak-memory", "", {"peak_memory n=1 33554432 "});
        row("tflite-peak-memory", "monitoring: 32 => monitoring: lots", {"pose.log:16: this result was not"});
        row("tflite-peak-memory", "avg=8000 => avg=8ms", {"pose.log:12: this result was not"});
        row("tflite-peak-memory", "timings in us => timings in ms", {"pose.log:14: this result was not"});
        row("litert-benchmark-model", "",
            {"pose () time n=50 0.008 0.008 ", "first n=1 0.00851 ", "load_time n=1 0.012 ", "!CPU",
             "!problem"});
        row("litert-benchmark-model", "count= => ", {"time n=50 0.008 - ", "first n=1 0.00851 "});
        row("litert-benchmark-model", "12.00 ms => 12.00 ticks",
            {"pose.log:14: this result was not", "!load_time"});

        row("openvino-microseconds", "", {"time n=1000 0.0005 0.00048 0.00045 0.0009\n", "!problem"});
        row("openvino-microseconds", "1.90 ms => 190 µs", {"first n=1 0.00019 "});
        row("openvino-microseconds", "480.00 us => 480.00 ticks",
            {"new.log:16: this result was not", "time n=1000 0.0005 - "});
        row("openvino-microseconds", "Average: => Typical:", {"new.log:17: this result was not"});
        row("openvino-microseconds", "FPS => kFPS", {"new.log:20: this result was not", "!throughput n"});
        row("openvino-import-time", "", {"load_time n=1 0.04 "});
        row("openvino-import-time", "latency (ms) => latency (us)", {"time n=100 3.1e-06 3e-06 "});
        row("openvino-import-time", "Median latency (ms) => Median latency (ticks)",
            {".csv:15: this result was not"});
        row("openvino-sorted-counters", "",
            {"NPU keyword (batch=1 mode=sync) layer_time n=1 0.0025 ", "!default"});
        row("openvino-sorted-counters", "realTime (ms) => realTime (ticks)",
            {".csv:1: the unit of realTime", "!layer_time"});
        row("openvino-counters-as-clock-times", "", {"layer_time n=1 0.006 ", "!problem"});
        row("openvino-counters-as-clock-times", "0:00:00.000002 => 0:00:00",
            {".csv:4: times written as H:MM:SS", "!layer_time"});

        const QStringList twoBatches = {"(batch=1 precision=fp32) time n=3 0.0001 ",
                                        "(batch=64 precision=fp32) time n=3 0.005 "};
        row("ort-batch-from-weights", "", twoBatches);
        row("ort-batch-from-weights", "Gather => MatMul", twoBatches);
        row("ort-batch-from-weights", "activation_size => other", twoBatches);
        row("ort-batch-from-weights", R"("activation_size": "128" => "activation_size": "0")",
            {"(precision=fp32) time n=3 0.0001 "});
        row("ort-batch-from-weights", "[64, 16]}] => [1, 1024]}]",
            {"(batch=1 input_shape=16 precision=fp32) time n=3 0.0001 ",
             "(batch=1 input_shape=1024 precision=fp32) time n=3 0.005 "});
        row("ort-batch-from-weights", "model_run => other", {"tagger.json:14: the trace stops"});

        row("trtexec-strongly-typed", "", {"precision=fp16", "!fp32"});
        row("trtexec-strongly-typed", "mean = 3 ms => mean = 3000 us", {" time n=10 0.003 ", "!problem"});
        row("trtexec-strongly-typed", "mean = 3 ms => mean = 3 ticks", {"seg.log:17: this result was not"});
        row("trtexec-strongly-typed", "qps => kqps", {"seg.log:16: this result was not", "!throughput n"});
        row("trtexec-strongly-typed", "] Latency: => ] Delay:", {"seg.log:17: this result was not"});

        const QStringList twoRates = {"throughput n=0 750 ", "throughput n=0 48 ", "!problem"};
        row("llama-bench-pipe-in-a-cell", "", twoRates);
        row("llama-bench-pipe-in-a-cell", "wren => wren--chat", twoRates);
        row("llama-flash-attn-auto", "", {"flash_attn=-1", "!flash_attn=0"});
        row("llama-flash-attn-auto", "(9900) => (1)", {"!flash_attn=0"});
        row("llama-selected-device", "", {"Small GPU (CUDA) demo 1B", "Big GPU (CUDA) demo 1B"});
        row("llama-selected-device", "Small GPU => Big GPU", {"!2x"});
        row("llama-selected-device", "CUDA1 => none", {"Example CPU (CUDA)"});
        row("llama-selected-device", R"("devices": "CUDA0" => "tensor_split": "0.00/1.00")", {"!Big GPU"});

        row("mlperf-inferred-tokens", "", {"throughput n=1 1380 ", "sample_rate n=1 20 "});
        row("mlperf-inferred-tokens", "Tokens per => Completed tokens per", {"throughput n=1 1380 "});
        row("mlperf-inferred-tokens", "(inferred) => (other)", {".txt:8: this result was not"});
        row("mlperf-time-per-output-token", "", {"token_time n=0 0.04 0.03 0.02 0.09\n", "!problem"});
        row("mlperf-time-per-output-token", "Mean latency (ns) => Mean latency (ms)",
            {".txt:15: this result was not"});
    }

    void values()
    {
        QFETCH(QString, fixture);
        QFETCH(QString, change);
        QFETCH(QStringList, expected);
        const Scratch scratch;
        prepare(fixture, change);
        verify(statistics(scratch), expected);
    }

    void comparisons_data()
    {
        addColumns();
        const QStringList failure = {"exit 1", "newly failing: Node number 3", "!improved"};
        row("tflite-failed-measurement", "", failure);
        row("tflite-failed-measurement", "ERROR: Benchmarking failed. => ", failure);
        const QStringList copies = {"copies to and from the GPU on one side only"};
        row("trtexec-11-no-copies", "", copies);
        row("trtexec-11-no-copies", "Data transfers => Other", copies);
        row("llama-flash-attn-auto", "", {"exit 0", "!flash_attn"});
    }

    void comparisons()
    {
        QFETCH(QString, fixture);
        QFETCH(QString, change);
        QFETCH(QStringList, expected);
        const Scratch scratch;
        prepare(fixture, change);
        const QStringList sides =
            QDir("work").entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed);
        const Outcome outcome = scratch.run("compare --fail-on-regression work/" + sides.join(" work/"));
        verify(QString("exit %1\n").arg(outcome.exitCode) + outcome.out, expected);
    }
};

QTEST_GUILESS_MAIN(InferenceFaultsTest)
#include "tst_inferencefaults.moc"
