#include "core/select/library.h"
#include "tests/support/checks.h"
#include "tests/support/drawing.h"
#include "tests/support/fftfiles.h"
#include "tests/support/loadtests.h"
#include "tests/support/pdftext.h"
#include "tests/support/sweeps.h"
#include "ui/charts/chartpanes.h"
#include "ui/charts/chartview.h"
#include "ui/common/pane.h"
#include "ui/common/theme.h"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>
#include <QSlider>
#include <QTemporaryDir>
#include <QTimer>
#include <QToolButton>
#include <QToolTip>
#include <QXmlStreamReader>

using namespace benchlens;

class ChartPanesTest : public QObject {
    Q_OBJECT

    void open(const QString& id, const AnalysisPtr& analysis)
    {
        for (Pane* pane : createChartPanes(m_library)) {
            std::unique_ptr<Pane> owned(pane);
            if (pane->objectName() == id)
                m_pane = std::move(owned);
        }
        m_pane->resize(540, 270);
        m_pane->show();
        m_pane->showAnalysis(analysis);
        m_view = m_pane->findChild<ChartView*>();
        QVERIFY(QTest::qWaitForWindowExposed(m_pane.get()));
    }

    QPoint pixelOf(const Point& point)
    {
        return m_view->picture().geometry().pixelOf(point.x, point.y).toPoint();
    }
    void click(QPoint pixel) { QTest::mouseClick(m_view, Qt::LeftButton, {}, pixel); }
    void trigger(const char* name) { m_pane->findChild<QAction*>(name)->trigger(); }

