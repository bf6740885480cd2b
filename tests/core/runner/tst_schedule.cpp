#include "core/runner/commandline.h"
#include "core/runner/schedule.h"

#include <QTest>

using namespace benchlens;

class ScheduleTest : public QObject {
    Q_OBJECT

private slots:
    void aSlowCaseGetsItsShareOfTheTimeAndNoMore()
    {
        Schedule schedule(true, 0.001);
        schedule.noteProcess(0.01);
        const QHash<QString, double> costs = {{"quick", 0.02}, {"brisk", 0.05}, {"slow", 4}};
        QHash<QString, double> spent;
        for (double total = 0; total < 120;) {
            for (const Schedule::Batch& batch : schedule.nextRound(costs.keys())) {
                const QString unit = batch.units.front();
                QCOMPARE(batch.units.size(), 1);
                QCOMPARE(batch.samples, !spent.contains(unit) ? 3 : unit == u"slow" ? 1 : 6);
                schedule.noteMeasured(unit, costs[unit], unit == u"slow" ? 2 : 1e-6);
                spent[unit] += costs[unit];
                total += costs[unit];
            }
        }
        for (const double seconds : std::as_const(spent))
            QVERIFY(std::abs(seconds - 40) <= 4);
    }

    void casesShareAProcessThatIsSlowToStartUnlessTheyMayHaveBrokenOne()
    {
        Schedule schedule(true, 0.001);
        schedule.noteProcess(1);
        schedule.noteSuspect("b", 2);
        const auto batches = schedule.nextRound({"a", "b", "c"});
        QCOMPARE(batches.size(), 2U);
        QCOMPARE(batches[0].units.join(' '), "a c");
    }

    /// As Python's shlex.split does.
    void commandsAreSplitAsAShellWould()
    {
        const auto command =
            CommandLine::parse("A=1 ./b  'x \"y' \"it's \\\"z\\\" \\n\" a\\ b '' --f='^a|b$' '>' C=2");
        QCOMPARE(command->environment, QStringList("A=1"));
        QCOMPARE(command->words,
                 QStringList({"./b", "x \"y", "it's \"z\" \\n", "a b", "", "--f=^a|b$", ">", "C=2"}));
        QVERIFY(!CommandLine::parse("a >/dev/null") && !CommandLine::parse("a | b") &&
                !CommandLine::parse(" "));
    }
};

QTEST_GUILESS_MAIN(ScheduleTest)
#include "tst_schedule.moc"
