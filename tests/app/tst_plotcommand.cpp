#include "tests/support/checks.h"
#include "tests/support/drawing.h"
#include "tests/support/fftfiles.h"
#include "tests/support/loadtests.h"
#include "tests/support/pdftext.h"
#include "tests/support/scratch.h"

using namespace benchlens;
using test::Drawing;
using Scale = Drawing::Scale;

/// Fails unless each is a whole text of the chart.
#define VERIFY_TEXTS(chart, ...)                                                                             \
    for (const QString whole : {__VA_ARGS__})                                                                \
    VERIFY_CONTAINS((chart).text(), '|' + whole + '|')

namespace {

constexpr std::array sizes{1024, 2048, 4096, 8192};

/// Sorting and scanning take these milliseconds for each 1,024 elements.
void writeSweep(const QString& folder, double sort, double scan)
{
    QString table = "suite,size,time_ms\n";
    for (const auto& [suite, milliseconds] : {std::pair("sort", sort), {"scan", scan}}) {
        for (const int size : sizes) {
            for (const int noise : {-4, 0, 4, -1, 3, -2, 2, -3, 1})
                table += QString("%1,%2,%3\n")
                             .arg(suite)
                             .arg(size)
                             .arg(milliseconds * size / 1024 * (1 + noise / 400.0));
        }
    }
    test::writeFile(folder + "/times.csv", table.toUtf8());
}

QString caseName(const char* suite, int size)
{
    return QString("%1 (size=%2)").arg(suite).arg(size);
}

Scale speedupsOf(const Drawing& chart)
{
    return {chart.xOf("0.5×"), chart.xOf("2×"), 0.5, 2, true};
}

} // namespace

class PlotCommandTest : public QObject {
    Q_OBJECT

    /// What it wrote; empty when it failed. Standard error is left in `m_errors`.
    QByteArray plot(const QString& options, const QString& format)
    {
        const QString sides = options.contains("history") ? "gpu " : "gpu/rocm1.1 gpu/rocm1.2 ";
        const QString path = "plot." + format;
        const test::Outcome outcome = m_scratch.run("plot " + sides + options + " --output " + path);
        m_errors = outcome.err;
        return outcome.exitCode == Success ? test::readFile(path) : QByteArray();
    }

    Drawing drawn(const QString& arguments) const
    {
        const test::Outcome outcome = m_scratch.run("plot --format svg " + arguments);
        if (outcome.exitCode != Success)
            qWarning().noquote() << outcome.err;
        return Drawing(outcome.out.toUtf8());
    }

    test::Scratch m_scratch;
    QString m_errors;

private slots:
    void initTestCase()
    {
        writeSweep("old", 1, 1);
        writeSweep("new", 0.5, 4);
        for (const int version : {1, 2}) {
            for (const char* suite : {"a", "b"})
                test::writeFftSuite(QString("gpu/rocm1.%1/%2.dat").arg(version).arg(suite), 20, version);
        }
    }

    void performanceHasAMarkForEachTime()
    {
        for (const QString kind : {"performance", "scaling"}) {
            const Drawing chart = drawn("old new --slice suite=scan --kind " + kind);
            VERIFY_TEXTS(chart, "Only suite = scan", "size", "time");
            const Scale x{chart.xOf("1Ki"), chart.xOf("8Ki"), 1, 8, true};
            const Scale y{chart.yOf("1 ms"), chart.yOf("10 ms"), 1, 10, true};
            for (const double size : {1, 2, 4, 8})
                QVERIFY(chart.hasMark("old", x(size), y(size)) && chart.hasMark("new", x(size), y(4 * size)));
            QVERIFY(!chart.hasMark("new", x(1), y(1)));
        }
    }

    void scalingStatesTheCostOfAnElement()
    {
        // 1 ms and 4 ms for 1,024 elements.
        VERIFY_CONTAINS(drawn("old new --slice suite=scan --kind scaling").text(),
                        QRegularExpression(R"(old: 0 s \+ 976.6 ns per element.*new: 0 s \+ 3.906 µs per)"));
    }