    QByteArray exported(const char* action, const QString& name)
    {
        const QString path = m_folder.filePath(name);
        QTimer::singleShot(0, m_pane.get(), [this, path] {
            auto* dialog = m_pane->findChild<QFileDialog*>();
            dialog->findChild<QWidget*>("fileNameEdit")->setProperty("text", path);
            static_cast<QDialog*>(dialog)->accept();
        });
        trigger(action);
        return QTest::qWaitFor([&] { return QFileInfo::exists(path); }, 60'000) ? test::readFile(path)
                                                                                : QByteArray();
    }

    QTemporaryDir m_folder;
    std::shared_ptr<Library> m_library = std::make_shared<Library>(m_folder.filePath("catalogue.db"));
    std::unique_ptr<Pane> m_pane;
    ChartView* m_view = nullptr;

private slots:
    void cleanup() { m_pane.reset(); }

    void draggingTheLimitMovesEachSidesBestPoint()
    {
        const QString folder = m_folder.filePath("sweeps");
        test::writeLoadSweeps(folder);
        const auto side = [&](const char* target) {
            return Query::parse(folder + "::target=" + target).value();
        };
        open("tradeoff", analyse(Request::comparing({side("small"), side("large")}), *m_library).value());
        auto* limit = m_pane->findChild<QLineEdit*>("limit");
        limit->setText("45 ms");
        QTest::keyClick(limit, Qt::Key_Return);
        VERIFY_CONTAINS(m_view->plot()->notes.front(), "small: 400 tokens/s at request_rate=4; large: 800 "
                                                       "tokens/s at request_rate=8, 2.00× faster");

        const QPoint target = pixelOf({0.015, 500});
        QTest::mousePress(m_view, Qt::LeftButton, {}, pixelOf({0.045, 500}));
        QTest::mouseMove(m_view, target);
        QTest::mouseRelease(m_view, Qt::LeftButton, {}, target);
        VERIFY_CONTAINS(m_view->plot()->notes.front(),
                        "small: 100 tokens/s at request_rate=1; large: 200 tokens/s");
        QVERIFY(std::abs(limit->text().section(' ', 0, 0).toDouble() - 15) < 0.5);
    }

    void panesAreLazyNarrowAndExplainThemselves()
    {
        for (Pane* each : createChartPanes(m_library)) {
            const std::unique_ptr<Pane> pane(each);
            QVERIFY(!pane->findChild<ChartView*>());
            pane->showAnalysis(test::gemmAnalysis());
            pane->showLine(3);
            QVERIFY(!pane->grab().isNull());
            QVERIFY(pane->minimumSizeHint().width() <= 300);
            pane->showAnalysis(nullptr);
            if (pane->objectName() == u"steps")
                continue;
            VERIFY_CONTAINS(pane->findChild<ChartView*>()->plot()->emptyReason,
                            QRegularExpression("Pick a reference|nothing to draw"));
            QVERIFY(!pane->findChild<QAction*>("exportPng")->isEnabled());
        }
    }

    void clicksAndKeysSelect_data()
    {
        QTest::addColumn<QString>("id");
        for (const char* id : {"performance", "speedup", "heatmap", "overview", "ranking", "scaling"})
            QTest::newRow(id) << id;
    }

    void clicksAndKeysSelect()
    {
        QFETCH(QString, id);
        open(id, test::sweepAnalysis({"fft"}));
        const QSignalSpy selected(m_pane.get(), &Pane::lineSelected);
        m_pane->showLine(0);
        QVERIFY(selected.isEmpty());
        click(pixelOf(*m_view->plot()->find(1)));
        QCOMPARE(selected.at(0).at(0), 1);
        QTest::keyClick(m_view, Qt::Key_Right);
        QCOMPARE(selected.at(1).at(0), 2);
    }

    void controlsSliceAndAreSaved()
    {
        open("performance", test::gemmAnalysis());
        m_pane->findChild<QComboBox*>("slice:transA")->setCurrentText("T");
        QTest::keyClick(m_pane->findChild<QSlider*>("slice:batch"), Qt::Key_Right);
        QCOMPARE(m_view->plot()->slice, "transA = T, batch = 2");
        m_pane->findChild<QMenu*>("style")->actions().last()->trigger();
        m_pane->findChild<QMenu*>("y-scale")->actions().last()->trigger();
        const QJsonObject state = m_pane->saveState();

        open("performance", test::gemmAnalysis());
        m_pane->restoreState(state);
        QCOMPARE(m_view->plot()->slice, "transA = T, batch = 2");
        QVERIFY(m_view->plot()->traces[0].has(Trace::Bars) && m_view->plot()->y.log);
        m_pane->showLine(8);
        QCOMPARE(m_view->plot()->slice, "transA = N, batch = 4");
        m_pane->findChild<QComboBox*>("x")->setCurrentText("batch");
        QCOMPARE(m_view->plot()->x.title, "batch");
        trigger("resetChoices");
        QCOMPARE(m_view->plot()->x.title, "M");
    }

    void controlsThatDoNotFitMoveToAPopup()
    {
        open("performance", test::gemmAnalysis());
        m_pane->resize(300, 270);
        auto* series = m_pane->findChild<QComboBox*>("series");
        QTRY_VERIFY(!series->isVisible());
        m_pane->findChild<QToolButton*>("moreControls")->click();
        QVERIFY(series->isVisible());
        series->setCurrentText("batch");
        QMenu* checks = m_pane->findChild<QToolButton*>("slice:batch")->menu();
        emit checks->aboutToShow();
        checks->actions().last()->trigger();
        QCOMPARE(m_view->plot()->slice, "batch = 1 | 2, transA = N");
    }

    void hoverZoomPanAndLegend()
    {
        open("performance", test::sweepAnalysis());
        QTest::mouseMove(m_view, pixelOf(*m_view->plot()->find(3)));
        QTRY_VERIFY(QToolTip::text().contains("old: 75.54 µs"));
        trigger("zoomIn");
        const Viewport zoomed = m_view->state().zoom.value();
        QTest::mousePress(m_view, Qt::LeftButton, {}, {300, 100});
        QTest::mouseMove(m_view, {250, 100});
        QTest::mouseRelease(m_view, Qt::LeftButton, {}, {250, 100});
        QVERIFY(m_view->state().zoom->x.low > zoomed.x.low);
        trigger("resetZoom");
        QVERIFY(!m_view->state().zoom);
        click(m_view->picture().legend().boxOf("old").center().toPoint());
        QCOMPARE(m_view->picture().geometry().traces.size(), 1U);
    }

    void rowsScrollToTheSelection()
    {
        open("speedup", test::networkAnalysis(41));
        QVERIFY(!m_view->picture().geometry().viewport.y.contains(35));
        m_pane->showLine(35);
        QVERIFY(m_view->picture().geometry().viewport.y.contains(35));
        VERIFY_CONTAINS(m_view->picture().subtitle(), "of 41");
    }

    void distributionOffersEveryViewInBothThemes()
    {
        open("distribution", test::sweepAnalysis());
        m_pane->showLine(6);
        m_pane->setPalette(themePalette(Theme::Dark));
        QList<QImage> images;
        for (int view = 0; view < 5; ++view) {
            m_pane->findChild<QComboBox*>("view")->setCurrentIndex(view);
            VERIFY_CONTAINS(m_view->plot()->notes.value(0), "sort<int> · 4096");
            const QImage image = m_view->grab().toImage();
            QCOMPARE(image.pixelColor(0, 0), themePalette(Theme::Dark).color(QPalette::Base));
            QVERIFY(!images.contains(image));
            images << image;
        }
    }

    void aLargeAnalysisIsDrawnInTheBackground()
    {
        QStringList suites;
        for (int index = 0; index < 1300; ++index)
            suites << QString::number(index);
        open("speedup", test::sweepAnalysis({"small"}));
        m_pane->showAnalysis(test::sweepAnalysis(suites));
        QVERIFY(m_view->plot()->isEmpty());
        QTRY_VERIFY_WITH_TIMEOUT(m_view->plot()->find(5199), 60'000);
    }

    void anExportedPdfHasTheChartsWords()
    {
        open("ranking", test::sweepAnalysis());
        QVERIFY(exported("exportPdf", "a.pdf").startsWith("%PDF"));
        REQUIRE_PDF_TEXT();
        VERIFY_CONTAINS(test::pdfText(m_folder.filePath("a.pdf")), QRegularExpression("sort<int>.*2\\.08×"));
    }

    void exportsEveryFormat()
    {
        open("ranking", test::sweepAnalysis({"=1+1", "sort<int>"}));
        trigger("size800x450");
        const QImage image = QImage::fromData(exported("exportPng", "a.png"));
        QCOMPARE(image.size(), QSize(1600, 900));
        VERIFY_CONTAINS(exported("exportCsv", "a.csv"), "'=1+1");
        const QByteArray drawn = exported("exportSvg", "a.svg");
        // The largest size falls from 75.536 µs to 36.384 µs.
        const test::Drawing chart(drawn);
        const QPointF onBar(chart.xOf("1.5×"), chart.yOf("▲ 2.08×"));
        QCOMPARE(image.pixelColor((2 * onBar).toPoint()), chart.legendColor("improved"));
        QXmlStreamReader svg(drawn);
        svg.readNextStartElement();
        VERIFY_CONTAINS(svg.readElementText(QXmlStreamReader::IncludeChildElements), "sort<int>");
        QVERIFY(!svg.hasError());
        trigger("doubleResolution");
        trigger("copyChart");
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(800, 450));
    }

    void aChangePointAsksForItsComparison()
    {
        for (int version = 1; version <= 16; ++version)
            test::writeFftSuite(m_folder.filePath(QString("fft/gpu/rocm1.%1/a.dat").arg(version)), 1,
                                (version > 8 ? 2 : 1) + version % 3 * 0.003);
        const Result<Selection> first =
            m_library->select(Query{m_folder.filePath("fft")}.with(fields::version, {"rocm1.1"}), Use::Side);
        VERIFY_OK(first);
        open("history", analyse(*first, {}, {}).value());
        QTRY_VERIFY_WITH_TIMEOUT(m_view->plot()->find(0), 60'000);
        QCOMPARE(m_view->plot()->find(0)->x, 7.5);
        qint64 runsAfter = 0;
        connect(m_pane.get(), &Pane::comparisonRequested, this, [&](const Side&, const Side& after) {
            runsAfter = std::ssize(m_library->select(after.query, Use::Side)->picks);
        });
        click(pixelOf(*m_view->plot()->find(0)));
        QCOMPARE(runsAfter, 8);
    }
};

QTEST_MAIN(ChartPanesTest)
#include "tst_chartpanes.moc"
