#include "core/report/wording.h"
#include "tests/support/checks.h"
#include "tests/support/inventedruns.h"

using namespace benchlens;
using namespace benchlens::test;

Q_DECLARE_METATYPE(Series)

namespace {

Comparison onePair(const Series& reference, const Series& candidate, const Settings& settings = {})
{
    return compared({inventRun({reference})}, {inventRun({candidate})}, settings);
}

Series summarised(double mean, double deviation, qint64 n = 10)
{
    return {.metric = metrics::time(), .summary = Summary{.n = n, .mean = mean, .stddev = deviation}};
}

Series counter(Better better, Samples samples)
{
    return {Metric("count", "", better), std::move(samples)};
}

/// One run for each factor, with the samples scaled by it.
std::vector<RunPtr> reruns(const Samples& samples, const Samples& factors,
                           const Metric& metric = metrics::time())
{
    std::vector<RunPtr> runs;
    for (const double factor : factors) {
        Samples scaled = samples;
        for (double& sample : scaled)
            sample *= factor;
        runs.push_back(inventRun({{metric, scaled}}));
    }
    return runs;
}

const Samples steadyLuck{1, 1.002, 0.998, 1.001, 0.999};

} // namespace

class JudgeTest : public QObject {
    Q_OBJECT

private slots:
    void verdicts_data()
    {
        QTest::addColumn<Series>("reference");
        QTest::addColumn<Series>("candidate");
        QTest::addColumn<QString>("test");
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<double>("speedup");
        QTest::addColumn<QString>("note");
        const auto row = [](const char* name, const Series& reference, const Series& candidate,
                            const QStringList& tests, const char* verdict, double speedup,
                            const char* note = "") {
            for (const QString& test : tests)
                QTest::addRow("%s, %s", name, qPrintable(test))
                    << reference << candidate << test << verdict << speedup << note;
        };
        const QStringList named{"mwu", "moods", "ttest", "welch", "none"};
        const QStringList all = named + QStringList{"auto"};
        const Series base = timed(tight(100));
        row("slower", base, timed(tight(110)), all, "regressed", 1 / 1.1);
        row("faster", base, timed(tight(80)), all, "improved", 1.25);
        row("below the threshold", base, timed(tight(100.5)), named, "unchanged", 1 / 1.005);
        row("at the threshold", timed({100e-9}), timed({102e-9}), {"none"}, "regressed", 1 / 1.02);
        row("equal, without reruns", base, base, {"auto"}, "inconclusive", 1, "more reruns");
        row("higher is better", counter(Better::Higher, tight(100)), counter(Better::Higher, tight(80)), all,
            "regressed", 0.8);
        row("no direction", counter(Better::Unknown, tight(100)), counter(Better::Unknown, tight(80)), all,
            "changed", 0.8);
        row("zero to one", counter(Better::Lower, Samples(10, 0)), counter(Better::Lower, Samples(10, 1)),
            all, "regressed", missing, "no ratio");
        row("zero to zero", counter(Better::Lower, Samples(10, 0)), counter(Better::Lower, Samples(10, 0)),
            all, "unchanged", 1);
        row("constant", timed(Samples(10, 3.217)), timed(Samples(10, 3.217)), all, "unchanged", 1);
        row("negative", counter(Better::Higher, tight(-100)), counter(Better::Higher, tight(-50)), all,
            "improved", missing, "no ratio");
        row("once", timed({100}), timed({150}), {"auto", "mwu", "ttest", "welch"}, "inconclusive", 1 / 1.5,
            "repetitions are needed");
        row("thrice", timed({99, 100, 101}), timed({149, 150, 151}), {"auto", "mwu"}, "inconclusive", 1 / 1.5,
            "at least 4 a side");
        row("steady summaries", summarised(100, 1), summarised(110, 1), {"auto", "welch", "ttest"},
            "regressed", 1 / 1.1);
        row("jumpy summaries", summarised(100, 20), summarised(110, 20), {"auto", "welch"}, "inconclusive",
            1 / 1.1);
        row("ranked summaries", summarised(100, 1), summarised(110, 1), {"mwu", "moods"}, "inconclusive",
            1 / 1.1, "raw samples");
        row("summary and samples", summarised(100, 1), timed(tight(120)), {"auto", "welch"}, "regressed",
            1 / 1.2);
        row("no count", summarised(100, 1, 0), summarised(150, 1, 0), {"auto", "welch"}, "inconclusive",
            1 / 1.5, "a count");
        row("bare means", summarised(100, missing, 0), summarised(150, missing, 0), {"auto", "welch"},
            "inconclusive", 1 / 1.5, "threshold alone");
        row("forks", {.metric = metrics::time(), .samples = {100, 104, 108}, .independent = true},
            {.metric = metrics::time(), .samples = {150, 156, 162}, .independent = true}, {"auto"},
            "regressed", 1 / 1.5);
    }

