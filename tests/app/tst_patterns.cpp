#include "tests/support/checks.h"
#include "tests/support/scratch.h"

using namespace benchlens;

namespace {

/// Matrix products whose times are M µs, times the factor.
void writeProducts(const QString& path,
                   const std::function<double(const QString& transpose, int size)>& factor)
{
    QString table = "name,transA,transB,M,N,K,time_us\n";
    for (const QString transpose : {"NN", "NT"}) {
        for (const int size : {64, 128, 1024, 2048}) {
            for (const double noise : {1.0, 1.001, 0.999, 1.002, 0.998})
                table += QString("gemm,%1,%2,%3,%3,%3,%4\n")
                             .arg(transpose[0])
                             .arg(transpose[1])
                             .arg(size)
                             .arg(size * noise * factor(transpose, size), 0, 'g', 12);
        }
    }
    test::writeFile(path, table.toUtf8());
}

/// 1000 samples, from 10 ms up in steps of 1 µs but shuffled, whose slowest 30 take `tail` times as long.
void writeLatencies(const QString& path, double tail)
{
    QString table = "name,time_ms\n";
    for (int index = 0; index < 1000; ++index) {
        const int rank = index * 377 % 1000;
        table += "serve," + QString::number((10 + rank / 1000.0) * (rank >= 970 ? tail : 1), 'g', 12) + '\n';
    }
    test::writeFile(path, table.toUtf8());
}

void writeTimeAndMemory(const QString& path, double milliseconds, double megabytes)
{
    QString table = "name,batch,time_ms,memory_MB\n";
    for (const double noise : {1.0, 1.001, 0.999, 1.002, 0.998})
        table += QString("net,8,%1,%2\n").arg(milliseconds * noise).arg(megabytes * noise);
    test::writeFile(path, table.toUtf8());
}

/// These fields of each element: "NN 2; NT 0.5".
QString listed(const QJsonValue& array, const QString& paths)
{
    QStringList all;
    for (const QJsonValue element : array.toArray()) {
        QStringList values;
        for (const QString& path : paths.split(' ')) {
            QJsonValue value = element;
            for (const QString& key : path.split('.'))
                value = value[key];
            values << (value.isDouble() ? QString::number(value.toDouble(), 'g', 4) : value.toString("-"));
        }
        all << values.join(' ');
    }
    return all.join("; ");
}

} // namespace

class PatternsTest : public QObject {
    Q_OBJECT

    QJsonObject compare(const QString& arguments) const { return m_scratch->comparison(arguments); }

    std::optional<test::Scratch> m_scratch;

private slots:
    void init()
    {
        m_scratch.emplace();
        writeProducts("r/v1/t.csv", [](const QString&, int) { return 1.0; });
        writeProducts("r/v2/t.csv", [](const QString& transpose, int size) {
            return transpose == u"NN" ? 1 : size < 1024 ? 2 : 8;
        });
        writeProducts("r/v3/t.csv", [](const QString& transpose, int size) {
            return transpose == u"NN" ? 3 : size < 1024 ? 2 : 8;
        });
    }

    void cleanup() { m_scratch.reset(); }

    void groupsHaveMeansCountsAndVerdicts()
    {
        QCOMPARE(listed(compare("r/v1 r/v2 --test none --group-by transpose")["groups"],
                        "key.transpose cases speedup worse verdict"),
                 "NN 4 1 0 unchanged; NT 4 0.25 4 regressed");
        QCOMPARE(listed(compare("r/v1 r/v2 --group-by transpose,size_band")["groups"],
                        "key.transpose key.size_band speedup"),
                 "NN 64-256 1; NN 1Ki-4Ki 1; NT 64-256 0.5; NT 1Ki-4Ki 0.125");
        const QJsonValue group = compare("r/v1 r/v2 --group-by transpose")["groups"].toArray().at(1);
        QVERIFY(group["speedup_low"].toDouble() < 0.25 && group["speedup_high"].toDouble() > 0.25);
        VERIFY_CONTAINS(m_scratch->run("compare r/v1 r/v2 --group-by M --format csv").text(),
                        "reference,candidate,M,metric,cases,speedup,");
        VERIFY_CONTAINS(m_scratch->run("compare r/v1 r/v2 --group-by colour").text(),
                        QRegularExpression("^exit 2: .*colour"));
    }

    void versionsSayWhereAChangeWasFirstSeen()
    {
        const QString all = "compare r::version=v1 r::version=v2|v3 --test none --group-by transpose";
        QCOMPARE(
            listed(m_scratch->json(all)["comparisons"].toArray().at(1)["groups"], "speedup first_seen_in"),
            "0.3333 v3; 0.25 v2");
        QCOMPARE(listed(m_scratch->json(all + " --against previous")["comparisons"].toArray().at(1)["groups"],
                        "speedup first_seen_in"),
                 "0.3333 v3; 1 v2");
    }

    void anUnconfirmedChangeCountsAsSeen()
    {
        writeProducts("s/v1/t.csv", [](const QString&, int) { return 1.0; });
        writeProducts("s/v2/t.csv", [](const QString&, int) { return 1.4; });
        writeProducts("s/v3/t.csv", [](const QString&, int) { return 1.6; });
        const QJsonValue last =
            m_scratch
                ->json(
                    "compare s::version=v1 s::version=v2|v3 --test none --threshold 50 --group-by transpose")
                    ["comparisons"]
                .toArray()
                .at(1);
        QCOMPARE(listed(last["groups"], "verdict first_seen_in"), "regressed v2; regressed v2");
    }

