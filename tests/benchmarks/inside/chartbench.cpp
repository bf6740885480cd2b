// Times single chart panes, and prints "work<TAB>seconds".

#include "tests/support/sweeps.h"
#include "ui/charts/chartpanes.h"
#include "ui/common/pane.h"
#include "ui/layers/timelineview.h"

#include <QApplication>
#include <QJsonArray>

#include <ctime>
#include <iostream>
#include <random>

using namespace benchlens;

namespace {

/// Prints the mean CPU time of a step and the repaint that follows it.
void measure(const QString& title, QWidget& pane, int steps, const std::function<void(int)>& step)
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

void measureTimeline()
{
    constexpr int events = 1'000'000;
    constexpr int streams = 4;
    constexpr qint64 pitch = 10'000;
    Recording recording;
    for (const char* category : {"GEMM", "elementwise", "reduction"})
        recording.labels.push_back(
            {.name = QString("void wren::%1<128>(float*)").arg(category), .category = category});
    recording.lanes.resize(streams, {"Stream"});
    for (int event = 0; event < events; ++event) {
        const qint64 start = event / streams * pitch;
        recording.lanes[event % streams].activities.push_back(
            {{start, start + 1000 + event % 8000}, event % 3});
    }
    const auto shared = std::make_shared<const Recording>(std::move(recording));
    const TimeSpan whole{0, events / streams * pitch};
    TimelineView view;
    view.resize(1366, 500);
    view.setTracks({{"before", 0, shared, whole}, {"after", 1, shared, whole}});
    view.light({shared->labels.front().id()});
    for (const qint64 zoom : {1, 100, 20'000}) {
        const qint64 length = whole.length() / zoom;
        measure(QString("timeline, %1 events a side: pan at %2×").arg(events).arg(zoom), view, 30,
                [&](int step) {
                    view.setRange({step * length / 100, step * length / 100 + length});
                });
    }
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    measureTimeline();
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
