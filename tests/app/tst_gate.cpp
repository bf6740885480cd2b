#include "tests/support/checks.h"
#include "tests/support/gbenchfiles.h"
#include "tests/support/scratch.h"

using namespace benchlens;

namespace {

using test::writeFile;
using test::writeGbench;

} // namespace

class GateTest : public QObject {
    Q_OBJECT

    int exitCode(const QString& options) const { return m_user->run("compare main fix " + options).exitCode; }

    std::optional<test::Scratch> m_user;

private slots:
    void init() { m_user.emplace(); }

    void aCandidateThatIsCutOffOrAllFailsIsStopped()
    {
        const QByteArray whole =
            test::readFile(writeGbench("main/r.json", {{"a", 100}, {"b", 200}, {"c", 300}}));
        writeFile("fix/r.json", whole.left(whole.size() / 2));
        QCOMPARE(exitCode("--fail-on-regression"), 1);
        VERIFY_CONTAINS(m_user->comparison("main fix").value("gate")["reasons"][0].toString(),
                        "stopped early");
        writeGbench("fix/r.json", {{"a", 0}, {"b", 0}, {"c", 0}});
        QCOMPARE(exitCode("--fail-on-regression"), 1);
        QCOMPARE(exitCode(""), 2);
    }

    void textThatStopsInALineIsCutOffToo()
    {
        const QByteArray go = "goos: linux\nBenchmarkA-8 100 50.3 ns/op\nBenchmarkB-8 100 70.1 ns/op";
        const QByteArray csv =
            "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_"
            "occurred,error_message\n\"a\",100,50.3,50.3,ns,,,,,\n\"b\",100,70.1,70.1,ns,,,,,";
        for (const QByteArray& whole : {go, csv}) {
            writeFile("main/r.txt", whole);
            writeFile("fix/r.txt", whole);
            QCOMPARE(exitCode("--fail-on regression"), 0);
            writeFile("fix/r.txt", whole.chopped(14));
            QCOMPARE(exitCode("--fail-on regression"), 1);
        }
    }

    void eachKindFailsOnlyWhenAskedFor()
    {
        writeGbench("main/r.json", {{"a", 100}, {"b", 200}}, 1);
        writeGbench("fix/r.json", {{"a", 101}}, 1);
        QCOMPARE(exitCode("--fail-on regression"), 0);
        QCOMPARE(exitCode("--fail-on Removed"), 1);
        QCOMPARE(exitCode("--fail-on regression,inconclusive"), 1);
        QCOMPARE(exitCode("--fail-on budget"), 2);
        const QString markdown = m_user->run("compare main fix --format markdown").out;
        VERIFY_CONTAINS(markdown, "1 case measured on one side only");
        VERIFY_CONTAINS(markdown, "1 case with no confirmed change");
    }

    void theProjectFileSetsThresholdsAndBudgets()
    {
        writeGbench("main/r.json", {{"noisy/8", 1000}, {"hot/8", 1000}});
        writeGbench("fix/r.json", {{"noisy/8", 1300}, {"hot/8", 1200}});
        writeFile("benchlens.toml", "threshold = 25\n[[case]]\nmatch = '^noisy'\nthreshold = "
                                    "'50%'\n[[case]]\nmatch = 'hot'\nbudget = '1.25 us'\n");
        QCOMPARE(exitCode("--fail-on regression,budget"), 0);
        VERIFY_CONTAINS(m_user->run("compare main fix --fail-on regression --threshold 2").text(),
                        "1 case regressed: hot/8");
        writeFile("benchlens.toml", "[[case]]\nmatch = 'hot'\nbudget = '1.1 us'\n");
        VERIFY_CONTAINS(
            m_user->run("compare main fix --fail-on budget").text(),
            "exit 1: fix fails the gate: 1 case missed a budget: hot/8 with 1.2 µs against 1.1 µs");
        writeFile("benchlens.toml", "[[case]]\nmatch = 'hto'\nbudget = '1.1 us'\n");
        VERIFY_CONTAINS(m_user->run("compare main fix --fail-on budget").text(),
                        "the budget for 'hto' cannot be checked");
        writeFile("benchlens.toml", "[[case]]\nthreshold = 'five'\n");
        VERIFY_CONTAINS(m_user->run("compare main fix").text(), "benchlens.toml:2: threshold must be");
    }

    void aCommentOpensWithTheOutcomeAndStaysShort()
    {
        std::vector<test::Benchmark> before;
        std::vector<test::Benchmark> after;
        for (int index = 0; index < 300; ++index) {
            const QString name = QString("<b>|%1%2").arg(index).arg(QString(200, u'é'));
            before.push_back({name, 100});
            after.push_back({index % 3 == 1 ? name + 'x' : name, index % 3 == 0 ? 200.0 + index : 0});
        }
        writeGbench("main/r.json", before, 5);
        writeGbench("fix/r.json", after, 5);
        const QString comment = m_user->run("compare main fix --format comment").out;
        QVERIFY(comment.startsWith("### ❌ Fail: fix against main\n\n- 100 cases regressed, worst "));
        QVERIFY(comment.toUtf8().size() < 20'000 && !comment.contains("<b>|"));
        QVERIFY(comment.indexOf("297") < comment.indexOf("294"));
        VERIFY_CONTAINS(comment, "**Missing (100)**");
        writeGbench("fix/r.json", before, 5, 1);
        QVERIFY(m_user->run("compare main fix --format comment").out.startsWith("### ✅ Pass"));
    }

    void theSummaryNamesAnotherMetricThatRegressed()
    {
        for (const auto& [side, bytes] : {std::pair("main", 16), {"fix", 1600}}) {
            for (int run = 0; run < 5; ++run)
                writeFile(QString("%1/%2.txt").arg(side).arg(run),
                          QString("goos: linux\nBenchmarkX-8 100 100.%1 ns/op %2 B/op\n")
                              .arg(run + 1)
                              .arg(bytes)
                              .toUtf8());
        }
        VERIFY_CONTAINS(m_user->comparison("main fix")["summary"].toString(), "But B/op grew 100× in X.");
    }
};

QTEST_MAIN(GateTest)
#include "tst_gate.moc"
