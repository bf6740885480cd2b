#include "core/graph/analysers.h"
#include "tests/support/checks.h"
#include "tests/support/graphtext.h"
#include "tests/support/paths.h"

using namespace benchlens;
using namespace benchlens::graph;
using namespace benchlens::test;

namespace {

/// A node for each name, with one inside each that ends in a slash.
QString named(const QString& names)
{
    QString text;
    for (const QString& name : names.split(' '))
        text += tfNode(name.endsWith('/') ? name + "op" : name, "Identity");
    return text;
}

/// Nodes named prefix + type, each reading the one before.
QString chain(const QString& prefix, const QString& types)
{
    QString text;
    QStringList previous;
    for (const QString& type : types.split(' ')) {
        text += tfNode(prefix + type, type, previous);
        previous = {prefix + type};
    }
    return text;
}

QString darknet(int blocks)
{
    QString text;
    for (int block = 0; block < blocks; ++block) {
        const QString prefix = QString::number(block);
        text += chain(prefix, "Pad Conv2D Sub RealDiv Mul BiasAdd") +
                tfNode(prefix + "leak", "Mul", {prefix + "BiasAdd"}) +
                tfNode(prefix + "max", "Maximum", {prefix + "leak", prefix + "BiasAdd"});
    }
    return text;
}

QString modelType(const Graph& graph)
{
    const QJsonObject types = analyse(graph).results[u"model_type"].toObject();
    return (types.keys().join(' ') + ' ' +
            (types.isEmpty() ? QString() : types.begin().value()[u"flavor"].toString()))
        .trimmed();
}

Findings findingsOf(const QString& fixture)
{
    return analyse(readModel(fixturePath("models/" + fixture)).value());
}

} // namespace

