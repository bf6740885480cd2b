#include "core/graph/attribution.h"
#include "core/graph/diagram.h"
#include "core/graph/diff.h"
#include "tests/support/checks.h"
#include "tests/support/graphtext.h"
#include "tests/support/paths.h"

#include <QScopeGuard>

using namespace benchlens;
using namespace benchlens::graph;
using namespace benchlens::test;

namespace {

Graph fixture(const QString& name)
{
    return readModel(fixturePath("models/" + name)).value();
}

QString namesOf(const Graph& graph, const std::vector<int>& nodes)
{
    QStringList names;
    for (const int node : nodes)
        names << graph.nodes[node].name;
    return names.join(' ');
}

/// A chain from "name:Op:TYPE:size" words.
Graph chain(const QString& words)
{
    QString text;
    QStringList previous;
    for (const QString& word : words.split(' ')) {
        const QStringList parts = word.split(':');
        text += tfNode(parts[0], parts[1], previous,
                       tfResult(parts.value(2, "FLOAT"), parts.value(3, "8").toInt()));
        previous = {parts[0]};
    }
    return readGraphText(text).value();
}

} // namespace

class GraphViewsTest : public QObject {
    Q_OBJECT

private slots:
    void aFusedGroupCountsOnce()
    {
        const Graph graph = fixture("block.xml");
        const Profile profile{"run", fixture("block.exec.xml").profile};
        const Attribution times = attribute(graph, {&profile});
        QCOMPARE(times.totals[0].attributed, 180e-6);
        QCOMPARE(times.totals[0].unattributed, 20e-6);
        const TimeGroup& group = *times.groupOf(nodeNamed(graph, "block/relu"));
        QCOMPARE(namesOf(graph, group.nodes), "block/conv block/add block/relu");
        QCOMPARE(group.lead, nodeNamed(graph, "block/conv"));
        QCOMPARE(group.seconds[0], 150e-6);
    }

    void aConvolutionIsFoundBehindWhatItAbsorbed()
    {
        const Graph graph = fixture("block.xml");
        const Profile profile{"run", {{"block/add", "Convolution", 2, {"block/add"}}}};
        QCOMPARE(namesOf(graph, attribute(graph, {&profile}).groups.at(0).nodes), "block/conv block/add");
    }

    void differentFusionsShareAGroup()
    {
        const Graph graph = fixture("branch.onnx");
        const Profile plain{"plain", {{"Conv_0", "Conv", 3, {"Conv_0"}}, {"Relu_1", "Relu", 1, {"Relu_1"}}}};
        const Profile fused{"fused",
                            {{"r_nchwc", "Conv", 2, {"r"}}, {"ReorderOutput", "ReorderOutput", 0.5, {}}}};
        QCOMPARE(attribute(graph, {&plain}).groups.size(), 2U);
        const Attribution both = attribute(graph, {&plain, &fused});
        QCOMPARE(both.groups.size(), 1U);
        QCOMPARE(both.groups[0].seconds, std::vector({4.0, 2.0}));
        QCOMPARE(both.totals[1].unattributed, 0.5);
    }

    void diffs_data()
    {
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("changes");
        QTest::newRow("same") << "x:Placeholder a:Conv2D b:Relu c:Conv2D d:Softmax"
                              << "";
        QTest::newRow("renamed") << "p:Placeholder q:Conv2D r:Relu s:Conv2D t:Softmax"
                                 << "";
        QTest::newRow("type") << "x:Placeholder a:Conv2D b:Elu c:Conv2D d:Softmax"
                              << "changed b type";
        QTest::newRow("renamed, type") << "p:Placeholder q:Conv2D r:Elu s:Conv2D t:Softmax"
                                       << "changed b type";
        QTest::newRow("shape, precision") << "x:Placeholder a:Conv2D:HALF b:Relu:FLOAT:9 c:Conv2D d:Softmax"
                                          << "changed a precision; changed b shape";
        QTest::newRow("removed") << "x:Placeholder a:Conv2D c:Conv2D d:Softmax"
                                 << "removed b";
        QTest::newRow("renamed, added") << "p:Placeholder n:Cast q:Conv2D r:Relu s:Conv2D t:Softmax"
                                        << "added n";
    }