    void filtersTakeRangesPatternsAndVerdicts_data()
    {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<int>("cases");
        QTest::newRow("from") << "M>=1Ki" << 4;
        QTest::newRow("below") << "M<128" << 2;
        QTest::newRow("a band") << "M>=128,M<=1024" << 4;
        QTest::newRow("derived") << "transpose=nt,size_band=64-256" << 2;
        QTest::newRow("a pattern") << "M~^1" << 4;
        QTest::newRow("a verdict") << "verdict=regressed" << 4;
    }

    void filtersTakeRangesPatternsAndVerdicts()
    {
        QFETCH(const QString, filter);
        QTEST(static_cast<int>(compare("r/v1 r/v2 --test none --where " + filter)["rows"].toArray().size()),
              "cases");
    }

    void selectionsTakeRangesToo()
    {
        QCOMPARE(m_scratch->speedups("r/v1::M>=2048 r/v2::M>=2048"), "1 0.13");
        VERIFY_CONTAINS(m_scratch->run("compare r/v1 r/v2 --where M>=big").text(), "needs a number");
        VERIFY_CONTAINS(m_scratch->run("compare r/v1 r/v2 --where M=3").text(),
                        "no case is left by the filter M=3");
    }

    void aPercentileSeesWhatTheMedianMisses()
    {
        writeLatencies("a.csv", 1);
        writeLatencies("b.csv", 3);
        QCOMPARE(listed(compare("a.csv b.csv")["rows"], "speedup"), "1");
        const QJsonValue row = compare("a.csv b.csv --metric time.p99 --warmup 0")["rows"].toArray().at(0);
        // numpy.percentile(10 + arange(1000) / 1000, 99) is 10.98901.
        COMPARE_NEAR(row["reference"]["center"].toDouble(), 10.98901e-3, 1e-9);
        COMPARE_NEAR(row["speedup"].toDouble(), 1.0 / 3, 1e-9);
        QVERIFY(row["speedup_low"].toDouble() < 1.0 / 3 && row["speedup_high"].toDouble() < 1);
        QCOMPARE(row["verdict"], "regressed");
    }

    void aThinTailGetsNoVerdict()
    {
        const QJsonValue row = compare("r/v1 r/v3 --metric time.p99")["rows"].toArray().at(0);
        QCOMPARE(row["verdict"], "inconclusive");
        VERIFY_CONTAINS(row["note"].toString(), "samples");
    }

    void eachMetricIsJudgedOnItsOwn()
    {
        writeTimeAndMemory("a.csv", 10, 100);
        writeTimeAndMemory("b.csv", 5, 400);
        for (const QString asked : {"time,memory", "all"})
            QCOMPARE(listed(compare("a.csv b.csv --metric " + asked)["rows"], "metric speedup verdict"),
                     "time 2 improved; memory 0.25 regressed");
        VERIFY_CONTAINS(m_scratch->run("compare a.csv b.csv").text(), "But memory");
        QCOMPARE(listed(compare("a.csv b.csv --metric items_per_second")["rows"],
                        "reference.center candidate.center"),
                 "800 1600");
    }

    void aSideThatLacksOneMetricKeepsTheOthers()
    {
        test::writeTimes("a.csv", {{"net", 10}});
        test::writeTimes("b.csv", {{"net", 5}});
        writeTimeAndMemory("c.csv", 20, 100);
        const QJsonValue comparisons =
            m_scratch->json("compare a.csv b.csv c.csv --ignore batch --metric time,memory")["comparisons"];
        QCOMPARE(listed(comparisons, "candidate.label"), "b.csv; c.csv");
        VERIFY_CONTAINS(listed(comparisons[0]["cautions"], "kind"), "metric_lacking");
        VERIFY_CONTAINS(m_scratch->run("compare a.csv b.csv --metric time,tmie").text(),
                        "exit 2: benchlens compare: there is no metric 'tmie'");
    }

    void aParameterThatOnlyMarksASuiteGetsNoBlame()
    {
        for (const QString side : {"a", "b"}) {
            QString table = "suite,name,n,alpha,time_ms\n";
            for (const QString suite : {"axpy", "dot", "swap", "copy"}) {
                for (int size = 1; size <= 10; ++size)
                    table += QString("%1,%1,%2,%3,%4\n")
                                 .arg(suite)
                                 .arg(size)
                                 .arg(suite == u"axpy" ? "1" : "")
                                 .arg(side == u"b" && suite == u"axpy" ? 2 * size : size);
            }
            test::writeFile(side + ".csv", table.toUtf8());
        }
        QCOMPARE(listed(compare("a.csv b.csv")["findings"], "where cases"), "suite=axpy 10");
    }

    void aTradeoffMarksEachSidesFrontier()
    {
        test::writeFile("a.csv", "name,time_ms,energy_J\nfast,1,9\nfrugal,9,1\npoor,9.5,2\n");
        test::writeFile("b.csv", "name,time_ms,energy_J\nfast,1,2\nfrugal,2,3\npoor,3,4\n");
        QCOMPARE(m_scratch->run("plot a.csv b.csv --kind tradeoff --output t.csv").exitCode, 0);
        QStringList best;
        for (const QString& line : QString(test::readFile("t.csv")).split('\n').filter("yes"))
            best << line.section(',', 0, 0) + ' ' + line.section(',', 2, 2);
        QCOMPARE(best, QStringList({"a.csv fast", "a.csv frugal", "b.csv fast"}));
    }
};

QTEST_MAIN(PatternsTest)
#include "tst_patterns.moc"
