#include "ui/reports/reportcharts.h"

#include "core/report/plots/figures.h"
#include "ui/charts/chartexport.h"
#include "ui/common/theme.h"

#include <QCoreApplication>
#include <QThread>

#include <algorithm>
#include <future>

namespace benchlens {

namespace {

constexpr QSize wideChart(1040, 480);
constexpr QSize detailChart(640, 380);
constexpr int tallestChart = 1300;
constexpr qsizetype mostSuites = 40;

/// Qt Charts is made of widgets' parts, which only the GUI thread may touch. When cancelled this returns at
/// once and the work may still run later, so it must own all that it uses.
template <typename Work>
auto onGuiThread(Work work, const Progress& progress) -> decltype(work())
{
    if (QThread::currentThread() == QCoreApplication::instance()->thread())
        return work();
    const auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
    auto result = task->get_future();
    QMetaObject::invokeMethod(
        QCoreApplication::instance(), [task] { (*task)(); }, Qt::QueuedConnection);
    while (result.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
        if (progress.cancelled())
            return {};
    }
    return result.get();
}

struct Drawing {
    QSize size;
    QByteArray svg;
    QImage image;
};

class ChartMaker {
public:
    ChartMaker(const Analysis& analysis, QString format, const Progress& progress)
        : m_source(AnalysisPtr(AnalysisPtr(), &analysis)), m_format(std::move(format)), m_progress(progress)
    {
    }

    ReportCharts make()
    {
        const Analysis& analysis = *m_source.analysis();
        const Dimension& suite = m_source.dimensions()[PlotSource::suite];
        const auto suiteCount = static_cast<std::size_t>(suite.values.size() - 1);
        add(groupsFigure({m_source}).plot, wideChart);
        if (!analysis.settings.metric.isEmpty() && metricsShown(analysis).size() > 1)
            add(tradeoffFigure({m_source}).plot, wideChart);
        Figure speedup = speedupFigure({m_source});
        // As rows it would only repeat the ranking.
        const bool speedupIsRows = speedup.plot.sideways;
        if (!speedupIsRows)
            add(std::move(speedup.plot), wideChart);
        if (suiteCount > 1 && analysis.lines.size() > 2 * suiteCount)
            add(overviewFigure({m_source}).plot, wideChart);
        if (analysis.comparisons.size() > 1) {
            const bool bySuite = suiteCount > 1 && analysis.lines.size() > 60;
            add(heatmapFigure({m_source, {{"rows", {bySuite ? "suites" : "cases"}}}}).plot, wideChart);
        }
        add(rankingFigure({m_source}).plot, wideChart, speedupIsRows);
        addPerformance();
        return std::move(m_result);
    }

private:
    void addPerformance()
    {
        Figure figure = performanceFigure({m_source});
        const auto suites = std::ranges::find(figure.controls, sliceKey("suite"), &Control::key);
        if (suites == figure.controls.end() || suites->current.isEmpty() || suites->values.size() < 2) {
            add(std::move(figure.plot), wideChart);
            return;
        }
        m_result.suitesLeftOut = std::max<qsizetype>(0, suites->values.size() - mostSuites);
        for (const QString& suite : suites->values.mid(0, mostSuites))
            add(performanceFigure({m_source, {{suites->key, {suite}}}}).plot, detailChart, false);
    }

    void add(Plot plot, QSize size, bool growsForRows = true)
    {
        if (plot.isEmpty() || m_progress.cancelled())
            return;
        m_progress.report(static_cast<double>(m_result.charts.size()) / (mostSuites + 5), "Drawing charts");
        const QString title = plot.title + (plot.slice.isEmpty() ? QString() : ", " + plot.slice);
        const auto drawn = std::make_shared<const Plot>(std::move(plot));
        Drawing drawing = onGuiThread(
            [drawn, size, growsForRows, svg = m_format == u"svg", stop = m_progress.stop] {
                // After a cancellation the analysis that the plot reads may be gone.
                if (stop.stop_requested())
                    return Drawing();
                ExportOptions options{size, 2, themePalette(Theme::Light)};
                options.size = sizeForAllRows(drawn, options, growsForRows ? tallestChart : size.height());
                return svg ? Drawing{options.size, exportChart(drawn, "svg", options), {}}
                           : Drawing{options.size, {}, chartImage(drawn, options)};
            },
            m_progress);
        m_result.charts.push_back(
            {title, drawing.size, std::move(drawing.svg), std::move(drawing.image), size == detailChart});
    }

    PlotSource m_source;
    QString m_format;
    const Progress& m_progress;
    ReportCharts m_result;
};

} // namespace

ReportCharts drawReportCharts(const Analysis& analysis, const QString& format, const Progress& progress)
{
    return ChartMaker(analysis, format, progress).make();
}

} // namespace benchlens