    void diffs()
    {
        QFETCH(QString, after);
        const ModelDiff diff =
            diffModels(chain("x:Placeholder a:Conv2D b:Relu c:Conv2D d:Softmax"), chain(after));
        QStringList changes;
        for (const Change& change : diff.changes)
            changes << (QStringList{changeName(change.kind), diff.merged.nodes[change.node].name} +
                        change.aspects)
                           .join(' ');
        QTEST(changes.join("; "), "changes");
        if (diff.count(ChangeKind::Added) > 0) {
            QCOMPARE(namesOf(diff.merged, diff.merged.predecessors(diff.changes[0].node)), "x");
            QCOMPARE(namesOf(diff.merged, diff.merged.successors(diff.changes[0].node)), "a");
        }
    }

    void constantsFoldAndScopesCollapse()
    {
        const Graph graph = fixture("block.xml");
        const Outline outline(graph, true);
        const int weights = nodeNamed(graph, "block/weights");
        QCOMPARE(outline.hostOf[weights], nodeNamed(graph, "block/conv"));
        QCOMPARE(diagramOf(graph, outline, outline.initialExpansion()).boxes.size(), 6U);
        QCOMPARE(Outline(graph, false).scopes.front().size, 9);

        Expansion expansion = {true, false};
        const Diagram collapsed = diagramOf(graph, outline, expansion);
        QCOMPARE(collapsed.boxes.size(), 4U);
        QCOMPARE(collapsed.links.size(), 3U);
        QCOMPARE(outline.scopes.at(collapsed.boxes[collapsed.boxOf[weights]].scope).path, "block");
        QVERIFY(outline.reveal(weights, expansion) && expansion[1]);
        QCOMPARE(namesOf(graph, search(graph, outline, "BLOCK con")),
                 "block/conv block/weights block/widen block/bias");
    }

    void aLongFlatGraphStartsInParts()
    {
        QStringList words;
        for (int index = 0; index < 1600; ++index)
            words << QString("n%1:Relu").arg(index);
        const Graph graph = chain(words.join(' '));
        const Outline outline(graph, true);
        QCOMPARE(diagramOf(graph, outline, Expansion(outline.scopes.size())).boxes.size(), 4U);
    }

    void laysOutInEachDirection()
    {
        const Graph graph = fixture("loop.pb");
        const Outline outline(graph, true);
        for (const Direction direction : {Direction::Down, Direction::Right, Direction::Force}) {
            const auto diagram =
                layOut(diagramOf(graph, outline, outline.initialExpansion()), outline, direction);
            VERIFY_OK(diagram);
            for (const Box& box : diagram->boxes)
                QCOMPARE(
                    std::ranges::count_if(diagram->boxes,
                                          [&](const Box& other) { return other.rect.intersects(box.rect); }),
                    1);
            const auto rectOf = [&](const char* name) {
                return diagram->boxes[diagram->boxOf[nodeNamed(graph, name)]].rect;
            };
            QVERIFY(direction != Direction::Down || rectOf("x").bottom() < rectOf("result").top());
            QVERIFY(direction != Direction::Right || rectOf("x").right() < rectOf("result").left());
            QVERIFY(direction == Direction::Force ||
                    diagram->frames.at(0).rect.contains(rectOf("while/add")));
        }
    }

    void withoutGraphvizSaysWhatToInstall()
    {
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        const QTemporaryDir empty;
        qputenv("PATH", empty.path().toUtf8());
        const Graph graph = fixture("loop.pb");
        const Outline outline(graph, true);
        const auto diagram =
            layOut(diagramOf(graph, outline, outline.initialExpansion()), outline, Direction::Down);
        QVERIFY(!diagram);
        VERIFY_CONTAINS(diagram.error().message, "apt install graphviz");
    }
};

QTEST_GUILESS_MAIN(GraphViewsTest)
#include "tst_graphviews.moc"
