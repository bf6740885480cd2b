#include "core/judge/analysis.h"
#include "tests/support/checks.h"
#include "tests/support/graphtext.h"
#include "tests/support/paths.h"
#include "ui/common/tableview.h"
#include "ui/graph/graphpane.h"
#include "ui/graph/graphview.h"
#include "ui/graph/modelpane.h"
#include "ui/graph/nodedetails.h"

#include <QLineEdit>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace benchlens;
using namespace benchlens::test;

namespace {

constexpr int patience = 60'000;

Selection profiledRun(const QString& target, double convolutionSeconds)
{
    const Case item{.suite = "block",
                    .name = "block",
                    .series = {{metrics::time(), {1, 1.1, 1.2}}},
                    .parts = {{"fused", "Convolution", convolutionSeconds, {"block/conv", "block/add"}},
                              {"last", "ReLU", 0.001, {"block/relu"}},
                              {"copy", "Reorder", 0.001, {}}}};
    const auto run = std::make_shared<Run>(
        Run{{.key = target, .id = target, .toolkit = "test", .target = target}, {item}});
    return select({}, {run}).value();
}

} // namespace

class GraphPanesTest : public QObject {
    Q_OBJECT

    void openBlock()
    {
        m_graph->openModel(fixturePath("models/block.xml"));
        QTRY_VERIFY_WITH_TIMEOUT(m_view->scene(), patience);
    }

    int node(const QString& name) const { return nodeNamed(*m_view->scene()->graph, name); }
    int boxOf(const QString& name) const { return m_view->scene()->diagram->boxOf.at(node(name)); }
    QString markOf(const QString& name) const { return m_view->scene()->overlay.marks.at(boxOf(name)).text; }
    QString details() const { return m_graph->findChild<NodeDetails*>()->toPlainText(); }
    QString summary() const { return m_model->findChild<QTextBrowser*>()->toPlainText(); }

    void click(QPointF point)
    {
        QTest::mouseClick(m_view, Qt::LeftButton, {}, m_view->transform().map(point).toPoint());
    }

    void collapseFirstScope()
    {
        click(m_view->scene()->diagram->frames.at(0).rect.topLeft() + QPointF(20, 8));
        QTRY_VERIFY_WITH_TIMEOUT(m_view->scene()->diagram->frames.empty(), patience);
    }

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<CatalogueStore> m_store;
    std::shared_ptr<ModelSession> m_session;
    std::unique_ptr<GraphPane> m_graph;
    std::unique_ptr<ModelPane> m_model;
    GraphView* m_view = nullptr;

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_store = std::make_unique<CatalogueStore>(m_folder->filePath("catalogue.sqlite"), ReadOptions());
        m_session = std::make_shared<ModelSession>(m_store.get());
        m_graph = std::make_unique<GraphPane>(m_session);
        m_model = std::make_unique<ModelPane>(m_session);
        m_view = m_graph->findChild<GraphView*>();
        m_graph->resize(900, 700);
        m_graph->show();
    }

    void cleanup()
    {
        m_graph.reset();
        m_model.reset();
        m_session.reset();
    }

    void aClickDescribesANodeAndLinksLeadOn()
    {
        openBlock();
        click(m_view->scene()->diagram->boxes[boxOf("block/relu")].rect.center());
        VERIFY_CONTAINS(details(), "block/add FP32 [1,4,6,6]");
        VERIFY_CONTAINS(details(), "Consumers\nscores<b> SoftMax");

        emit m_graph->findChild<NodeDetails*>()->anchorClicked(
            QUrl(QString("#%1").arg(node("block/weights"))));
        QCOMPARE(m_view->selection(), std::vector{node("block/weights")});
        VERIFY_CONTAINS(details(), "kind constant\ndata type FP16\nshape [4,3,3,3]");
    }

    void searchExpandsWhatHidesItsResult()
    {
        openBlock();
        collapseFirstScope();
        QTest::keyClicks(m_graph->findChild<QLineEdit*>(), "relu");
        QTRY_VERIFY_WITH_TIMEOUT(!m_view->scene()->diagram->frames.empty(), patience);
        QCOMPARE(m_view->selection(), std::vector{node("block/relu")});
        const QRectF box =
            m_view->transform().mapRect(m_view->scene()->diagram->boxes[boxOf("block/relu")].rect);
        QVERIFY(box.contains(m_view->rect().center()));
    }

    void anAttachedModelShowsTheDifference()
    {
        m_graph->showAnalysis(analyse(profiledRun("CPU", 0.002), {profiledRun("GPU", 0.005)}, {}).value());
        QTRY_VERIFY_WITH_TIMEOUT(m_view->message().contains("No model is known for block"), patience);
        m_session->attach(fixturePath("models/block.xml"));
        QTRY_VERIFY_WITH_TIMEOUT(m_view->scene(), patience);
        QCOMPARE(markOf("block/conv"), "+3 ms");
        QCOMPARE(markOf("block/add"), "fused");
        VERIFY_CONTAINS(m_view->scene()->overlay.notes.join(' '), "CPU: 4 ms, unattributed: 1 ms (25%)");

        // The catalogue now knows the model, and its layout is kept for other results.
        const auto diagram = m_view->scene()->diagram;
        m_graph->showAnalysis(analyse(profiledRun("CPU", 0.004), {}, {}).value());
        QTRY_COMPARE_WITH_TIMEOUT(markOf("block/conv"), "4 ms", patience);
        QCOMPARE(m_view->scene()->diagram, diagram);
        collapseFirstScope();
        QCOMPARE(markOf("block/conv"), "5 ms");
    }

    void graphAndTablesSelectEachOther()
    {
        m_graph->showAnalysis(analyse(profiledRun("CPU", 0.002), {}, {}).value());
        openBlock();
        QSignalSpy selected(m_graph.get(), &Pane::layersSelected);
        m_graph->showLayers({"last"});
        QCOMPARE(m_view->selection().at(0), node("block/relu"));
        QCOMPARE(selected.size(), 0);

        emit m_model->findChild<TableView*>()->rowSelected(0);
        QCOMPARE(m_view->selection(), std::vector{node("block/conv")});
        QCOMPARE(selected.takeFirst().at(0).toStringList(), QStringList{"fused"});
    }

    void comparesAndExports()
    {
        openBlock();
        const QByteArray other = readFile(fixturePath("models/block.xml")).replace("\"ReLU\"", "\"Elu\"");
        m_session->compareWith(writeFile(m_folder->filePath("other.xml"), other));
        QTRY_VERIFY_WITH_TIMEOUT(m_view->scene() && markOf("block/relu") == "type", patience);
        VERIFY_CONTAINS(summary(), "0 added, 0 removed, 1 changed");

        const QString path = m_folder->filePath("graph.svg");
        m_graph->exportImage(path);
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(path), patience);
        VERIFY_CONTAINS(readFile(path), "scores&lt;b&gt;");
    }

    void aBrokenModelIsExplained()
    {
        QSignalSpy problems(m_graph.get(), &Pane::problemFound);
        m_graph->openModel(fixturePath("models/recursive.tflite"));
        QTRY_COMPARE_WITH_TIMEOUT(problems.size(), 1, patience);
        VERIFY_CONTAINS(m_view->message(), "runs itself");
        VERIFY_CONTAINS(summary(), "runs itself");
    }
};

QTEST_MAIN(GraphPanesTest)
#include "tst_graphpanes.moc"
