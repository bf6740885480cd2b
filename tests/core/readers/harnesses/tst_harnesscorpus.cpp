#include "tests/core/readers/harnesses/reading.h"

#include <numeric>

using namespace benchlens;
using namespace benchlens::test;

namespace {

Scan corpus(const QString& path)
{
    return scanned(sharedPath("corpus/harnesses/" + path));
}

Run runIn(const QString& path)
{
    return corpus(path).runs.at(0);
}

double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return (values.at(values.size() / 2) + values.at((values.size() - 1) / 2)) / 2;
}

double mean(const Series& series)
{
    return series.summary
               ? series.summary->mean
               : std::reduce(series.samples.begin(), series.samples.end()) / double(series.samples.size());
}

qint64 countOf(const Series& series)
{
    return series.summary ? series.summary->n : std::ssize(series.samples);
}

const Case* partner(const Case& item, const Run& run)
{
    const auto found = std::ranges::find_if(run.cases, [&](const Case& other) {
        return other.suite == item.suite && other.family == item.family &&
               other.parameters == item.parameters;
    });
    return found == run.cases.end() ? nullptr : &*found;
}

} // namespace

/// The expected values were computed from the files by other means.
class HarnessCorpusTest : public QObject {
    Q_OBJECT

private slots:
    void init() { REQUIRE_SHARED_FILES(); }

    void everyFileLoadsOrHasAReason()
    {
        const Scan scan = corpus("");
        QCOMPARE(textOf(scan.problems), "");
        QStringList skipped;
        for (const Diagnostic& file : scan.skipped) {
            if (file.file.contains("-freqs-bin/"))
                VERIFY_CONTAINS(file.message, "clock samples");
            else if (file.file.contains("rosetta-wrapped"))
                VERIFY_CONTAINS(file.message, "nested in another");
            else
                skipped << file.file.section('/', -1);
        }
        skipped.removeOne("SOURCES.tsv");
        QCOMPARE(skipped, QStringList("config.json"));
    }

