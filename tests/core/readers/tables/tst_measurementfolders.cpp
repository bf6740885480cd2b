#include "core/readers/tables/description.h"
#include "tests/core/readers/tables/tablechecks.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <numeric>

using namespace benchlens;
using namespace benchlens::test;

namespace {

const QString corpus = "corpus/inference/measurement-folders/heterogenous-inferencing";

Result<Parsed> readSingle(const QByteArray& content)
{
    Source source =
        Source::fromBytes("/m/X-Measurements/net/single_CPU_openvino_sync_2024-01-02_3-4.csv", content);
    return readSource(source);
}

/// The `time` samples of each network on a target.
QMap<QString, std::vector<double>> timesOn(const Scan& scan, const QString& target)
{
    QMap<QString, std::vector<double>> times;
    for (const Run& run : scan.runs) {
        for (const Case& item : run.cases) {
            if (const Series* series = item.find(metrics::time()); series && run.info.target == target)
                std::ranges::copy(series->samples, std::back_inserter(times[item.suite]));
        }
    }
    return times;
}

double mean(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double squaredDeviations(const std::vector<double>& values)
{
    const double centre = mean(values);
    return std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double value) {
        return sum + (value - centre) * (value - centre);
    });
}

} // namespace

class MeasurementFoldersTest : public QObject {
    Q_OBJECT

    const Scan& study()
    {
        if (!m_study)
            m_study = scanPath(sharedPath(corpus)).value();
        return *m_study;
    }

    std::optional<Scan> m_study;

private slots:
    void readsEveryProperty()
    {
        const auto scan = scanPath(fixturePath("measurement-folders"));
        VERIFY_OK(scan);
        QCOMPARE(describeProblems(scan->problems) + describeProblems(scan->skipped), "");
        QMap<QString, QString> found;
        for (const Run& run : scan->runs) {
            found[run.info.toolkit + ' ' + run.info.target + ' ' + run.info.label] = describeCases(run);
            QCOMPARE(run.info.version, "");
            for (const Case& item : run.cases)
                QCOMPARE(item.supplementary, !item.find(metrics::time()));
        }
        const QMap<QString, QString> expected = {
            {"openvino CPU 2024-05-06 09:05",
             "tiny_net{mode=sync} block_time[s]=0.0015,0.0016 first[s]=0.004,0.005 | "
             "tiny_net{mode=sync} time[s]=0.004,0.0015,0.00125"},
            {"openvino CPU 2024-05-06 10:30", "tiny_net{mode=async} block_time[s]=0.0007,0.0008"},
            {"openvino GPU 2024-05-01 08:00", "tiny_net{mode=sync} block_mean[s]=0.002 block_min[s]=0.001 "
                                              "block_max[s]=0.004 block_stddev[s]=0.0005"},
            {"openvino GPU undated sync", "tiny_net{mode=sync} block_time[s]=0.002 first[s]=0.01 | "
                                          "wide_net{mode=sync} block_time[s]=0.004 first[s]=0.03"},
            {"openvino GPU 2024-04-01 01:01",
             "tiny_net{mode=sync} load_time[s]=0.5,0.25 | wide_net{mode=sync} load_time[s]=0.75,0.5"},
            {"coral TPU 2024-05-07 12:00", "tiny_net{mode=sync} time[s]=0.0003,0.0002"},
            {"coral TPU 2024-05-08 12:00", "tiny_net{mode=sync} energy[J]=0.45,0"},
            {"coral TPU 2024-05-09 00:01", "tiny_net{mode=sync} metered_time[s]=0.002"},
            {"coral TPU 2024-05-02 07:04", "tiny_net{mode=sync} block_duration[s]=0.5,0.25"},
        };
        QCOMPARE(found.keys(), expected.keys());
        QCOMPARE(found.values(), expected.values());
    }

    void keysDoNotDependOnTheOpenedFolder()
    {
        const auto whole = scanPath(fixturePath("measurement-folders"));
        const auto part = scanPath(fixturePath("measurement-folders/Edge_TPU-Measurements/tiny_net"));
        QCOMPARE(part->runs.size(), 4U);
        for (const Run& run : part->runs)
            QVERIFY(std::ranges::any_of(whole->runs,
                                        [&](const Run& other) { return other.info.key == run.info.key; }));
    }

