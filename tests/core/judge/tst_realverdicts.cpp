#include "core/explain/history.h"
#include "core/select/library.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QRandomGenerator>

using namespace benchlens;

namespace {

bool isAlarm(const Row& row)
{
    return row.verdict == Verdict::Improved || row.verdict == Verdict::Regressed;
}

/// In a recording, every fifth case from the first is the slowed one.
constexpr std::size_t slowedEvery = 5;

RunPtr withSlowedCasesDoubled(const Run& original)
{
    Run run = original;
    for (std::size_t index = 0; index < run.cases.size(); index += slowedEvery) {
        for (double& sample : run.cases[index].series.front().samples)
            sample *= 2;
    }
    return std::make_shared<const Run>(std::move(run));
}

struct Score {
    double alarms = 0;
    double nulls = 0;
    double found = 0;
    double denied = 0;
    double slowdowns = 0;

    void add(const std::vector<RunPtr>& reference, const std::vector<RunPtr>& same,
             const std::vector<RunPtr>& slower)
    {
        const auto rowsOf = [&](const std::vector<RunPtr>& candidate) {
            return compare(select({}, reference).value(), select({}, candidate).value(), {}).value().rows;
        };
        const std::vector<Row> rows = rowsOf(slower);
        alarms += static_cast<double>(std::ranges::count_if(rowsOf(same), isAlarm));
        nulls += static_cast<double>(rows.size());
        for (std::size_t index = 0; index < rows.size(); index += slowedEvery) {
            found += rows[index].verdict == Verdict::Regressed ? 1 : 0;
            denied += rows[index].verdict == Verdict::Unchanged ? 1 : 0;
            ++slowdowns;
        }
    }
};

} // namespace

/// The default verdicts on files whose truth is known.
class RealVerdictsTest : public QObject {
    Q_OBJECT

    Library m_library{{}};

    Selection selected(const QString& text)
    {
        return m_library.select(Query::parse(text).value(), Use::Side).value();
    }

    Comparison compared(const QString& pattern, const QString& reference, const QString& candidate,
                        const Settings& settings = {})
    {
        const QString path = test::sharedPath(pattern);
        return compare(selected(path.arg(reference)), selected(path.arg(candidate)), settings).value();
    }

    std::vector<RunPtr> runsIn(const QString& folder)
    {
        std::vector<RunPtr> runs;
        std::ranges::transform(selected(folder).picks, std::back_inserter(runs), &Pick::run);
        std::ranges::sort(runs, {}, [](const RunPtr& run) { return run->info.key; });
        return runs;
    }

private slots:
    void scoresARecording_data()
    {
        QTest::addColumn<int>("runs");
        QTest::addColumn<double>("mostFalse");
        QTest::addColumn<double>("fewestFound");
        QTest::newRow("one run a side") << 1 << 0.05 << 0.75;
        QTest::newRow("five runs a side") << 5 << 0.01 << 0.6;
        QTest::newRow("ten runs a side") << 10 << 0.01 << 0.85;
    }

    /// BENCHLENS_RECORDING names a folder written by tests/benchmarks/noisesuite/record.sh.
    void scoresARecording()
    {
        QFETCH(int, runs);
        QFETCH(double, mostFalse);
        QFETCH(double, fewestFound);
        if (!qEnvironmentVariableIsSet("BENCHLENS_RECORDING"))
            REQUIRE_SHARED_FILES();
        const QString folder = qEnvironmentVariable("BENCHLENS_RECORDING", test::sharedPath("corpus/reruns"));
        std::vector<RunPtr> same = runsIn(folder + "/same");
        std::vector<RunPtr> slower = runsIn(folder + "/slower");
        QVERIFY(same.size() >= 20 && slower.size() >= 10);

        Score score;
        QRandomGenerator random(1);
        for (std::size_t next = 1; runs == 1 && next < same.size(); ++next)
            score.add({same[next - 1]}, {same[next]}, {withSlowedCasesDoubled(*same[next])});
        for (int draw = 0; runs > 1 && draw < 40; ++draw) {
            std::ranges::shuffle(same, random);
            std::ranges::shuffle(slower, random);
            score.add({same.begin(), same.begin() + runs}, {same.end() - runs, same.end()},
                      {slower.begin(), slower.begin() + runs});
        }
        qInfo("false alarms %.1f%%, found %.0f%%, called unchanged %.1f%%", 100 * score.alarms / score.nulls,
              100 * score.found / score.slowdowns, 100 * score.denied / score.slowdowns);
        QVERIFY(score.alarms <= mostFalse * score.nulls);
        QVERIFY(score.denied <= 0.05 * score.slowdowns);
        QVERIFY(score.found >= fewestFound * score.slowdowns);
    }

    void theGateStopsBadCodeAndFewGood_data()
    {
        QTest::addColumn<int>("references");
        QTest::addColumn<int>("candidates");
        QTest::addColumn<double>("mostFalse");
        QTest::newRow("1 against 1") << 1 << 1 << 0.2;
        QTest::newRow("5 against 1") << 5 << 1 << 0.1;
        QTest::newRow("10 against 1") << 10 << 1 << 0.1;
        QTest::newRow("5 against 5") << 5 << 5 << 0.05;
    }