    void spotValues_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("cases");
        QTest::addColumn<int>("n");
        QTest::addColumn<QString>("statistic");
        QTest::addColumn<double>("expected");
        const auto row = [](const char* file, const char* name, int cases, int n, const char* statistic,
                            double expected) {
            QTest::newRow(file) << name << cases << n << statistic << expected;
        };
        row("gbench-json/cxxgraph-2022/base.json", "BM_EdgeCreation", 19, 20, "median", 14.399593e-9);
        row("gbench-json/cxxgraph-2022/result_25_03_2022.json", "GraphCreation", 19, 20, "median",
            231.4188e-9);
        row("gbench-json/cxxgraph-bellmanford/bellmanford.json", "BellmanFord_X/1", 19, 1, "first",
            179.9728e-9);
        row("gbench-json/scope-gpu-memcpy/hal000.ncsa.illinois.edu-NUMA_Memcpy_GPUToHost-0-0.json",
            "NUMA_Memcpy_GPUToHost/8/0/0/manual_time", 26, 5, "first", 19133.455e-9);
        row("gbench-csv/cxxgraph/all_benchmarks.csv", "BFS_X/1", 269, 1, "first", 323.851e-9);
        row("nvbench/two-gpu-pair/test_ref.json", "simple", 63, 499, "mean", 0.0010034715849794225);
        row("nvbench/legacy-2021/test_ref.json", "simple", 63, 486, "mean", 0.0010034002306039446);
        row("nvbench/copy1d-samples/copy1d_run1.json", "copy_1d", 36, 366, "mean", 4.10221e-06);
        row("nvbench/lz4-samples/lz4_run1.json", "LZ4 Chunked Compression", 2, 1836, "mean", 48.849e-3);
        row("nvbench/lz4-samples/lz4_run2.json", "LZ4 Chunked Compression", 2, 1864, "mean", 50.272e-3);
        row("nvbench/lz4-samples/lz4_run3.json", "LZ4 Chunked Compression", 2, 1870, "mean", 51.362e-3);
        row("hyperfine/zsasa/2026-02-10/bench_zsasa_f32_8t.json", "bin/zsasa UP000000625", 1, 5, "mean",
            4.49351898);
        row("hyperfine/zsasa/2026-02-11/bench_zsasa_f32_8t.json", "bin/zsasa UP000000625", 1, 5, "mean",
            4.39914533);
        row("hyperfine/bencher-samples/two.json", "sleep 0.1", 2, 27, "mean", 0.10753446);
        row("pytest-benchmark/cachew/0008_sqlite3-backend.json",
            "src/cachew/tests/benchmarks/pipeline.py::test_01_build[primitive-int-100k]", 208, 50, "median",
            0.00074581354);
        row("pytest-benchmark/history-30", "tests/test_normal.py", 1, 9987, "mean", 2.6224081e-07);
        row("jmh/kapper/1.3/01/results-avgt.json",
            "KapperBenchmark.find100/avgt/databaseType=SQLITE/library=JDBC/rows=1000", 50, 3, "mean",
            71.639321e-6);
        row("jmh/kapper/1.5/results-avgt.json",
            "KapperBenchmark.find100/avgt/databaseType=SQLITE/library=JDBC/rows=1000", 60, 3, "mean",
            73.654921e-6);
        row("jmh/scala-serialization-2016/jmh-result.json", "BooPickleBenchmark.both_events_1k", 260, 5,
            "mean", 13607.311e-9);
        row("jmh/bencher-samples/six.json", "ComputeBenchmark.compute_sameKey", 6, 3, "mean", 152520132.3);
        row("go/crc32/crc-old.txt", "CRC32/poly=IEEE/size=1kB/align=0", 36, 10, "median", 452.5e-9);
        row("go/crc32/crc-new.txt", "CRC32/poly=IEEE/size=1kB/align=0", 36, 10, "median", 94.9e-9);
        row("go/jsonbench/results.log", "Benchmark/CanadaGeometry", 288, 40, "first", 938942e-9);
    }

    void spotValues()
    {
        QFETCH(QString, name);
        QFETCH(QString, statistic);
        QFETCH(double, expected);
        const Run run = runIn(QTest::currentDataTag());
        QTEST(int(run.cases.size()), "cases");
        const auto item =
            std::ranges::find_if(run.cases, [&](const Case& each) { return each.name.startsWith(name); });
        QVERIFY(item != run.cases.end());
        const Series& series = item->series.at(0);
        QTEST(int(countOf(series)), "n");
        if (statistic == "median")
            COMPARE_NEAR(series.summary ? series.summary->median : median(series.samples), expected, 1e-5);
        else
            COMPARE_NEAR(statistic == "mean" ? mean(series) : series.samples.at(0), expected, 2e-5);
    }

    void casesPair_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<int>("pairs");
        QTest::addColumn<double>("ratio");
        const QString base = "gbench-json/cxxgraph-2022/base.json";
        QTest::newRow("gbench-json/cxxgraph-2022/result_25_03_2022.json") << base << 19 << 1.08965;
        QTest::newRow("gbench-json/cxxgraph-2022/result_28_03_2022.json") << base << 19 << 0.46873;
        QTest::newRow("go/crc32/crc-new.txt") << "go/crc32/crc-old.txt" << 36 << 1 - 0.3105;
    }

    void casesPair()
    {
        QFETCH(QString, reference);
        QFETCH(double, ratio);
        const Run before = runIn(reference);
        const Run after = runIn(QTest::currentDataTag());
        int pairs = 0;
        double logSum = 0;
        for (const Case& item : before.cases) {
            if (const Case* other = partner(item, after)) {
                ++pairs;
                logSum += std::log(median(other->series.at(0).samples) / median(item.series.at(0).samples));
            }
        }
        QTEST(pairs, "pairs");
        COMPARE_NEAR(std::exp(logSum / pairs), ratio, 1e-4);
    }

    void hyperfineFoldersPairDespiteTheirPaths()
    {
        const Scan before = corpus("hyperfine/zsasa/2026-02-10");
        const Scan after = corpus("hyperfine/zsasa/2026-02-11");
        QCOMPARE(before.runs.size(), 8U);
        for (const Run& run : before.runs) {
            for (const Run& other : after.runs)
                QCOMPARE(partner(run.cases.at(0), other) != nullptr, run.info.label == other.info.label);
        }
    }

    void aHistoryOnChangingHostsIsOneTarget()
    {
        const Scan scan = corpus("gbench-json/kokkos-history");
        QCOMPARE(scan.runs.size(), 100U);
        QCOMPARE(scan.runs[0].info.version, "1696595");
        std::map<QString, std::vector<double>> timesOfLayout;
        for (const Run& run : scan.runs) {
            QCOMPARE(run.info.target, scan.runs[0].info.target);
            QCOMPARE(run.cases.size(), 16U);
            const Case& item = caseNamed(run, "ReductionCheapScalarResult<double>/10000000/iterations:10");
            timesOfLayout[run.info.specs.value(spec::cpuCaches)].push_back(item.series.at(0).samples.at(0));
        }
        QCOMPARE(timesOfLayout.size(), 3U);
        const std::map<std::size_t, double> medianOfCount = {
            {68, 3577.9e-6}, {19, 2790.8e-6}, {13, 3331.6e-6}};
        for (const auto& [layout, times] : timesOfLayout)
            COMPARE_NEAR(median(times), medianOfCount.at(times.size()), 1e-4);
    }

    void nvbenchDevicesAndSamples()
    {
        for (const char* file : {"nvbench/two-gpu-pair/test_ref.json", "nvbench/legacy-2021/test_ref.json"}) {
            const Scan scan = corpus(file);
            QCOMPARE(scan.runs.size(), 2U);
            QCOMPARE(scan.runs[0].info.specs.number(spec::computeUnits), 80.0);
            QCOMPARE(scan.runs[0].info.specs.number(spec::peakBandwidth), 870400000000.0);
            for (const Run& run : scan.runs)
                QCOMPARE(std::ranges::count(run.cases, Status::Skipped, &Case::status), 38 / 2);
        }
        const Scan scan = corpus("nvbench/copy1d-samples/copy1d_run1.json");
        QCOMPARE(scan.runs.size(), 1U);
        const auto& samples = scan.runs[0].cases.at(0).series.at(0).samples;
        COMPARE_NEAR(samples.at(0), 5.12e-06, 1e-6);
        QCOMPARE(QSet<double>(samples.begin(), samples.end()).size(), 22);
        QCOMPARE(runIn("nvbench/lz4-samples/lz4_run1.json").cases.at(0).series.at(0).samples.size(), 1836U);
    }

    void otherFacts()
    {
        COMPARE_NEAR(
            runIn("gbench-json/cxxgraph-bellmanford/bellmanford.json").info.specs.number(spec::load).value(),
            1.23, 5e-3);
        COMPARE_NEAR(runIn("gbench-json/cxxgraph-bellmanford/bellmanford_optimized.json")
                         .info.specs.number(spec::load)
                         .value(),
                     9.0, 5e-3);
        QCOMPARE(runIn("pytest-benchmark/cachew/0007_baseline.json").cases.size(), 256U);
        QCOMPARE(corpus("pytest-benchmark/history-30").runs.size(), 30U);
        QCOMPARE(runIn("jmh/kapper/1.3/01/results-avgt.json").info.version, "1.3");
        QCOMPARE(seriesNamed(runIn("go/crc32/crc-old.txt").cases.at(0), "MB/s").samples.at(0), 336.59e6);
    }
};

QTEST_GUILESS_MAIN(HarnessCorpusTest)
#include "tst_harnesscorpus.moc"
