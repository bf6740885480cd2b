#include "core/stats/bootstrap.h"
#include "core/stats/changepoints.h"
#include "core/stats/corrections.h"
#include "core/stats/distribution.h"
#include "core/stats/robust.h"
#include "core/stats/scaling.h"
#include "core/stats/significance.h"
#include "core/stats/warmup.h"
#include "tests/support/checks.h"

#include <QRandomGenerator>

#include <random>

using namespace benchlens;
using namespace benchlens::stats;

namespace {

using Values = std::vector<double>;
using Indices = std::vector<std::size_t>;

const Values skewed{10.3, 9.1,  12.8, 9.9,  10.1, 11.4, 9.6,  10.8,
                    15.2, 10.0, 9.4,  10.5, 11.0, 9.8,  10.2, 13.1};

Values sequence(double first, double step, int count)
{
    Values values(count);
    for (int index = 0; index < count; ++index)
        values[index] = first + step * index;
    return values;
}

Values joined(Values first, const Values& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Values noisy(QRandomGenerator& random, double level, int count)
{
    Values values(count);
    std::ranges::generate(values, [&] { return std::normal_distribution(level, 0.02)(random); });
    return values;
}

} // namespace

/// Expected values are SciPy 1.10's and NumPy's, unless they can be worked out by hand.
class StatsTest : public QObject {
    Q_OBJECT

private slots:
    void describes()
    {
        const Description description = describe(skewed);
        QCOMPARE(description.n, 16);
        QCOMPARE(description.mean, 10.825);
        QCOMPARE(description.median, 10.25);
        QCOMPARE(description.stddev, 1.611831256676703);
        QCOMPARE(description.stddevPopulation, 1.5606489035013609);
        QCOMPARE(description.min, 9.1);
        QCOMPARE(description.max, 15.2);
        QCOMPARE(percentileOfSorted(sortedCopy(skewed), 0.9), 12.95);
        QVERIFY(std::isnan(describe(Values{1}).stddev));
        QVERIFY(std::isnan(describe(Values{}).mean));
        QVERIFY(describe(Values(7, 0.1)).stddev == 0);
    }

    void sortsAnyNumberOfValues()
    {
        QRandomGenerator random(1);
        for (std::size_t count = 0; count < 60; ++count) {
            std::vector<double> values(count);
            std::ranges::generate(values, [&] { return random.bounded(-20, 20); });
            std::vector<double> expected = values;
            std::ranges::sort(expected);
            stats::sortValues(values);
            QCOMPARE(values, expected);
        }
    }

    void poolsSummariesLikeTheirSamples()
    {
        const std::span all(skewed);
        const Description whole =
            pool({{describe(all.first(1)), describe(all.subspan(1, 5)), describe(all.last(10))}});
        QCOMPARE(whole.n, 16);
        QCOMPARE(whole.mean, 10.825);
        QCOMPARE(whole.stddev, 1.611831256676703);
    }

    void testsAgreeWithSciPy_data()
    {
        QTest::addColumn<Values>("a");
        QTest::addColumn<Values>("b");
        QTest::addColumn<Values>("p"); // Mann-Whitney, Mood, Student, Welch
        QTest::newRow("small and exact")
            << Values{1.1, 2.3, 3.8, 4.1, 5.9} << Values{3.3, 4.7, 6.2, 7.5, 8.1, 9.6}
            << Values{0.05194805195, 0.347366151, 0.03699541197, 0.03370174849};
        QTest::newRow("one small side") << Values{4.5, 11.5, 20.5} << sequence(1, 1, 12)
                                        << Values{0.232967033, 0.8970512024, 0.07701845869, 0.3450571853};
        QTest::newRow("ties") << Values{1, 2, 2, 3, 3, 3, 4} << Values{2, 3, 4, 4, 5, 5, 6, 6}
                              << Values{0.02514476117, 0.06683960201, 0.01395168317, 0.01264387198};
        QTest::newRow("nine a side") << sequence(1, 2, 9) << sequence(6, 2, 9)
                                     << Values{0.09339767453, 0.3457785862, 0.07067428145, 0.07067428145};
        QTest::newRow("tiny p") << sequence(0, 1, 100) << sequence(200, 2, 120)
                                << Values{2.672318798e-37, 5.678033127e-41, 3.87914742e-94, 1.4079486e-84};
        QTest::newRow("negative") << Values{-3, -1, 0, 2, 5, 9} << Values{-8, -6, -5, -2, 1}
                                  << Values{0.05194805195, 0.347366151, 0.0361501618, 0.03314382175};
        QTest::newRow("all equal") << Values(5, 0.1) << Values(9, 0.1) << Values{1, 1, 1, 1};
    }

