#include "core/report/comparisontables.h"
#include "tests/support/checks.h"
#include "tests/support/inventedruns.h"

#include <QRandomGenerator>

#include <random>

using namespace benchlens;

namespace {

using namespace benchlens::test;

class Noise {
public:
    explicit Noise(quint32 seed) : m_random(seed) {}

    double factor(double deviation) { return std::exp(deviation * m_normal(m_random)); }
    double delay(double mean) { return 1 - mean * std::log1p(-m_random.bounded(1.0)); }
    Series series(double level, double between, double within)
    {
        Samples samples(10, level * factor(between));
        std::ranges::for_each(samples, [&](double& sample) { sample *= factor(within); });
        return timed(samples);
    }

private:
    QRandomGenerator m_random;
    std::normal_distribution<> m_normal;
};

std::vector<RunPtr> runsOf(int runs, int cases, const std::function<Series(int run, int item)>& make,
                           int firstMinute = -1)
{
    std::vector<RunPtr> all;
    for (int run = 0; run < runs; ++run) {
        std::vector<Series> series;
        series.reserve(cases);
        for (int item = 0; item < cases; ++item)
            series.push_back(make(run, item));
        all.push_back(inventRun(series, {.date = firstMinute < 0 ? QDateTime()
                                                                 : QDateTime::fromSecsSinceEpoch(
                                                                       60LL * (firstMinute + 2 * run))}));
    }
    return all;
}

bool hasCaution(const Comparison& comparison, NoteKind kind)
{
    return std::ranges::count(comparison.cautions, kind, &Note::kind) > 0;
}

} // namespace

class HardVerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void moreReferenceRunsRaiseNoMoreAlarms()
    {
        std::map<int, int> failures;
        for (const int runs : {1, 5, 10}) {
            for (quint32 seed = 0; seed < 40; ++seed) {
                Noise noise(seed);
                const auto disturbed = [&](int, int) {
                    return noise.series(10 * noise.delay(0.08), 0, 0.02);
                };
                failures[runs] += compared(runsOf(runs, 40, disturbed), runsOf(1, 40, disturbed))
                                              .count(Verdict::Regressed) > 0
                                      ? 1
                                      : 0;
            }
        }
        qInfo("of 40 gates, these failed: %d, %d, %d", failures[1], failures[5], failures[10]);
        QVERIFY(failures[5] <= 4 && failures[10] <= 4);
    }

    void aSteadyCaseIsNotHiddenByNoisyOnes()
    {
        Noise noise(1);
        const auto side = [&](double level) {
            return runsOf(5, 40, [&](int, int item) {
                return item < 4 ? noise.series(level, 0.003, 0.003) : noise.series(10, 0.1, 0.05);
            });
        };
        const Comparison comparison = compared(side(10), side(11));
        QVERIFY(std::ranges::all_of(std::span(comparison.rows).first(4),
                                    [](const Row& row) { return row.verdict == Verdict::Regressed; }));
    }

    void aNoisyCaseIsNotCalledChangedAmongSteadyOnes()
    {
        int alarms = 0;
        for (quint32 seed = 0; seed < 100; ++seed) {
            Noise noise(seed);
            const auto make = [&](int, int item) { return noise.series(10, item == 0 ? 0.1 : 0.003, 0.005); };
            alarms += compared(runsOf(5, 20, make), runsOf(5, 20, make)).rows.front().verdict <
                              Verdict::Inconclusive
                          ? 1
                          : 0;
        }
        QVERIFY2(alarms <= 5, qPrintable(QString::number(alarms)));
    }

    void runsThatShiftAsAWholeKeepAlphaAndTheHeadlinesInterval()
    {
        int alarms = 0;
        int sure = 0;
        for (quint32 seed = 0; seed < 200; ++seed) {
            Noise noise(seed);
            double level = 0;
            const auto make = [&](int, int item) {
                return noise.series(level = item == 0 ? 10 * noise.factor(0.03) : level, 0.003, 0.005);
            };
            const Comparison comparison = compared(runsOf(5, 12, make), runsOf(5, 12, make));
            alarms += comparison.count(Verdict::Regressed) + comparison.count(Verdict::Improved) > 0 ? 1 : 0;
            sure += comparison.mean().low > 1 || comparison.mean().high < 1 ? 1 : 0;
        }
        qInfo("of 200 comparisons, %d had an alarm and %d a sure headline", alarms, sure);
        QVERIFY(alarms <= 10 && sure <= 14);
    }

    void runsMadeInTurnsArePaired()
    {
        Noise noise(1);
        const auto side = [&](double factor, int minute) {
            return runsOf(
                8, 10, [&](int run, int) { return noise.series(factor * std::pow(1.06, run), 0.003, 0.003); },
                minute);
        };
        QCOMPARE(compared(side(1, 0), side(1.04, 1)).count(Verdict::Regressed), 10);
        QCOMPARE(compared(side(1, -1), side(1.04, -1)).count(Verdict::Inconclusive), 10);
    }

    void aCoarseTimerSettlesNothingFinerThanATick()
    {
        const auto side = [](double a, double b, double c) {
            return runsOf(5, 3, [=](int, int item) {
                return timed(Samples(10, std::array{a, b, c}[item] * 1e-6));
            });
        };
        const Comparison comparison = compared(side(5, 5, 5), side(6, 5, 11));
        QCOMPARE(comparison.count(Verdict::Inconclusive), 2);
        QCOMPARE(comparison.rows[2].verdict, Verdict::Regressed);
        VERIFY_CONTAINS(cellOf(comparison.rows[0], Fact::Note).text, "one tick of the timer is 20%");
        QVERIFY(hasCaution(comparison, NoteKind::CoarseTimers));
    }

    void fewSamplesThatLieFarApartAreSaidTo()
    {
        const auto likely = [](const Samples& a, const Samples& b) {
            return compared({inventRun({timed(a)})}, {inventRun({timed(b)})}).rows.front().likely;
        };
        QCOMPARE(likely({100.1, 100.4, 99.8}, {113.2, 112.9, 113.4}), Verdict::Regressed);
        QCOMPARE(likely({100.1, 108.4, 92.8}, {113.2, 102.9, 123.4}), Verdict::Inconclusive);
        QCOMPARE(likely({120.3}, {10.1}), Verdict::Improved);
        QCOMPARE(likely({120.3}, {100.1}), Verdict::Inconclusive);
    }

    void preemptionIsNamed()
    {
        const auto runWith = [](const Samples& wall) {
            Run run = *inventRun({timed(wall)});
            run.cases.front().series.push_back({{"cpu_time", "s", Better::Lower}, tight(1)});
            return std::make_shared<const Run>(run);
        };
        QVERIFY(hasCaution(compared({runWith(tight(1))}, {runWith({1, 1, 2.1, 1, 1.7, 1, 1.9, 1, 2.4, 1})}),
                           NoteKind::Preempted));
        QVERIFY(!hasCaution(compared({runWith(tight(3))}, {runWith(tight(3.1))}), NoteKind::Preempted));
    }

    void theHeadlineLeavesOutWhatHasNoDirectionAndHedgesWhatIsUnsure()
    {
        const Metric widgets("widgets", "", Better::Unknown);
        VERIFY_CONTAINS(summarySentence(compared({inventRun({timed(tight(10)), {widgets, tight(100)}})},
                                                 {inventRun({timed(tight(12)), {widgets, tight(400)}})})),
                        " is 1.20× slower than  over 1 case: 1 regressed, 1 changed. Interval: ");
        const Comparison unsure = compared({inventRun({timed({10.1})})}, {inventRun({timed({12.1})})});
        VERIFY_CONTAINS(summarySentence(unsure), " appears 1.20× slower");
    }
};

QTEST_GUILESS_MAIN(HardVerdictsTest)
#include "tst_hardverdicts.moc"
