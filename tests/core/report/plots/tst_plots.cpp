#include "core/report/plots/axes.h"
#include "core/report/plots/figures.h"
#include "tests/support/checks.h"
#include "tests/support/sweeps.h"

#include <random>

using namespace benchlens;

namespace {

Figure figureOf(Figure (*build)(const FigureRequest&), const AnalysisPtr& analysis,
                const PlotChoices& choices = {}, int line = -1)
{
    return build({PlotSource(analysis), choices, line});
}

QString labelsOf(const Axis& axis, double low, double high, double room)
{
    QStringList labels;
    for (const Tick& tick : rulerFor(axis, {axis.position(low), axis.position(high)}, room).ticks)
        labels << tick.label;
    return labels.join('|');
}

AnalysisPtr analysisOfSeries(const Series& series, std::optional<int> warmup = {})
{
    return test::analysisOf({test::runOf("old", {{.suite = "s", .name = "c", .series = {series}}})},
                            {.warmup = warmup});
}

} // namespace

class PlotsTest : public QObject {
    Q_OBJECT

private slots:
    void ticksAreRoundAndScaled()
    {
        QCOMPARE(labelsOf({Axis::Kind::Value, "time", "s"}, 0, 41e-6, 5), "0|10|20|30|40");
        QCOMPARE(rulerFor({Axis::Kind::Value, "time", "s"}, {0, 41e-6}, 5).title, "time (µs)");
        QCOMPARE(labelsOf({Axis::Kind::Value, "time", "s", true}, 5e-5, 2e-2, 4), "100 µs|1 ms|10 ms");
        QCOMPARE(labelsOf({Axis::Kind::Binary, "n", {}, true}, 200, 20000, 4), "256|1Ki|4Ki|16Ki");
        QCOMPARE(labelsOf({Axis::Kind::Speedup, "s", {}, true}, 0.45, 4.5, 5), "0.5×|1×|2×|4×");
        QCOMPARE(labelsOf({Axis::Kind::Count, "n", {}, true}, 19, 80, 6), "20|30|50|70");
    }

    void anyValuesGiveARangeWithTicks()
    {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the data must repeat.
        const std::vector<double> values = {0, -3, 1e-300, 1e-9, 1, 1, 20, 80, 1e300, missing, HUGE_VAL};
        for (int round = 0; round < 500; ++round) {
            Plot plot{.y = {Axis::Kind::Value, "time", "s", round % 2 == 0}, .traces = {{}}};
            for (int index = 0; index <= round % 3; ++index)
                plot.traces[0].points.push_back({1, values[random() % values.size()]});
            const Range range = fullViewport(plot).y;
            QVERIFY(range.span() > 0 && std::isfinite(range.span()));
            QVERIFY(!rulerFor(plot.y, range, 6).ticks.empty());
            for (const Point& point : plot.traces[0].points)
                QVERIFY(!std::isfinite(plot.y.position(point.y)) || range.contains(plot.y.position(point.y)));
        }
    }

    void pathsAreConfinedAndThinned()
    {
        QCOMPARE(confinedTo({{0, 0}, {1, 2}}, {{0, 1}, {0, 1}}), QList<QPointF>({{0, 0}, {0.5, 1}, {1, 1}}));
        QCOMPARE(thinned({{0, 5}, {1, 9}, {2, 1}, {3, 4}, {10, 7}}, 5),
                 QList<QPointF>({{1, 9}, {2, 1}, {10, 7}}));
    }

    void performanceFollowsTheSelectedSuite()
    {
        QCOMPARE(figureOf(performanceFigure, test::sweepAnalysis()).plot.slice, "suite = fft");
        const Plot plot = figureOf(performanceFigure, test::sweepAnalysis(), {}, 5).plot;
        QCOMPARE(plot.slice, "suite = sort<int>");
        QCOMPARE(plot.x.kind, Axis::Kind::Binary);
        QCOMPARE(plot.find(5)->x, 1024.0);
        COMPARE_NEAR(plot.find(5)->y, 14.096e-6, 1e-9);
    }

