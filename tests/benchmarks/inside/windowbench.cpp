// Drives the real window on a catalogue of the rocfft workload, and prints "work<TAB>seconds<TAB>longest
// stall".

#include "tests/benchmarks/inside/steps.h"
#include "ui/charts/chartview.h"
#include "ui/common/tableview.h"
#include "ui/tables/significancepane.h"
#include "ui/window/mainwindow.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QScrollBar>

#include <algorithm>
#include <iostream>

using namespace benchlens;
using namespace benchlens::bench;

namespace {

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

/// Five times, a file joins those of a watched folder.
void timeNewFiles(MainWindow& window, const QString& folder)
{
    CatalogueStore* store = window.store();
    store->setWatchedFolders({folder});
    timeStep([&] { store->import({{folder}}); }, [&] { return !store->isBusy(); });
    const std::size_t files = store->tree()->catalogue->runs.size();
    std::vector<Step> steps;
    for (std::size_t added = 1; added <= 5; ++added) {
        const QDeadlineTimer pause(700);
        timeStep([] {}, [&] { return pause.hasExpired(); });
        const auto write = [&] {
            QFile file(folder + QString("/new/run-%1.csv").arg(added));
            if (file.open(QIODevice::WriteOnly))
                file.write("name,time_ms\ncase0,1.23456" + QByteArray::number(qint64(added)) +
                           "\ncase0,1.25\n");
        };
        steps.push_back(
            timeStep(write, [&] { return store->tree()->catalogue->runs.size() == files + added; }));
    }
    std::ranges::sort(steps, {}, &Step::seconds);
    print(QString("one new file among %1, until the window shows it").arg(files),
          {steps[2].seconds, slowest(steps).stall});
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2 && argc != 3) {
        std::cerr << "usage: benchlens_bench_window CATALOGUE [FOLDER_TO_WATCH]\n";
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
    if (argc == 3) {
        timeNewFiles(*window, argv[2]);
        return 0;
    }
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
