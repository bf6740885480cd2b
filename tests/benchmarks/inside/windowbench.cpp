// Drives the real window on a catalogue of the rocfft workload, and prints "work<TAB>seconds<TAB>longest
// stall".

#include "ui/charts/chartview.h"
#include "ui/common/tableview.h"
#include "ui/tables/significancepane.h"
#include "ui/window/mainwindow.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>
#include <QTimer>

#include <algorithm>
#include <iostream>

using namespace benchlens;

namespace {

struct Step {
    double seconds = 0;
    double stall = 0; ///< The longest time for which the window could not have answered the user.
};

/// Times from the action until `done` holds and the window is painted.
Step timeStep(
    const std::function<void()>& action, const std::function<bool()>& done = [] { return true; })
{
    constexpr double patience = 120;
    QElapsedTimer clock;
    clock.start();
    Step step;
    const auto tick = [&] {
        const double now = static_cast<double>(clock.nsecsElapsed()) / 1e9;
        step = {now, std::max(step.stall, now - step.seconds)};
    };
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    heartbeat.callOnTimeout(tick);
    heartbeat.start(1);
    action();
    while (!done()) {
        if (step.seconds > patience)
            qFatal("the window did not finish");
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // Laying out asks for painting in turn.
    QApplication::processEvents();
    QApplication::processEvents();
    tick();
    return step;
}

void print(const QString& work, const Step& step)
{
    std::cout << work.toStdString() << '\t' << step.seconds << '\t' << step.stall << '\n';
}

Step slowest(const std::vector<Step>& steps)
{
    return {std::ranges::max(steps, {}, &Step::seconds).seconds,
            std::ranges::max(steps, {}, &Step::stall).stall};
}

bool isDrawn(const AnalysisPage& page)
{
    return !page.isBusy() && std::ranges::none_of(page.findChildren<ChartView*>(), [](const ChartView* view) {
        return !view->visibleRegion().isEmpty() && view->plot()->isEmpty();
    });
}

Step compareSuites(AnalysisPage* page, int first, int count)
{
    Request request{.reference = Side{Query().with(fields::version, {"ref"}), 0},
                    .candidates = {{Query().with(fields::version, {"new"}), 1}}};
    for (int suite = first; suite < first + count; ++suite)
        request.suites << "suite" + QString::number(suite);
    const AnalysisPtr before = page->analysis();
    const Step step = timeStep([&] { page->setRequest(request); }, [&] { return isDrawn(*page); });
    if (!page->analysis() || page->analysis() == before)
        qFatal("the comparison failed");
    return step;
}

void timeTable(TableView* table)
{
    const QString rows = QString::number(table->model()->rowCount()) + " rows";
    std::vector<Step> steps;
    for (int column = 0; column < table->model()->columnCount(); ++column)
        steps.push_back(timeStep([&] { table->sortByColumn(column, Qt::AscendingOrder); },
                                 [&] { return !table->tableModel()->isSorting(); }));
    print("sort " + rows + ", slowest column", slowest(steps));

    constexpr int jumps = 50;
    QScrollBar* bar = table->verticalScrollBar();
    steps.clear();
    for (int jump = 1; jump <= jumps; ++jump)
        steps.push_back(timeStep([&] { bar->setValue(bar->maximum() / jumps * jump); }));
    print("scroll " + rows + ", slowest frame", slowest(steps));
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::cerr << "usage: benchlens_bench_window CATALOGUE\n";
        return 2;
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    std::unique_ptr<MainWindow> window;
    const auto open = [&] {
        window = std::make_unique<MainWindow>(argv[1]);
        window->resize(1366, 768);
        window->show();
    };
    print("open the window", timeStep(open, [&] { return window->store()->tree() != nullptr; }));

    window->showWelcome(false);
    AnalysisPage* page = window->workbench()->currentPage();
    std::vector<Step> clicks;
    for (int first = 0; first < 10; first += 2)
        clicks.push_back(compareSuites(page, first, 2));
    print("first click to panes, 1000 cases", clicks.front());
    print("later clicks, slowest of 4", slowest({clicks.begin() + 1, clicks.end()}));

    const Step large = compareSuites(page, 0, 200);
    print(QString("click to panes, %1 cases").arg(page->analysis()->lines.size()), large);
    timeTable(page->findChild<SignificancePane*>()->findChild<TableView*>());
    return 0;
}