    void performanceOpensOnTheSuiteThatChanged()
    {
        const auto sliceWith = [](double second, double third) {
            const auto run = [](const QString& version, const std::array<double, 3>& factors) {
                std::vector<Case> cases;
                for (std::size_t index = 0; index < factors.size(); ++index)
                    std::ranges::copy(
                        test::sweepCases({QChar('a' + int(index))},
                                         [&](double length) { return factors.at(index) * length; }),
                        std::back_inserter(cases));
                return test::runOf(version, cases);
            };
            return figureOf(performanceFigure,
                            test::analysisOf({run("old", {1, 1, 1}), run("new", {1, second, third})}))
                .plot.slice;
        };
        QCOMPARE(sliceWith(1, 1.001), "suite = a");
        QCOMPARE(sliceWith(0.5, 1), "suite = b");
        QCOMPARE(sliceWith(0.5, 1.2), "suite = c");
    }

    void chartsOpenOnTheCasesThatChanged()
    {
        const auto run = [](const QString& version, double slowdown) {
            std::vector<Case> cases;
            for (const QString kind : {"a", "b", "c"}) {
                for (int size = 1; size <= 10; ++size)
                    cases.push_back(test::timedCase("s", kind + QString::number(size),
                                                    {{"size", QString::number(size)}, {"kind", kind}},
                                                    kind == u"b" && size > 8 ? slowdown : 1));
            }
            return test::runOf(version, cases);
        };
        const AnalysisPtr analysis = test::analysisOf({run("old", 1), run("new", 2)});
        QCOMPARE(figureOf(performanceFigure, analysis).plot.slice, "kind = b");
        QCOMPARE(figureOf(speedupFigure, analysis, {{"x", {"case"}}}).plot.y.names.first(3),
                 QStringList({"b9", "b10", "a1"}));
    }

    void sizesThatFollowXAreNotSliced()
    {
        QCOMPARE(figureOf(performanceFigure, test::gemmAnalysis()).plot.slice, "transA = N, batch = 1");
        const Plot plot = figureOf(performanceFigure, test::gemmAnalysis(),
                                   {{"series", {"batch"}}, {sliceKey("transA"), {"T"}}})
                              .plot;
        QCOMPARE(plot.traces.size(), 6U);
        QCOMPARE(plot.traces[2].name, "old, batch=4");
        COMPARE_NEAR(plot.traces[2].points[0].y, 8e-6, 1e-9);
    }

    void enginesBecomeBarsByDistribution()
    {
        std::vector<Case> cases;
        for (const char* engine : {"philox", "sobol"}) {
            for (const char* kind : {"normal", "poisson", "uniform"})
                cases.push_back(
                    test::timedCase(engine, kind, {{"distribution", kind}, {"engine", engine}}, 1));
        }
        const Plot plot = figureOf(performanceFigure, test::analysisOf({test::runOf("old", cases)})).plot;
        QCOMPARE(plot.y.names, QStringList({"normal", "poisson", "uniform"}));
        QCOMPARE(plot.traces.at(1).name, "sobol");
        QVERIFY(plot.traces[1].has(Trace::Bars));
    }

    void metricsNeverShareAnAxis()
    {
        std::vector<Case> cases = {test::timedCase("s", "a", {{"k", "a"}}, 1),
                                   test::timedCase("s", "b", {{"k", "b"}}, 2)};
        cases[1].series[0].metric = metrics::energy();
        const Plot plot =
            figureOf(performanceFigure, test::analysisOf({test::runOf("old", cases)}), {}, 1).plot;
        QCOMPARE(plot.y.unit + plot.x.unit, "J");
        QVERIFY(plot.find(1) && !plot.find(0));
    }

    void heatMapCountsTheBestSide()
    {
        const Plot plot = figureOf(heatmapFigure, test::networkAnalysis(41)).plot;
        QCOMPARE(plot.x.names, QStringList({"cpu\nbest in 10", "gpu\nbest in 31"}));
        QCOMPARE(plot.caption(plot.traces[0], plot.traces[0].points[41]), "▲ 2.00× ★");
    }