class AnalysersTest : public QObject {
    Q_OBJECT

private slots:
    void recognisesModelTypes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("type");
        const QString gate =
            named("image_tensor detection_boxes detection_classes detection_scores Preprocessor/");
        const QString stages = gate + named("FirstStageFeatureExtractor/ SecondStageFeatureExtractor/ "
                                            "SecondStageBoxPredictor/ SecondStagePostprocessor/");
        const QString second = named("input_tensor Func/output_control_node Identity_1 Call/map/");
        const QString anchors = chain("a", "Range Cast AddV2 Mul Size") +
                                chain("b", "Range Cast Add Mul Size") + tfNode("fill", "Fill", {"pack"});
        QTest::newRow("SSD") << gate + named("FeatureExtractor/ Postprocessor/") << "TF_OD_API SSD";
        QTest::newRow("no gate") << named("FeatureExtractor/ Postprocessor/") << "";
        QTest::newRow("part of a scope") << gate + named("MyFeatureExtractor/ Postprocessor/") << "";
        QTest::newRow("Faster") << stages << "TF_OD_API FasterRCNN";
        QTest::newRow("RFCN") << stages + named("SecondStageBoxPredictor/map/ SecondStageBoxPredictor/map_1/")
                              << "TF_OD_API RFCN";
        QTest::newRow("Mask") << stages + named("SecondStageBoxPredictor_1/ SecondStageFeatureExtractor_1/")
                              << "TF_OD_API MaskRCNN";
        QTest::newRow("TF2 SSD") << second + named("Call/ResNet50V1_FPN/ Call/Postprocessor/")
                                 << "TF_OD_API SSD";
        QTest::newRow("v3") << named("detector/yolo-v3/ detector/darknet-53/") << "YOLO YOLOV3Full";
        QTest::newRow("v3 tiny") << named("detector/yolo-v3-tiny/") << "YOLO YOLOV3Tiny";
        QTest::newRow("v2") << darknet(22) << "YOLO YOLOV2Full";
        QTest::newRow("v2 tiny") << darknet(8) << "YOLO YOLOV2Tiny";
        QTest::newRow("a block without its leak")
            << darknet(8) + chain("x", "Pad Conv2D Sub Div Mul Add Maximum") << "YOLO YOLOV2Tiny";
        QTest::newRow("nine blocks") << darknet(9) << "";
        QTest::newRow("RetinaNet") << anchors + tfNode("pack", "Pack", {"aSize", "bSize"}) << "TF_RetinaNet";
        QTest::newRow("one anchor chain") << anchors + tfNode("pack", "Pack", {"aSize", "aSize"}) << "";
    }

    void recognisesModelTypes()
    {
        QFETCH(QString, text);
        const auto graph = readGraphText(text);
        VERIFY_OK(graph);
        QTEST(modelType(*graph), "type");
    }

    void recognisesRealModels()
    {
        REQUIRE_SHARED_FILES();
        const auto real = [](const QString& name) {
            return readModel(sharedPath("corpus/models/" + name)).value();
        };
        QCOMPARE(modelType(real("tensorflow/ssd_mobilenet_v1_coco.ckpt.meta")), "TF_OD_API SSD");
        QCOMPARE(modelType(real("openvino/yolov3_coco_416x416.xml")), "YOLO YOLOV3Full");
        // ResNet-50 with strides on its 3x3 convolutions is known to take 4.09 G multiply-adds.
        COMPARE_NEAR(analyse(real("onnx/light_resnet50.onnx")).results.value("flops")[u"estimate"].toDouble(),
                     8.18e9, 0.002);
    }

    void describesInputs()
    {
        const Findings findings = findingsOf("loop.pbtxt");
        const QJsonObject expected{
            {"x",
             QJsonObject{{"shape", QJsonArray{-1, 2}}, {"data_type", "float32"}, {"value", QJsonValue()}}},
            {"again", QJsonObject{{"shape", QJsonArray()}, {"data_type", "bool"}, {"value", true}}}};
        QCOMPARE(findings.results[u"inputs"].toObject(), expected);
        QCOMPARE(findings.results[u"intermediate"].toObject().size(), 10);
        VERIFY_CONTAINS(findings.hints.join(' '), "boolean input (again)");
        VERIFY_CONTAINS(findings.hints.join(' '), "dynamic shapes: x [?,2]");
    }

    void takesPipelinesAsInputs()
    {
        const QString shapes = "value { list { shape { dim { size: 5 } } shape {} } } }";
        const QString types = "value { list { type: DT_FLOAT type: DT_INT64 } } }";
        const auto graph = readGraphText(
            tfNode("next", "IteratorGetNext", {},
                   "attr { key: 'output_shapes' " + shapes + " attr { key: 'output_types' " + types) +
            tfNode("queue", "FIFOQueueV2", {}, "attr { key: 'shapes' " + shapes) +
            tfNode("size", "Placeholder") +
            tfNode("batch", "QueueDequeueUpToV2", {"queue", "size"},
                   "attr { key: 'component_types' " + types));
        VERIFY_OK(graph);
        const Findings findings = analyse(*graph);
        const QJsonObject inputs = findings.results[u"inputs"].toObject();
        QCOMPARE(inputs.keys(), QStringList({"batch:0", "batch:1", "next:0", "next:1"}));
        QCOMPARE(inputs[u"next:1"][u"data_type"].toString(), "int64");
        QCOMPARE(inputs[u"batch:0"][u"shape"].toArray(), QJsonArray({-1, 5}));
        VERIFY_CONTAINS(findings.hints.join(' '), "cut the graph at next:0[5]");
    }

    void countsCosts_data()
    {
        QTest::addColumn<int>("parameters");
        QTest::addColumn<int>("bytes");
        QTest::addColumn<int>("flops");
        QTest::newRow("branch.onnx") << 108 + 2 + 640 << 4 * 108 + 8 * 2 + 4 * 640
                                     << 2 * 108 * 4 * 4 + 2 * 640;
        QTest::newRow("block.xml") << 108 + 4 << 2 * 108 + 4 * 4 << 2 * 108 * 6 * 6;
        QTest::newRow("edge.tflite") << 6 << 6 << 2 * 6 * 4 * 4;
        QTest::newRow("engine.graph.json") << 112 << 224 << 2 * 108 * 2 * 6 * 6;
    }

    void countsCosts()
    {
        const QJsonObject results = findingsOf(QTest::currentDataTag()).results;
        QTEST(results[u"parameters"][u"count"].toInt(), "parameters");
        QTEST(results[u"parameters"][u"bytes"].toInt(), "bytes");
        QTEST(results[u"flops"][u"estimate"].toInt(), "flops");
    }

    void hintsAtPerformance()
    {
        VERIFY_CONTAINS(findingsOf("edge.tflite").hints.join(' '),
                        "3 operators (1 CONV_2D, 1 GELU, 1 WHILE) on the CPU");
        VERIFY_CONTAINS(findingsOf("block.exec.xml").hints.join(' '), "1 reorder (1 Reorder)");
        VERIFY_CONTAINS(analyse(readGraphText(chain("", "Placeholder Cast")).value()).hints.join(' '),
                        "1 precision conversion");
        // Its one conversion is of weights.
        QCOMPARE(findingsOf("block.xml").hints, QStringList());
    }

    void everyFailureIsNamedAndTheRestRun()
    {
        const std::vector<Analyser> analysers = {
            {"first",
             [](const Graph&) -> Result<Findings> {
                 return Findings{{{"model_type", QJsonObject{{"a", 1}}}}};
             }},
            {"fails", [](const Graph&) -> Result<Findings> { return failure("no luck"); }},
            {"throws", [](const Graph&) -> Result<Findings> { throw std::runtime_error("worse"); }},
            {"last", [](const Graph&) -> Result<Findings> {
                 return Findings{{{"model_type", QJsonObject{{"b", 2}}}}};
             }}};
        const Findings findings = analyse({}, analysers);
        QCOMPARE(findings.results[u"failed_analysers"].toArray(), QJsonArray({"fails", "throws"}));
        QCOMPARE(findings.results[u"model_type"].toObject().keys(), QStringList({"a", "b"}));
        VERIFY_CONTAINS(findings.hints.join(' '), "no luck");
    }
};

QTEST_GUILESS_MAIN(AnalysersTest)
#include "tst_analysers.moc"
