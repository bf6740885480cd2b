#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QTemporaryDir>
#include <QTest>

using namespace benchlens;

namespace {

Result<Parsed> parse(const QString& name, const QByteArray& content)
{
    Source source = Source::fromBytes("/nowhere/run/" + name, content);
    return readSource(source);
}

const QByteArray token = "complex_forward_len_8_single_ip_batch_1";

} // namespace

class TestRocfft : public QObject {
    Q_OBJECT

private slots:
    void readsEachLayoutInItsUnit_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("origin");
        QTest::addColumn<QString>("family");
        QTest::addColumn<QString>("parameters");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<double>("flops");
        QTest::addColumn<double>("bytes");
        QTest::newRow("seconds") << "tree/bench-gpu/rocm4.1"
                                 << "bench-gpu rocm4.1 ROCm 4.1"
                                 << "radix2_dim2_n1_ratio_2"
                                 << "length=8x16, batch=1, precision=single, direction=inverse, "
                                    "transform=real, placement=out-of-place, dimension=2"
                                 << 2e-5 << 2.5 * 128 * 7 << 4.0 * 128 + 8 * 8 * 9;
        QTest::newRow("milliseconds") << "tree/bench-gpu/rocm5.1/demo_2D_double_forward_complex_in-place.dat"
                                      << "bench-gpu rocm5.1 ROCm 5.1"
                                      << "demo_2D"
                                      << "length=64x64, batch=1, precision=double, direction=forward, "
                                         "transform=complex, placement=in-place, dimension=2"
                                      << 5e-4 << 5.0 * 4096 * 12 << 32.0 * 4096;
        QTest::newRow("tokens") << "out0"
                                << "Example GPU 6.2.0 ROCm 6.2.0"
                                << "demo_1D"
                                << "length=256, batch=10, precision=single, direction=forward, "
                                   "transform=complex, placement=in-place, dimension=1"
                                << 5e-4 << 5.0 * 2560 * 8 << 16.0 * 2560;
    }

    void readsEachLayoutInItsUnit()
    {
        QFETCH(QString, path);
        const auto scan = scanPath(test::fixturePath("rocfft/" + path));
        VERIFY_OK(scan);
        QVERIFY(scan->problems.empty());
        QCOMPARE(scan->runs.size(), 1);
        const auto& [info, cases] = scan->runs.front();
        QCOMPARE(info.toolkit, "rocfft");
        QTEST(info.target + ' ' + info.version + ' ' + info.specs.value(spec::runtime), "origin");
        QCOMPARE(info.specs.number(spec::memory), 16 * 0x1p30);
        QCOMPARE(cases.size(), 2);
        QTEST(cases[0].suiteFamily, "family");
        QTEST(cases[0].parameters.toString(), "parameters");
        QTEST(cases[0].series.at(0).samples.at(0), "seconds");
        QTEST(cases[0].flops, "flops");
        QTEST(cases[0].bytes, "bytes");
    }

    void takesTheRestOfTheOldestLayoutFromTheName()
    {
        const auto parsed =
            parse("radix2_dim2_double_n5_ratio_2_c2c_inplace.dat", "# timings\n64\t2\t0.5\t0.25\n");
        VERIFY_OK(parsed);
        const Case& item = parsed->runs.at(0).cases.at(0);
        QCOMPARE(item.name, "64x128b5");
        QCOMPARE(item.series.at(0).samples, (std::vector{0.5, 0.25}));
    }

    void keepsOnlyWhatIsNotTheDefaultOfAToken_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("extra");
        QTest::newRow("padded real") << "real_forward_len_4_8_double_ip_batch_2_istride_10_1_R_ostride_5_1_"
                                        "HI_idist_40_odist_20_ioffset_0_0_ooffset_0_0"
                                     << "";
        QTest::newRow("inverse real")
            << "real_inverse_len_4_8_half_op_batch_2_istride_5_1_HI_ostride_8_1_R_idist_20_odist_32"
            << "";
        QTest::newRow("strided") << "complex_forward_len_8_single_op_batch_2_istride_2_CP_ostride_1_CI_idist_"
                                    "16_odist_8_ioffset_4_0_ooffset_0_0"
                                 << "istride=2, itype=CP, idist=16, ioffset=4_0";
        QTest::newRow("options") << QString(token) + "_CB_scale_multigpu_2_autoallocation_off_future"
                                 << "callback=on, scale=on, multigpu=2, autoallocation=off, future=on";
        QTest::newRow("bricks")
            << QString(token) + "_ifield_brick_lower_0_0_upper_1_8_stride_8_1_dev_1_ostride_1_CI_odist_8"
            << "ifield=brick_lower_0_0_upper_1_8_stride_8_1_dev_1";
    }

    void keepsOnlyWhatIsNotTheDefaultOfAToken()
    {
        QFETCH(QString, text);
        const auto parsed = parse("suite.dat", text.toLatin1() + "\t1\t2\n");
        VERIFY_OK(parsed);
        const Case& item = parsed->runs.at(0).cases.at(0);
        QCOMPARE(item.name, text);
        QTEST(item.parameters.toString().section(", ", 7), "extra");
    }

    void reportsABadRowAndLoadsTheRest_data()
    {
        QTest::addColumn<QByteArray>("row");
        QTest::addColumn<QString>("cause");
        QTest::newRow("cut off") << token + "0\t3\t1\t2"
                                 << "announces 3 samples but has 2";
        QTest::newRow("huge count") << token + "0\t999999999999999\t1"
                                    << "but has 1";
        QTest::newRow("decimal comma") << token + "0\t1\t0,5"
                                       << "\"0,5\" is not a time";
        QTest::newRow("nan") << token + "0\t1\tnan"
                             << "\"nan\" is not a time";
        QTest::newRow("no batch") << QByteArray("complex_forward_len_8\t1\t1") << "batch";
        QTest::newRow("noise") << QByteArray("Segmentation fault") << "neither";
    }

    void reportsABadRowAndLoadsTheRest()
    {
        QFETCH(QByteArray, row);
        QFETCH(QString, cause);
        const auto parsed = parse("suite.dat", "# title: suite\r\n" + row + "\r\n\r\n" + token + " 1 2\r\n");
        VERIFY_OK(parsed);
        QCOMPARE(parsed->problems.size(), 1);
        QCOMPARE(parsed->problems[0].line, 2);
        VERIFY_CONTAINS(parsed->problems[0].message, cause);
        QCOMPARE(parsed->runs.at(0).cases.size(), 1);
    }

    void refusesToGuessTheUnit()
    {
        const auto parsed = parse("suite.dat", "1\t64\t1\t2\t0.5\t0.25\n");
        QVERIFY(!parsed);
        VERIFY_CONTAINS(parsed.error().message, "unknown unit");
    }

    void keepsTheLastRowOfARepeatedProblem()
    {
        const auto parsed = parse("suite.dat", token + "\t1\t1000\n" + token + "\t1\t2000\n");
        VERIFY_OK(parsed);
        const auto& [info, cases] = parsed->runs.at(0);
        QCOMPARE(cases.size(), 1);
        QCOMPARE(cases[0].series.at(0).samples, std::vector{2.0});
        QCOMPARE(info.caveats.size(), 1);
    }

    void namesRunsByTheirFolders_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("origin");
        QTest::newRow("no specs") << "work/new"
                                  << "default new";
        QTest::newRow("release") << "card/rocm6.10"
                                 << "card rocm6.10";
        QTest::newRow("rerun in a tree") << "tree/nightly/run2"
                                         << "tree nightly";
    }

    void namesRunsByTheirFolders()
    {
        QFETCH(QString, folder);
        const QTemporaryDir root;
        test::writeFile(root.filePath("tree/specs.txt"), "Device info:\n    device: 0x66a1\n");
        const auto scan = scanPath(test::writeFile(root.filePath(folder + "/suite.dat"), token + "\t1\t1\n"));
        VERIFY_OK(scan);
        const RunInfo& info = scan->runs.at(0).info;
        QTEST(info.target + ' ' + info.version, "origin");
    }

    void readsSummariesAndExplainsSpeedupFiles()
    {
        const auto scan = scanPath(test::fixturePath("rocfft/summaries"));
        VERIFY_OK(scan);
        VERIFY_CONTAINS(scan->skipped.at(0).message, "speedups");
        const std::vector<Case>& cases = scan->runs.at(0).cases;
        QCOMPARE(cases.size(), 2);
        QCOMPARE(cases[0].series.at(0).summary.value().median, 5e-4);
        QVERIFY(cases[0].series[0].samples.empty());
        QCOMPARE(cases[1].parameters.toString(),
                 "length=16x32, batch=2, precision=double, direction=inverse, transform=real, "
                 "placement=out-of-place, dimension=2");
    }

    void prefersSamplesToTheirSummary()
    {
        const QTemporaryDir root;
        test::writeFile(root.filePath("suite.dat"), token + "\t1\t1000\n");
        test::writeFile(root.filePath("suite.mdat"), "token\tmedian_sample\n" + token + "\t1000\n");
        const auto scan = scanPath(root.path());
        VERIFY_OK(scan);
        QCOMPARE(scan->runs.at(0).cases.size(), 1);
        QCOMPARE(scan->runs[0].cases[0].series.at(0).samples, std::vector{1.0});
    }

    void readsTheRealTree()
    {
        REQUIRE_SHARED_FILES();
        const auto scan = scanPath(test::sharedPath("corpus/rocm/rocfft-dat"));
        VERIFY_OK(scan);
        QVERIFY(scan->problems.empty() && scan->skipped.empty());
        QStringList runs;
        for (const auto& [info, cases] : scan->runs) {
            const auto coldStarts = std::ranges::count_if(cases, [](const Case& item) {
                std::vector<double> sorted = item.series.at(0).samples;
                std::ranges::sort(sorted);
                return item.series[0].samples[0] > 10 * (sorted.at(4) + sorted.at(5)) / 2;
            });
            runs << QString("%1 %2: %3 files, %4 rows, %5 cold")
                        .arg(info.target, info.version)
                        .arg(info.sources.size())
                        .arg(cases.size())
                        .arg(coldStarts);
        }
        QCOMPARE(runs, (QStringList{"GPU-Server-1 rocm3.6: 24 files, 264 rows, 186 cold",
                                    "GPU-Server-1 rocm3.8: 26 files, 272 rows, 0 cold",
                                    "GPU-Server-1 rocm3.9: 26 files, 272 rows, 0 cold",
                                    "GPU-Server-2 rocm3.9: 24 files, 264 rows, 186 cold"}));
        const Specs& specs = scan->captures.at(0).specs;
        QCOMPARE(specs.value(spec::gpu), "Instinct MI50/MI60");
        QCOMPARE(specs.value(spec::runtime), "ROCm 3.9.0-2265");
        COMPARE_NEAR(specs.number(spec::memory).value_or(0), 31.98 * 0x1p30, 1e-9);
        COMPARE_NEAR(specs.number(spec::hostMemory).value_or(0), 503.70 * 0x1p30, 1e-9);
    }
};

QTEST_GUILESS_MAIN(TestRocfft)
#include "tst_rocfft.moc"
