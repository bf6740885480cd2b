#include "core/model/key.h"
#include "core/model/units.h"
#include "tests/support/checks.h"

using namespace benchlens;

class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void versionsSortNaturally()
    {
        QStringList versions = {"rocm3.10", "rocm4.0.0-6132", "ROCm3.8", "rocm3.9", "rocm3.9.1"};
        std::ranges::sort(versions, naturalLess);
        QCOMPARE(versions, QStringList({"ROCm3.8", "rocm3.9", "rocm3.9.1", "rocm3.10", "rocm4.0.0-6132"}));
        QVERIFY(naturalLess(u"01", u"1") != naturalLess(u"1", u"01"));
    }

    void numbersMustBeWhole()
    {
        QCOMPARE(parseNumber(std::string_view("4.5e-3")), 0.0045);
        QCOMPARE(parseNumber(u"+7"), 7.0);
        for (const char* text : {"", "1,5", "12 ms", " 1", "+-1"})
            QVERIFY2(!parseNumber(std::string_view(text)), text);
    }

    void parametersKeepOrderAndAnyText()
    {
        Parameters parameters{{"length", "64"},
                              {"name", "a=b,\x1e"
                                       "c"},
                              {"mode", "sync"}};
        parameters.set("length", 1048576);
        parameters.remove(u"mode");
        QCOMPARE(parameters.toString(), "length=1048576, name=a=b, c");
        QCOMPARE(parameters.number(u"length"), 1048576.0);
        QVERIFY(!parameters.number(u"name"));
        QVERIFY(!parameters.contains(u"mode"));
        QCOMPARE(Parameters::fromPacked(parameters.packed()), parameters);
    }

    void equalKeysShareANumber()
    {
        constexpr int distinct = 1000;
        std::vector<Case> cases;
        std::vector<std::size_t> expected;
        for (int index = 0; index < 3 * distinct; ++index) {
            const QString size = QString::number(index % distinct);
            cases.push_back({.suite = "s",
                             .parameters = index < distinct ? Parameters{{"n", size}, {"k", "1"}}
                                                            : Parameters{{"k", "1"}, {"n", size}}});
            expected.push_back(index % distinct);
        }
        std::vector<Key> keys(cases.begin(), cases.end());
        // A metric is not in a key's hash, so this one collides.
        keys.emplace_back(cases.front(), metrics::energy());
        expected.push_back(distinct);
        QCOMPARE(numbered(keys).numbers, expected);
        QCOMPARE(numbered(keys).distinct, distinct + 1);
        QVERIFY(numbered({}).numbers.empty());
    }

    void aCopiedSeriesHasItsOwnSummary()
    {
        const Series original{.summary = Summary{.mean = 1}};
        Series copy = original;
        copy.summary->mean = 2;
        QCOMPARE(original.summary->mean, 1.0);
        copy = {};
        QVERIFY(!copy.summary && std::isnan(copy.summary.orDefault().mean));
    }

    void metricsAnswerToAliases()
    {
        const Metric single = metrics::time().withAliases({"single"});
        QVERIFY(single == metrics::time());
        QVERIFY(single.answersTo(u"Single"));
        QVERIFY(!metrics::time().answersTo(u"single"));
        QVERIFY(metrics::throughput("B/s") != metrics::throughput("items/s"));
    }

    void valuesTakeReadableUnits()
    {
        QCOMPARE(formatValue(4.18085e-05, "s"), "41.81 µs");
        QCOMPARE(formatValue(0.001, "s"), "1 ms");
        QCOMPARE(formatValue(2.79944e11, "FLOP/s"), "279.9 GFLOP/s");
        QCOMPARE(formatValue(32.0 * (1 << 30), "B"), "32 GiB");
        QCOMPARE(formatValue(34812.1, "tokens/s"), "34812 tokens/s");
        QCOMPARE(formatValue(missing, "s"), "");
        QCOMPARE(formatSize(4096), "4Ki");
        QCOMPARE(formatSize(1000), "1000");
        QCOMPARE(formatSpeedup(1.398284), "1.40×");
        QCOMPARE(spec::displayValue(spec::clock, "1800000000"), "1.8 GHz");
    }
};

QTEST_GUILESS_MAIN(ModelTest)
#include "tst_model.moc"