    void theGateStopsBadCodeAndFewGood()
    {
        QFETCH(int, references);
        QFETCH(int, candidates);
        QFETCH(double, mostFalse);
        if (!qEnvironmentVariableIsSet("BENCHLENS_RECORDING"))
            REQUIRE_SHARED_FILES();
        const QString folder = qEnvironmentVariable("BENCHLENS_RECORDING", test::sharedPath("corpus/reruns"));
        std::vector<RunPtr> same = runsIn(folder + "/same");
        std::vector<RunPtr> slower = runsIn(folder + "/slower");
        const auto stops = [&](const std::vector<RunPtr>& candidate) {
            return compare(select({}, {same.begin(), same.begin() + references}).value(),
                           select({}, candidate).value(), {})
                               ->count(Verdict::Regressed) > 0
                       ? 1
                       : 0;
        };
        constexpr int draws = 100;
        int good = 0;
        int bad = 0;
        QRandomGenerator random(1);
        for (int draw = 0; draw < draws; ++draw) {
            std::ranges::shuffle(same, random);
            std::ranges::shuffle(slower, random);
            good += stops({same.end() - candidates, same.end()});
            bad += candidates == 1 ? stops({withSlowedCasesDoubled(*same.back())})
                                   : stops({slower.begin(), slower.begin() + candidates});
        }
        qInfo("stops %d%% of good code and %d%% of bad", good, bad);
        QVERIFY(good <= mostFalse * draws);
        QVERIFY(bad >= 0.9 * draws);
    }

    void confirmsLargeChanges_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QStringList>("sides");
        QTest::addColumn<double>("factor");
        QTest::addColumn<int>("large");
        QTest::addColumn<int>("fewestConfirmed");
        QTest::newRow("rocFFT") << "corpus/rocm/rocfft-dat/mi60/GPU-Server-1/rocm%1"
                                << QStringList{"3.6", "3.9"} << 1.25 << 95 << 72;
        QTest::newRow("networks")
            << "corpus/inference/measurement-folders/heterogenous-inferencing::toolkit=openvino,target=%1"
            << QStringList{"CPU", "GPU"} << 2.0 << 23 << 22;
    }

    void confirmsLargeChanges()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(QString, pattern);
        QFETCH(QStringList, sides);
        QFETCH(double, factor);
        QFETCH(int, fewestConfirmed);
        const Comparison plain = compared(pattern, sides[0], sides[1], {.test = Test::None});
        const Comparison judged = compared(pattern, sides[0], sides[1]);
        int large = 0;
        int confirmed = 0;
        for (std::size_t index = 0; index < plain.rows.size(); ++index) {
            if (std::abs(std::log(plain.rows[index].speedup)) > std::log(factor)) {
                ++large;
                confirmed += judged.rows[index].verdict == plain.rows[index].verdict ? 1 : 0;
            }
        }
        qInfo("confirmed %d of %d", confirmed, large);
        QTEST(large, "large");
        QVERIFY(confirmed >= fewestConfirmed);
    }

    void judgesHardCases_data()
    {
        QTest::addColumn<QString>("verdicts"); // Of the paired rows, in the reference's order.
        QTest::newRow("aggregates-only/%1.json") << "regressed inconclusive";
        QTest::newRow("csv-preamble/%1.csv") << "improved";
        QTest::newRow("duplicate-names/%1.json") << "regressed inconclusive";
        QTest::newRow("go-packages-and-procs/%1.txt") << "regressed inconclusive";
        QTest::newRow("interrupted-run/%1.json") << "regressed";
        QTest::newRow("jmh-forks-are-the-samples/%1.json") << "inconclusive";
        QTest::newRow("jmh-mixed-direction/%1.json") << "regressed regressed inconclusive";
        QTest::newRow("non-finite-numbers/%1.json") << "regressed";
        QTest::newRow("nvbench-other-gpu-subset/%1.json") << "improved";
        QTest::newRow("pytest-summary-against-samples/%1.json") << "regressed inconclusive";
        QTest::newRow("skipped-and-errored/%1.json") << "regressed";
        QTest::newRow("too-few-repetitions/%1.json") << "inconclusive inconclusive";
    }

    void judgesHardCases()
    {
        REQUIRE_SHARED_FILES();
        QStringList verdicts;
        for (const Row& row : compared(QString("cases/") + QTest::currentDataTag(), "ref", "new").rows) {
            if (row.isPaired())
                verdicts << verdictName(row.verdict);
        }
        QTEST(verdicts.join(' '), "verdicts");
    }

    void mannWhitneyCountsAgreeWithSciPy()
    {
        REQUIRE_SHARED_FILES();
        const Comparison comparison = compared("corpus/rocm/rocfft-dat/mi60/GPU-Server-1/rocm%1", "3.6",
                                               "3.9", {.test = Test::MannWhitney, .threshold = 0});
        QCOMPARE(comparison.count(Verdict::Improved), 154);
        QCOMPARE(comparison.count(Verdict::Regressed), 36);
    }

    void coarseGpuTimersRaiseNoAlarm()
    {
        REQUIRE_SHARED_FILES();
        const Comparison comparison =
            compared("corpus/harnesses/nvbench/copy1d-samples/copy1d_run%1.json", "1", "2");
        QCOMPARE(comparison.pairCount(), 36);
        qInfo("%d false alarms", static_cast<int>(std::ranges::count_if(comparison.rows, isAlarm)));
        QVERIFY(std::ranges::count_if(comparison.rows, isAlarm) <= 1);
    }

    void mixedMachinesAreNoRegressions()
    {
        REQUIRE_SHARED_FILES();
        const History history =
            traceHistory(selected(test::sharedPath("corpus/harnesses/gbench-json/kokkos-history")), {})
                .value();
        QCOMPARE(history.machines.size(), 3);
        // One commit slowed the four sizes of one reduction.
        QStringList regressions;
        for (const CaseHistory& series : history.cases) {
            for (const ChangePoint& change : series.changes) {
                if (change.verdict == Verdict::Regressed)
                    regressions << series.points[change.index].run->info.version.left(7);
            }
        }
        QCOMPARE(regressions, QStringList(4, "1010663"));
    }
};

QTEST_GUILESS_MAIN(RealVerdictsTest)
#include "tst_realverdicts.moc"
