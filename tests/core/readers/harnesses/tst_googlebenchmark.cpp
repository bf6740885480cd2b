#include "tests/core/readers/harnesses/reading.h"

using namespace benchlens;
using namespace benchlens::test;

namespace {

Parsed parsedRows(const QByteArrayList& rows, const QByteArray& context = {})
{
    return parsedFrom("{'context': {" + context + "}, 'benchmarks': [\n{" + rows.join("},\n{") + "}]}");
}

} // namespace

class GoogleBenchmarkTest : public QObject {
    Q_OBJECT

private slots:
    void readsRepetitionsAndCounters()
    {
        const Scan scan = scanned(fixturePath("gbench/current.json"));
        QCOMPARE(textOf(scan.problems), "");
        const Run& run = scan.runs.at(0);
        QCOMPARE(run.cases.size(), 4U);
        const Case& blur = run.cases[0];
        QCOMPARE(blur.suite, "blur<float, 3>");
        QCOMPARE(blur.message, "tiled");
        QCOMPARE(blur.line, 4);
        QVERIFY(blur.series[0].metric == metrics::time());
        QCOMPARE(samplesOf(blur, "real_time"), "1e-05 1.2e-05 1.1e-05");
        QCOMPARE(samplesOf(blur, "cpu_time"), "5e-06 6e-06 5.5e-06");
        QCOMPARE(samplesOf(blur, "misses"), "7 9");
        QCOMPARE(seriesNamed(blur, "misses").metric.better(), Better::Unknown);
        QCOMPARE(seriesNamed(blur, "bytes_per_second").metric.better(), Better::Higher);
    }

