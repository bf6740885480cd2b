#include "core/graph/analysers.h"
#include "core/graph/diff.h"
#include "core/graph/formats/formats.h"
#include "core/graph/operators.h"
#include "core/graph/outline.h"
#include "tests/support/checks.h"
#include "tests/support/graphtext.h"
#include "tests/support/paths.h"

using namespace benchlens;
using namespace benchlens::graph;

namespace {

/// Builds what the ONNX reader would, from the input "x" of [batch,8,48].
class Sketch {
public:
    Sketch() { source({"x", "FLOAT", Shape{{-1, "batch"}, {8}, {48}}}, Kind::Input); }

    void source(const Tensor& tensor, Kind kind = Kind::Constant)
    {
        m_builder.addSource(m_tensors[tensor.name] = m_builder.addTensor(tensor), kind, none);
    }

    void integers(const QString& name, const std::vector<double>& values)
    {
        source({name, "INT64", Shape{{std::ssize(values)}}, values});
    }

    void add(const QString& type, const QString& inputs, const QString& outputs,
             const std::vector<Attribute>& attributes = {})
    {
        Node node{.name = type + QString::number(m_builder.graph.nodes.size()),
                  .type = type,
                  .attributes = attributes};
        for (const QString& name : inputs.split(' '))
            node.inputs.push_back(m_tensors.value(name));
        for (const QString& name : outputs.split(' '))
            node.outputs.push_back(m_tensors[name] = m_builder.addTensor({name}));
        m_builder.addNode(node);
    }

    const Graph& finish()
    {
        m_builder.finish();
        inferOnnxShapes(m_builder.graph);
        return m_builder.graph;
    }

    const Tensor& operator[](const QString& name) const
    {
        return m_builder.graph.tensors[m_tensors.value(name)];
    }

private:
    Progress m_progress;
    Builder m_builder{m_progress};
    QHash<QString, int> m_tensors;
};

Graph withProduct(qint64 columns, const QString& alpha)
{
    Sketch sketch;
    sketch.source({"w", "FLOAT", Shape{{48}, {columns}}});
    sketch.add("MatMul", "x w", "y");
    sketch.add("LeakyRelu", "x", "z", {{"alpha", alpha}});
    return sketch.finish();
}

} // namespace

class OnnxShapesTest : public QObject {
    Q_OBJECT

private slots:
    void sizesFlowIntoADynamicReshape()
    {
        Sketch sketch;
        for (const double value : {0, 2, 3, -1})
            sketch.integers(QString::number(value), {value});
        sketch.integers("twelve", {12});
        sketch.add("Shape", "x", "sizes");
        sketch.add("Slice", "sizes 0 2", "leading");
        sketch.add("Gather", "sizes 2", "width");
        sketch.add("Div", "width twelve", "depth");
        sketch.add("Cast", "depth", "whole", {{"to", "7"}});
        sketch.add("Concat", "leading 3 -1 whole", "target", {{"axis", "0"}});
        sketch.add("Reshape", "x target", "heads");
        sketch.add("Split", "heads", "q k v", {{"axis", "2"}});
        sketch.add("MatMul", "q k", "scores");
        const Graph& graph = sketch.finish();
        QCOMPARE(sketch["heads"].description(), "FLOAT [batch,8,3,4,4]");
        QCOMPARE(sketch["v"].description(), "FLOAT [batch,8,1,4,4]");
        QCOMPARE(estimatedFlops(graph, graph.nodes.back()), 2 * 8 * 4 * 4 * 4);
        QVERIFY(analyse(graph, allAnalysers()).hints.filter("precision conversion").isEmpty());
        QCOMPARE(search(graph, Outline(graph, true), "scores"), std::vector{sketch["scores"].producer});
    }

    void sizesThatDependOnDataStayUnknown()
    {
        Sketch sketch;
        sketch.source({"n", "INT64", Shape{{1}}}, Kind::Input);
        sketch.integers("rest", {-1});
        sketch.add("Concat", "n rest", "target", {{"axis", "0"}});
        sketch.add("Reshape", "x target", "y");
        sketch.add("Slice", "x n n", "z");
        sketch.finish();
        QCOMPARE(sketch["y"].description(), "FLOAT [?,?]");
        QVERIFY(!sketch["z"].shape);
    }

    void quantisedTensorsHaveTheirScale()
    {
        Sketch sketch;
        sketch.source({"scale", "FLOAT", Shape(), {0.25}});
        sketch.source({"zero", "INT8", Shape(), decodeValues("\xfd", "INT8")});
        sketch.add("QuantizeLinear", "x scale zero", "y");
        QCOMPARE(analyse(sketch.finish(), allAnalysers()).hints.filter("precision conversion").size(), 1);
        QCOMPARE(sketch["y"].quantisation, "scale 0.25, zero point -3");
    }

    void shapesPassThroughQuantisedOperators()
    {
        Sketch sketch;
        sketch.source({"s", "FLOAT", Shape()});
        sketch.source({"z", "UINT8", Shape()});
        sketch.source({"w", "INT8", Shape{{48}, {5}}});
        sketch.add("QLinearAdd", "x s z x s z s z", "sum", {{"domain", "com.microsoft"}});
        sketch.add("QLinearMatMul", "sum s z w s z s z", "y");
        const Graph& graph = sketch.finish();
        QCOMPARE(sketch["y"].description(), "UINT8 [batch,8,5]");
        QCOMPARE(estimatedFlops(graph, graph.nodes.back()), 2 * 8 * 48 * 5);
    }

    void theDiffLeadsWithOperators()
    {
        const ModelDiff diff = diffModels(withProduct(4, "0.1"), withProduct(6, "0.2"));
        QStringList changes;
        for (const Change& change : diff.operatorsFirst())
            changes << diff.labelOf(change) + ": " + change.aspects.join(' ');
        QCOMPARE(changes,
                 QStringList({"MatMul2: shape weights", "LeakyRelu3: attributes", "w, for MatMul2: shape"}));
        VERIFY_CONTAINS(diff.operatorsFirst()[1].after, "alpha 0.2");
    }

    /// ONNX's own inference, with data propagation, gives this count.
    void aRealTransformerHasAllItsFlops()
    {
        REQUIRE_SHARED_FILES();
        const QString path = test::sharedPath("corpus/fresh/onnxruntime/models/tinyformer.onnx");
        const auto graph = readModelBytes(test::readFile(path).toStdString(), path);
        VERIFY_OK(graph);
        double flops = 0;
        for (const Node& node : graph->nodes)
            flops += estimatedFlops(*graph, node);
        QCOMPARE(flops, 6'817'024);
        QCOMPARE(graph->operatorSets, QStringList("ai.onnx 17"));
    }
};

QTEST_GUILESS_MAIN(OnnxShapesTest)
#include "tst_onnxshapes.moc"
