#include "tests/support/checks.h"
#include "tests/ui/layers/fixtureanalysis.h"
#include "ui/common/tableview.h"
#include "ui/layers/layerspane.h"

#include <QComboBox>
#include <QLabel>
#include <QSignalSpy>

using namespace benchlens;

namespace {

AnalysisPtr precisions()
{
    return test::analysisOfFixtures({"trtexec/explorer::precision=fp32", "trtexec/explorer::precision=fp16"});
}

QString cell(const LayersPane& pane, int row, int column)
{
    return pane.findChild<TableView*>()->model()->index(row, column).data().toString();
}

QString total(const LayersPane& pane)
{
    return pane.findChild<QLabel*>("total")->text();
}

void choose(const LayersPane& pane, const char* name, int index)
{
    auto* box = pane.findChild<QComboBox*>(name);
    while (box->currentIndex() < index)
        QTest::keyClick(box, Qt::Key_Down);
}

} // namespace

class LayersPaneTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheLargestDifferenceFirst()
    {
        LayersPane pane;
        pane.showAnalysis(precisions());
        QTRY_COMPARE(cell(pane, 0, 0), "Conv_0 + Relu_1");
        QCOMPARE(cell(pane, 0, 4), "-1.750");
        QCOMPARE(
            total(pane),
            "All layers: fp32 3.5 ms, fp16 1.5 ms, difference -2 ms (2.33×); 97% of the time is in pairs\n"
            "End to end: fp32 4 ms, fp16 2 ms");
        QVERIFY(pane.findChild<QComboBox*>("case")->isHidden());

        choose(pane, "grouping", 1);
        QTRY_COMPARE(cell(pane, 0, 0), "Conv / Convolution");
        LayersPane restored;
        restored.restoreState(pane.saveState());
        restored.showAnalysis(precisions());
        QTRY_COMPARE(cell(restored, 0, 0), "Conv / Convolution");
    }

    void linksWithTheGraph()
    {
        LayersPane pane;
        const QSignalSpy announced(&pane, &Pane::layersSelected);
        auto* table = pane.findChild<TableView*>();
        pane.showAnalysis(precisions());
        pane.showLayers({"Gemm_3"});
        QTRY_COMPARE(table->selectedTableRows(), std::vector<std::size_t>{1});
        QCOMPARE(announced.count(), 0);

        table->selectRow(0);
        QCOMPARE(announced.count(), 1);
        QCOMPARE(announced.first().first().toStringList(),
                 QStringList({"Conv_0", "Relu_1", "Conv_0 + Relu_1"}));
    }

    void offersEachProfiledCase()
    {
        LayersPane pane;
        const QSignalSpy announced(&pane, &Pane::lineSelected);
        pane.showAnalysis(test::analysisOfFixtures({"trtexec/sweep"}));
        QCOMPARE(pane.findChild<QComboBox*>("case")->count(), 2);
        QTRY_VERIFY(total(pane).startsWith("All layers: 1.5 ms"));
        QCOMPARE(cell(pane, 0, 3), "100.0%");
        choose(pane, "case", 1);
        QTRY_VERIFY(total(pane).startsWith("All layers: 4.5 ms"));
        pane.showLine(0);
        QTRY_VERIFY(total(pane).startsWith("All layers: 1.5 ms"));
        QCOMPARE(announced.count(), 1);
    }

    void offersEachComparedRun()
    {
        LayersPane pane;
        pane.showAnalysis(test::analysisOfFixtures(
            {"openvino/reports::target=CPU", "openvino/reports::target=MYRIAD", "tflite::target=NPU"}));
        QTRY_VERIFY(total(pane).contains("MYRIAD 3.75 ms"));
        choose(pane, "candidate", 1);
        QTRY_VERIFY(total(pane).contains("NPU 490 µs"));
    }

    void saysHowToProfile()
    {
        LayersPane pane;
        pane.showAnalysis(precisions());
        pane.showAnalysis(test::analysisOfFixtures({"openvino/cpp"}));
        const auto* message = pane.findChild<QLabel*>("emptyMessage");
        QVERIFY(message->isVisibleTo(&pane));
        VERIFY_CONTAINS(message->text(), "--exportProfile");
    }
};

QTEST_MAIN(LayersPaneTest)
#include "tst_layerspane.moc"
