#include "core/readers/records/sources.h"
#include "core/readers/tables/resultlines.h"
#include "tests/core/readers/tables/tablechecks.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QTemporaryDir>

#include <zip.h>

using namespace benchlens;
using namespace benchlens::test;

namespace {

void addColumns()
{
    QTest::addColumn<QString>("input");
    QTest::addColumn<QString>("cases");
    QTest::addColumn<QString>("message");
}

void row(const char* name, const QString& input, const QString& cases, const QString& message = {})
{
    QTest::newRow(name) << input << cases << message;
}

void check(const Reading& reading)
{
    QFETCH(QString, message);
    if (message.isEmpty())
        QCOMPARE(reading.messages, "");
    VERIFY_CONTAINS(reading.messages, message);
    QTEST(reading.cases, "cases");
}

Reading readFixture(const QString& name, const QStringList& columns = {}, const QString& pattern = {})
{
    return readBytes(name.section('/', -1), readFile(fixturePath(name)), columns, {}, pattern);
}

Reading readMarked(const QByteArray& log, const QString& number)
{
    const QString text = tables::logText(log.toStdString());
    return readBytes("a.log", log, {}, {}, tables::patternForNumber(text, text.indexOf(number)));
}

} // namespace

class RecordsTest : public QObject {
    Q_OBJECT

private slots:
    void readsFilesThatAreEasyToMisread_data()
    {
        addColumns();
        row("rate", "rate-header-read-as-seconds/old.csv",
            "wren throughput[tokens/s]=40,40.4,39.6,40.2,39.8");
        row("rate beside a time", "rate-header-read-as-seconds/beside-latency.csv",
            "wren{batch=4} time[s]=0.1 throughput[items/s]=40");
        row("failed cells", "failed-cells-become-case-names/new/wren.csv",
            "wren{batch=16} throughput[items/s]=60 | wren{batch=32} failed: FAILED", ":3: \"FAILED\"");
        row("list", "json-written-by-a-script/list.json",
            "wren{batch=1} time[s]=0.01 | wren{batch=2} time[s]=0.02");
        row("nested", "json-written-by-a-script/nested.json",
            "nested time[s]~n 0 mean 0.4 sd 0.04 request_throughput[items/s]=2.5");
        row("names and values", "key-value-table-compares-a-setting/old.csv",
            "wren-1b{num_prompts=50} benchmark_duration[s]=60 ttft[s]~n 0 mean 0.3 sd nan "
            "output_token_throughput[tokens/s]=200");
        row("Markdown", "markdown-table/plain.md",
            "blur{size=256} time[s]=0.0015 | blur{size=512} time[s]=0.006");
        row("spread", "markdown-table/hyperfine.md", "wren a.txt time[s]~n 0 mean 0.04 sd 0.0004");
        row("gaps", "markdown-table/serving.md",
            "wren-1b/pp512 ttft[s]~n 0 mean 0.256 sd 0.005 throughput[tokens/s]~n 0 mean 2000 sd 40 | "
            "wren-1b/tg128 throughput[tokens/s]~n 0 mean 80 sd 0.5");
        row("sweep", "markdown-table/sweep.md",
            "sweep{pp=2048, tg=512, n_kv=0} t_pp[s]=0.4 t_tg[s]=3.2 s_pp[tokens/s]=5120 s_tg[tokens/s]=160");
        row("no unit", "markdown-table/grid.md", "", "--column '*=cases:");
        row("unknown time", "measurement-read-as-parameter/old.csv",
            "samples{engine=cpu, mb=1, ic=16} flops[FLOP/s]~n 0 mean 1e+12 sd nan gops[]=0.5 | "
            "samples{engine=cpu, mb=2, ic=16} flops[FLOP/s]~n 0 mean 1e+12 sd nan gops[]=1",
            "\"max_ctime\" has no unit");
        row("memory", "memory-unit-in-header-missed/table.csv",
            "wren time[s]=0.01 ram_usage[B]=1e+09 vram_usage[B]=500000000 model_size[B]=30000000");
        row("two rates", "metric-names-mangled/wide.csv",
            "wren train_samples_per_second[items/s]=32 train_steps_per_second[steps/s]=2");
        row("two centres", "metric-names-mangled/long.csv",
            "long ttft[s]~n 0 mean 0.3 sd nan steps_per_second[steps/s]=2");
        row("workbook", "xlsx-table/results.xlsx",
            "wren{batch=1} time[s]=0.01 | wren{batch=2} time[s]=0.018");
        row("log", "timing-lines-in-a-log/runs.txt", "",
            "line 2: \"GPU run 1 time = 0.31 s\" looks like a result");
        row("log with specs", "timing-lines-in-a-log/with-lscpu.txt", "", ":10: \"average(msec)");
        // The deviation is the error times the root of 20, over Student's 3.8834 for 99.9% and 19 degrees.
        row("JMH", "jmh-csv/old.csv",
            "org.wren.Codec/encode{size=64, threads=1, mode=thrpt} throughput[ops/s]~n 20 mean 5000 sd "
            "28.7900372 | org.wren.Codec/decode{size=64, threads=1, mode=avgt} time[s]~n 20 mean 8e-06 sd "
            "4.60640595e-08");
    }

