#include "core/graph/analysers.h"
#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/graphtext.h"
#include "tests/support/paths.h"

#include <random>

using namespace benchlens;
using namespace benchlens::graph;
using namespace benchlens::test;

namespace {

QByteArray varint(quint64 value)
{
    QByteArray bytes;
    for (; value >= 0x80; value >>= 7)
        bytes += static_cast<char>(value | 0x80);
    return bytes + static_cast<char>(value);
}

/// A protocol buffer field, of which `beyond` more bytes follow.
QByteArray field(int number, const QByteArray& content, qint64 beyond = 0)
{
    return varint(number << 3 | 2) + varint(content.size() + beyond) + content;
}

QByteArray onnxNode(const QByteArray& input, const QByteArray& output, const QByteArray& more = {})
{
    return field(1, field(1, input) + field(2, output) + field(4, "Relu") + more);
}

QByteArray onnxModel(const QByteArray& graph, qint64 beyond = 0)
{
    return "\x08\x07" + field(7, graph, beyond);
}

QByteArray fixture(const QString& name)
{
    return readFile(fixturePath("models/" + name));
}

Result<Graph> read(const QByteArray& bytes, const QString& name)
{
    return readModelBytes(bytes.toStdString(), name);
}

/// "name:type:shape" for each, sorted.
QStringList describe(const Graph& graph, const std::vector<int>& tensors, bool namesOnly = false)
{
    QStringList texts;
    for (const int index : tensors) {
        const Tensor& tensor = graph.tensors[index];
        texts << tensor.name +
                     (namesOnly ? QString()
                                : ':' + tensor.type + ':' + (tensor.shape ? toString(*tensor.shape) : "?"));
    }
    texts.sort();
    return texts;
}

QStringList sortedList(const QString& text)
{
    QStringList items = text == "-" ? QStringList() : text.split("; ");
    items.sort();
    return items;
}

} // namespace

class ReadModelTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachFormat_data()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<int>("operators");
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("outputs");
        const char* loopInputs = "again:BOOL:[]; x:FLOAT:[?,2]";
        QTest::newRow("branch.onnx") << "onnx" << 5 << "training:BOOL:[]; x:FLOAT:[1,3,8,8]"
                                     << "y:FLOAT:[batch,10]";
        QTest::newRow("block.xml") << "openvino-ir" << 9 << "image:FP32:[1,3,8,8]"
                                   << "scores<b>:FP32:[1,4,6,6]";
        QTest::newRow("block.exec.xml") << "openvino-exec" << 5 << "image:FP32:[1,3,8,8]"
                                        << "scores:FP32:[1,4,6,6]";
        QTest::newRow("edge.tflite") << "tflite" << 3 << "in:UINT8:[?,4,4,2]"
                                     << "out:UINT8:[1,4,4,3]";
        QTest::newRow("loop.pbtxt") << "tf-graphdef-text" << 10 << loopInputs << "result:FLOAT:?";
        QTest::newRow("loop.pb") << "tf-graphdef" << 10 << loopInputs << "result:FLOAT:?";
        QTest::newRow("loop.meta") << "tf-metagraph" << 10 << loopInputs << "result:FLOAT:?";
        QTest::newRow("function.pb") << "tf-savedmodel" << 2 << "x:HALF:?"
                                     << "call:HALF:?";
        QTest::newRow("dense.fb") << "samediff-fb" << 2 << "in:FLOAT:[?,2]"
                                  << "out:FLOAT:?";
        QTest::newRow("dense.sdnb") << "samediff-sdnb" << 2 << "in:FLOAT:[?,2]"
                                    << "out:FLOAT:?";
        QTest::newRow("dense-log.bin") << "samediff-log" << 1 << "in:FLOAT:[?,2]"
                                       << "out:FLOAT:?";
        QTest::newRow("engine.graph.json") << "tensorrt" << 2 << "x:FP32:[2,3,8,8]"
                                           << "y:Half:[2,4,6,6]";
    }

    void readsEachFormat()
    {
        // The name gives no help, and neither do Windows line ends and a byte order mark.
        QByteArrayList variants = {fixture(QTest::currentDataTag())};
        if (variants[0].startsWith('<') || variants[0].startsWith('{') || variants[0].startsWith('#'))
            variants << "\xef\xbb\xbf" + QByteArray(variants[0]).replace("\n", "\r\n");
        for (const QByteArray& bytes : variants) {
            const auto graph = read(bytes, "download");
            VERIFY_OK(graph);
            QTEST(graph->format, "format");
            QTEST(graph->operatorCount(), "operators");
            QTEST(describe(*graph, graph->inputs).join("; "), "inputs");
            QTEST(describe(*graph, graph->outputs).join("; "), "outputs");
        }
    }

    void damageNeverCrashes_data() { readsEachFormat_data(); }

    void damageNeverCrashes()
    {
        const QByteArray whole = fixture(QTest::currentDataTag());
        QVERIFY(!read(whole.left(whole.size() / 2), QTest::currentDataTag()));
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the data must repeat.
        for (int trial = 0; trial < 150; ++trial) {
            QByteArray bytes = whole;
            bytes[random() % bytes.size()] = static_cast<char>(random());
            if (const auto graph = read(bytes, QTest::currentDataTag()))
                QCOMPARE(analyse(*graph).results[u"failed_analysers"].toArray(), QJsonArray());
            else
                QVERIFY(!graph.error().message.isEmpty());
        }
    }

    void onnxInfersShapesAndNestsGraphs()
    {
        const Graph graph = read(fixture("branch.onnx"), {}).value();
        QCOMPARE(graph.result(nodeNamed(graph, "r"))->description(), "FLOAT [1,4,4,4]");
        QCOMPARE(graph.result(nodeNamed(graph, "/head__1/Reshape"))->description(), "FLOAT [1,64]");
        QCOMPARE(graph.result(nodeNamed(graph, "/head__1/Gemm"))->description(), "FLOAT [1,10]");
        const int inner = nodeNamed(graph, "t");
        QCOMPARE(graph.bodies.at(graph.nodes.at(inner).body).owner, nodeNamed(graph, "choose"));
        QCOMPARE(graph.predecessors(inner), std::vector{nodeNamed(graph, "/head__1/Gemm")});
    }

    void keepsKindsAttributesAndValues()
    {
        const Graph loop = read(fixture("loop.pb"), {}).value();
        QCOMPARE(loop.nodes.at(nodeNamed(loop, "step")).kind, Kind::Variable);
        QCOMPARE(loop.nodes.at(nodeNamed(loop, "while/Merge")).kind, Kind::ControlFlow);
        QCOMPARE(loop.nodes.at(nodeNamed(loop, "while/add")).controlInputs,
                 std::vector{nodeNamed(loop, "while/Enter")});

        const Graph dense = read(fixture("dense.fb"), {}).value();
        QCOMPARE(dense.result(nodeNamed(dense, "w"))->description(), "FLOAT [2,3]");
        QCOMPARE(dense.result(nodeNamed(dense, "ten"))->values, std::vector{10.0});

        const Graph edge = read(fixture("edge.tflite"), {}).value();
        const Node& unnamed = edge.nodes.at(nodeNamed(edge, ""));
        QCOMPARE(unnamed.type, "CONV_2D");
        QCOMPARE(unnamed.attribute(u"activation"), "RELU6");
        QCOMPARE(edge.nodes.at(nodeNamed(edge, "b")).type, "GELU");
    }

    void refusesWithTheCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QByteArray nested = onnxNode("", "y");
        for (int level = 0; level < 100; ++level)
            nested = onnxNode("", "y", field(5, field(6, nested)));
        const QByteArray function =
            "library { function { signature { name: 'f' } node_def { name: 'n' op: 'f' } } }";
        QTest::newRow("empty.onnx") << QByteArray() << "empty";
        QTest::newRow("notes.txt") << QByteArray("\nhello, world") << "not a model";
        QTest::newRow("pointer.onnx")
            << QByteArray("version https://git-lfs.github.com/spec/v1") << "Git LFS";
        QTest::newRow("cut.onnx") << fixture("branch.onnx").chopped(5) << "cut off";
        QTest::newRow("self.onnx") << onnxModel(onnxNode("a", "a")) << "\"a\" depends on its own output";
        QTest::newRow("cycle.onnx") << onnxModel(onnxNode("a", "b") + onnxNode("b", "a")) << "its own output";
        QTest::newRow("dangling.onnx") << onnxModel(onnxNode("a", "b")) << "nothing produces it";
        QTest::newRow("deep.onnx") << onnxModel(nested) << "limit of 256 levels";
        QTest::newRow("many.onnx") << onnxModel(field(1, {}).repeated(1'000'001)) << "1,000,000 graph nodes";
        QTest::newRow("recursive.tflite") << fixture("recursive.tflite") << "subgraph 0 runs itself";
        QTest::newRow("recursive.pbtxt") << tfNode("a", "f").toUtf8() + function << "\"f\" calls itself";
        QTest::newRow("cut.pbtxt") << tfNode("a", "Const").toUtf8() + "node { name"
                                   << "cut.pbtxt:2: the text is cut off";
        QTest::newRow("edge.xml") << fixture("block.xml").replace("to-layer=\"8\"", "to-layer=\"9\"")
                                  << "does not exist";
        QTest::newRow("self.xml") << fixture("block.xml")
                                         .replace("from-layer=\"5\" from-port=\"2\"",
                                                  "from-layer=\"6\" from-port=\"1\"")
                                  << "its own output";
    }

    void refusesWithTheCause()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        const auto graph = read(bytes, QTest::currentDataTag());
        QVERIFY(!graph);
        VERIFY_CONTAINS(graph.error().toString(), message);
    }

    void opensAGigabyteOfWeights()
    {
        constexpr qint64 weights = qint64(1) << 30;
        const QByteArray tensor =
            "\x08" + varint(weights / 4) + "\x10\x01" + field(8, "w") + field(9, {}, weights);
        const QByteArray start = onnxModel(onnxNode("w", "y") + field(5, tensor, weights), weights);
        const QTemporaryDir folder;
        const QString path = writeFile(folder.filePath("large.onnx"), start);
        QVERIFY(QFile::resize(path, start.size() + weights));
        const auto graph = readModel(path);
        VERIFY_OK(graph);
        QCOMPARE(graph->nodes.at(nodeNamed(*graph, "w")).bytes, static_cast<double>(weights));
    }

    void aScanFindsModelsByContent()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("detector/saved_model.xml"), fixture("block.xml"));
        writeFile(folder.filePath("speech.onnx"), fixture("branch.onnx"));
        writeFile(folder.filePath("settings.xml"), "<network/>");
        const auto scan = scanPath(folder.path());
        VERIFY_OK(scan);
        QStringList networks;
        for (const ModelFile& model : scan->models)
            networks << model.network;
        QCOMPARE(networks, QStringList({"detector", "speech"}));
    }

    void readsRealModels()
    {
        REQUIRE_SHARED_FILES();
        const QStringList rows =
            QString(readFile(sharedPath("corpus/models/EXPECTED.tsv"))).trimmed().split('\n');
        QVERIFY(rows.size() > 40);
        for (const QString& row : rows.mid(1)) {
            const QStringList expected = row.split('\t');
            const auto graph = readModel(sharedPath("corpus/models/" + expected[0]));
            VERIFY_OK(graph);
            VERIFY_CONTAINS(expected[1], graph->format);
            QCOMPARE(graph->operatorCount(), expected[2].toInt());
            QCOMPARE(describe(*graph, graph->inputs), sortedList(expected[3]));
            QStringList outputs = describe(*graph, graph->outputs, graph->format.startsWith("tf-"));
            if (expected[5].contains("only those without a slash")) {
                VERIFY_CONTAINS(expected[5], QString("sinks=%1 ").arg(outputs.size()));
                outputs.removeIf([](const QString& name) { return name.contains('/'); });
            }
            QCOMPARE(outputs, sortedList(expected[4]));
        }
    }
};

QTEST_GUILESS_MAIN(ReadModelTest)
#include "tst_readmodel.moc"
