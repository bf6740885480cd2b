#include "core/stats/sequential.h"
#include "tests/support/inventedruns.h"

#include <QRandomGenerator>
#include <QTest>

#include <random>

using namespace benchlens;

namespace {

/// A machine whose speed changes from one process to the next.
class Machine {
public:
    Machine(QString mood, quint32 seed) : m_mood(std::move(mood)), m_random(seed) {}

    /// The times of the reference and the candidate, run in random order.
    std::array<double, 2> pair(double factor)
    {
        const double first = next();
        const double second = next();
        return m_random.bounded(2) == 0 ? std::array{first, second * factor}
                                        : std::array{second, first * factor};
    }

private:
    double next()
    {
        m_level *= m_mood == u"drift" ? 1.004 : 1;
        m_inSpell = m_mood == u"spells" && m_random.bounded(1.0) < (m_inSpell ? 0.9 : 0.05);
        const double second = m_mood == u"the second is slower" && ++m_count % 2 == 0 ? 1.03 : 1;
        return m_level * second * (m_inSpell ? 1.2 + m_random.bounded(1.0) : 1) *
               std::exp(0.01 * m_normal(m_random));
    }

    QString m_mood;
    QRandomGenerator m_random;
    std::normal_distribution<> m_normal;
    double m_level = 1e-3;
    bool m_inSpell = false;
    int m_count = 0;
};

/// Judges after every round and drops what is settled, as `benchlens run` does.
std::vector<Row> measureUntilSettled(Machine& machine, const std::vector<double>& factors, double threshold,
                                     int rounds)
{
    std::array<std::vector<RunPtr>, 2> sides;
    std::vector<Row> rows(factors.size());
    for (int round = 0; round < rounds && std::ranges::count(rows, Verdict::Inconclusive, &Row::verdict) > 0;
         ++round) {
        std::array<Run, 2> runs;
        for (std::size_t index = 0; index < factors.size(); ++index) {
            const auto times = machine.pair(factors[index]);
            for (std::size_t side = 0; side < 2 && rows[index].verdict == Verdict::Inconclusive; ++side)
                runs[side].cases.push_back({.suite = QString::number(index),
                                            .name = QString::number(index),
                                            .series = {test::timed({times[side]})}});
        }
        for (const std::size_t side : {0U, 1U}) {
            runs[side].info = {.id = QString("%1/%2").arg(side).arg(round),
                               .sources = {QString::number(side)},
                               .round = QString::number(round)};
            sides[side].push_back(std::make_shared<const Run>(runs[side]));
        }
        if (round >= 5) // Nothing can be settled earlier.
            rows = test::compared(sides[0], sides[1], {.threshold = threshold}).rows;
    }
    return rows;
}

} // namespace

class RoundsTest : public QObject {
    Q_OBJECT

private slots:
    /// From exact fractions in Python.
    void theSignTestHasItsValues()
    {
        std::vector<double> values(7, 0.01);
        QCOMPARE(stats::sequentialSignP(values), 0.03163101739093553);
        QVERIFY(std::isnan(stats::sequentialInterval(values, 0.05).low));
        values = {-0.6, -0.5, -0.1};
        values.resize(13, 0.05);
        QCOMPARE(stats::sequentialSignP(values), 0.014316083679459139);

        // Of 20 values, 3 on one side give p = 0.019, and 4 give 0.103.
        values.clear();
        for (int index = 1; index <= 20; ++index)
            values.push_back(index / 1024.0);
        QCOMPARE(stats::sequentialInterval(values, 0.05).low, 4 / 1024.0);
        QCOMPARE(stats::sequentialInterval(values, 0.05).high, 17 / 1024.0);
    }

    /// Exact, by following the chance of every count of heads that has not yet raised an alarm.
    void lookingAfterEveryPairKeepsAlpha()
    {
        constexpr qint64 most = 1000;
        std::vector<double> signs(most, -0.01);
        signs.resize(2 * most, 0.01);
        std::vector<double> chances = {1};
        double alarm = 0;
        for (qint64 count = 1; count <= most; ++count) {
            chances.push_back(0);
            for (qint64 heads = count; heads >= 0; --heads) {
                chances[heads] = (chances[heads] + (heads > 0 ? chances[heads - 1] : 0)) / 2;
                if (stats::sequentialSignP(std::span(signs).subspan(most - (count - heads), count)) <= 0.05)
                    alarm += std::exchange(chances[heads], 0);
            }
        }
        qInfo("chance of ever raising an alarm: %.2f%%", 100 * alarm);
        QVERIFY(alarm > 0.03 && alarm <= 0.05);
    }

    void theGuaranteeHoldsOverAllCases_data()
    {
        QTest::addColumn<QString>("mood");
        for (const char* mood : {"steady", "drift", "spells", "the second is slower"})
            QTest::newRow(mood) << mood;
    }

    void theGuaranteeHoldsOverAllCases()
    {
        QFETCH(QString, mood);
        constexpr int trials = 30;
        int falseAlarms = 0;
        int right = 0;
        for (int seed = 0; seed < trials; ++seed) {
            Machine machine(mood, seed);
            // With a threshold of 0 nothing is ever dropped as unchanged, so every look is a chance to err.
            const auto same = measureUntilSettled(machine, {1, 1, 1, 1}, 0, 30);
            falseAlarms += std::ranges::count(same, Verdict::Inconclusive, &Row::verdict) < 4 ? 1 : 0;
            const auto mixed = measureUntilSettled(machine, {1.1, 1}, 5, 150);
            right += mixed[0].verdict == Verdict::Regressed && mixed[1].verdict == Verdict::Unchanged ? 1 : 0;
        }
        qInfo("of %d trials, %d had a false alarm and %d were settled rightly", trials, falseAlarms, right);
        QVERIFY(falseAlarms <= 4); // More has a chance of 2% at a true rate of 5%.
        QVERIFY(right >= 29);
    }
};

QTEST_GUILESS_MAIN(RoundsTest)
#include "tst_rounds.moc"