    void testsAgreeWithSciPy()
    {
        QFETCH(Values, a);
        QFETCH(Values, b);
        QFETCH(Values, p);
        for (int order = 0; order < 2; ++order) {
            COMPARE_NEAR(mannWhitney(a, b), p[0], 1e-7);
            COMPARE_NEAR(moodsMedian(a, b), p[1], 1e-7);
            COMPARE_NEAR(student(describe(a), describe(b)).p(), p[2], 1e-7);
            COMPARE_NEAR(welch(describe(a), describe(b)).p(), p[3], 1e-7);
            std::swap(a, b);
        }
    }

    void correctsForTheNumberOfTests()
    {
        const Values p{0.04, missing, 0.01, 0.03, 0.6};
        const std::vector<std::pair<Values, Values>> results{
            {benjaminiHochberg(p), {0.16 / 3, missing, 0.04, 0.16 / 3, 0.6}},
            {holm(p), {0.09, missing, 0.04, 0.09, 0.6}},
            {bonferroni(p), {0.16, missing, 0.04, 0.12, 1}}};
        for (const auto& [actual, expected] : results) {
            for (std::size_t index = 0; index < p.size(); ++index)
                QCOMPARE(actual[index], expected[index]);
        }
    }

    void bootstrapAgreesWithResampling()
    {
        Values others(skewed.begin(), skewed.end() - 1);
        for (std::size_t index = 0; index < others.size(); ++index)
            others[index] = others[index] * 1.2 + static_cast<double>(index) / 10;
        // From 400,000 resamples: the centre's interval, then the ratio's.
        const std::vector<std::pair<decltype(&Bootstrap::ofMin), Values>> centers{
            {Bootstrap::ofMedian, {9.9, 11.0, 1.1518, 1.3798}},
            {Bootstrap::ofMean, {10.1375, 11.6563, 1.1321, 1.3768}},
            {Bootstrap::ofMin, {9.1, 9.8, 1.1479, 1.3385}}};
        for (const auto& [resampled, expected] : centers) {
            const Bootstrap draws = resampled(sortedCopy(skewed));
            const Range ratio = resampled(sortedCopy(others)).ratioInterval(draws, 0.05);
            COMPARE_NEAR(draws.interval(0.05).low, expected[0], 0.006);
            COMPARE_NEAR(draws.interval(0.05).high, expected[1], 0.006);
            COMPARE_NEAR(ratio.low, expected[2], 0.006);
            COMPARE_NEAR(ratio.high, expected[3], 0.006);
        }
        // The median of n evenly spread values has an error of sqrt(n) / 2 places.
        const Range large = Bootstrap::medianInterval(sequence(0, 1, 10001), 0.05);
        COMPARE_NEAR(large.high - large.low, 196, 0.02);
        QVERIFY(std::isnan(
            Bootstrap::ofMin(Values{1, 2}).ratioInterval(Bootstrap::ofMin(Values{0, 2}), 0.05).low));
    }

    void trimsAndWinsorises()
    {
        const Location location = trimmedMean(sortedCopy(skewed), 0, 8);
        QCOMPARE(location.value, 9.7625);
        QCOMPARE(location.variance, 0.03114955357142852);
        QCOMPARE(location.freedom, 7.0);
    }

    void findsWarmup_data()
    {
        QTest::addColumn<Values>("samples");
        QTest::addColumn<int>("count");
        const Values steady{10, 10.2, 9.9, 10.1, 10, 10.3, 9.8, 10.1};
        QTest::newRow("steady") << steady << 0;
        QTest::newRow("cold start") << joined({500}, steady) << 1;
        QTest::newRow("slow decay") << joined({80, 30, 14}, steady) << 3;
        QTest::newRow("later spike") << joined({10, 500}, steady) << 0;
        QTest::newRow("fast start") << joined({2}, steady) << 0;
        QTest::newRow("two modes") << Values{15, 10, 15, 10, 10, 15, 10, 15, 15, 10} << 0;
        QTest::newRow("too few") << Values{500, 10, 10} << 0;
    }

    void findsWarmup()
    {
        QFETCH(Values, samples);
        QFETCH(int, count);
        QCOMPARE(detectWarmup(samples, true), count);
        std::ranges::transform(samples, samples.begin(), [](double time) { return 1 / time; });
        QCOMPARE(detectWarmup(samples, false), count);
    }