    void readsResavedForms_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("doubled line ends") << QByteArray("time\r\r\n0.0015\r\r\n2.5e-05\r\r\n");
        QTest::newRow("decimal commas") << QByteArray("\xEF\xBB\xBFTIME\r\n0,0015\r\n2,5E-05\r\n");
        QTest::newRow("quoted commas") << QByteArray("time\n\"0,0015\"\n\"0,000025\"\n");
        QTest::newRow("title") << QByteArray("Timing, first try\n\n# by hand\nTime\n0.0015\n\n0.000025");
        QTest::newRow("unit in header") << QByteArray("Time (ms);\n1,5;\n0,025;\n;\n");
        QTest::newRow("units in cells") << QByteArray("time\n1.5 ms\n25 µs\n");
        QTest::newRow("index and notes") << QByteArray("\ttime\tRemarks\n0\t0.0015\tcold\n1\t0.000025\t\n");
    }

    void readsResavedForms()
    {
        QFETCH(QByteArray, content);
        const auto parsed = readSingle(content);
        VERIFY_OK(parsed);
        QCOMPARE(describeProblems(parsed->problems), "");
        QCOMPARE(describeCases(parsed->runs.at(0)), "net{mode=sync} time[s]=0.0015,2.5e-05");
    }

    void findsTheHeaderAboveTimeStamps()
    {
        Source source = Source::fromBytes("/m/X-Measurements/net/energy-times_CPU_openvino_sync.csv",
                                          "Blocks;\nEnd;Start\n01.02.2024 00:00:01,5;31.01.2024 23:59:59\n");
        QCOMPARE(describeCases(readSource(source).value().runs.at(0)),
                 "net{mode=sync} block_duration[s]=2.5");
    }

    void reportsBadRowsAndKeepsTheRest()
    {
        const auto parsed = readSingle("time\n0.5\nnan\n3 GB\n0.25\n");
        QCOMPARE(describeCases(parsed->runs.at(0)), "net{mode=sync} time[s]=0.5,0.25");
        QCOMPARE(parsed->problems.size(), 2U);
        QCOMPARE(parsed->problems[0].line, 3);
        QCOMPARE(parsed->problems[1].line, 4);
        VERIFY_CONTAINS(readSingle("time\n").error().message, "no measurements");
        VERIFY_CONTAINS(readSingle("0.5\n0.25\n").error().message, "header is missing");
        QVERIFY(!readSingle("time\n1,234\n").error().question.isEmpty());
    }

    void matchesTheSpotValues_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QList<double>>("figures");
        QTest::newRow("CPU") << "CPU"
                             << QList{1.7025555449140672e-05, 5.265184618519214e-05, 4.8382000386482105e-05,
                                      1.8808700042427517e-04};
        QTest::newRow("GPU") << "GPU"
                             << QList{6.719485411e-05, 1.724996514e-04, 1.040640000e-04, 6.456370011e-04};
        QTest::newRow("MYRIAD") << "MYRIAD"
                                << QList{5.101255494e-04, 2.047895551e-03, 1.354021999e-03, 4.099383001e-03};
        QTest::newRow("TPU") << "TPU"
                             << QList{2.798987343e-05, 2.077826445e-04, 1.753600000e-04, 3.833870001e-04};
    }

    void matchesTheSpotValues()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(QString, target);
        QFETCH(QList<double>, figures);
        const std::vector<double> times = timesOn(study(), target)["relu_act"];
        QCOMPARE(times.size(), 2048U);
        COMPARE_NEAR(std::sqrt(squaredDeviations(times) / 2048), figures[0], 1e-9);
        COMPARE_NEAR(mean(times), figures[1], 1e-9);
        COMPARE_NEAR(std::ranges::min(times), figures[2], 1e-9);
        COMPARE_NEAR(std::ranges::max(times), figures[3], 1e-9);
    }

    void readsTheWholeStudy()
    {
        REQUIRE_SHARED_FILES();
        QCOMPARE(describeProblems(study().problems), "");
        const auto cpu = timesOn(study(), "CPU");
        const auto gpu = timesOn(study(), "GPU");
        QCOMPARE(cpu.size(), 41);
        QCOMPARE(gpu.keys(), cpu.keys());
        double logSum = 0;
        for (const QString& network : cpu.keys())
            logSum += std::log(median(cpu[network]) / median(gpu[network]));
        COMPARE_NEAR(std::exp(logSum / 41), 0.488434, 2e-6);

        const std::vector<double> relu = cpu["relu_act"];
        std::vector<double> cold;
        for (std::size_t row = 0; row < relu.size(); row += 64)
            cold.push_back(relu[row]);
        COMPARE_NEAR(median(relu), 4.97610e-05, 1e-5);
        COMPARE_NEAR(median(cold), 1.83927e-04, 1e-5);
        COMPARE_NEAR(mean(gpu["relu_act"]) / mean(relu), 3.27623, 1e-5);
        QCOMPARE(timesOn(study(), "TPU")["many_conv2d"].size(), 2 * 2048U);
    }

    void readsTheArchives()
    {
        REQUIRE_SHARED_FILES();
        Scan scan = scanPath(sharedPath(corpus + "-earlier")).value();
        QCOMPARE(describeProblems(scan.problems) + describeProblems(scan.skipped), "");
        std::erase_if(scan.runs, [](const Run& run) { return run.info.label != "2022-03-28 16:58"; });
        const std::vector<double> earlier = timesOn(scan, "CPU")["relu_act"];
        const std::vector<double> later = timesOn(study(), "CPU")["relu_act"];
        QCOMPARE(earlier.size(), 2048U);
        const double error = std::sqrt((squaredDeviations(earlier) + squaredDeviations(later)) / 2047 / 2048);
        COMPARE_NEAR((mean(later) - mean(earlier)) / error, -1.874616, 1e-6);
        double u = 0;
        for (const double a : later) {
            for (const double b : earlier)
                u += a == b ? 0.5 : double(a > b);
        }
        QCOMPARE(u, 3566498.0);
    }
};

QTEST_GUILESS_MAIN(MeasurementFoldersTest)
#include "tst_measurementfolders.moc"
