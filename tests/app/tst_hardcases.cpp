#include "core/model/numbers.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace benchlens;

namespace {

struct Outcome {
    int exitCode = 0;
    QJsonObject result;
    QString errors;

    QJsonObject comparison() const { return result["comparisons"][0].toObject(); }
    QJsonArray rows() const { return comparison()["rows"].toArray(); }
};

Outcome run(const QStringList& arguments)
{
    const test::Outcome outcome = test::runBenchlens(arguments + QStringList{"--format", "json"});
    return {outcome.exitCode, outcome.json().object(), outcome.err};
}

QString fileOf(const QString& name, const QString& side)
{
    const QDir folder(test::fixturePath("cases/" + name));
    return folder.filePath(folder.entryList({side + ".*"}).value(0));
}

/// `call` is a case's folder, then any options.
Outcome compare(const QString& call, const QString& candidate = "new")
{
    QStringList words = call.split(' ');
    const QString name = words.takeFirst();
    return run(QStringList{"compare", fileOf(name, "ref"), fileOf(name, candidate)} + words);
}

/// The case, its verdict and new time / reference time. For equal times, either verdict that claims no
/// change is right: one run a side cannot rule out a small one.
QString describe(const QJsonValue& row)
{
    const QString verdict = row["verdict"].toString();
    const QString ratio =
        row["speedup"].isDouble() ? QString::asprintf(" %.3f", 1 / row["speedup"].toDouble()) : "";
    const bool isSame = ratio == " 1.000" && (verdict == "unchanged" || verdict == "inconclusive");
    return row["case"].toString() + ' ' + (isSame ? "no change" : verdict + ratio);
}

} // namespace