    void readsFilesThatAreEasyToMisread()
    {
        QFETCH(QString, input);
        check(readFixture("faults/" + input));
    }

    void countersAreNoParameters()
    {
        const Reading reading = readFixture("faults/frame-column-read-as-parameter/old.csv");
        QCOMPARE(reading.runs.at(0).cases.size(), 1U);
        QCOMPARE(reading.runs.at(0).cases.at(0).series.at(0).samples.size(), 30U);
        QCOMPARE(readBytes("a.csv", "name,step,time_s\na,1,1\na,4,2\na,16,3\n").runs.at(0).cases.size(), 3U);
    }

    void aSpecToolsOwnRatesAreNoResults()
    {
        const QByteArray log = readFile(fixturePath("faults/timing-lines-in-a-log/with-lscpu.txt"));
        const QByteArray specs = log.left(log.indexOf("Model: wren"));
        QCOMPARE(readBytes("a.txt", specs + "    Encoder\n        Average FPS      : 107\n").messages, "");
        VERIFY_CONTAINS(readBytes("a.txt", specs + "Average FPS: 107\n").messages, "looks like a result");
    }

    void aTableWithoutUnitNeedsOneAnswer()
    {
        QCOMPARE(readFixture("faults/markdown-table/grid.md", {"*=cases:tokens/s"}).cases,
                 "wren Q4 throughput[tokens/s]=70.5 | finch F16 failed: OOM || wren Q4 "
                 "throughput[tokens/s]=120 | finch F16 throughput[tokens/s]=45");
        QCOMPARE(readBytes("a.csv", "name,time,throughput\na,2,3\n", {"*=auto:ms"}).cases,
                 "a time[s]=0.002 throughput[]=3");
    }

    void theOrderOfColumnsIsFree()
    {
        QCOMPARE(readBytes("a.csv", "unit,value,metric\n,8,batch\nms,2,latency\n").cases,
                 "a{batch=8} time[s]=0.002");
        QCOMPARE(
            readBytes(
                "a.csv",
                "Unit,Score Error (99.9%),Score,Samples,Threads,Mode,Benchmark\nus/op,NaN,2,1,1,avgt,A.b\n")
                .cases,
            "A/b{threads=1, mode=avgt} time[s]~n 1 mean 2e-06 sd nan");
    }

    void neverTakesARateForATime()
    {
        const auto unitOf = [](const QByteArray& header) {
            const Reading reading = readBytes("a.csv", "name," + header + "\na,1\n");
            return reading.runs.empty() ? "asked" : reading.runs[0].cases.at(0).series.at(0).metric.unit();
        };
        for (const char* header :
             {"tok_s", "tokens_sec", "tokens_s", "samples_sec", "img_s", "images_sec", "req_s", "ops_sec",
              "decode_tok_s", "throughput_tok_s", "Tokens S", "steps_s", "tok_s_mean", "gb_s"})
            QVERIFY2(unitOf(header).endsWith("/s"), header);
        for (const char* header :
             {"load_s", "inference_s", "time_per_token_s", "latency_tokens_s", "process_sec"})
            QVERIFY2(unitOf(header) == "s", header);
        for (const char* header : {"evals_s", "iter_s", "throughput_s", "total_tokens_s"})
            QVERIFY2(unitOf(header) == "asked", header);
    }

