#include "core/explain/history.h"
#include "core/report/wording.h"
#include "tests/support/checks.h"
#include "tests/support/inventedruns.h"

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// One single-sample run for each letter, on the machine that it names: "b" is 50% slower than "a", and a
/// capital runs code that is 20% slower.
std::vector<RunPtr> nightlies(const QString& letters)
{
    std::vector<RunPtr> runs;
    for (const QChar letter : letters) {
        const bool slowMachine = letter.toLower() == 'b';
        RunInfo info;
        info.specs.add({spec::cpu, slowMachine ? "Slow" : "Fast"});
        const double level = (slowMachine ? 150 : 100) * (letter.isUpper() ? 1.2 : 1);
        runs.push_back(inventRun({timed({tight(level)[runs.size() % 10]})}, info));
    }
    return runs;
}

History traced(const std::vector<RunPtr>& runs)
{
    return traceHistory(selectTogether({{{}, runs}}, {}, Use::Listing).front().value(), {}).value();
}

/// "8 regressed, 12 changed".
QString changesOf(const History& history)
{
    QStringList changes;
    for (const ChangePoint& change : history.cases.front().changes)
        changes << QString("%1 %2").arg(change.index).arg(verdictName(change.verdict));
    return changes.join(", ");
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

private slots:
    void ordersByDate()
    {
        const auto order = [](const QStringList& newestFirst) {
            std::vector<RunPtr> runs;
            QDateTime date(QDate(2024, 5, 20), QTime(12, 0), Qt::UTC);
            for (const QString& version : newestFirst) {
                date = date.addDays(-1);
                runs.push_back(inventRun({timed({1})}, {.version = version, .date = date}));
            }
            return traced(runs).runLabels;
        };
        QCOMPARE(order({"v3.9", "v3.10", "v3.8"}), QStringList({"v3.8", "v3.10", "v3.9"}));
        QCOMPARE(order({"1234567", "9ab01cd", "0fe3a21"}), QStringList({"0fe3a21", "9ab01cd", "1234567"}));
    }

    void tellsCodeFromHardware_data()
    {
        QTest::addColumn<QString>("letters");
        QTest::addColumn<QString>("changes");
        QTest::newRow("flat") << "aaaaaaaaaaaaaaaa"
                              << "";
        QTest::newRow("a step") << "aaaaaaaaAAAAAAAA"
                                << "8 regressed";
        QTest::newRow("a short history") << "aaaAAA"
                                         << "3 regressed";
        QTest::newRow("a step, then its fix") << "aaaaaaaaAAAAAAaaaaaaa"
                                              << "8 regressed, 14 improved";
        QTest::newRow("a spike") << "aaaaaaaAaaaaaaaa"
                                 << "";
        QTest::newRow("a new machine") << "aaaaaaaabbbbbbbb"
                                       << "8 changed";
        QTest::newRow("a new machine, then a step") << "aaaaaaaabbbbbbbbBBBBBB"
                                                    << "8 changed, 16 regressed";
        QTest::newRow("mixed machines") << "aabaabbabaaabbaabaab"
                                        << "2 changed";
        QTest::newRow("mixed machines, and a step") << "aabaabbabaaAABBAABAABA"
                                                    << "2 changed, 11 regressed";
        QTest::newRow("one run") << "a"
                                 << "";
    }

    void tellsCodeFromHardware()
    {
        QFETCH(QString, letters);
        const History history = traced(nightlies(letters));
        QTEST(changesOf(history), "changes");
        for (const ChangePoint& change : history.cases.front().changes) {
            const bool hardware = change.verdict == Verdict::Changed;
            QCOMPARE(wordedInLine(change.cause), hardware ? "hardware changed (CPU: Fast → Slow)" : "");
            COMPARE_NEAR(change.speedup,
                         hardware                              ? 1 / 1.5
                         : change.verdict == Verdict::Improved ? 1.2
                                                               : 1 / 1.2,
                         0.015);
        }
    }

    void aChangeNamesTheRunsToCompare()
    {
        const auto runs = nightlies("aabaabbabaaAABBAABAABA");
        const ChangePoint change = traced(runs).cases.front().changes.back();
        const Comparison comparison =
            compare(select(change.before, runs).value(), select(change.after, runs).value(), {}).value();
        QCOMPARE(comparison.rows.front().verdict, Verdict::Regressed);
        QCOMPARE(comparison.rows.front().reference.runs, 7);
        QVERIFY(comparison.specDifferences.empty());
    }

    void fewVersionsAreComparedByTheirSamples()
    {
        RunInfo newDriver{.version = "3"};
        newDriver.specs.add({spec::driver, "2.0"});
        RunInfo oldDriver{.version = "2"};
        oldDriver.specs.add({spec::driver, "1.0"});
        const History history =
            traced({inventRun({timed(tight(100))}, {.version = "1"}),
                    inventRun({timed(tight(101))}, oldDriver), inventRun({timed(tight(50.5))}, newDriver)});
        QCOMPARE(changesOf(history), "2 improved");
        QCOMPARE(history.cases.front().changes.front().speedup, 2.0);
        VERIFY_CONTAINS(wordedInLine(history.cases.front().changes.front().cause), "Driver: 1.0 → 2.0");
        QVERIFY(history.cases.front().points.front().measured.low < 100);
    }
};

QTEST_GUILESS_MAIN(HistoryTest)
#include "tst_history.moc"
