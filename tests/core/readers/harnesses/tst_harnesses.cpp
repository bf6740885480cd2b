#include "tests/core/readers/harnesses/reading.h"

#include <QTemporaryDir>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// The suite and parameters of each command in a hyperfine file.
QStringList keysOf(const QByteArrayList& commands)
{
    const QByteArray rest = "', 'mean': 1, 'times': [1]}";
    const Parsed parsed =
        parsedFrom("{'results': [{'command': '" + commands.join(rest + ", {'command': '") + rest + "]}");
    QStringList keys;
    for (const Case& item : parsed.runs.at(0).cases)
        keys << item.suite + ": " + item.parameters.toString();
    return keys;
}

} // namespace

class HarnessesTest : public QObject {
    Q_OBJECT

private slots:
    void recordsSettings_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("settings");
        QTest::newRow("Go") << QByteArray("goarch: arm64\ncommit: f00d\nimpl: simd\nout: /tmp/a\nseed: 4\n"
                                          "BenchmarkSum-6 10 25 ns/op\n")
                            << "goarch=arm64, impl=simd, threads=6";
        QTest::newRow("Google Benchmark")
            << QByteArray("{'context': {'num_cpus': 2, 'library_build_type': 'debug', 'omp_threads': '4'}, "
                          "'benchmarks': [{'name': 'sum', 'iterations': 1, 'real_time': 2, 'cpu_time': 2}]}")
            << "omp_threads=4";
        QTest::newRow("JMH") << QByteArray("[{'benchmark': 'a.b', 'jdkVersion': '21', 'forks': 3, 'jvmArgs': "
                                           "['-Xmx1G', '-Dout=/tmp/7'], 'primaryMetric': {'score': 1, "
                                           "'scoreUnit': 's/op'}}]")
                             << "jdk=21, jvm_args=-Xmx1G";
        QTest::newRow("pytest-benchmark")
            << QByteArray("{'machine_info': {'node': 'a', 'python_implementation': 'PyPy', 'python_version': "
                          "'3.9'}, 'benchmarks': [{'fullname': 'a', 'stats': {'mean': 1}}]}")
            << "python=PyPy 3.9";
    }

    void recordsSettings()
    {
        QFETCH(QByteArray, content);
        QTEST(parsedFrom(content).runs.at(0).info.settings.toString(), "settings");
    }

    void nvbenchGivesARunForEachDeviceUsed()
    {
        const Scan scan = scanned(fixturePath("nvbench/saxpy.json"));
        QCOMPARE(textOf(scan.problems), "");
        QCOMPARE(scan.runs.size(), 2U);
        const Run& first = scan.runs[0];
        QCOMPARE(first.info.target, "Example X1");
        QCOMPARE(first.info.specs.value(spec::architecture), "sm_86");
        QCOMPARE(first.info.specs.number(spec::peakBandwidth), 5e11);
        QCOMPARE(first.cases.at(0).parameters.toString(), "Elements=1024, T=F32");
        QCOMPARE(first.cases[0].bytes, 12288.0);
        QCOMPARE(samplesOf(first.cases[0]), "0.003 0.001 0.002 0.002");
        QCOMPARE(seriesNamed(first.cases[0], "block_time").summary.value().mean, 0.001);
        QCOMPARE(first.cases.at(1).status, Status::Skipped);
        QCOMPARE(first.cases[1].message, "too large");
        QCOMPARE(scan.runs[1].cases.at(0).name, first.cases[0].name);
        QCOMPARE(scan.runs[1].cases[0].series.at(0).summary.value().stddev, 0.0001);
    }

    void nvbenchReadsTheKeyedLayout()
    {
        const Case item = scanned(fixturePath("nvbench/keyed.json")).runs.at(0).cases.at(0);
        QCOMPARE(item.parameters.toString(), "Elements=1024, T=F32");
        const Summary summary = item.series.at(0).summary.value();
        QCOMPARE(summary.n, 30);
        QCOMPARE(summary.mean, 0.004);
        QCOMPARE(summary.stddev, 0.0002);
    }

    void nvbenchFallsBackOnSummaries_data()
    {
        QTest::addColumn<QByteArray>("samples");
        QTest::addColumn<QString>("cause");
        QTest::newRow("absent") << QByteArray() << "no such file";
        QTest::newRow("short") << QByteArray(12, 0) << "number of samples";
        QTest::newRow("overwritten") << QByteArray(16, 0) << "another run";
    }

    void nvbenchFallsBackOnSummaries()
    {
        QFETCH(QByteArray, samples);
        QFETCH(QString, cause);
        const QTemporaryDir folder;
        writeFile(folder.filePath("renamed.json"), readFile(fixturePath("nvbench/saxpy.json")));
        if (!samples.isEmpty())
            writeFile(folder.filePath("saxpy.json-bin/0.bin"), samples);
        const Scan scan = scanned(folder.path());
        QCOMPARE(scan.runs.at(0).cases.at(0).series.at(0).summary.value().mean, 0.002);
        VERIFY_CONTAINS(textOf(scan.problems), cause);
    }

    void hyperfineReadsScansAndFailures()
    {
        const Scan scan = scanned(fixturePath("hyperfine/scan.json"));
        const Run& run = scan.runs.at(0);
        QCOMPARE(run.cases.at(0).suite, "pack");
        QCOMPARE(run.cases[0].parameters.toString(), "jobs=1, arguments=-1 -j {jobs} in.tar");
        QVERIFY(run.cases[0].series.at(0).independent);
        QCOMPARE(samplesOf(run.cases.at(1)), "0.6 0.7");
        VERIFY_CONTAINS(textOf(scan.problems), "1 failed run of ./bin/pack");
        QCOMPARE(run.cases.at(2).status, Status::Failed);
        QCOMPARE(run.cases[2].message, "exit code 2");
    }

    void hyperfineCommandsPairAcrossFolders()
    {
        QCOMPARE(keysOf({"JOBS=2 /home/a/build/pack --in=/home/a/data/x.tar"}),
                 QStringList("pack: arguments=JOBS=2 --in=data/x.tar"));
        QCOMPARE(keysOf({"JOBS=2 ./pack --in=data/x.tar"}),
                 QStringList("pack: arguments=JOBS=2 --in=data/x.tar"));
        QCOMPARE(keysOf({"pack /tmp/a81x"}), QStringList("pack: arguments=…, file=out"));
        QCOMPARE(keysOf({"old/pack", "new/pack"}),
                 QStringList({"pack: command=old/pack", "pack: command=new/pack"}));
    }

    void pytestReadsSamplesOrSummaries()
    {
        const Run run = scanned(fixturePath("pytest/0001_saved.json")).runs.at(0);
        QCOMPARE(run.info.target, "Example Core 9");
        QCOMPARE(run.info.version, "89abcdef-dirty");
        QCOMPARE(run.info.date.toString(Qt::ISODate), "2024-03-05T09:00:00Z");
        QCOMPARE(run.cases.at(0).suite, "tests/io.py::test_load");
        QCOMPARE(run.cases[0].parameters.toString(), "rows=8, kind=csv");
        QCOMPARE(samplesOf(run.cases[0]), "0.003 0.001 0.002");
        QCOMPARE(run.cases.at(1).parameters.toString(), "id=wide");
        QCOMPARE(run.cases[1].series.at(0).summary.value().n, 12);
        QCOMPARE(run.cases[1].series[0].summary.value().median, 0.45);
    }

    void jmhSamplesAreForkMeans()
    {
        const Run run = scanned(fixturePath("jmh/codec.json")).runs.at(0);
        const Case& average = caseNamed(run, "Codec.read/avgt/size=64");
        QCOMPARE(samplesOf(average), "1.1e-05 1.3e-05");
        QVERIFY(average.series[0].independent);
        QCOMPARE(samplesOf(average, "gc.alloc.rate.norm"), "48 48");
        const Case& rate = caseNamed(run, "Codec.read/thrpt/size=64");
        QCOMPARE(samplesOf(rate, "throughput"), "2000 4000");
        QVERIFY(!rate.series[0].independent);
        QVERIFY(run.info.caveats.contains({NoteKind::OneFork}));
        QCOMPARE(samplesOf(caseNamed(run, "Codec.write/sample")), "0.002 0.004");
        QCOMPARE(caseNamed(run, "Codec.open/ss").series.at(0).summary.value().mean, 7.0);
    }

    void goReadsPackagesUnitsAndFailures()
    {
        const Scan scan = scanned(fixturePath("go/packages.txt"));
        QCOMPARE(textOf(scan.problems), "");
        QCOMPARE(scan.runs.size(), 1U);
        const Run& run = scan.runs[0];
        QCOMPARE(run.info.target, "Example 9");
        QCOMPARE(run.info.specs.value(spec::cpuCount), "8");
        QCOMPARE(run.cases.size(), 4U);
        const Case& read = run.cases[0];
        QCOMPARE(read.suite, "example/codec.Read");
        QCOMPARE(read.parameters.toString(), "size=64, variant=json");
        QVERIFY(read.series.at(0).metric == metrics::time());
        QCOMPARE(samplesOf(read), "5.105e-07 5.205e-07");
        QCOMPARE(samplesOf(read, "MB/s"), "1.255e+08 1.23e+08");
        QCOMPARE(samplesOf(read, "allocs/op"), "0 0");
        QCOMPARE(seriesNamed(read, "hits/op").metric.better(), Better::Higher);
        QCOMPARE(samplesOf(caseNamed(run, "Open")), "9e-05");
        QCOMPARE(caseNamed(run, "Write/large").status, Status::Failed);
        QCOMPARE(run.cases[3].suite, "example/store.Read");
    }

    void goReadsLinesCopiedFromATerminal()
    {
        const Parsed parsed =
            parsedFrom("\x1b[32mBenchmarkF\x1b[0m 9 1 ns/op\nBenchmarkF\u00a09\u00a02 ns/op\n");
        QCOMPARE(samplesOf(parsed.runs.at(0).cases.at(0)), "1e-09 2e-09");
    }

    void goKeepsProcessorCountsAndCommitsApart()
    {
        const Parsed parsed = parsedFrom("commit: a1\nBenchmarkF 9 1 ns/op\nBenchmarkF-4 9 2 ns/op\n"
                                         "commit: b2\nBenchmarkF 9 3 ns/op\nBenchmarkF 9 4,5 ns/op\n");
        QCOMPARE(parsed.runs.at(0).cases.at(0).parameters.toString(), "threads=1");
        QCOMPARE(parsed.runs[0].cases.at(1).parameters.toString(), "threads=4");
        QCOMPARE(parsed.runs.at(1).info.version, "b2");
        QCOMPARE(samplesOf(parsed.runs[1].cases.at(0)), "3e-09");
        VERIFY_CONTAINS(textOf(parsed.problems), "6: expected pairs");
    }
};

QTEST_GUILESS_MAIN(HarnessesTest)
#include "tst_harnesses.moc"
