#include "core/readers/tables/cellnumber.h"
#include "tests/core/readers/tables/tablechecks.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QLocale>
#include <QRandomGenerator>
#include <QScopeGuard>
#include <QTemporaryDir>

#include <clocale>

using namespace benchlens;
using namespace benchlens::test;

namespace {

const QString usualCases = "sort{size=1024} time[s]=0.0015,0.00175 | sort{size=4096} time[s]=1.2505 | "
                           "scan{size=1024} time[s]=0.00025";

Reading readTable(const QByteArray& content, const QStringList& columns = {}, const QString& decimal = {},
                  const QString& name = "results.csv")
{
    return readBytes(name, content, columns, decimal);
}

QString place(const Run& run)
{
    return QStringList{run.info.toolkit, run.info.target, run.info.version, run.cases.front().suite,
                       run.cases.front().family}
        .join('|');
}

void addTable(const char* name, const char* content, const QString& cases, const char* message = "")
{
    QTest::newRow(name) << QByteArray(content) << cases << message;
}

} // namespace

class PlainTablesTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachFormInAnyLocale_data()
    {
        QTest::addColumn<QString>("cases");
        for (const char* file :
             {"long.csv", "spreadsheet.csv", "unicode-text.tsv", "wide-samples.csv", "metric-rows.csv"})
            QTest::newRow(file) << usualCases;
        QTest::newRow("wide-networks.csv") << "resnet time[s]=0.0015,0.0025 | bert time[s]=0.012";
        QTest::newRow("wide-versions.csv") << "resnet time[s]=0.003 || resnet time[s]=0.002";
        QTest::newRow("summaries.csv") << "resnet{batch=8} time[s]~n 30 mean 0.0025 sd 0.00025";
        QTest::newRow("tree-columns.csv") << "resnet time[s]=0.0005 throughput[items/s]=2000 || resnet "
                                             "time[s]=0.00025 throughput[items/s]=4000";
    }

    void readsEachFormInAnyLocale()
    {
        const auto restore = qScopeGuard([] {
            QLocale::setDefault(QLocale::c());
            std::setlocale(LC_ALL, "C");
        });
        for (const char* locale : {"C", "de_DE.UTF-8"}) {
            QLocale::setDefault(QLocale(locale));
            if (!std::setlocale(LC_ALL, locale))
                qInfo("The C library lacks %s, so only Qt's locale is changed", locale);
            const Reading outcome =
                readTable(readFile(fixturePath(QString("tables/") + QTest::currentDataTag())));
            QCOMPARE(outcome.messages, "");
            QTEST(outcome.cases, "cases");
        }
    }

    void readsTables_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cases");
        QTest::addColumn<QString>("message");
        const QString a = "a time[s]=0.0015";
        for (const char* header : {"time_ms", "Time Ms", "timeMs", "TIMEMS", "Latency (ms)", "latency [MS]",
                                   "Zeit in ms", "time/ms", "ms", "ms/op", "ms_per_iter", "avg_latency_ms",
                                   "Kernel (ms)", "Time（ms）", "milliseconds"})
            addTable(header, QByteArray("name,") + header + "\na,1.5\n", a);
        addTable("µ in a Windows code page", "name;Zeit [\xb5s]\na;1500\na;1500 \xb5s\n", a + ",0.0015");
        addTable("prefix as a word", "name,time_micro_seconds\na,1500\n", a);
        addTable("prefixed counts", "name,Mops/s,decode (ktok/s),fill (Gpix/s)\na,2,3,4\n",
                 "a throughput[items/s]=2000000 decode[tokens/s]=3000 fill[gpix/s]=4");
        addTable("seconds", "name,time/s\na,0.0015\n", a);
        addTable("units row", "name,time\n,ms\na,1.5\n", a);
        addTable("units under every header", "a (ms),b\nms,s\n1.5,2\n", a + " | b time[s]=2");
        addTable("units column", "name,time,unit,accuracy\na,1.5,ms,0.9\n", a + " accuracy[]=0.9");
        addTable("settings above", "Device,GPU\nBatch,8\n\nname,time_ms\na,1.5\n", a);
        addTable("group names above", "Details,Values\nname,time_ms\na,1.5\n", a);
        addTable("comments", "# model, batch, latency\nname,time_ms\n# cold\na,1.5\n", a);
        addTable("header in a comment", "# name,time_ms\na,1.5\n", a);
        addTable("index and notes", ",name,iteration,time_ms,Remarks,\n0,a,7,1.5,fine,\n", a);
        addTable("unknown name column", "codec,time_ms\na,1.5\n", a);
        addTable("repeated header", "name,time_ms\na,1\nname,time_ms\na,2\n", "a time[s]=0.001,0.002");
        addTable("thousands", "name,time_ms\na,\"1,234\"\na,999.5\na,\"1,234,567\"\n",
                 "a time[s]=1.234,0.9995,1234.567");
        addTable("mark from another column", "name;time_s;fps\na;1,234;0,5\n",
                 "a time[s]=1.234 throughput[items/s]=0.5");
        addTable("three decimals", "name,time_s\na,1.234\na,2\n", "a time[s]=1.234,2");
        addTable("rates", "name,GFLOPS,bandwidth_gb_s,Speed (tokens/s),mem_MiB\na,2,3,4,1\n",
                 "a flops[FLOP/s]=2e+09 bandwidth[B/s]=3e+09 throughput[tokens/s]=4 mem[B]=1048576");
        addTable("several times", "name,cpu_time_ms,p99_ms,latency_ms,first_ms\na,1,2,3,4\n",
                 "a time[s]=0.003 cpu_time[s]=0.001 p99[s]=0.002 first[s]=0.004");
        addTable("two plain times", "name,latency_ms,time_ms\na,1,2\n", "a time[s]=0.002 latency[s]=0.001");
        addTable("parameters", "op,M,N,stride_w,Size (KB),dtype,tile,time_s\na,1e3,8.0,2,4,f16,4,1\n",
                 "a{m=1000, n=8, stride_w=2, size_kb=4, dtype=f16, tile=4} time[s]=1");
        addTable("n as a size", "name,n,mean_s,std_s\na,8,2,1\na,16,4,1\n",
                 "a{n=8} time[s]~n 0 mean 2 sd 1 | a{n=16} time[s]~n 0 mean 4 sd 1");
        addTable("repeated summaries", "name,mean_s,std_s\na,2,1\na,4,1\n", "a time[s]=2,4");
        addTable("sizes that were measured", "name,time_s,Size (MB),peak_delta_bytes\na,1,1.5,8\nb,2,2.5,9\n",
                 "a time[s]=1 size[B]=1500000 peak_delta[B]=8 | b time[s]=2 size[B]=2500000 peak_delta[B]=9");
        addTable("sizes that were set", "name,block_kb,time_s\na,4,1\n", "a{block_kb=4} time[s]=1");
        addTable("nothing but nan", "name,time_s,other\na,1,nan\n", "a time[s]=1");
        addTable("errors", "name,time_s,error\na,1,None\nb,0.01,connection refused\nc,2,\n",
                 "a time[s]=1 | b failed: connection refused | c time[s]=2");
        addTable("successes", "name,time_s,success,exit_code\na,1,True,0\nb,0,False,0\n",
                 "a time[s]=1 | b failed: False 0");
        addTable("errors as numbers", "name,time_s,error\na,1,0.1\n", "a time[s]=1");
        addTable("offered load", "offered_rps,time_s\n10,1\n", "samples{offered_rps=10} time[s]=1");
        addTable("minutes and seconds", "name,time\na,1m30s\na,0m1.250s\na,2 s\n", "a time[s]=90,1.25,2");
        addTable("layers", "network,layer,time_s\nnet,conv,1\n", "net/conv time[s]=1");
        addTable("targets", "name,CPU (s),GPU (s)\na,1,2\n", "a time[s]=1 || a time[s]=2");
        addTable("bare samples", "timestamp,time_s\n2024-05-06 10:00:00,1\n2024-05-06 10:00:01,2\n",
                 "samples time[s]=1,2");
        addTable("status", "name,time_s,status\na,0,FAILED\nb,1,ok\nc,,ok\n",
                 "a failed: FAILED | b time[s]=1 | c skipped: no value");

        addTable("loading", "load_ms,infer_ms\n900,2\n", "samples time[s]=0.002 load_time[s]=0.9");
        addTable("set-up", "name,warmup_ms,setup_ms,solve_ms\na,1,2,3\n",
                 "a solve[s]=0.003 warmup[s]=0.001 setup[s]=0.002");
        addTable("set-up beside a rate", "name,setup_ms,fps\na,1,2\n",
                 "a throughput[items/s]=2 setup[s]=0.001");
        addTable("factors", "name,time_s,speedup\na,1,1.00x\nb,2,0.50x\n", "a time[s]=1 | b time[s]=2");
        addTable("a ratio as a setting", "name,ratio,time_s\na,16:9,1\n", "a{ratio=16:9} time[s]=1");
        addTable("difference", "name,before_ms,after_ms,diff_ms\na,3,2,-1\n",
                 "a time[s]=0.003 || a time[s]=0.002");
        addTable("steady iterations", "name,iterations,time_s\na,900,1\na,1000,2\n", "a time[s]=1,2");
        addTable("times that rise with size", "size,time_s,fps\n1,1,9\n2,2,8\n3,3,7\n4,4,6\n",
                 "samples{size=1} time[s]=1 throughput[items/s]=9 | samples{size=2} time[s]=2 "
                 "throughput[items/s]=8 | "
                 "samples{size=3} time[s]=3 throughput[items/s]=7 | samples{size=4} time[s]=4 "
                 "throughput[items/s]=6");
        addTable("merged cells", "device,name,batch,time_s\nCPU,a,8,1\n,,,2\n,b,,3\n",
                 "a{batch=8} time[s]=1,2 | b time[s]=3");
        addTable("loose prefix", "name,Speed (K tokens/s)\na,2\n", "a throughput[tokens/s]=2000");
        addTable("numbered names", "name,time_s\n#1 a,1\n", "#1 a time[s]=1");
        addTable("old indices", "Unnamed: 0.1,Unnamed: 0,name,time_s\n3,3,a,1\n4,4,a,2\n", "a time[s]=1,2");
        addTable("kernels named like totals", "name,time_s\na,1\nb,2\nsum,5\nmax,2\n",
                 "a time[s]=1 | b time[s]=2 | sum time[s]=5 | max time[s]=2");
        addTable("hyperfine",
                 "command,mean,stddev,median,user,system,min,max,parameter_n\na,2,1,2,0.5,0.25,1,3,4\n",
                 "a{parameter_n=4} time[s]~n 0 mean 2 sd 1 user[s]=0.5 system[s]=0.25");
        addTable("other statuses", "name,time_s,status\na,0,segfault\nb,0,Skipped\n",
                 "a failed: segfault | b skipped: Skipped");

        addTable("some rows failed", "name,time_s,status\na,1,ok\na,0,killed\n", "a time[s]=1",
                 "some rows of \"a\" failed");
        addTable("footer", "name,time_s\na,1\nb,3\nAverage,2\nStdev,1.4\nMax,3\n",
                 "a time[s]=1 | b time[s]=3", ":6: the row \"Max\"");
        addTable("sum", "name,time_s\na,1\nb,3\nAll,4\n", "a time[s]=1 | b time[s]=3", ":4: the row \"All\"");
        addTable("unnamed sum", "name,time_s\na,1\nb,3\nc,4\n,8\n", "a time[s]=1 | b time[s]=3 | c time[s]=4",
                 ":5: the row without a name");
        addTable("total of a case", "name,run,time_s\na,1,1\na,2,2\na,total,3\nb,1,4\n",
                 "a time[s]=1,2 | b time[s]=4", ":4: the row \"total\"");
        addTable("described", ",time_s\ncount,9\nmean,2\nstd,1\nmin,1\n", "", "describe()");
        addTable("numbered rows", "run,time_s\n#1,1\n2,3\n", "samples time[s]=3",
                 ":2: the row \"#1\" is read as a comment");
        addTable("value and spread", "name,size,time\na,8,1.5 ± 0.1 ms\n",
                 "a{size=8} time[s]~n 0 mean 0.0015 sd 0.0001");
        addTable("text for a number", "name,time_s\na,OOM\nb,1\n", "a failed: OOM | b time[s]=1",
                 ":2: \"OOM\"");
        addTable("spreadsheet error", "time_s,name\n#DIV/0!,a\n1,a\n", "a time[s]=1", ":2: \"#DIV/0!\"");
        addTable("letter case", "name,time_s\na,1\nA,2\n", "a time[s]=1 | A time[s]=2",
                 ":3: the names differ");
        addTable("negative time", "name,time_s\na,-1\na,1\n", "a time[s]=1", ":2: \"-1\"");
        addTable("totals", "name,time_s\na,1\nsum,2\nTotal,3\n", "a time[s]=1 | sum time[s]=2",
                 ":4: the row \"Total\"");
        addTable("second table", "name,time_s\na,1\n\nname,time_us\na,2\n", "a time[s]=1",
                 ":4: another table");
        addTable("unquoted commas", "name,time_s\na,1,5\n", "", ":2: the row has 3 cells");
        addTable("open quote", "name,time_s\na,1\n\"b,2\n", "a time[s]=1", ":3: a quote");
        addTable("unit in some cells", "name,time\na,1 s\na,2\n", "a time[s]=1",
                 ":3: column \"time\" has numbers without");
        addTable("three decimals and semicolons", "name;time_s\na;1.234\n", "a time[s]=1.234",
                 "is read as 1.234");
        addTable("minutes or minimum", "name,Latency (min)\na,1\n", "", "has no unit");
        addTable("multiple of a unit", "name,Time (1e-3 s)\na,1\n", "", "has no unit");
        addTable("header only", "name,time_ms\n", "", "no rows");
        addTable("no numbers", "path\trepo\tlicence\na.csv\tx/y\tMIT\n", "", "no column of numbers");
        addTable("other data", "id,city,zip\n1,Ulm,89073\n", "", "no header names a measurement");
    }

    void readsTables()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const Reading outcome = readTable(content);
        if (message.isEmpty())
            QCOMPARE(outcome.messages, "");
        VERIFY_CONTAINS(outcome.messages, message);
        QTEST(outcome.cases, "cases");
    }

    void asksAndIsSettledByItsOwnAdvice_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cases");
        QTest::addColumn<QString>("message");
        addTable("unit", "name,Time\na,2\n", "a time[s]=0.002", "time=metric:ms");
        addTable("direction", "name,score\na,2\n", "a score[]=2", "score=metric:none:higher");
        addTable("unit of a rate", "name,throughput\na,2\n", "a throughput[items/s]=2",
                 "throughput=metric:items/s");
        addTable("summary", "name,n,mean,sd\na,5,2,1\n", "a time[s]~n 5 mean 0.002 sd 0.001", "mean=mean:ms");
        addTable("samples", "name,run1,run2\na,1,2\n", "a time[s]=0.001,0.002", "*=sample:ms");
        addTable("numbered samples", "name,1,2\na,1,2\n", "a time[s]=0.001,0.002", "*=sample:ms");
        addTable("versions", "name,3.9,3.10\na,1,2\n", "a time[s]=0.001 || a time[s]=0.002", "*=versions:ms");
        addTable("cases", "relu,conv\n1.5,2\n", "relu time[s]=0.0015 | conv time[s]=0.002", "*=cases:ms");
        addTable("no header", "a,1.5\nb,2\n", "a time[s]=0.0015 | b time[s]=0.002", "column 2=metric:ms");
        addTable("parameter or measurement", "name,time_s,tile\na,1,8\na,2,16\n",
                 "a{tile=8} time[s]=1 | a{tile=16} time[s]=2", "tile=parameter");
        addTable("clock", "time_s,latency_ms\n0,3\n1,2\n2,4\n3,2\n",
                 "samples time[s]=0.003,0.002,0.004,0.002", "time_s=ignore");
        addTable("swept iterations", "name,iterations,time_s\na,10,1\na,100,9\n",
                 "a{iterations=10} time[s]=1 | a{iterations=100} time[s]=9", "iterations=parameter");
        addTable("swept load", "qps,time_s\n10,1\n100,2\n",
                 "samples{qps=10} time[s]=1 | samples{qps=100} time[s]=2", "qps=parameter");
        addTable("swept delay", "delay_ms,time_s\n1,1\n1,1\n9,2\n9,2\n",
                 "samples{delay_ms=1} time[s]=1,1 | samples{delay_ms=9} time[s]=2,2", "delay_ms=parameter");
        addTable("threads or samples", "name,t1_s,t2_s,t4_s\na,4,2,1\n", "a time[s]=4,2,1", "t4_s=sample");
        addTable("swept memory", "name,memory_mb,time_s\na,64,1\na,128,2\n",
                 "a{memory_mb=64} time[s]=1 | a{memory_mb=128} time[s]=2", "memory_mb=parameter");
        addTable("status", "name,time_s,status\na,1,odd\n", "a time[s]=1", "status=ignore");
        addTable("equal headers", "name,t_s,t_s\na,1,2\n", "a time[s]=1,2", "t_s=sample");
    }

    void asksAndIsSettledByItsOwnAdvice()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const QString asked = readTable(content).messages;
        VERIFY_CONTAINS(asked, "--column '" + message + "'");
        VERIFY_CONTAINS(asked, "settle it with");
        const Reading settled = readTable(content, {message});
        QCOMPARE(settled.messages, "");
        QTEST(settled.cases, "cases");
    }

    void knowsWhichWayIsBetter()
    {
        const auto better = [](const QByteArray& header) {
            return readTable("name," + header + "\na,1\n")
                .runs.at(0)
                .cases.at(0)
                .series.at(0)
                .metric.better();
        };
        for (const char* header : {"errors/s", "dropped frames/s", "misses/s", "failed_per_sec",
                                   "faults_per_sec", "accuracy_drop", "lock_free_ms"})
            QVERIFY2(better(header) == Better::Lower, header);
        for (const char* header : {"time_saved_ms", "free_memory_mb", "miss (Mops/s)", "frames/s"})
            QVERIFY2(better(header) == Better::Higher, header);
    }

    void neverGuessesAtThousands()
    {
        for (const char* content :
             {"name;time_s\na;1,234\n", "name,time_s\na,\"1,234\"\n", "name\ttime_s\na\t1,234\n"}) {
            QCOMPARE(readTable(content).cases, "");
            VERIFY_CONTAINS(readTable(content).messages,
                            ":2: \"1,234\" in column \"time_s\" could be 1234, but is 1.234");
            QCOMPARE(readTable(content, {}, "comma").cases, "a time[s]=1.234");
            QCOMPARE(readTable(content, {}, "point").cases, "a time[s]=1234");
        }
        VERIFY_CONTAINS(readTable("name;time_s\na;987\na;1.234\n").messages, "--decimal");
    }

    void readsNumbersAsEachLocaleWritesThem()
    {
        QRandomGenerator random(7);
        for (const char* name : {"en_US", "de_DE", "fr_FR", "de_CH", "sv_SE"}) {
            const QLocale locale(name);
            const DecimalMark mark = locale.decimalPoint() == "," ? DecimalMark::Comma : DecimalMark::Point;
            for (int round = 0; round < 300; ++round) {
                const double value = (random.generateDouble() - 0.5) * std::pow(10, random.bounded(10));
                const int decimals = random.bounded(5);
                const QByteArray cell = locale.toString(value, 'f', decimals).toUtf8();
                const auto number = tables::parseCellNumber(cell.constData());
                QVERIFY2(number && number->suffix.empty(), cell);
                QCOMPARE(number->valueUnder(mark), QString::number(value, 'f', decimals).toDouble());
            }
        }
        for (const char* cell : {"", "-", "1.2.3", "1,23,456", "2024-05-06", "12:30", "nan", "1e999", "3x3"})
            QVERIFY2(!tables::isNumberCell(cell), cell);
    }

    void knowsATableByItsContent()
    {
        QCOMPARE(readTable("name\ttime_ms\na\t1\n", {}, {}, "export.txt").cases, "a time[s]=0.001");
        for (const char* content :
             {"Starting, time 12\nstep 1, 0.5\nstep 2, 0.25\ndone\n", "relu:\n\tmin: 0.1\n\tmean: 0.2\n",
              "# Notes\nThe time, in ms\nwas 5, then 6.\n", "{\n\"sizes\": [\n1,\n2\n]}\n"})
            QCOMPARE(readTable(content, {}, {}, "notes.txt").messages, "not in a known result format");
    }

    void takesRunsFromColumns()
    {
        const auto runs = readTable(readFile(fixturePath("tables/tree-columns.csv"))).runs;
        QCOMPARE(place(runs.at(1)), "openvino|GPU|2024.1|resnet|");
        QCOMPARE(runs.at(1).info.date, QDateTime(QDate(2024, 5, 7), QTime(0, 0), Qt::UTC));
        QVERIFY(runs.at(1).cases.front().series.front().metric.answersTo(u"latency_us"));
        QCOMPARE(readTable(readFile(fixturePath("tables/wide-versions.csv"))).runs.at(1).info.version,
                 "v1.10");
        QCOMPARE(readTable("date;time_s\n7.5.2024;1\n").runs.at(0).info.date, runs.at(1).info.date);
        QVERIFY(!readTable("date,time_s\n07/05/2024,1\n").runs.at(0).info.date.isValid());
    }

    void takesRunsFromFolders_data()
    {
        QTest::addColumn<QString>("opened");
        QTest::addColumn<bool>("named");
        QTest::addColumn<QString>("place");
        QTest::newRow("mylib/A100/resnet/times.csv") << "" << false << "mylib|A100||resnet|";
        QTest::newRow("mylib/A100/resnet/run_2/layers.csv") << "" << true << "mylib|A100||resnet|a";
        QTest::newRow("mylib/A100/v2/bert/latency_fp16.csv") << "" << false << "mylib|A100|v2|bert|fp16";
        QTest::newRow("mylib/A100/1.2/results.csv") << "" << true << "mylib|A100|1.2|a|";
        QTest::newRow("mylib/A100/bert.csv") << "" << false << "mylib|A100||bert|";
        QTest::newRow("mylib/A100/bert/run1.csv") << "mylib/A100" << false << "table|A100||bert|";
        QTest::newRow("OpenVINO/CPU/bert/bert_cpu.csv")
            << "OpenVINO/CPU/bert" << false << "openvino|CPU||bert|";
        QTest::newRow("cpu/master/results.csv") << "cpu" << true << "table|cpu|master|a|";
        QTest::newRow("box/master/results.csv") << "" << true << "table|box|master|a|";
        QTest::newRow("cpu/bert/layers.csv") << "cpu" << true << "table|cpu||bert|a";
        QTest::newRow("v2/cpu/bert.csv") << "" << false << "table|cpu|v2|bert|";
        QTest::newRow("RTX_2070/results.csv") << "" << true << "table|RTX_2070||a|";
        QTest::newRow("t4/results.csv") << "" << true << "table|default|t4|a|";
        QTest::newRow("monday/results.csv") << "monday" << true << "table|default|monday|a|";
        QTest::newRow("monday/ref.csv") << "monday/ref.csv" << true << "table|default|ref|a|";
        QTest::newRow("monday/new.csv") << "monday/new.csv" << false << "table|default|new|samples|";
    }

    void takesRunsFromFolders()
    {
        QFETCH(QString, opened);
        QFETCH(bool, named);
        const QTemporaryDir folder;
        writeFile(folder.filePath(QTest::currentDataTag()), named ? "name,time_s\na,1\n" : "time_s\n1\n");
        const auto scan = scanPath(folder.filePath(opened));
        VERIFY_OK(scan);
        QTEST(place(scan->runs.at(0)), "place");
    }

    void aFolderBesideAVersionIsOne()
    {
        const QTemporaryDir folder;
        for (const QString name : {"faster-sort", "trunk"})
            writeFile(folder.filePath("cpu/" + name + "/results.csv"), "name,time_s\na,1\n");
        const auto scan = scanPath(folder.filePath("cpu"));
        VERIFY_OK(scan);
        QCOMPARE(place(scan->runs.at(0)), "table|cpu|faster-sort|a|");
    }

    void filesPairWithoutTheirSideAndDate_data()
    {
        QTest::addColumn<QString>("family");
        QTest::newRow("Box_1/blur_512_box-1_20240229_101500.csv") << "blur_512";
        QTest::newRow("Box_1/2024-02-29_blur.csv") << "blur";
        QTest::newRow("Box_1/blur_1_box.csv") << "";
        QTest::newRow("Box_1/blur_20000000.csv") << "";
        QTest::newRow("sort/sort_large.csv") << "";
    }

    void filesPairWithoutTheirSideAndDate()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("tuned/sort_large.csv"), "time_s\n1\n");
        const auto scan = scanPath(writeFile(folder.filePath(QTest::currentDataTag()), "time_s\n1\n"));
        VERIFY_OK(scan);
        QTEST(scan->runs.at(0).cases.at(0).suiteFamily, "family");
    }

    void skipsOwnExports_data()
    {
        QTest::addColumn<QByteArray>("content");
        const auto row = [](const char* name, QByteArray content) {
            QTest::newRow(name) << content.replace('\'', '"');
        };
        row("compare", "reference,candidate,suite,case,parameters,metric,unit,speedup\na,b,s,c,,time,s,2\n");
        row("stats", "case;metric;unit;n;mean;stddev;stddev_population\r\nc;time;s;2;1;1;1\r\n");
        row("samples", "run,run_id,suite,case,metric,unit,kind,index,value\na,1f,s,c,time,s,sample,0,2\n");
        row("window", "case,v1 (s),v2 (s),'v2, new: speedup',v2: verdict,v2: interval\nc,2,1,2,improved,\n");
        row("comparisons",
            "{'comparisons': [{'candidate': {'selection': 'a'}, 'geomean_speedup': 2, 'rows': [");
        row("model", "type,count,flops\nConv,2,800\n");
        row("history", "{'format_version': 1, 'runs': [], 'series': []}");
        row("workspace", "{'format': 'benchlens-workspace', 'format_version': 1}");
    }

    void skipsOwnExports()
    {
        QFETCH(QByteArray, content);
        const Reading outcome = readTable(content);
        QVERIFY(outcome.runs.empty());
        VERIFY_CONTAINS(outcome.messages, "BenchLens");
    }

    void readsTablesThatResembleExports()
    {
        QVERIFY(!readTable("type,count,flops,time_ms\nConv,2,800,1\n").runs.empty());
        QVERIFY(!readTable("case,time_ms,speedup,verdict\nsort,2,1.5,good\n").runs.empty());
        QVERIFY(!readTable("suite,case,metric,unit,mean,stddev\na,sort,time,s,2,1\n").runs.empty());
    }

    void explainsBadArguments()
    {
        VERIFY_CONTAINS(parseMappingArguments({"time"}, {}).error().message, "NAME=ROLE");
        VERIFY_CONTAINS(parseMappingArguments({"time=speed"}, {}).error().message, "one of auto, ignore");
        VERIFY_CONTAINS(parseMappingArguments({"time=metric:ms:up"}, {}).error().message, "lower or higher");
        VERIFY_CONTAINS(parseMappingArguments({"time=name:ms"}, {}).error().message, "column of values");
        VERIFY_CONTAINS(parseMappingArguments({}, "dot").error().message, "point or comma");
        QCOMPARE(columnRoleNames().size(), int(ColumnRole::Count) + 1);
    }
};

QTEST_GUILESS_MAIN(PlainTablesTest)
#include "tst_plaintables.moc"