    void verdicts()
    {
        QFETCH(Series, reference);
        QFETCH(Series, candidate);
        QFETCH(QString, test);
        QFETCH(QString, note);
        const Comparison comparison =
            onePair(reference, candidate, {.test = optionNamed<Test>(test).value()});
        const Row& row = comparison.rows.front();
        QTEST(verdictName(row.verdict), "verdict");
        QTEST(row.speedup, "speedup");
        QTEST(comparison.mean().speedup, "speedup");
        VERIFY_CONTAINS(wordedInLine(row.notes), note);
    }

    void welchReadsSummaries()
    {
        const Row row = onePair(summarised(100, 20), summarised(110, 20), {.test = Test::Welch}).rows.front();
        COMPARE_NEAR(row.p, 0.278, 0.002);
        COMPARE_NEAR(row.reference.high, 100 + 2.262157 * 20 / std::sqrt(10), 1e-6);
    }

    void centersAndBands()
    {
        const Series samples = timed({1, 2, 3, 4, 10});
        const std::vector<std::pair<Center, double>> centers{
            {Center::Auto, 3}, {Center::Median, 3}, {Center::Mean, 4}, {Center::Min, 1}};
        for (const Test test : {Test::Auto, Test::MannWhitney}) {
            for (const auto& [center, expected] : centers) {
                const Settings settings{.test = test, .center = center, .interval = Interval::Stdev};
                const Measured side = onePair(samples, samples, settings).rows.front().reference;
                QCOMPARE(side.center, expected);
                QCOMPARE(side.high, 4 + 2 * std::sqrt(12.5));
            }
        }
    }

    void warmupFollowsTheSettings()
    {
        Samples cold = tight(100);
        cold.insert(cold.begin(), {9000, 400});
        const auto kept = [&](const Settings& settings) {
            return onePair(timed(cold), timed(cold), settings).rows.front().reference.n;
        };
        QCOMPARE(kept({}), 10);
        QCOMPARE(kept({.test = Test::Welch}), 12);
        QCOMPARE(kept({.test = Test::Welch, .detectWarmup = true}), 10);
        QCOMPARE(kept({.warmup = 5}), 7);
        QCOMPARE(kept({.warmup = 99}), 1);
        VERIFY_CONTAINS(worded(onePair(timed(cold), timed(tight(100))).cautions).join(' '),
                        "2 warm-up samples");
    }

    void namedTestsPoolRerunsWhileAutoWeighsThem()
    {
        const auto reference = reruns(tight(100), {1, 1.04, 1.08});
        const auto candidate = reruns(tight(100), {1.03, 1.07, 1.11});
        const Comparison pooled = compared(reference, candidate, {.test = Test::Welch});
        QCOMPARE(pooled.rows.front().reference.n, 30);
        QCOMPARE(pooled.rows.front().reference.runs, 3);
        QCOMPARE(pooled.rows.front().verdict, Verdict::Regressed);
        VERIFY_CONTAINS(worded(pooled.cautions).join(' '), "pools the samples");

        const Row row = compared(reference, candidate).rows.front();
        QCOMPARE(row.verdict, Verdict::Inconclusive);
        QVERIFY(row.p > 0.41 &&
                row.p < 0.5); // Welch's test on the three levels gives 0.41, before its error is widened.
        QVERIFY(row.rerunsNeeded > 5 && row.detectable > 0.05);
    }

    void seesThroughDisturbedRuns()
    {
        const Samples luck{1, 1.4, 1.003, 1.25, 0.998, 1.001, 1.5, 1.3, 1.002, 1.45};
        const Row times = compared(reruns(tight(100), luck), reruns(tight(110), luck)).rows.front();
        QCOMPARE(times.verdict, Verdict::Regressed);
        VERIFY_CONTAINS(times.method, "fast end");
        COMPARE_NEAR(times.reference.center, 99.1, 0.001);

        Samples inverse = luck;
        std::ranges::transform(luck, inverse.begin(), [](double factor) { return 1 / factor; });
        const Row rates = compared(reruns(tight(110), inverse, metrics::flops()),
                                   reruns(tight(100), inverse, metrics::flops()))
                              .rows.front();
        QCOMPARE(rates.verdict, Verdict::Regressed);
        COMPARE_NEAR(rates.candidate.center, 100.9, 0.001);
    }