    void readsEachShapeOfJson_data()
    {
        addColumns();
        const QString two = "a time[s]=0.001 | b time[s]=0.002";
        row("lines", "{\"name\":\"a\",\"time_ms\":1}\n\n{\"name\":\"b\",\"time_ms\":2}\n", two);
        row("cut line", "{\"name\":\"a\",\"time_ms\":1}\n{\"name\":\"b\",\"ti", "a time[s]=0.001", ":2: ");
        row("by name", R"({"a":{"time_ms":1},"b":{"time_ms":2}})", two);
        row("columns", R"({"name":["a","b"],"time_ms":[1,2]})", two);
        row("pandas columns", R"({"name":{"0":"a","1":"b"},"time_ms":{"0":1,"1":2}})", two);
        row("wrapped", R"({"config":{"batch":8},"results":[{"name":"a","time_ms":1}]})",
            "a{batch=8} time[s]=0.001");
        row("samples", R"({"model":"a","latencies_ms":[1,2]})", "a time[s]=0.001,0.002");
        row("sweep", R"({"model":"a","batch":[1,2],"latency_ms":[1,2]})",
            "a{batch=1} time[s]=0.001 | a{batch=2} time[s]=0.002");
        row("secret", R"([{"name":"a","api_key":"k","time_ms":1}])", "a time[s]=0.001");
        row("gaps are no merged cells", R"([{"model":"m","name":"a","time_ms":1},{"model":"m","time_ms":2}])",
            "m/a time[s]=0.001 | m time[s]=0.002");
        row("settings", R"({"name":"x","version":"1.0","timeout_ms":5})", "", "not in a known result format");
    }

    void readsEachShapeOfJson()
    {
        QFETCH(QString, input);
        check(readBytes("results.json", input.toUtf8()));
    }

    void readsTablesInDocuments_data()
    {
        addColumns();
        row("markup", "| name | shape | time (ms) |\n|-|-|-|\n| **a** | 2*3*4 | `1.5` |\n",
            "a{shape=2*3*4} time[s]=0.0015");
        row("sections",
            "## X\n\n| name | time_s |\n|-|-|\n| a | 1 |\n\n## Y\n\n| name | time_s |\n|-|-|\n| a | 2 |\n",
            "a{table=X} time[s]=1 || a{table=Y} time[s]=2");
        row("unit in the text", "Runtime in `milliseconds`.\n\n| op | mine |\n|-|-|\n| a | 2 |\n",
            "a time[s]=0.002");
        row("in a block of code", "```\nname   time_s\na      1\n```\n", "a time[s]=1");
        row("below a sentence", "Results:\n| name | time_s |\n|---|---|\n| a | 1 |\n", "a time[s]=1");
        row("line numbers", "# T\n\n| name | time_s |\n|-|-|\n| a | 1 |\n| b | OOM |\n",
            "a time[s]=1 | b failed: OOM", ":6: ");
    }

    void readsTablesInDocuments()
    {
        QFETCH(QString, input);
        check(readBytes("results.md", input.toUtf8()));
    }

    void readsAlignedText()
    {
        const Reading printed = readFixture("records/aligned.txt");
        QCOMPARE(printed.cases,
                 "aligned{n=256} bandwidth[B/s]=5.005e+11 | aligned{n=512} bandwidth[B/s]=7e+11 || "
                 "aligned{n=256} bandwidth[B/s]=5.5e+11 | aligned{n=512} bandwidth[B/s]=6.005e+11");
        QCOMPARE(printed.runs.at(1).info.version, "Torch");
        QCOMPARE(readFixture("records/boxed.log").cases, "blur time[s]=1.25e-05 | sharpen time[s]=2e-05");
    }

    void readsEachWorksheet()
    {
        const Reading reading = readFixture("records/sheets.xlsx");
        QCOMPARE(reading.cases, "blur{table=Small} time[s]=0.0015 | scan{table=Small} failed: 00:00:05 || "
                                "blur{table=Large} time[s]=0.00625");
        QCOMPARE(reading.runs.at(0).info.date.date(), QDate(2026, 1, 2));
        VERIFY_CONTAINS(readBytes("a.xlsx", readFile(fixturePath("records/sheets.xlsx")).left(900)).messages,
                        "not a whole .xlsx workbook");
    }