    void noticesDriftAndModes()
    {
        const Values ramp = sequence(100, 1, 30);
        QVERIFY(drifts(ramp, ramp));
        QVERIFY(!drifts(skewed, sortedCopy(skewed)));
        QVERIFY(!drifts(sequence(100, 0.01, 30), sequence(100, 0.01, 30)));
        QVERIFY(hasTwoModes(joined(sequence(100, 0.1, 20), sequence(130, 0.1, 10))));
        QVERIFY(!hasTwoModes(joined(sequence(100, 0.1, 28), {130, 131})));
        QVERIFY(!hasTwoModes(ramp));
    }

    void shapesDistributions()
    {
        const Values sorted = sortedCopy(skewed);
        const Box box = boxOf(sorted);
        QCOMPARE(box.lowQuartile, 9.875);
        QCOMPARE(box.highQuartile, 11.1);
        QCOMPARE(box.highWhisker, 12.8);
        QCOMPARE(box.outliers, (Values{13.1, 15.2}));
        QCOMPARE(histogram(sorted, {10, 13.1}, 2), (std::vector<qint64>{8, 2}));
        QCOMPARE(suggestedBinCount(sorted, {9.1, 15.2}), 7);

        const auto curve = density(sorted, {9, 12}, 31);
        COMPARE_NEAR(curve[10].height, 0.41482774, 0.01);
        COMPARE_NEAR(curve[20].height, 0.21880716, 0.01);
        QVERIFY(density(Values(5, 1)).empty());

        const auto steps = cumulative(sequence(1, 1, 1001), 3);
        QCOMPARE(steps.size(), 3);
        QCOMPARE(steps[1].value, 501.0);
        QCOMPARE(steps[1].height, 501.0 / 1001);
        QCOMPARE(steps[2].height, 1.0);
    }

    void fitsScaling()
    {
        const Values sizes{1e3, 1e4, 1e5, 1e6, 1e9};
        const auto fitted = [&](auto cost) {
            Values costs(sizes.size());
            std::ranges::transform(sizes, costs.begin(), cost);
            return fitScaling(sizes, costs).value();
        };
        const ScalingFit gpu = fitted([](double size) { return 2e-5 + 1e-10 * size; });
        const ScalingFit cpu = fitted([](double size) { return 2e-6 + 1e-9 * size; });
        COMPARE_NEAR(gpu.overhead, 2e-5, 1e-9);
        COMPARE_NEAR(gpu.perElement, 1e-10, 1e-9);
        COMPARE_NEAR(crossover(gpu, cpu).value(), 2e4, 1e-9);
        QVERIFY(!crossover(gpu, gpu));

        const ScalingFit steep = fitted([](double size) { return 3 * std::pow(size, 1.5); });
        COMPARE_NEAR(steep.exponent, 1.5, 1e-9);
        COMPARE_NEAR(steep.coefficient, 3, 1e-9);
        QVERIFY(steep.overhead >= 0 && steep.linearError > steep.powerError);
        QVERIFY(!fitScaling(Values{1, 2, 2, 0}, Values{1, 2, 3, 4}));
    }

    void placesStepsAndLeavesFlatSeries()
    {
        constexpr int trials = 300;
        QRandomGenerator random(1);
        int placed = 0;
        int falseSteps = 0;
        for (int trial = 0; trial < trials; ++trial) {
            const int at = 5 + trial % 50;
            const Values before = noisy(random, 0, at);
            const Indices steps =
                findSteps(joined(before, noisy(random, std::log(1.1), 60 - at)), 0.02, 0.05);
            placed += steps.size() == 1 && std::abs(static_cast<int>(steps.front()) - at) <= 1 ? 1 : 0;
            falseSteps += findSteps(noisy(random, 0, 60), 0.02, 0.05).empty() ? 0 : 1;
        }
        qInfo("placed %d and invented %d of %d", placed, falseSteps, trials);
        QVERIFY(placed >= 0.95 * trials);
        QVERIFY(falseSteps <= 0.05 * trials);
    }

    void tellsStepsFromDisturbances()
    {
        const auto withBump = [](int length, int after) {
            return findSteps(joined(joined(Values(20, 0), Values(length, 1)), Values(after, 0)), 0.02, 0.05);
        };
        QCOMPARE(withBump(1, 20), Indices());
        QCOMPARE(withBump(3, 20), Indices());
        QCOMPARE(withBump(6, 20), (Indices{20, 26}));
        QCOMPARE(withBump(1, 0), Indices());
        QCOMPARE(withBump(2, 0), Indices{20});
    }
};

QTEST_GUILESS_MAIN(StatsTest)
#include "tst_stats.moc"
