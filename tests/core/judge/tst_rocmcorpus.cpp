#include "core/judge/analysis.h"
#include "core/select/library.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QTest>

using namespace benchlens;

class TestRocmCorpus : public QObject {
    Q_OBJECT

    Library m_library{{}};

    Result<AnalysisPtr> analysed(const QString& reference, const QString& candidate, const Settings& settings)
    {
        const auto selection = [&](const QString& text) {
            return m_library.select(Query::parse(test::sharedPath("corpus/rocm/" + text)).value(), Use::Side)
                .value();
        };
        return analyse(selection(reference), {selection(candidate)}, settings);
    }

private slots:
    void initTestCase() { REQUIRE_SHARED_FILES(); }

    void pairsAndAverages_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QStringList>("sides");
        QTest::addColumn<int>("pairs");
        QTest::addColumn<double>("geomean");
        const QString fft = "rocfft-dat/mi60/GPU-Server-%1";
        QTest::newRow("3.6 to 3.9") << fft << QStringList{"1/rocm3.6", "1/rocm3.9"} << 264 << 1.398284;
        QTest::newRow("3.8 to 3.9") << fft << QStringList{"1/rocm3.8", "1/rocm3.9"} << 272 << 1.435855;
        QTest::newRow("a copy") << fft << QStringList{"1/rocm3.6", "2/rocm3.9"} << 264 << 1.0;
        QTest::newRow("Vega") << "rocblas-table/vega::target=Radeon-%1,suite=gemm_ex-single_precision"
                              << QStringList{"Rx-Vega-64", "VII"} << 216 << 1.760093;
        QTest::newRow("gemm") << "hipblas-bench/multiplot/blas3/%1/gemm.csv" << QStringList{"ref", "gfx90a"}
                              << 64 << 1.731279;
        QTest::newRow("axpy") << "hipblas-bench::version=%1,suite=axpy" << QStringList{"ref", "gfx90a"} << 40
                              << 0.914876;
    }

    void pairsAndAverages()
    {
        QFETCH(QString, pattern);
        QFETCH(QStringList, sides);
        QFETCH(double, geomean);
        const auto analysis = analysed(pattern.arg(sides[0]), pattern.arg(sides[1]), {.test = Test::None});
        VERIFY_OK(analysis);
        QTEST((*analysis)->comparisons.at(0).pairCount(), "pairs");
        COMPARE_NEAR((*analysis)->comparisons[0].mean().speedup, geomean, 1e-6);
    }

    void countsFasterAndSlowerCases_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<Test>("method");
        QTest::addColumn<QString>("counts");
        QTest::newRow("3.6, Mood") << "rocm3.6" << Test::Moods << "148/39 102/0 148/39";
        QTest::newRow("3.6, Mann-Whitney") << "rocm3.6" << Test::MannWhitney << "156/39 102/0 154/36";
        QTest::newRow("3.8, Mood") << "rocm3.8" << Test::Moods << "173/13 112/0 173/13";
        QTest::newRow("3.8, Mann-Whitney") << "rocm3.8" << Test::MannWhitney << "177/16 112/0 174/16";
    }

    void countsFasterAndSlowerCases()
    {
        QFETCH(QString, reference);
        QFETCH(Test, method);
        const QString tree = "rocfft-dat/mi60/GPU-Server-1/";
        QStringList counts;
        for (const auto correction :
             {Correction::None, Correction::Bonferroni, Correction::BenjaminiHochberg}) {
            const auto analysis = analysed(tree + reference, tree + "rocm3.9",
                                           {.test = method, .correction = correction, .threshold = 0});
            VERIFY_OK(analysis);
            const Comparison& comparison = (*analysis)->comparisons.at(0);
            counts << QString("%1/%2")
                          .arg(comparison.count(Verdict::Improved))
                          .arg(comparison.count(Verdict::Regressed));
        }
        QTEST(counts.join(' '), "counts");
    }

    void givesCentresAndRates_data()
    {
        QTest::addColumn<int>("length");
        QTest::addColumn<double>("oldMean");
        QTest::addColumn<double>("gigaflops");
        QTest::addColumn<double>("gigabytes");
        QTest::newRow("small") << 2048 << 0.00894414 << 2.69419 << 1.56753;
        QTest::newRow("large") << 1048576 << 0.0110894 << 279.944 << 89.5822;
    }

    void givesCentresAndRates()
    {
        QFETCH(int, length);
        QFETCH(double, oldMean);
        QFETCH(double, gigaflops);
        QFETCH(double, gigabytes);
        const QString pattern =
            "rocfft-dat/mi60/GPU-Server-1/%2::suite=radix2_dim1_double_n1_c2c_outofplace,length=%1";
        const QString before = pattern.arg(length).arg("rocm3.6");
        const QString after = pattern.arg(length).arg("rocm3.9");
        const auto means = analysed(before, after, {.test = Test::None, .center = Center::Mean});
        const auto medians = analysed(before, after, {.test = Test::None});
        VERIFY_OK(means);
        VERIFY_OK(medians);
        COMPARE_NEAR((*means)->comparisons.at(0).rows.at(0).reference.center, oldMean, 1e-5);
        const Row& row = (*medians)->comparisons.at(0).rows.at(0);
        COMPARE_NEAR(row.item->flops / row.candidate.center, gigaflops * 1e9, 1e-5);
        COMPARE_NEAR(row.item->bytes / row.candidate.center, gigabytes * 1e9, 1e-5);
    }

    void pairsAcrossAFixedParameter_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QStringList>("sides");
        QTest::addColumn<int>("pairs");
        QTest::newRow("placement") << "rocfft-dat/mi60/GPU-Server-1/rocm3.9::dimension=2,placement=%1"
                                   << QStringList{"in-place", "out-of-place"} << 23;
        QTest::newRow("precision") << "rocblas-bench::suite=gemm,precision=%1"
                                   << QStringList{"single", "double_complex"} << 16;
        QTest::newRow("engine") << "rocrand-text::engine=%1" << QStringList{"xorwow", "sobol32"} << 10;
        QTest::newRow("library") << "%1-bench::suite=gemm,version=gfx90a" << QStringList{"rocblas", "hipblas"}
                                 << 64;
    }

    void pairsAcrossAFixedParameter()
    {
        QFETCH(QString, pattern);
        QFETCH(QStringList, sides);
        const auto analysis = analysed(pattern.arg(sides[0]), pattern.arg(sides[1]), {.test = Test::None});
        VERIFY_OK(analysis);
        QTEST((*analysis)->comparisons.at(0).pairCount(), "pairs");
    }
};

QTEST_GUILESS_MAIN(TestRocmCorpus)
#include "tst_rocmcorpus.moc"