    void speedupMarksEachCaseByItsVerdict()
    {
        const Drawing chart = drawn("old new --kind speedup");
        VERIFY_TEXTS(chart, "new against old: speedup", "speedup");
        const Scale x = speedupsOf(chart);
        for (const int size : sizes) {
            QVERIFY(chart.hasMark("improved", x(2), chart.yOf(caseName("sort", size))));
            QVERIFY(chart.hasMark("regressed", x(0.25), chart.yOf(caseName("scan", size))));
        }
        QVERIFY(chart.legendColor("improved") != chart.legendColor("regressed"));
    }

    void rankingPutsTheLargestChangeOnTop()
    {
        const Drawing chart = drawn("old new --kind ranking");
        VERIFY_TEXTS(chart, "speedup", "▼ 0.25×", "▲ 2.00×");
        const Scale x = speedupsOf(chart);
        for (const int size : sizes) {
            const double scan = chart.yOf(caseName("scan", size));
            const double sort = chart.yOf(caseName("sort", size));
            QVERIFY(chart.hasBar("regressed", x(0.25), x(1), scan) &&
                    chart.hasBar("improved", x(1), x(2), sort));
            QVERIFY(scan < sort);
        }
    }

    void overviewAndGroupsShowEachSuitesMean()
    {
        const Drawing overview = drawn("old new --kind overview");
        VERIFY_TEXTS(overview, "speedup", "2.00×", "0.25×");
        QVERIFY(overview.hasMark("new", speedupsOf(overview)(2), overview.yOf("sort")));
        QVERIFY(overview.hasMark("new", speedupsOf(overview)(0.25), overview.yOf("scan")));

        const Drawing groups = drawn("old new --kind groups --group-by suite");
        VERIFY_TEXTS(groups, "speedup", "suite");
        const Scale x = speedupsOf(groups);
        QVERIFY(groups.hasBar("new", x(1), x(2), groups.yOf("sort")));
        QVERIFY(groups.hasBar("new", x(0.25), x(1), groups.yOf("scan")));
    }

    void aHeatMapHasEachValueInItsCell()
    {
        const Drawing chart = drawn("old new --kind heatmap");
        for (const int size : sizes) {
            const double sort = chart.yOf(caseName("sort", size));
            const double scan = chart.yOf(caseName("scan", size));
            QCOMPARE(chart.textAt(chart.xOf("old"), sort), QString("%1 ms").arg(size / 1024));
            QCOMPARE(chart.textAt(chart.xOf("old"), scan), QString("%1 ms ★").arg(size / 1024));
            QCOMPARE(chart.textAt(chart.xOf("new"), sort), "▲ 2.00× ★");
            QCOMPARE(chart.textAt(chart.xOf("new"), scan), "▼ 0.25×");
            const QColor faster = chart.fillAt(chart.xOf("new"), sort);
            const QColor slower = chart.fillAt(chart.xOf("new"), scan);
            QVERIFY(faster.blue() > faster.red() && slower.red() > slower.blue());
        }
    }

    void aBoxSpansTheQuartiles()
    {
        test::writeFile("a/t.csv", "name,time_ms\nx,3\nx,1\nx,5\nx,2\nx,4\n");
        test::writeFile("b/t.csv", "name,time_ms\nx,7\nx,9\nx,5\nx,6\nx,8\n");
        const Drawing chart = drawn("a b --kind distribution --view box --warmup 0 --y-scale linear");
        VERIFY_TEXTS(chart, "time (ms)");
        const Scale x{chart.xOf("2"), chart.xOf("8"), 2, 8};
        QVERIFY(chart.hasBar({}, x(2), x(4), chart.yOf("a")) && chart.hasBar({}, x(6), x(8), chart.yOf("b")));
    }

