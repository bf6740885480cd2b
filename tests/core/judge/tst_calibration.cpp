#include "tests/support/checks.h"
#include "tests/support/inventedruns.h"

#include <QRandomGenerator>

#include <random>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// Invents runs whose noise has a named shape.
class Machine {
public:
    Machine(QString shape, double runShift) : m_shape(std::move(shape)), m_runShift(runShift) {}

    std::vector<RunPtr> record(int runs, int cases, double level)
    {
        std::vector<RunPtr> recorded;
        recorded.reserve(runs);
        for (int run = 0; run < runs; ++run) {
            std::vector<Series> series(cases);
            std::ranges::generate(series, [&] { return timed(samplesOfRun(level)); });
            recorded.push_back(inventRun(series));
        }
        return recorded;
    }

private:
    Samples samplesOfRun(double level)
    {
        const double shifted = level * std::exp(m_runShift * m_normal(m_random));
        Samples samples(15);
        std::ranges::generate(samples, [&] { return shifted * noise(); });
        if (m_shape == u"cold starts")
            samples.front() *= 30;
        return samples;
    }

    double noise()
    {
        const double z = m_normal(m_random);
        if (m_shape == u"log-normal")
            return std::exp(0.2 * z);
        if (m_shape == u"two modes")
            return (m_random() % 10 < 3 ? 1.3 : 1) + 0.01 * z;
        if (m_shape == u"even modes")
            return (m_random() % 2 == 0 ? 1.3 : 1) + 0.01 * z;
        return 1 + 0.03 * (m_shape == u"ties" ? std::round(z) : z);
    }

    QString m_shape;
    double m_runShift;
    QRandomGenerator m_random{1};
    std::normal_distribution<> m_normal;
};

bool isConsistent(const Row& row)
{
    const bool excludesNoChange = row.speedupLow > 1 || row.speedupHigh < 1;
    const bool verdictFits = row.verdict == Verdict::Regressed  ? row.speedupHigh < 1
                             : row.verdict == Verdict::Improved ? row.speedupLow > 1
                             : row.verdict == Verdict::Unchanged
                                 ? row.speedupLow > 0.98 && row.speedupHigh <= 1.02
                                 : !row.notes.isEmpty();
    return verdictFits && excludesNoChange == (row.p < 0.05) && row.speedupLow < row.speedup &&
           row.speedup < row.speedupHigh;
}

} // namespace

/// The automatic test on simulated noise. No correction is applied, so each case stands alone.
class CalibrationTest : public QObject {
    Q_OBJECT

private slots:
    void keepsItsPromises_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<int>("runs");
        QTest::addColumn<double>("runShift");
        QTest::addColumn<int>("cases");
        for (const char* shape : {"normal", "log-normal", "two modes", "even modes", "cold starts", "ties"}) {
            QTest::addRow("%s, one run", shape) << shape << 1 << 0.0 << 40;
            QTest::addRow("%s, five runs", shape) << shape << 5 << 0.0 << 40;
            QTest::addRow("%s, five shifted runs", shape) << shape << 5 << 0.05 << 40;
        }
        QTest::newRow("ten shifted runs") << "normal" << 10 << 0.05 << 40;
        QTest::newRow("a lone case, even modes") << "even modes" << 5 << 0.0 << 1;
        QTest::newRow("a lone case, one run") << "normal" << 1 << 0.0 << 1;
        QTest::newRow("a lone case, five shifted runs") << "normal" << 5 << 0.05 << 1;
    }

    void keepsItsPromises()
    {
        QFETCH(QString, shape);
        QFETCH(int, runs);
        QFETCH(double, runShift);
        QFETCH(int, cases);
        const Settings settings{.correction = Correction::None};
        // A lone shifted case comes nearest to alpha, so its rate needs the most trials to be known.
        const int trials = cases == 1 && runShift > 0 ? 3000 : 600;
        Machine machine(shape, runShift);
        double alarms = 0;
        double covered = 0;
        for (int done = 0; done < trials; done += cases) {
            const auto reference = machine.record(runs, cases, 100);
            for (const Row& row : compared(reference, machine.record(runs, cases, 100), settings).rows) {
                QVERIFY(isConsistent(row));
                alarms += row.verdict == Verdict::Improved || row.verdict == Verdict::Regressed ? 1 : 0;
            }
            for (const Row& row : compared(reference, machine.record(runs, cases, 110), settings).rows) {
                QVERIFY(isConsistent(row));
                covered += row.speedupLow <= 1 / 1.1 && 1 / 1.1 <= row.speedupHigh ? 1 : 0;
            }
        }
        qInfo("false alarms %.1f%%, coverage %.1f%%", 100 * alarms / trials, 100 * covered / trials);
        QVERIFY(alarms <= settings.alpha * trials);
        QVERIFY(covered >= 0.93 * trials);
    }

    void threadsDoNotChangeTheResult()
    {
        Machine machine("two modes", 0.02);
        const auto reference = machine.record(3, 300, 100);
        const auto candidate = machine.record(3, 300, 105);
        for (const Test test : {Test::Auto, Test::MannWhitney}) {
            std::vector<Samples> results;
            for (const char* threads : {"1", "5"}) {
                qputenv("BENCHLENS_THREADS", threads);
                Samples& numbers = results.emplace_back();
                for (const Row& row : compared(reference, candidate, {.test = test}).rows)
                    numbers.insert(numbers.end(), {row.speedupLow, row.pAdjusted, row.candidate.high});
            }
            QCOMPARE(results.front(), results.back());
        }
    }
};

QTEST_GUILESS_MAIN(CalibrationTest)
#include "tst_calibration.moc"