    void refusesAWorkbookThatExpandsTooFar()
    {
        // Each use of a shared string counts, since each becomes a cell.
        const QByteArray strings = "<sst><si><t>" + QByteArray(1 << 20, 'x') + "</t></si></sst>";
        const QByteArray cells = "<worksheet><sheetData>" +
                                 QByteArray(R"(<row><c t="s"><v>0</v></c></row>)").repeated(513) +
                                 "</sheetData></worksheet>";
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.xlsx");
        writeFile(path, readFile(fixturePath("records/sheets.xlsx")));
        zip_t* book = zip_open(QFile::encodeName(path).constData(), 0, nullptr);
        QVERIFY(book);
        for (const auto& [name, xml] :
             {std::pair("xl/sharedStrings.xml", &strings), {"xl/worksheets/sheet1.xml", &cells}})
            QVERIFY(zip_file_add(book, name, zip_source_buffer(book, xml->data(), xml->size(), 0),
                                 ZIP_FL_OVERWRITE) >= 0);
        QCOMPARE(zip_close(book), 0);
        const Reading reading = readBytes("a.xlsx", readFile(path));
        VERIFY_CONTAINS(reading.messages, "expands to more than the limit of 512 MiB");
        QVERIFY(reading.runs.empty());
    }

    void buildsAPatternFromOneNumber()
    {
        const auto fixture = [](const char* name) {
            return readFile(fixturePath(QString("faults/timing-lines-in-a-log/") + name));
        };
        QCOMPARE(readMarked(fixture("runs.txt"), "0.32").cases, "a time[s]=0.31,0.32,0.33");
        QCOMPARE(readMarked(fixture("filtered.txt"), "1200").cases,
                 "wren, FP32 throughput[items/s]=1200 | wren, INT8 throughput[items/s]=4800");
        QCOMPARE(readMarked(fixture("with-lscpu.txt"), "10.50").cases,
                 "a time[s]=0.0105 throughput[items/s]=95.24");
        QCOMPARE(
            readMarked("12:00:01 conv took 1.5 ms (batch=8)\n12:00:02 relu took 900 us (batch=16)\n", "1.5")
                .cases,
            "conv{batch=8} time[s]=0.0015 | relu{batch=16} time[s]=0.0009");
        QCOMPARE(readMarked("sort 8 elements: 1.5 ms\nsort 64 elements: 1m2.5s\n", "1.5").cases,
                 "a{sort=8} time[s]=0.0015 | a{sort=64} time[s]=62.5");
        QCOMPARE(tables::patternForNumber("no number\n", 1), "");
    }

    void reportsWhatAPatternMisses()
    {
        const Reading reading =
            readBytes("a.log", "a: 1 ms\nb took 2 ms\n", {}, {}, R"((?<name>\w+): (?<time_ms>[\d.]+))");
        QCOMPARE(reading.cases, "a time[s]=0.001");
        VERIFY_CONTAINS(reading.messages, ":2: \"b took 2 ms\" looks like a result");
        VERIFY_CONTAINS(parseMappingArguments({}, {}, R"(\d+)").error().message, "no named group");
    }

    void aProjectFileAddsAFormat()
    {
        const QTemporaryDir folder;
        const QString manual = QString::fromUtf8(readFile(sourcePath("docs/formats/descriptions.md")));
        writeFile(folder.filePath("benchlens.toml"),
                  manual.section("```toml\n", 1, 1).section("```", 0, 0).toUtf8());
        writeFile(folder.filePath("v1/a.json"),
                  manual.section("```json\n", 1, 1).section("```", 0, 0).toUtf8());
        const auto scan = scanPath(folder.path());
        QVERIFY(scan && scan->runs.size() == 1);
        QCOMPARE(scan->runs[0].info.format, "tilebench");
        QCOMPARE(
            describeCases(scan->runs[0]),
            "blur{tile=32} time[s]~n 0 mean 4.15e-05 sd 8e-07 time.p99[s]=4.7e-05 bandwidth[B/s]=8.12e+11");

        writeFile(folder.filePath("benchlens.toml"),
                  "[[format]]\nname = 'x'\n[format.columns]\nt = 'metrik'\n");
        VERIFY_CONTAINS(scanPath(folder.path()).error().toString(),
                        "benchlens.toml:4: the role must be one of");
    }