    void rooflinePlacesATransformByItsWork()
    {
        test::writeFile("fft/a.dat", "# title: a\n" + test::fftRow(1 << 10, 1) + test::fftRow(1 << 13, 4));
        const Drawing chart = drawn("fft --kind roofline");
        VERIFY_TEXTS(chart, "arithmetic intensity (FLOP per byte)", "performance (MFLOP/s)");
        const Scale x{chart.xOf("3.2"), chart.xOf("4"), 3.2, 4, true};
        const Scale y{chart.yOf("50"), chart.yOf("100"), 50, 100, true};
        // 5 N log2 N operations, on N numbers of 8 bytes that are read and written.
        QVERIFY(chart.hasMark("fft", x(5.0 * 10 / 16), y(5 * 1024 * 10 / 1e3)));
        QVERIFY(chart.hasMark("fft", x(5.0 * 13 / 16), y(5 * 8192 * 13 / 4e3)));
    }

    void aTradeoffHasEachLoadAndTheLimit()
    {
        test::writeLoadSweeps("loads");
        const Drawing chart = drawn("loads::target=small loads::target=large --kind tradeoff "
                                    "--x token_time.p99 --y throughput --limit 30ms");
        VERIFY_TEXTS(chart, "token time p99 (ms)", "throughput (tokens/s)", "limit 30 ms");
        VERIFY_CONTAINS(chart.text(), QRegularExpression("small: 200 tokens/s.*large: 400 tokens/s"));
        const Scale x{chart.xOf("10"), chart.xOf("50"), 10, 50, true};
        const Scale y{chart.yOf("200"), chart.yOf("800"), 200, 800};
        for (const double rate : {1, 2, 4, 8}) {
            QVERIFY(chart.hasMark("small", x(10 * rate), y(100 * rate)));
            QVERIFY(chart.hasMark("large", x(5 * rate), y(100 * rate)));
        }
    }

    void aTradeoffSetsApartThePointsWhereRequestsFailed()
    {
        test::writeLoadSweeps("failing");
        test::writeLoadTest("failing/large_r5_rep0.json",
                            {.rate = 5, .throughput = 500, .p99 = 25, .failed = 6, .gpus = 4});
        const Drawing chart = drawn("failing::target=small failing::target=large --kind tradeoff --x "
                                    "token_time.p99 --y throughput --limit 30ms");
        VERIFY_CONTAINS(chart.text(), "large: 400 tokens/s");
        VERIFY_TEXTS(chart, "large, requests failed");
        const Scale x{chart.xOf("10"), chart.xOf("50"), 10, 50, true};
        const Scale y{chart.yOf("200"), chart.yOf("800"), 200, 800};
        QVERIFY(chart.hasMark("large", x(20), y(400)));
        QVERIFY(!chart.hasMark("large", x(25), y(500)));
    }

    void aWaterfallLeadsFromOneStepTimeToTheOther()
    {
        // A step falls from 1 ms to 0.7 ms, though its GEMM takes 0.1 ms more.
        test::copyFolder(test::fixturePath("profiles/pytorch"), "traces");
        const Drawing chart = drawn("traces/before traces/after --kind waterfall");
        VERIFY_TEXTS(chart, "Time (ms)", "+100 µs", "-400 µs");
        const Scale x{chart.xOf("0"), chart.xOf("1"), 0, 1};
        QVERIFY(chart.hasBar("before", x(0), x(1), chart.yOf("before")));
        QVERIFY(chart.hasBar("more time", x(1), x(1.1), chart.yOf("GEMM")));
        QVERIFY(chart.hasBar("less time", x(0.7), x(1.1), chart.yOf("waiting for the host")));
        QVERIFY(chart.hasBar("after", x(0), x(0.7), chart.yOf("after")));
    }