    void overviewAndRankingSummarise()
    {
        const Plot overview = figureOf(overviewFigure, test::sweepAnalysis()).plot;
        const double product = 11.024 / 20.256 * 14.096 / 21.024 * 26.384 / 24.096 * 75.536 / 36.384;
        COMPARE_NEAR(overview.traces[1].points[0].x, std::pow(product, 0.25), 1e-9);
        QCOMPARE(figureOf(rankingFigure, test::networkAnalysis(41)).plot.y.names.mid(0, 3),
                 QStringList({"net1", "net2", "net41"}));
    }

    void scalingFindsTheCrossover()
    {
        const Plot plot = figureOf(scalingFigure, test::sweepAnalysis()).plot;
        COMPARE_NEAR(plot.guides.at(0).value, 10000.0 / 3, 1e-6);
        VERIFY_CONTAINS(plot.guides[0].label, "new overtakes");
        VERIFY_CONTAINS(plot.notes[0], "10 µs + 4 ns per element");
    }

    void rooflineHasItsRidge()
    {
        Case item = test::timedCase("s", "c", {{"precision", "single"}}, 1e-3);
        item.flops = 2e9;
        item.bytes = 5e8;
        Specs specs;
        specs.add({spec::peakBandwidth, "1e12"});
        specs.add({spec::peakFlopsSingle, "1e13"});
        const Plot plot =
            figureOf(rooflineFigure, test::analysisOf({test::runOf("old", {item}, specs)})).plot;
        QCOMPARE(plot.find(0)->x, 4.0);
        QCOMPARE(plot.find(0)->y, 2e12);
        QCOMPARE(plot.traces.at(1).points[1].x, 10.0);
    }

    void aCeilingHasTheColourOfItsOnlySide()
    {
        Case item = test::timedCase("s", "c", {}, 1e-3);
        item.flops = 2e9;
        item.bytes = 5e8;
        const auto runWithPeak = [&](const QString& version, const QString& peak) {
            Specs specs;
            specs.add({spec::peakBandwidth, peak});
            return test::runOf(version, {item}, specs);
        };
        const Plot plot =
            figureOf(rooflineFigure, test::analysisOf({runWithPeak("a", "1e12"), runWithPeak("b", "1e12"),
                                                       runWithPeak("c", "2e12")}))
                .plot;
        QCOMPARE(plot.traces.at(3).ink.role, Ink::Role::Neutral);
        QCOMPARE(plot.traces.at(4).ink.role, Ink::Role::Side);
        QCOMPARE(plot.traces.at(4).ink.index, plot.traces.at(2).ink.index);
    }

    void distributionSetsWarmupApart()
    {
        const AnalysisPtr analysis = analysisOfSeries({metrics::time(), {50, 1, 2, 3, 4, 5}}, 1);
        QCOMPARE(
            figureOf(distributionFigure, analysis, {{"view", {"order"}}}).plot.traces.at(1).points.at(0).y,
            50.0);
        const Plot box = figureOf(distributionFigure, analysis, {{"view", {"box"}}}).plot;
        QCOMPARE(box.traces[0].points[0].x, 2.0);
        QCOMPARE(box.traces[0].points[1].x, 4.0);
        VERIFY_CONTAINS(box.csv(), "warm-up,1,50");
    }

    void aSummaryGetsNoShape()
    {
        const AnalysisPtr analysis = analysisOfSeries({metrics::time(), {}, Summary{10, 5, 1}});
        const Plot plot = figureOf(distributionFigure, analysis).plot;
        QCOMPARE(plot.traces.size(), 2U);
        QCOMPARE(plot.traces[0].points[0].x, 4.0);
        QVERIFY(figureOf(distributionFigure, analysis, {{"view", {"histogram"}}}).plot.isEmpty());
    }
};

QTEST_GUILESS_MAIN(PlotsTest)
#include "tst_plots.moc"
