#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

using namespace benchlens;

namespace {

QByteArray sample()
{
    return test::readFile(test::fixturePath("nccl/two-tests.log"));
}

/// A line for each run, case and problem.
QString described(const QByteArray& content, const QString& path = "/results/nccl_2_5/job/out.log")
{
    Source source = Source::fromBytes(path, content);
    const Parsed parsed = readSource(source).value_or(Parsed());
    QString text;
    for (const Run& run : parsed.runs) {
        const RunInfo& info = run.info;
        text += QStringList{info.toolkit, info.target, info.version, info.settings.toString()}.join('/');
        text += info.caveats.isEmpty() ? "\n" : " incomplete\n";
        for (const Case& item : run.cases) {
            text +=
                item.suite + " (" + item.parameters.toString() + ')' + (item.supplementary ? " aside" : "");
            for (const Series& series : item.series) {
                text += ' ' + series.metric.name();
                for (const double value : series.samples)
                    text += ' ' + QString::number(value, 'g', 4);
            }
            text += (item.status == Status::Failed ? " failed: " + item.message : QString()) + '\n';
        }
    }
    for (const Diagnostic& problem : parsed.problems)
        text += problem.toString() + '\n';
    return text;
}

QByteArray table(const QByteArray& columns, const QByteArray& rows)
{
    return "# Rank 0 Pid 1 on a device 0 [0x01] G\n# Rank 1 Pid 1 on a device 1 [0x02] G\n# size count "
           "type " +
           columns + '\n' + rows + "\n# Avg bus bandwidth : 1\n";
}

} // namespace

class NcclTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& content, const QString& expected) {
            QTest::newRow(name) << content << expected;
        };
        const QByteArray old = table("redop time algbw busbw error time algbw busbw error",
                                     "8 2 float 4.00 0.00 0.00 2e-07 5.00 0.00 0.00 2e-07");
        row("origin", sample(), "nccl/Example GPU/2.27.5/\n");
        row("small size", sample(),
            "all_reduce (size=8, type=float, redop=sum, placement=out-of-place, ranks=4, nodes=2) time 1e-05 "
            "algorithm_bandwidth 8e+05 bus_bandwidth 1.2e+06\n");
        row("size 0", sample(), "placement=in-place, ranks=4, nodes=2) aside time 1.1e-06 1.3e-06\n");
        row("second test", sample(),
            "alltoall (size=1048576, type=float, placement=in-place, ranks=2, nodes=1) time 4e-05 "
            "algorithm_bandwidth 2.621e+10 bus_bandwidth 1.311e+10\n");
        row("blank operation, no name", old,
            "nccl/G/nccl_2_5/\ncollective (size=8, type=float, placement=out-of-place, ranks=2, nodes=1) "
            "time "
            "4e-06 algorithm_bandwidth 2e+06\n");
        row("unnamed tests", old + old, "placement=in-place, ranks=2, nodes=1, part=2) time 5e-06");
        row("RCCL in place alone",
            "rccl-tests: Version develop:abc\n# in-place\n" +
                table("time algbw busbw #wrong", "8 2 half 4.00 0.00 0.00 0"),
            "rccl/G/nccl_2_5/\ncollective (size=8, type=half, placement=in-place, ranks=2, nodes=1) time "
            "4e-06");
        row("groups", sample().replace("Group  0 Pid    20", "Group  1 Pid    20"),
            "ranks=2, nodes=2, groups=2)");
        row("wrong name", sample().replace("alltoall_perf", "broadcast_perf"), "bus_bandwidth 1.049e+10\n");
        row("CPU time", sample().replace("  time", " cputime"), "nodes=2) cpu_time 1e-05\n");
        row("graphs", sample().replace("graph: 0", "graph: 10"), "2.27.5/graph=10\n");
        row("wrong elements", sample().replace("19.66      0", "19.66 12").replace("0 OK", "1 FAILED"),
            "bus_bandwidth 1.573e+10\nall_reduce (size=1048576, type=float, redop=sum, placement=in-place, "
            "ranks=4, nodes=2) failed: wrong elements: 12\n");
        row("out of bounds", old + "# Out of bounds values : 3 FAILED\n", "failed: Out of bounds values : 3");
        row("cut in a row", sample().left(sample().indexOf("15.73")), "out.log:17: the row does not have");
        row("cut", sample().left(sample().indexOf("# Out of")), "2.27.5/ incomplete\n");
        row("cut before the table", sample().left(sample().indexOf("# Using")), "out.log:1: this test stops");
        row("unknown unit", sample().replace("(us)", "(ticks)"), "out.log:13: the units are not");
    }

    void reads()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(described(content), expected);
    }

    void launchersAndMessagesChangeNothing()
    {
        const QString expected = described(sample());
        QVERIFY(!expected.contains("out.log"));
        QCOMPARE(described(" 0: " + sample().replace("\n", "\n 0: ")), expected);
        QCOMPARE(described(sample().replace("\n", "\n[1,0]<stdout>:").replace("-1  ", "-1[1,0]<stdout>: ")),
                 expected);
        QCOMPARE(described(sample().replace("-1  ", "-1 node-a:101:101 [0] NCCL INFO 4 coll channels\n")),
                 expected);
    }

    void numberedFilesAreNoReruns()
    {
        VERIFY_CONTAINS(described(sample(), "/results/out.dat.4"), "2.27.5/file_suffix=4\n");
    }

    void realFiles_data()
    {
        QTest::addColumn<double>("size");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<double>("bus");
        const double gibi = 0x1p30;
        QTest::newRow("polaris/nccl_2_18/n8.g4.2024-04-29-18-14-00/all_reduce_output.dat.4")
            << gibi << 0.057697 << 36.06e9;
        QTest::newRow("polaris/nccl_2_21/n8.g4.2024-04-29-21-23-48/all_reduce_output.dat.4")
            << gibi << 0.057658 << 36.08e9;
        QTest::newRow("polaris/nccl_2_21/n8.g4.2024-04-29-21-23-48/all_reduce_output.dat.1")
            << gibi << 0.629519 << 3.305e9;
        QTest::newRow(
            "h100-nodes/single-node/runs/20260128-145017/without-debug/logs/nccl_N1_G8_cnode3-002.log")
            << gibi << 0.00400082 << 469.67e9;
        QTest::newRow("old-layout/data/nccl_allreduce.log") << 8 * gibi << 0.063896 << 235.26e9;
    }

    void realFiles()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(double, size);
        QFETCH(double, seconds);
        QFETCH(double, bus);
        const auto scan =
            scanPath(test::sharedPath("corpus/serving/nccl-tests") + '/' + QTest::currentDataTag());
        VERIFY_OK(scan);
        const std::vector<Case>& cases = scan->runs.at(0).cases;
        const auto item = std::ranges::find_if(
            cases, [&](const Case& each) { return each.parameters.number(u"size") == size; });
        QVERIFY(item != cases.end());
        QCOMPARE(item->suite + ' ' + item->parameters.value(u"placement").toString(),
                 "all_reduce out-of-place");
        COMPARE_NEAR(item->series.at(0).samples.at(0), seconds, 1e-9);
        COMPARE_NEAR(item->series.at(2).samples.at(0), bus, 2e-4);
    }

    void everyRealFileIsRead()
    {
        REQUIRE_SHARED_FILES();
        const auto scan = scanPath(test::sharedPath("corpus/serving/nccl-tests"));
        VERIFY_OK(scan);
        QCOMPARE(scan->problems.size() + scan->skipped.size(), 0);
        QCOMPARE(scan->runs.size(), 85);
    }
};

QTEST_GUILESS_MAIN(NcclTest)
#include "tst_nccl.moc"