    void historyMarksTheStepBetweenItsRuns()
    {
        test::copyFolder("old", "runs/v1");
        test::copyFolder("new", "runs/v2");
        const Drawing chart = drawn("runs::suite=scan,size=1024 --kind history");
        VERIFY_TEXTS(chart, "History of scan", "time (ms)", "0.25×");
        const Scale y{chart.yOf("1"), chart.yOf("4"), 1, 4};
        QVERIFY(chart.hasMark("time of each run", chart.xOf("v1"), y(1)));
        QVERIFY(chart.hasMark("time of each run", chart.xOf("v2"), y(4)));
        QVERIFY(chart.hasMark("regressed", (chart.xOf("v1") + chart.xOf("v2")) / 2, y(2.5)));
    }

    void aPngShowsWhatTheSvgDoes()
    {
        const Drawing chart = drawn("old new --kind speedup");
        QCOMPARE(m_scratch.run("plot old new --kind speedup --scale 2 --output s.png").text(), "");
        const QImage image("s.png");
        const auto colorAt = [&](double speedup, const char* suite) {
            return image.pixelColor(
                (2 * QPointF(speedupsOf(chart)(speedup), chart.yOf(caseName(suite, 1024)))).toPoint());
        };
        QCOMPARE(colorAt(2, "sort"), chart.legendColor("improved"));
        QCOMPARE(colorAt(0.25, "scan"), chart.legendColor("regressed"));
        QVERIFY(colorAt(2, "scan").lightnessF() > 0.8);
    }

    void aPdfHasTheChartsWords()
    {
        QCOMPARE(m_scratch.run("plot old new --kind ranking --output r.pdf").text(), "");
        REQUIRE_PDF_TEXT();
        VERIFY_CONTAINS(
            test::pdfText("r.pdf").simplified(),
            QRegularExpression(R"(largest changes.*scan \(size=\d+\).*0\.25×.*sort.*2\.00×.*speedup)"));
    }

    void everyKindWritesItsValues()
    {
        for (const QString kind : {"performance", "speedup", "distribution", "heatmap", "overview", "ranking",
                                   "scaling", "roofline", "history"}) {
            const QByteArrayList lines = plot("--kind " + kind, "csv").trimmed().split('\n');
            QVERIFY2(lines.size() > 2 && lines[0].contains("suite,"), qPrintable(kind + m_errors));
        }
    }

    void csvHasEveryCaseUnlessSliced()
    {
        QCOMPARE(plot("--kind performance", "csv").count('\n'), 1 + 80);
        QCOMPARE(plot("--kind distribution --warmup 0", "csv").count('\n'), 1 + 240);
        const QByteArray sliced = plot("--kind speedup --slice suite=b", "csv");
        QCOMPARE(sliced.count('\n'), 1 + 20);
        VERIFY_CONTAINS(sliced, ",0.5,");
    }

    void anImageSaysWhatItLeavesOut()
    {
        QVERIFY(plot("--slice suite=b", "svg").contains("Only suite = b"));
        QVERIFY(plot("--kind ranking --size 600x400 --page 2", "svg").contains(" of 40"));
        VERIFY_CONTAINS(m_errors, "page 2 of");
        QCOMPARE(QImage::fromData(plot("--size 500x300 --scale 2", "png")).size(), QSize(1000, 600));
    }

    void badChoicesNameTheGoodOnes()
    {
        for (const auto& [options, part] : {std::pair("--kind pie", "speedup"),
                                            {"--slice suite=z", "a, b"},
                                            {"--slice colour=red", "only by suite"},
                                            {"--x height", "length"},
                                            {"--size 5", "1200x675"},
                                            {"--page 9", "from 1 to 1"},
                                            {"--case zz", "no case"}}) {
            QVERIFY2(plot(options, "png").isEmpty(), options);
            VERIFY_CONTAINS(m_errors, part);
        }
    }
};

QTEST_MAIN(PlotCommandTest)
#include "tst_plotcommand.moc"