    void readsServingFormats_data()
    {
        addColumns();
        row("vLLM by request", "detailed.json",
            "wren-1b{request_rate=2} throughput[tokens/s]=5 first_token_time[s]=0.1,0.2,0.4,0.3 "
            "first_token_time.p99[s]=0.397 token_time[s]=0.02,0.06,0.02 token_time.p99[s]=0.0592 "
            "request_throughput[items/s]=2 total_throughput[tokens/s]=205 input_tokens[]=400 "
            "time[s]=0.14,0.32,0.44,0.3 output_length[]=3,3,3,1 completed_requests[]=4 failed_requests[]=1");
        row("console", "console.log",
            "wren-1b{request_rate=4} throughput[tokens/s]=512.5 first_token_time[s]~n 98 mean 0.09 sd nan "
            "first_token_time.p99.9[s]=0.25 request_throughput[items/s]=3.92 input_tokens[]=9000 "
            "completed_requests[]=98 failed_requests[]=2");
        row("AIPerf", "profile_export_aiperf.json",
            "wren-1b{concurrency=4} throughput[tokens/s]=200 time[s]~n 60 mean 0.5 sd 1 time.p99[s]=0.75 "
            "token_time[s]~n 60 mean 0.005 sd 0.001 token_time.p99[s]=0.006 request_throughput[items/s]=2 "
            "first_token_time[s]~n 60 mean 0.03 sd 0.001 first_token_time.p99[s]=0.045 "
            "completed_requests[]=60 failed_requests[]=4");
        row("GenAI-Perf", "genai_concurrency8.csv",
            "serving{concurrency=8} throughput[tokens/s]=55.5 time[s]~n 40 mean 1.50025 sd nan "
            "time.p99[s]=8.0005 completed_requests[]=40");
        row("perf_analyzer", "wren_batch4.csv",
            "serving{concurrency=2, batch=4} throughput[items/s]=70.5 time[s]=0.11 queue_time[s]=0.0003 "
            "compute_time[s]=0.1 time.p99[s]=0.15 || serving{concurrency=1, batch=4} throughput[items/s]=40 "
            "time[s]=0.099 queue_time[s]=0.0002 compute_time[s]=0.095 time.p99[s]=0.12");
        row("its console", "perf_analyzer.log",
            "serving{concurrency=1, batch=2} throughput[items/s]=12.5 time[s]=0.16 time.p99[s]=0.2");
        row("latency", "latency.json", "samples time[s]=1,2,3");
        row("throughput", "throughput.json",
            "throughput total_throughput[tokens/s]=900 request_throughput[items/s]=5");
        row("Criterion", "criterion.txt",
            "parse time[s]=1.2e-06 | a rather long name for one line time[s]=3.2e-10");
    }

    void readsServingFormats()
    {
        QFETCH(QString, input);
        check(readFixture("serving/" + input));
    }

    void blocksUnderOtherHeadingsAreNoReruns()
    {
        const QByteArray block = readFile(fixturePath("serving/console.log"));
        const Reading reading = readBytes("a.md", "## A100\n" + block + "## H100\n" + block);
        QCOMPARE(reading.runs.at(1).info.settings.value(u"heading"), u"H100");
    }

    void theBestKernelIsOneThatPassed()
    {
        const Case best = readFixture("serving/search.gemm.csv").runs.at(0).cases.at(0);
        QCOMPARE(best.suite, "gemm best");
        QCOMPARE(best.message, "tile_128, split_k_slices=2");
        QCOMPARE(best.find(metrics::time())->samples, std::vector{2e-5});
        QCOMPARE(best.find(metrics::bandwidth())->samples, std::vector{20.0 * (1 << 30)});
    }
};

QTEST_GUILESS_MAIN(RecordsTest)
#include "tst_records.moc"
