// Opens each model in the real graph pane, and prints "work<TAB>seconds<TAB>longest stall".

#include "tests/benchmarks/inside/steps.h"
#include "ui/graph/graphpane.h"
#include "ui/graph/graphview.h"

#include <QMouseEvent>
#include <QTemporaryDir>

using namespace benchlens;
using namespace benchlens::bench;

namespace {

void send(QWidget* view, QEvent::Type type, QPointF at)
{
    QMouseEvent event(type, at, at, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
    QApplication::sendEvent(view, &event);
}

void timeModel(CatalogueStore& store, const QString& path)
{
    constexpr int moves = 40;
    GraphPane pane(std::make_shared<ModelSession>(&store));
    auto* view = pane.findChild<GraphView*>();
    pane.resize(1366, 768);
    pane.show();
    const Step opening = timeStep([&] { pane.openModel(path); }, [&] { return bool(view->scene()); });
    const QString nodes = QString::number(view->scene()->graph->nodes.size()) + " nodes";
    print("read, lay out and draw " + nodes, opening);

    std::vector<Step> frames;
    frames.reserve(moves);
    send(view, QEvent::MouseButtonPress, {600, 600});
    for (int move = 1; move <= moves; ++move)
        frames.push_back(timeStep([&] { send(view, QEvent::MouseMove, QPointF(600, 600 - 12 * move)); }));
    print("pan " + nodes + ", slowest frame", slowest(frames));
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QTemporaryDir folder;
    CatalogueStore store(folder.filePath("catalogue.sqlite"), {});
    for (const QString& path : QApplication::arguments().mid(1))
        timeModel(store, path);
    return 0;
}