    void aSteadyFastEndDoesNotHideTheRest()
    {
        const auto slowedAfter = [](std::size_t steady) {
            Samples samples = tight(100);
            std::ranges::sort(samples);
            for (std::size_t index = steady; index < samples.size(); ++index)
                samples[index] *= 1.3;
            return compared(reruns(tight(100), steadyLuck), reruns(samples, steadyLuck)).rows.front();
        };
        QCOMPARE(slowedAfter(10).verdict, Verdict::Unchanged);
        QCOMPARE(slowedAfter(3).verdict, Verdict::Regressed);
        QCOMPARE(slowedAfter(9).verdict, Verdict::Inconclusive);
        VERIFY_CONTAINS(wordedInLine(slowedAfter(9).notes), "tail");
    }

    void rerunsOfOneSideJudgeASingleValue()
    {
        const auto baseline = reruns({100}, {1, 1.05, 0.95, 1.02, 0.97, 1.04});
        QCOMPARE(compared(baseline, reruns({108}, {1})).rows.front().verdict, Verdict::Inconclusive);
        QCOMPARE(compared(baseline, reruns({130}, {1})).rows.front().verdict, Verdict::Regressed);
    }

    void aQuietSuiteVouchesForItsSingleRuns()
    {
        std::vector<Series> reference(40, timed(tight(100)));
        std::vector<Series> candidate = reference;
        candidate[7] = timed(tight(110));
        const Comparison comparison = compared({inventRun(reference)}, {inventRun(candidate)});
        QCOMPARE(comparison.rows[7].verdict, Verdict::Regressed);
        QCOMPARE(comparison.count(Verdict::Unchanged), 39);

        candidate.assign(40, timed(tight(70)));
        QCOMPARE(compared({inventRun(reference)}, {inventRun(candidate)}).count(Verdict::Improved), 40);
    }

    void evenASmallSuiteVouches()
    {
        const Series wider = timed({97, 98, 98.5, 99, 100, 100.5, 101, 102, 102.5, 103});
        Series slower = wider;
        std::ranges::transform(wider.samples, slower.samples.begin(), [](double time) { return time * 1.2; });
        const Comparison comparison =
            compared({inventRun({wider, wider, wider})}, {inventRun({wider, slower, wider})});
        QCOMPARE(comparison.rows[1].verdict, Verdict::Regressed);
    }

    void warnsOnlyWhenItMatters()
    {
        QCOMPARE(worded(compared(reruns(tight(100), steadyLuck), reruns(tight(110), steadyLuck)).cautions),
                 QStringList());

        RunInfo before;
        RunInfo after;
        before.specs.add({spec::cpuCount, "8"});
        before.specs.add({spec::buildType, "release"});
        before.specs.add({spec::host, "one"});
        after.specs.add({spec::cpuCount, "4"});
        after.specs.add({spec::buildType, "debug"});
        after.specs.add({spec::host, "two"});
        after.specs.add({spec::load, "7.5"});
        after.specs.add({spec::frequencyScaling, "on"});
        Samples stepping = tight(100);
        std::ranges::copy(tight(130), std::back_inserter(stepping));
        const QString warnings =
            worded(compared({inventRun({timed(tight(100))}, before)}, {inventRun({timed(stepping)}, after)})
                       .cautions)
                .join('\n');
        for (const char* part :
             {"hardware differs (CPU count: 8 → 4)", "release → debug", "up to 7.5", "frequency scaling",
              "only one run", "smallest change", "drift", "two modes"})
            VERIFY_CONTAINS(warnings, QString(part));
        QVERIFY(!warnings.contains("Host"));
    }

    void extremeValuesGiveNoNonsense()
    {
        const std::vector<Samples> extremes{{1e308, -1e308, 1e308, 0, 5},
                                            Samples(6, 1e308),
                                            Samples(6, 5e-324),
                                            {0, 0, 0, 1, 1},
                                            tight(1),
                                            {-1}};
        for (const Test test : {Test::Auto, Test::MannWhitney, Test::Moods, Test::Welch}) {
            for (const Samples& reference : extremes) {
                for (const Samples& candidate : extremes) {
                    for (const Samples& luck : {Samples{1}, Samples{1, 0.9, 0.8}}) {
                        const Row row =
                            compared(reruns(reference, luck), reruns(candidate, luck), {.test = test})
                                .rows.front();
                        QVERIFY(!(row.p < 0 || row.p > 1 || row.speedup <= 0 || std::isinf(row.speedup)));
                    }
                }
            }
        }
    }
};

QTEST_GUILESS_MAIN(JudgeTest)
#include "tst_judge.moc"