    void readsAggregatesFailuresAndSkips_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("error");
        QTest::newRow("JSON") << "gbench/current.json"
                              << "no memory";
        QTest::newRow("CSV") << "gbench/preamble.csv"
                             << "said \"no\", twice";
    }

    void readsAggregatesFailuresAndSkips()
    {
        QFETCH(QString, file);
        const Scan scan = scanned(fixturePath(file));
        QCOMPARE(textOf(scan.problems), "");
        const Run& run = scan.runs.at(0);
        QCOMPARE(run.cases.size(), 4U);
        const Summary fold = caseNamed(run, "fold").series.at(0).summary.value();
        QCOMPARE(fold.n, 3);
        QCOMPARE(fold.mean, 0.004);
        QCOMPARE(fold.stddev, 0.0005);
        QCOMPARE(caseNamed(run, "upload").status, Status::Failed);
        QTEST(caseNamed(run, "upload").message, "error");
        QVERIFY(caseNamed(run, "upload").series.empty());
        QCOMPARE(caseNamed(run, "peer").status, Status::Skipped);
        QCOMPARE(caseNamed(run, "peer").message, "one device");

        QCOMPARE(run.info.date.toUTC().toString(Qt::ISODate), "2024-03-05T09:00:00Z");
        QCOMPARE(run.info.specs.value(spec::cpuCaches), "L1d 48 KiB, L2 2 MiB");
        QCOMPARE(run.info.specs.value(spec::cpuCount), "12");
        QCOMPARE(run.info.specs.number(spec::load), 0.5);
        QCOMPARE(run.info.specs.value(spec::frequencyScaling), "on");
    }

    void readsTheOldLayout()
    {
        const Scan scan = scanned(fixturePath("gbench/old.json"));
        QCOMPARE(textOf(scan.problems), "");
        const Run& run = scan.runs.at(0);
        QCOMPARE(run.cases.size(), 3U);
        QCOMPARE(samplesOf(caseNamed(run, "copy/8")), "4e-08 4.4e-08");
        QCOMPARE(samplesOf(caseNamed(run, "rolling_mean")), "7e-08");
        QCOMPARE(caseNamed(run, "fill").series.at(0).summary.value().n, 0);
        QCOMPARE(run.info.specs.value(spec::cpuCaches), "L1d 32 KiB");
        QCOMPARE(run.info.date.toString(Qt::ISODate), "2017-06-01T09:30:00Z");
    }

    void splitsNames_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* expected) {
            QTest::newRow(name) << QByteArray(name) << expected;
        };
        row("sort", "sort||");
        row("sort/8/-2", "sort||arg=8, arg2=-2");
        row("Tree/insert/n:64/threads:4", "Tree||n=64, threads=4, variant=insert");
        row("f<N/2>/8/iterations:10/real_time", "f<N/2>|iterations:10/real_time|arg=8");
        row("a<b/8", "a<b||arg=8");
        row("f/std::less/version:2", "f||param_version=2, variant=std::less");
    }

    void splitsNames()
    {
        QFETCH(QByteArray, name);
        const Case item = parsedRows({"'name': '" + name + "', 'real_time': 1"}).runs.at(0).cases.at(0);
        QTEST(item.suite + '|' + item.family + '|' + item.parameters.toString(), "expected");
    }

    void takesTheOriginFromTheContext_data()
    {
        QTest::addColumn<QByteArray>("context");
        QTest::addColumn<QString>("origin");
        const auto row = [](const char* context, const char* origin) {
            QTest::newRow(context) << QByteArray(context) << origin;
        };
        row("'host_name': 'box', 'library_version': 'v1.9.1', 'device': '0', 'gpu': 'none'", "|v1");
        row("'GPU name': 'X1', 'version': '2.1'", "X1|2.1");
        row("'version': '2.1', 'GIT_COMMIT_HASH': '0123456789abcdef0123456789abcdef01234567'", "|01234567");
    }

    void takesTheOriginFromTheContext()
    {
        QFETCH(QByteArray, context);
        const RunInfo info = parsedRows({"'name': 'f', 'real_time': 1"}, context).runs.at(0).info;
        QTEST(info.target + '|' + info.version, "origin");
    }

    void keepsDuplicatesApartWhenInterleaved()
    {
        QByteArrayList rows;
        for (const int time : {1, 10, 3, 30})
            rows << QString("'name': 'f', 'run_type': 'iteration', 'family_index': %1, 'real_time': %2")
                        .arg(time >= 10)
                        .arg(time)
                        .toUtf8();
        const Parsed parsed = parsedRows(rows);
        QCOMPARE(samplesOf(parsed.runs.at(0).cases.at(0)), "1e-09 3e-09");
        QCOMPARE(samplesOf(parsed.runs.at(0).cases.at(1)), "1e-08 3e-08");
        VERIFY_CONTAINS(textOf(parsed.problems), "3: several benchmarks are named f");
    }

    void badRowsAreListedAndTheRestLoads()
    {
        const Parsed parsed =
            parsedRows({"'name': 'a', 'real_time': NaN", "'name': 'b', 'real_time': 1, 'time_unit': 'ticks'",
                        "'real_time': 1", "'name': 'c', 'real_time': 2, 'time_unit': 's'"});
        QCOMPARE(textOf(parsed.problems),
                 "2: a has no valid time\n3: unknown time unit 'ticks': expected ns, us, ms or s\n"
                 "4: the row has no name");
        QCOMPARE(parsed.runs.at(0).cases.size(), 1U);
        QCOMPARE(samplesOf(parsed.runs[0].cases[0]), "2");
    }

    void aCutOffFileKeepsItsRows()
    {
        const QByteArray whole = readFile(fixturePath("gbench/current.json"));
        const Parsed parsed = parsedFrom(whole.first(whole.indexOf("\"real_time\": 11")));
        QCOMPARE(samplesOf(parsed.runs.at(0).cases.at(0)), "1e-05 1.2e-05");
        QVERIFY(parsed.runs[0].info.caveats.contains({NoteKind::IncompleteRun}));
        VERIFY_CONTAINS(textOf(parsed.problems), "6: the file stops before its end");
    }

    void warnsOfTheOldMeaningOfThreadedTimes()
    {
        const QByteArrayList rows = {"'name': 'f/threads:4', 'real_time': 1"};
        QCOMPARE(parsedRows(rows, "'host_name': 'a'").runs.at(0).info.caveats.size(), 1);
        QCOMPARE(
            parsedRows(rows, "'host_name': 'a', 'library_version': 'v1.9.0'").runs.at(0).info.caveats.size(),
            0);
    }

    void readsNumbersWrittenAsText()
    {
        const Case item =
            parsedRows({"'name': 'f', 'real_time': '2', 'iterations': '9', 'hits': '3', 'label': '4'"})
                .runs.at(0)
                .cases.at(0);
        QCOMPARE(item.series.size(), 2U);
        QCOMPARE(samplesOf(item) + ' ' + samplesOf(item, "hits"), "2e-09 3");
    }

    void rocrandTimesAreForOneCall()
    {
        const Run run = scanned(fixturePath("gbench/rocrand.json")).runs.at(0);
        QCOMPARE(run.info.toolkit + '|' + run.info.target + '|' + run.info.version,
                 "rocrand|Example X1|300100");
        QCOMPARE(run.info.specs.number(spec::clock), 1.5e9);
        const Case& uniform = run.cases.at(0);
        QCOMPARE(uniform.suite, "xorwow");
        QCOMPARE(uniform.parameters.toString(), "distribution=uniform-uint, engine=xorwow, size=1000000");
        QCOMPARE(samplesOf(uniform), "0.0005");
        QCOMPARE(samplesOf(uniform, "throughput"), "8e+09");
        QCOMPARE(uniform.bytes, 4e6);
        QCOMPARE(run.cases.at(1).parameters.toString(),
                 "distribution=poisson, engine=philox4_32_10, lambda=10, size=1000000, ordering=dynamic");
        QCOMPARE(run.cases.at(2).suiteFamily, "kernel");
    }

    void rocrandWithoutTrialsIsComparedOnThroughput()
    {
        const Scan scan = scanned(fixturePath("gbench/rocrand.csv"));
        QCOMPARE(textOf(scan.problems), "");
        const Case& item = scan.runs.at(0).cases.at(0);
        QCOMPARE(item.parameters.toString(), "distribution=uniform-uint, engine=xorwow");
        QCOMPARE(item.series.at(0).metric.name(), "throughput");
        QVERIFY(!item.find(metrics::time()));
        QCOMPARE(samplesOf(item, "iteration_time"), "0.01");
    }

    void aCsvRowCutBeforeItsUnitIsNotTakenForNanoseconds()
    {
        const Parsed parsed = parsedFrom("name,iterations,real_time,cpu_time,time_unit\nf,9,2,2,ms\nf,9,3,3");
        QCOMPARE(samplesOf(parsed.runs.at(0).cases.at(0)), "0.002");
        VERIFY_CONTAINS(textOf(parsed.problems), "3: unknown time unit");
    }

    void readsResavedCsv_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("version 1.0") << QByteArray("name,iterations,real_time,cpu_time\n'f',9,1.5,1\n");
        QTest::newRow("semicolons") << QByteArray(
            "Title;;;;\r\n;;;;\r\nName;Iterations;Real_Time;CPU_Time;time_unit\r\nf;9;1,5;1;ns\r\n");
        QTest::newRow("reordered") << QByteArray(
            "error_occurred,cpu_time,real_time,iterations,name\n,1,1.5,9,f\n");
        QTest::newRow("tabs") << QByteArray("'name'\t'iterations'\t'real_time'\t'cpu_time'\nf\t9\t1.5\t1\n");
    }

    void readsResavedCsv()
    {
        QFETCH(QByteArray, text);
        const Parsed parsed = parsedFrom(text);
        QCOMPARE(textOf(parsed.problems), "");
        QCOMPARE(samplesOf(caseNamed(parsed.runs.at(0), "f")), "1.5e-09");
    }
};

QTEST_GUILESS_MAIN(GoogleBenchmarkTest)
#include "tst_googlebenchmark.moc"
