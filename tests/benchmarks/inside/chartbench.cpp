// Times single chart panes, and prints "work<TAB>seconds".

#include "tests/support/sweeps.h"
#include "ui/charts/chartpanes.h"
#include "ui/common/pane.h"

#include <QApplication>
#include <QJsonArray>

#include <ctime>
#include <iostream>
#include <random>

using namespace benchlens;

namespace {

/// Prints the mean CPU time of a step and the repaint that follows it.
void measure(const QString& title, Pane& pane, int steps, const std::function<void(int)>& step)
{
    const std::clock_t start = std::clock();
    for (int index = 0; index < steps; ++index) {
        step(index);
        pane.grab();
    }
    std::cout << title.toStdString() << '\t'
              << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / steps << '\n';
}

void measureCases(Pane& pane, int count)
{
    QStringList suites;
    for (int index = 0; index < count / 4; ++index)
        suites << QString("suite%1").arg(index);
    const AnalysisPtr analysis = test::sweepAnalysis(suites);
    const QString title = QString("%1, %2 cases: ").arg(pane.objectName()).arg(count);
    measure(title + "show", pane, 1, [&](int) { pane.showAnalysis(analysis); });
    measure(title + "select", pane, 10, [&](int step) { pane.showLine(step * count / 10); });
}

void measureSamples(Pane& pane)
{
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the data must repeat.
    std::lognormal_distribution<double> seconds(-7, 0.3);
    Series series{metrics::time(), std::vector<double>(1'000'000)};
    std::ranges::generate(series.samples, [&] { return seconds(random); });
    pane.showAnalysis(
        test::analysisOf({test::runOf("one", {{.suite = "s", .name = "c", .series = {series}}})}));
    for (const QString view : {"violin", "box", "histogram", "cumulative", "order"}) {
        const QJsonObject state = {{"choices", QJsonObject{{"view", QJsonArray{view}}}}};
        measure(view + ", 1000000 samples", pane, 3, [&](int) { pane.restoreState(state); });
    }
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    for (Pane* each : createChartPanes({})) {
        const std::unique_ptr<Pane> pane(each);
        pane->resize(540, 270);
        pane->grab();
        if (pane->objectName() == u"distribution")
            measureSamples(*pane);
        if (QStringList({"performance", "speedup", "heatmap", "ranking"}).contains(pane->objectName()))
            measureCases(*pane, 400);
    }
}
