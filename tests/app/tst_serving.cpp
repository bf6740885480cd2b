#include "tests/support/checks.h"
#include "tests/support/loadtests.h"
#include "tests/support/scratch.h"

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// "a 400; b 800".
QString bestValues(const QJsonObject& frontier, int digits = 4)
{
    QStringList values;
    for (const QJsonValue side : frontier["sides"].toArray())
        values << side["label"].toString() + ' ' +
                      (side["best"].isNull()
                           ? "none"
                           : QString::number(side["best"]["value"].toDouble(), 'g', digits));
    return values.join("; ");
}

QString inCorpus(const QString& path)
{
    return '"' + sharedPath("corpus/" + path) + '"';
}

void spot(const QString& selection, const QString& metric, const char* field, double value,
          const QString& options = {})
{
    QTest::newRow(qPrintable(selection + ' ' + metric + ' ' + field))
        << inCorpus(selection) + " --metric " + metric + ' ' + options << QString(field) << value;
}

} // namespace

class ServingTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;

private slots:
    void init() { m_scratch.emplace(); }
    void cleanup() { m_scratch.reset(); }

    void findsEachSidesBestPointWithinTheLimit()
    {
        writeLoadSweeps("sweeps");
        const auto within = [&](const QString& limit) {
            return m_scratch->json("frontier sweeps --limit token_time.p99<=" + limit);
        };
        QCOMPARE(bestValues(within("40ms")), "large 800; small 400");
        QCOMPARE(bestValues(within("0.01s")), "large 200; small 100");
        QCOMPARE(bestValues(within("7ms")), "large 100; small none");
        const QJsonValue small = within("40ms")["sides"][1];
        QCOMPARE(small["speedup"].toDouble(), 0.5);
        QCOMPARE(small["verdict"].toString(), "regressed");
        QCOMPARE(small["best"]["parameters"]["request_rate"].toVariant().toString(), "4");
        QVERIFY(cautionKinds(within("40ms")).contains("best_at_highest_load"));
        QCOMPARE(
            bestValues(m_scratch->json("frontier sweeps --minimize token_time.p99 --limit throughput>=300")),
            "large 0.02; small 0.04");
        QCOMPARE(bestValues(m_scratch->json(
                     "frontier sweeps --maximize throughput_per_gpu --limit token_time.p99<=40ms")),
                 "large 200; small 400");
        QCOMPARE(bestValues(m_scratch->json("frontier sweeps --maximize throughput_per_user")),
                 "large 400; small 200");
    }

    void saysWhatIsWrongWithALimit()
    {
        writeLoadSweeps("sweeps");
        VERIFY_CONTAINS(m_scratch->run("frontier sweeps --limit token_time.p99<=50").text(),
                        "needs a unit of time");
        VERIFY_CONTAINS(m_scratch->run("frontier sweeps --limit token_time=50ms").text(), "is no limit");
        VERIFY_CONTAINS(m_scratch->run("frontier sweeps --limit tpot<=50ms").text(),
                        "no case has the metric 'tpot'");
        VERIFY_CONTAINS(m_scratch->run("frontier sweeps --maximize goodput --limit token_time<=1s").text(),
                        "--save-detailed");
    }

    void failedRequestsFlatterNoLatency()
    {
        for (int rerun = 1; rerun <= 5; ++rerun) {
            writeLoadTest(QString("old/run%1.json").arg(rerun),
                          {.rate = 4, .throughput = 400.0 + rerun, .p99 = 40 + 0.01 * rerun});
            writeLoadTest(QString("new/run%1.json").arg(rerun),
                          {.rate = 4, .throughput = 500.0 + rerun, .p99 = 10 + 0.01 * rerun, .failed = 30});
        }
        const QJsonValue row =
            m_scratch->comparison("old new --metric token_time.p99")["rows"].toArray().at(0);
        QCOMPARE(row["verdict"].toString(), "inconclusive");
        VERIFY_CONTAINS(row["note"].toString(), "30% of the requests failed");
        QVERIFY(m_scratch->cautions("old new").contains("failed_requests"));
        const QJsonObject frontier = m_scratch->json("frontier old new --limit token_time.p99<=50ms");
        QCOMPARE(bestValues(frontier), "old 403; new none");
        QVERIFY(cautionKinds(frontier).contains("left_out_for_failures"));
    }

    void pairsRerunsOfTheSameWorkload()
    {
        const std::array levels{300.0, 400.0, 350.0};
        for (int seed = 0; seed < 3; ++seed) {
            writeLoadTest(QString("old/run%1.json").arg(seed),
                          {.rate = 2, .throughput = levels.at(seed), .inputTokens = 1000 + seed});
            writeLoadTest(QString("new/run%1.json").arg(2 - seed),
                          {.rate = 2,
                           .throughput = levels.at(seed) * (1.099 + seed / 1000.0),
                           .inputTokens = 1000 + seed});
        }
        const QJsonValue row = m_scratch->comparison("old new")["rows"].toArray().at(0);
        QCOMPARE(row["verdict"].toString(), "improved");
        QVERIFY(std::abs(row["speedup"].toDouble() - 1.1) < 1e-4);
        QVERIFY(m_scratch->cautions("old new").contains("below_saturation"));
    }

    void requestsOfOtherLengthsAreAnotherWorkload()
    {
        writeLoadTest("mixed/run1.json", {.throughput = 101, .inputTokens = 50'000});
        writeLoadTest("mixed/run2.json", {.throughput = 102, .inputTokens = 52'000});
        writeLoadTest("mixed/run3.json", {.throughput = 90, .inputTokens = 800'000});
        const QJsonObject frontier = m_scratch->json("frontier mixed");
        QCOMPARE(bestValues(frontier), "mixed 101.5");
        QVERIFY(cautionKinds(frontier).contains("unlike_workloads"));
        QVERIFY(m_scratch->cautions("mixed/run1.json mixed/run3.json").contains("unlike_workloads"));
        QVERIFY(!m_scratch->cautions("mixed/run1.json mixed/run2.json").contains("unlike_workloads"));
    }

    void countsGoodRequests()
    {
        // Of four completed requests at 2 a second, the first and the one of a single token meet both limits.
        const QString file = '"' + fixturePath("serving/detailed.json") + '"';
        const QJsonObject frontier =
            m_scratch->json("frontier " + file +
                            " --maximize goodput --limit first_token_time<=350ms --limit token_time<=50ms");
        QCOMPARE(frontier["sides"][0]["points"][0]["values"]["goodput"].toDouble(), 1.0);
    }

    void storesOnlyNamedFields()
    {
        QCOMPARE(m_scratch->run("import \"" + fixturePath("serving") + '"').exitCode, 0);
        const QByteArray stored =
            readFile("c.sqlite") + (QFile::exists("c.sqlite-wal") ? readFile("c.sqlite-wal") : QByteArray());
        QVERIFY(stored.contains("wren-1b"));
        QVERIFY(!stored.contains("not-a-real-key") && !stored.contains("invented words"));
    }

    void runsOfOtherLengthsAreNoReruns()
    {
        const QJsonObject frontier =
            m_scratch->json("frontier \"" + fixturePath("serving/sglang.jsonl") + '"');
        QCOMPARE(frontier["sides"][0]["points"].toArray().size(), 3);
    }

    void aSummaryBesideResultsIsNoSide()
    {
        for (const char* side : {"old", "new"}) {
            writeLoadTest(QString(side) + "/result.json",
                          {.rate = 1, .throughput = side[0] == 'o' ? 100.0 : 200.0});
            writeFile(QString(side) + "/README.md", "| name | time_ms |\n|-|-|\n| a | 1 |\n");
        }
        QCOMPARE(m_scratch->speedups("old new"), "2");
        QVERIFY(m_scratch->cautions("old new").contains("documents_left_out"));
    }

    void spotValuesHold_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("field");
        QTest::addColumn<double>("value");
        const QString g2 = "serving/vllm-serve/a40-sweeps/sessionC/bench/G2_r4_rep1.json";
        spot(g2, "throughput", "median", 643.085);
        spot(g2, "request_throughput", "median", 3.17463);
        spot(g2, "first_token_time.p99", "median", 0.223680);
        spot(g2, "time", "median", 3.267968);
        spot("serving/vllm-serve/a40-sweeps/sessionC/bench/G1_r1_rep1.json", "failed_requests", "median", 1);
        const QString r1 = "serving/vllm-serve/r1-h200/";
        spot(r1 + "nebius-h200::target=sgl,case=10000-500", "throughput", "median", 439.940);
        spot(r1 + "nebius-h200::target=vllm,case=10000-500", "throughput", "median", 497.906);
        spot(r1 + "nebius-h200::target=sgl,case=30000-100", "token_time", "median", 0.5749);
        spot(r1 + "nebius-h200::target=sgl,case=30000-100", "token_gap", "median", 0.03525);
        spot(r1 + "h200/2025-04-16::label=vllm-10000-500", "first_token_time.p99", "median", 34.7327);
        spot(r1 + "h200/2025-04-16::label=vllm-10000-500", "time", "median", 60.3183);
        spot("serving/vllm-serve/appended::toolkit=vllm,request_rate=30", "throughput", "median", 2791.22);
        spot("serving/vllm-serve/appended::toolkit=sgl,request_rate=30", "throughput", "median", 2707.68);
        spot("serving/vllm-serve/sweep-cli::max_num_seqs=4,label=run=0", "throughput", "median", 93.748);
        spot("serving/vllm-serve/sweep-cli::max_num_seqs=4,label=run=1", "throughput", "median", 199.369);
        spot("serving/serve-console/a40/sessionC/bench_G2_r4_rep1.log", "throughput", "median", 643.09);
        spot("serving/serve-console/gpus::target~4090", "throughput", "median", 1131.16);
        spot("serving/serve-console/gpus::target~5090", "throughput", "median", 2288.09);
        spot("serving/serve-console/gpus::target~pro6000", "throughput", "median", 4218.26);
        spot("serving/serve-console/sglang-a100::case~in1024", "throughput", "median", 636.90);
        spot("serving/serve-console/sglang-a100::case~in1024", "first_token_time.p99", "median", 7.30927);
        const QString mistral = "serving/sglang/vllm-vs-sglang/Mistral-7B-Instruct::request_rate=16,";
        spot(mistral + "toolkit=vllm", "throughput", "median", 2355.12);
        spot(mistral + "target=online_no", "throughput", "median", 2778.48);
        spot("serving/sglang/disaggregated::target~^agg,concurrency=32", "throughput", "median", 3151.44);
        for (const auto& [gpu, rate] : {std::pair("r9700", 1795.59),
                                        {"3090", 1830.17},
                                        {"4090", 2917.05},
                                        {"5090", 3197.14},
                                        {"a100", 3771.82}})
            spot(QString("serving/vllm-throughput::suite~meta-llama,target~") + gpu, "total_throughput",
                 "median", rate);
        spot("serving/vllm-latency", "time", "mean", 7.109123);
        spot("serving/vllm-latency", "time", "median", 7.112780);
        spot("serving/aiperf/qwen::concurrency=1", "throughput", "median", 50.082);
        spot("serving/aiperf/qwen::concurrency=2", "first_token_time.p99", "median", 0.048716);
        spot("serving/aiperf/qwen::concurrency=4", "throughput", "median", 194.506);
        spot("serving/aiperf/h100", "throughput", "median", 756.86);
        spot("serving/aiperf/h100", "first_token_time.p99", "median", 0.15743);
        spot("serving/aiperf/h100", "token_time", "mean", 0.00929);
        spot("serving/genai-perf/hosted/llama-3.1-8b", "time", "mean", 5.49407);
        spot("serving/genai-perf/hosted/llama-3.1-8b", "time.p99", "median", 52.7252);
        spot("serving/genai-perf/hosted/llama-3.1-8b", "throughput", "median", 55.52);
        const QString batch4 = "serving/perf-analyzer/llm-batches::target=mistral,batch=4,";
        spot(batch4 + "concurrency=1", "throughput", "median", 1.49997);
        spot(batch4 + "concurrency=7", "time.p99", "median", 5.862714);
        spot("serving/perf-analyzer/console/throughput/triton_python.log::concurrency=1", "throughput",
             "median", 7.12449);
        spot("serving/perf-analyzer/console/throughput/triton_python.log::concurrency=1", "time", "mean",
             0.140265);
        const QString cutlass = "serving/cutlass/turing/experiments/";
        spot(cutlass + "www.gemm.csv::case~111gemm_f16_32x32_32x2_tn,m=1024,n=1024,k=1024", "flops", "median",
             16112.1e9);
        spot(cutlass + "www.gemm.csv::suite=gemm best,m=4096,n=4096,k=4096", "time", "median", 0.00278159);
        spot(cutlass + "ww4w.gemm.csv::suite=gemm best,m=4096,k=16384", "time", "median", 0.0108843);
        spot(cutlass + "ww4w_splitk.gemm.csv::suite=gemm best,m=4096,k=16384", "time", "median", 0.0107661);
        const QString triton = "serving/triton-perf-report/";
        spot(triton + "with-units/softmax/results/softmax-performance.csv::version=Triton,n=12672",
             "bandwidth", "median", 780.762e9);
        spot(triton + "with-units/softmax/results/softmax-performance.csv::version=Torch,n=12672",
             "bandwidth", "median", 579.847e9);
        spot(triton + "with-units/matmul::version=PyTorch,m=4096", "flops", "median", 13.047878e12);
        spot(triton + "one-decimal::version=Torch (jit),n=4096", "bandwidth", "median", 271.4e9,
             "--column *=auto:GB/s");
        spot("serving/criterion/console/many.txt::case=file", "time", "median", 323.90e-12);

        const QString gpus = "homemade/mrdbourke__gpu-benchmarking::";
        spot(gpus + "target~GB10,suite~gpt", "output_token_throughput", "median", 230);
        spot(gpus + "target~4090,suite~gpt", "output_token_throughput", "median", 584);
        spot(gpus + "target~GB10,suite~FLUX", "seconds_per_image", "median", 4.2012);
        spot("homemade/Paran0idy__Kernel::version=cuBLAS,m=768", "flops", "median", 59e12,
             "--column *=auto:TFLOP/s");
        const QString jmh = "homemade/gpanther__benchmark-arraycopy/jmh-result.";
        spot(jmh + "csv::case~ByteArrayCopy.benchmarkArrayManualCopy/,arraySizeInKb=1", "throughput", "mean",
             2953256.47);
        spot(jmh + "json::case~arraycopy/,destinationOffset=0,size=1024,sourceOffset=1", "time", "mean",
             16.977e-9);
        const QString ane = "homemade/AtomGradient__hybrid-ane-mlx-bench/results/benchmark_results.";
        spot(ane + "csv::suite=Qwen3.5-0.8B,backend=baseline_mlx,prompt_length=medium", "prefill_time",
             "mean", 0.070515);
        spot(ane + "json::suite=Qwen3.5-0.8B,backend=baseline_mlx,prompt_length=short", "prefill_time", "min",
             0.05617);
        spot("homemade/Nibir1__NanoSentri", "time", "median", 24.342);
        spot("homemade/osu__gpu-performance-testing-project::case=HPCDL", "time", "median", 0.0020027);
        spot("homemade/TristanBilot__mlx-benchmark::version=mlx_gpu,case=Argmax,table~^M1 .cores", "time",
             "median", 0.00181);
        for (const char* file : {"raw.csv", "summary.csv", "summary.json", "summary.jsonl", "summary.md",
                                 "summary.xlsx", "describe.csv"})
            spot(QString("fresh/pandas/") + file + "::suite=smallcnn,runtime=onnxruntime,batch=1", "time",
                 "median", 0.2870475e-3, file[0] == 'd' ? "--column *=auto:ms" : "");
        spot("fresh/pandas/pivot.csv::suite=smallcnn,version=pytorch,batch=16", "time", "median", 0.021563,
             "--column *=auto:ms");
    }

    void spotValuesHold()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(QString, arguments);
        QFETCH(QString, field);
        QFETCH(double, value);
        const QJsonArray series = m_scratch->json("stats " + arguments)["series"].toArray();
        QCOMPARE(series.size(), 1);
        const double read = series[0][field].toDouble();
        QVERIFY2(std::abs(read / value - 1) < 1.5e-4, qPrintable(QString::number(read, 'g', 9)));
    }

    void realLogsAreReadByTheSuggestedPattern()
    {
        REQUIRE_SHARED_FILES();
        const auto first = [](const QString& file, const QString& filters, const char* field) {
            const QString path = sharedPath("corpus/" + file);
            const QString pattern =
                runBenchlens({"stats", path}).err.section("--pattern '", 1).section('\'', 0, 0);
            return runBenchlens({"stats", path + filters, "--pattern", pattern, "--format", "json"})
                .json()["series"][0][QLatin1String(field)]
                .toDouble();
        };
        QCOMPARE(first("fresh/pandas/bench.log", "::case=smallcnn pytorch,batch=16", "median"), 0.021563);
        QCOMPARE(
            first("homemade/mzank__gpu-benchmarks-hip/output/fftpoisson3d_output.txt", "::case=GPU", "min"),
            0.330952);
        QCOMPARE(first("homemade/mzank__gpu-benchmarks-hip/output/gemm_output.txt", "::case~^GPU", "min"),
                 1.94062);
    }

    void realFrontiersHold()
    {
        REQUIRE_SHARED_FILES();
        const auto frontier = [&](const QString& selection, const QString& options) {
            return m_scratch->json("frontier " + inCorpus("serving/" + selection) + ' ' + options);
        };
        QCOMPARE(bestValues(frontier("vllm-serve/a40-sweeps::target=G1|G2|G4|P1",
                                     "--layout */bench/{target}_r*_rep{run}.json --maximize throughput "
                                     "--limit token_time.p99<=50ms")),
                 "G1 461; G2 743.4; G4 910.3; P1 593.1");
        QCOMPARE(bestValues(frontier("sglang/vllm-vs-sglang/Mistral-7B-Instruct::target~online",
                                     "--limit first_token_time.p99<=1s -l no -l yes -l vllm"),
                            5),
                 "no 989.61; yes 2040.1; vllm 1978.1");
        QCOMPARE(bestValues(frontier("vllm-serve/r1-h200/h200/2025-04-16",
                                     "--maximize goodput --limit first_token_time<=30s --limit "
                                     "token_time<=0.1s -l sgl -l vllm"),
                            6),
                 "sgl 0.174559; vllm 0.409442");
        QStringList loads;
        for (const QJsonValue point : frontier("perf-analyzer/llm-batches::target=mistral,batch=4",
                                               "--limit time.p99<=1h")["sides"][0]["points"]
                                          .toArray())
            loads += QStringList(point["on_frontier"].toBool() ? 1 : 0,
                                 point["parameters"]["concurrency"].toVariant().toString());
        QCOMPARE(loads.join(' '), "1 3 5 7");
    }
};

QTEST_GUILESS_MAIN(ServingTest)
#include "tst_serving.moc"
