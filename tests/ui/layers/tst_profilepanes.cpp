#include "core/explain/visiblework.h"
#include "core/report/plots/figures.h"
#include "tests/support/checks.h"
#include "tests/ui/layers/fixtureanalysis.h"
#include "ui/common/tableview.h"
#include "ui/layers/layerspane.h"
#include "ui/layers/timelinepane.h"
#include "ui/layers/timelineview.h"

#include <QMenu>
#include <QSignalSpy>
#include <QToolButton>

using namespace benchlens;

namespace {

AnalysisPtr traces(const Settings& settings = {})
{
    return test::analysisOfFixtures({"profiles/pytorch/before", "profiles/pytorch/after"}, settings);
}

QString firstName(const TableView& table)
{
    return table.model()->index(0, 0).data().toString();
}

void openFirstRow(TableView& table)
{
    table.selectRow(0);
    emit table.activated(table.model()->index(0, 0));
}

QAction* actionOf(QMenu& menu, TableView& table, const QString& text)
{
    emit table.menuRequested(&menu, 0);
    const QList<QAction*> actions = menu.actions();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    return found == actions.end() ? nullptr : *found;
}

/// The middle of where a part is drawn.
QPoint placeOf(const TimelineView& view, const QString& name)
{
    QRect covered;
    for (int y = 0; y < view.height(); y += 4) {
        for (int x = 100; x < view.width(); x += 4) {
            if (const Part* part = view.partAt({x, y}); part && part->name.contains(name))
                covered |= QRect(x, y, 1, 1);
        }
    }
    return {covered.right() - 8, covered.center().y()};
}

} // namespace

class ProfilePanesTest : public QObject {
    Q_OBJECT

private slots:
    void drillsFromClassToKernel()
    {
        LayersPane pane;
        auto& table = *pane.findChild<TableView*>();
        pane.showAnalysis(traces());
        QTRY_COMPARE(firstName(table), "GEMM");
        openFirstRow(table);
        QTRY_COMPARE(firstName(table), "aten::addmm");
        QCOMPARE(table.model()->rowCount(), 1);
        openFirstRow(table);
        QTRY_VERIFY(firstName(table).contains("tiled_gemm"));
        pane.findChild<QToolButton*>("back")->click();
        pane.findChild<QToolButton*>("back")->click();
        QTRY_COMPARE(table.model()->rowCount(), 2);
        QCOMPARE(firstName(table), "GEMM");
    }

    void itsExportIsNotReadAsResults()
    {
        LayersPane pane;
        const auto& table = *pane.findChild<TableView*>();
        pane.showAnalysis(traces());
        QTRY_COMPARE(firstName(table), "GEMM");
        Source source = Source::fromBytes("Layers.csv", toCsv(table.visibleTable(false)));
        const auto parsed = readSource(source);
        VERIFY_OK(parsed);
        QVERIFY(parsed->runs.empty());
        VERIFY_CONTAINS(parsed->skipped, "BenchLens");
    }

    void pairsByHandAndUndoesIt()
    {
        LayersPane pane;
        Settings settings;
        connect(&pane, &Pane::partsPaired, this,
                [&](const std::vector<Rename>& pairs) { settings.pairedParts = pairs; });
        auto& table = *pane.findChild<TableView*>();
        pane.restoreState({{"level", static_cast<int>(PartLevel::Part)}});
        pane.showAnalysis(traces());
        QTRY_COMPARE(table.model()->rowCount(), 2);
        table.selectAll();
        QMenu menu;
        actionOf(menu, table, "Pair the Selected Rows")->trigger();
        pane.showAnalysis(traces(settings));
        QTRY_COMPARE(table.model()->rowCount(), 1);
        table.selectAll();
        menu.clear();
        actionOf(menu, table, "Undo the Pairing by Hand")->trigger();
        QVERIFY(settings.pairedParts.empty());
    }

    void aClickLightsThePartOnBothSides()
    {
        TimelinePane pane;
        const QSignalSpy announced(&pane, &Pane::layersSelected);
        pane.resize(900, 400);
        pane.showAnalysis(traces());
        pane.show();
        auto& view = *pane.findChild<TimelineView*>();
        const QPoint partner = placeOf(view, "Cijk");
        const QImage before = view.grab().toImage();
        QTest::mouseClick(&view, Qt::LeftButton, {}, placeOf(view, "tiled_gemm"));
        QTRY_COMPARE(announced.count(), 1);
        QCOMPARE(announced.first().first().toStringList().size(), 2);
        const QImage after = view.grab().toImage();
        QCOMPARE(after.pixel(partner), before.pixel(partner));
        QVERIFY(after != before);
    }

    void theKeyboardZoomsAndPans()
    {
        TimelinePane pane;
        pane.resize(900, 400);
        pane.showAnalysis(traces());
        pane.show();
        auto& view = *pane.findChild<TimelineView*>();
        const TimeSpan whole = view.range();
        QVERIFY(whole.start <= 0 && whole.end >= 1'000'000 && whole.length() < 1'100'000);
        QTest::keyClick(&view, Qt::Key_Plus);
        const TimeSpan zoomed = view.range();
        QVERIFY(zoomed.length() < whole.length());
        QTest::keyClick(&view, Qt::Key_Right);
        QVERIFY(view.range().start > zoomed.start);
        QTest::keyClick(&view, Qt::Key_Home);
        QCOMPARE(view.range(), whole);
    }

    void aCrowdedLaneKeepsItsLongEvents()
    {
        std::vector<Activity> lane;
        lane.reserve(1001);
        for (qint64 start = 0; start < 1000; ++start)
            lane.push_back({{start, start + 1}});
        lane.push_back({{1000, 9000}, 1});
        const std::vector<Activity> visible = visibleIn(lane, {0, 10'000}, 300);
        QCOMPARE(visible.size(), 8);
        QCOMPARE(visible.back().label, 1);
        QCOMPARE(visibleIn(lane, {5000, 5001}, 1).size(), 1);
        QVERIFY(visibleIn(lane, {9000, 9001}, 1).empty());
    }

    void theWaterfallEndsAtTheCandidate()
    {
        const PlotSource source(traces());
        const Plot plot = waterfallFigure({source}).plot;
        QMap<double, Point> bars;
        for (const Trace& trace : plot.traces) {
            for (const Point& point : trace.points)
                bars.insert(point.y, point);
        }
        QCOMPARE(bars.size(), plot.y.names.size());
        QCOMPARE(bars.first().x, 1e-3);
        QCOMPARE(bars.last().x, 0.7e-3);
        double reached = bars.first().x;
        for (const Point& bar : bars.values().mid(1, bars.size() - 2))
            QCOMPARE(bar.from, std::exchange(reached, bar.x));
        QCOMPARE(reached, bars.last().x);
    }
};

QTEST_MAIN(ProfilePanesTest)
#include "tst_profilepanes.moc"
