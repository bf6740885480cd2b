#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

using namespace benchlens;
using namespace benchlens::test;

class ModelCommandTest : public QObject {
    Q_OBJECT

    QString model(const QStringList& arguments) const
    {
        return runBenchlens(QStringList("model") + arguments).text();
    }

    QJsonDocument json(const QStringList& arguments) const
    {
        return QJsonDocument::fromJson(model(arguments + QStringList{"--format", "json"}).toUtf8());
    }

    QTemporaryDir m_folder;
    const QString m_block = fixturePath("models/block.xml");
    const QString m_executed = fixturePath("models/block.exec.xml");

private slots:
    void writesTheDocumentedJson()
    {
        const QJsonDocument result = json({fixturePath("models/branch.onnx")});
        QCOMPARE(result[u"format_version"].toInt(), 1);
        QCOMPARE(result[u"format"].toString(), "onnx");
        QCOMPARE(result[u"op_count"].toInt(), 5);
        QCOMPARE(result[u"op_types"][u"Conv"].toInt(), 1);
        QCOMPARE(result[u"inputs"][0].toObject(),
                 QJsonObject({{"name", "x"}, {"type", "FLOAT"}, {"shape", QJsonArray{1, 3, 8, 8}}}));
        QCOMPARE(result[u"outputs"][0][u"shape"].toArray(), QJsonArray({"batch", 10}));
        VERIFY_CONTAINS(result[u"hints"][0].toString(), "boolean input");
        for (const char* key : {"inputs", "intermediate", "model_type", "failed_analysers"})
            QVERIFY2(result[u"analysis"].toObject().contains(key), key);
    }

    void writesEachFormat()
    {
        VERIFY_CONTAINS(model({m_executed}), "200 µs; unattributed: none");
        VERIFY_CONTAINS(model({m_block, "--profile", m_executed, "--format", "csv"}),
                        ",Convolution,3,block/conv");
        VERIFY_CONTAINS(model({m_block, "--format", "html"}), "scores&lt;b&gt;");
        VERIFY_CONTAINS(model({m_block, "--diff", m_block, "--format", "markdown"}),
                        "0 changed, 9 unchanged");

        const QString image = m_folder.filePath("graph.png");
        QCOMPARE(model({m_block, "--layout", "right", "--output", image}), "");
        QVERIFY(QImage(image).width() > 3 * QImage(image).height());
    }

    void badInputExitsWithTwo()
    {
        VERIFY_CONTAINS(model({}), "exit 2");
        VERIFY_CONTAINS(model({m_block, "--diff", m_folder.filePath("absent.xml")}),
                        "absent.xml: no such file");
        VERIFY_CONTAINS(model({m_block, "--profile", fixturePath("hyperfine")}), "has no per-layer times");
    }

    void aFoldersProblemsAreListedOnce()
    {
        writeFile(m_folder.filePath("runs/good.csv"), "name,time_ms\na,1\nb,2\nc,3\nd,soon\n");
        const QString runs = m_folder.filePath("runs");
        QCOMPARE(model({m_block, "--profile", runs, "--profile", runs}).count("good.csv:5"), 1);
    }

    void attributesRealProfiles_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("profile");
        QTest::addColumn<double>("milliseconds");
        const QString ssd = "tf2oda_ssdmobilenetv2_300x300_pets_D100_OVFP16";
        const QString ir =
            "openvino/eml-ssd-mobilenetv2/exported-models-openvino-finished/" + ssd + "/saved_model.xml";
        const QString counters = "openvino/eml-ssd-mobilenetv2/results/" + ssd +
                                 "/Inteli7dp3510/OpenVino/benchmark_average_counters_report_%1_sync.csv";
        const QString engine = "trtexec/trex-resnet18/A100/%1/resnet.onnx.engine.%2.json";
        QTest::newRow("CPU") << ir << counters.arg("CPU") << 27.552;
        QTest::newRow("GPU") << ir << counters.arg("GPU") << 14.738;
        QTest::newRow("fp32") << engine.arg("fp32", "graph") << engine.arg("fp32", "profile") << 2.123776;
        QTest::newRow("fp16") << engine.arg("fp32", "graph") << engine.arg("fp16", "profile") << 1.016832;
        QTest::newRow("execution graph") << "../models/onnx/light_squeezenet.onnx"
                                         << "../models/openvino/light_squeezenet.f32.exec.xml" << 16.295;
    }

    void attributesRealProfiles()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(QString, file);
        QFETCH(QString, profile);
        QFETCH(double, milliseconds);
        const QString folder = sharedPath("corpus/inference") + '/';
        const QJsonValue times = json({folder + file, "--profile", folder + profile})[u"profiles"][0];
        double onNodes = 0;
        for (const QJsonValue node : times[u"nodes"].toArray())
            onNodes += node[u"time"].toDouble();
        COMPARE_NEAR(onNodes, times[u"attributed"].toDouble(), 1e-9);
        COMPARE_NEAR(onNodes + times[u"unattributed"].toDouble(), milliseconds / 1000, 1e-5);
        QVERIFY(onNodes > times[u"unattributed"].toDouble());
    }
};

QTEST_MAIN(ModelCommandTest)
#include "tst_modelcommand.moc"