/// Inputs of kinds that break other tools. Each folder's expected.md gives the outcome checked here, with
/// ratios of new time to reference time.
class HardCasesTest : public QObject {
    Q_OBJECT

private slots:
    void verdicts_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::addColumn<double>("geomean");
        const auto row = [](const char* call, double timeRatio, QStringList rows) {
            rows.sort();
            QTest::newRow(call) << rows.join("; ") << 1 / timeRatio;
        };
        row("aggregates-only", 1.1, {"jumpy inconclusive 1.100", "steady regressed 1.100"});
        row("csv-preamble", 0.9, {"join<int, float>/4 improved 0.900", "probe failed"});
        row("duplicate-names", std::sqrt(1.2), {"scan regressed 1.200", "scan no change"});
        row("go-packages-and-procs", std::sqrt(1.3),
            {"Load/size=8 regressed 1.300", "Load/size=8 no change"});
        row("go-packages-and-procs --metric allocs/op", 1,
            {"Load/size=8 regressed", "Load/size=8 no change"});
        row("interrupted-run", 1.25, {"first regressed 1.250", "second removed"});
        row("jmh-forks-are-the-samples", 107.0 / 104, {"Suite.probe/avgt inconclusive 1.029"});
        row("jmh-mixed-direction", std::cbrt(1.25 * 1.25 * 1.025),
            {"Suite.boot/ss inconclusive 1.025", "Suite.encode/avgt regressed 1.250",
             "Suite.encode/thrpt regressed 1.250"});
        row("non-finite-numbers", 1.2, {"pack/64 regressed 1.200"});
        row("nvbench-other-gpu-subset", 0.5,
            {"fill N=2^10 removed", "fill N=2^20 improved 0.500", "fill N=2^30 skipped"});
        row("pytest-summary-against-samples", std::sqrt(1.2),
            {"a.py::test_parse[8] regressed 1.200", "b.py::test_parse[8] no change"});
        row("renamed-and-missing", 1,
            {"dropped removed", "fresh added", "keep no change", "sort<int>/1024 added",
             "sort_ints/1024 removed"});
        row("renamed-and-missing --rename sort_ints=sort<int>", 1.1402,
            {"dropped removed", "fresh added", "keep no change", "sort<int>/1024 regressed 1.300"});
        row("skipped-and-errored", 1.1, {"alpha regressed 1.100", "beta failed", "gamma skipped"});
        row("too-few-repetitions --test mwu", 1.5, {"once inconclusive 1.500", "thrice inconclusive 1.500"});
    }

    void verdicts()
    {
        QFETCH(double, geomean);
        const Outcome outcome = compare(QTest::currentDataTag());
        QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.errors));
        QStringList rows;
        for (const QJsonValue row : outcome.rows())
            rows << describe(row);
        rows.sort();
        QTEST(rows.join("; "), "expected");
        COMPARE_NEAR(outcome.comparison()["geomean_speedup"].toDouble(), geomean, 1e-4);
    }

    void details_data()
    {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("n");
        QTest::addColumn<double>("p");
        QTest::addColumn<QString>("note");
        const auto row = [](const char* call, const char* name, int n, double p, const char* note) {
            QTest::addRow("%s: %s", call, name) << call << name << n << p << note;
        };
        row("aggregates-only --test welch", "steady", 10, 1.4e-14, "");
        row("aggregates-only --test welch", "jumpy", 10, 0.278, "");
        row("aggregates-only --test mwu", "steady", 10, missing, "summary");
        row("csv-preamble", "probe", 0, missing, "said \"no\", stopped");
        row("jmh-forks-are-the-samples --test welch", "Suite.probe/avgt", 3, 0.41, "");
        row("jmh-mixed-direction", "Suite.boot/ss", 1, missing, "no test");
        row("nvbench-other-gpu-subset", "fill N=2^30", 0, missing, "out of memory");
        row("pytest-summary-against-samples --test welch", "b.py::test_parse[8]", 10, 1, "");
        row("skipped-and-errored", "beta", 0, missing, "newly failing: allocation failed");
        row("skipped-and-errored", "gamma", 0, missing, "skipped: needs two devices");
        row("too-few-repetitions", "once", 1, missing, "repetitions");
        row("too-few-repetitions --test mwu", "thrice", 3, 0.1, "4 a side");
    }

    void details()
    {
        QFETCH(QString, call);
        QFETCH(QString, name);
        QFETCH(double, p);
        QFETCH(QString, note);
        const QJsonArray rows = compare(call).rows();
        const auto found = std::find_if(rows.begin(), rows.end(),
                                        [&](const QJsonValue& row) { return row["case"] == name; });
        QVERIFY(found != rows.end());
        const QJsonValue row = *found;
        QTEST(row["candidate"]["n"].toInt(), "n");
        VERIFY_CONTAINS(row["note"].toString(), note);
        if (std::isnan(p))
            QVERIFY(row["p"].isNull());
        else
            COMPARE_NEAR(row["p"].toDouble(), p, 0.01);
    }

    void warnings_data()
    {
        QTest::addColumn<QString>("part");
        QTest::newRow("duplicate-names") << "order of appearance";
        QTest::newRow("interrupted-run") << "incomplete";
        QTest::newRow("go-packages-and-procs") << "CPU";
    }

    void warnings()
    {
        QFETCH(QString, part);
        const QVariant warnings = compare(QTest::currentDataTag()).comparison()["warnings"].toVariant();
        VERIFY_CONTAINS(warnings.toStringList().join('\n'), part);
    }

    void otherHardwareIsASpecDifference_data()
    {
        QTest::addColumn<QStringList>("keys");
        QTest::newRow("go-packages-and-procs") << QStringList{"cpu", "cpu_count"};
        QTest::newRow("nvbench-other-gpu-subset") << QStringList{"gpu", "compute_units"};
    }

    void otherHardwareIsASpecDifference()
    {
        QStringList keys;
        for (const QJsonValue difference :
             compare(QTest::currentDataTag()).comparison()["spec_differences"].toArray())
            keys << difference["key"].toString();
        QTEST(keys, "keys");
    }

    void threeRepetitionsAreNeverCalledUnchanged()
    {
        const QJsonArray rows = compare("too-few-repetitions").rows();
        QCOMPARE(rows.size(), 2);
        for (const QJsonValue row : rows)
            QVERIFY(row["verdict"] != "unchanged");
    }

    void aNewFailureFailsTheGate()
    {
        QCOMPARE(
            compare("skipped-and-errored --fail-on-regression --filter beta|alpha --threshold 50").exitCode,
            1);
        QCOMPARE(compare("skipped-and-errored --fail-on-regression --filter alpha --threshold 50").exitCode,
                 0);
    }

    void nonFiniteNumbersAreMissingInEitherSpelling()
    {
        QCOMPARE(compare("non-finite-numbers", "new-lowercase").rows(), compare("non-finite-numbers").rows());
        const QJsonArray all = run({"stats", fileOf("non-finite-numbers", "new")}).result["series"].toArray();
        QVERIFY(!all.isEmpty());
        QCOMPARE(all[0]["message"].toString(), "NaN stays text");
        for (const QJsonValue series : all)
            QVERIFY(series["metric"] != "hit_ratio");
    }

    void nvbenchRerunsRaiseAtMostOneAlarm()
    {
        REQUIRE_SHARED_FILES();
        const QString stem = test::sharedPath("corpus/harnesses/nvbench/copy1d-samples/copy1d_run");
        const QJsonArray rows = run({"compare", stem + "1.json", stem + "2.json"}).rows();
        QCOMPARE(rows.size(), 36);
        QVERIFY(std::count_if(rows.begin(), rows.end(), [](const QJsonValue& row) {
                    return row["verdict"] == "improved" || row["verdict"] == "regressed";
                }) <= 1);
    }

    void significantCounts_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("method");
        QTest::addColumn<int>("count");
        QTest::newRow("NVBench launches") << QStringList{"nvbench/copy1d-samples/copy1d_run1.json",
                                                         "nvbench/copy1d-samples/copy1d_run2.json"}
                                          << "mwu" << 19;
        QTest::newRow("JMH forks") << QStringList{"jmh/kapper/1.3/01/results-avgt.json", "jmh/kapper/1.5"}
                                   << "welch" << 21;
        QTest::newRow("Go") << QStringList{"go/crc32/crc-old.txt", "go/crc32/crc-new.txt"} << "mwu" << 20;
    }

    void significantCounts()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(QStringList, files);
        QFETCH(QString, method);
        const QString corpus = test::sharedPath("corpus/harnesses") + '/';
        const QJsonArray rows =
            run({"compare", corpus + files[0], corpus + files[1], "--test", method}).rows();
        const auto isSignificant = [](const QJsonValue& row) { return row["p"].toDouble(1) < 0.05; };
        QTEST(int(std::count_if(rows.begin(), rows.end(), isSignificant)), "count");
    }
};

QTEST_GUILESS_MAIN(HardCasesTest)
#include "tst_hardcases.moc"
