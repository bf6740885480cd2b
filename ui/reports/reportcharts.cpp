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
constexpr QSize paperChart(860, 380);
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
    ChartMaker(const Analysis& analysis, const std::vector<SetChart>& set, ChartOrder order,
               const Progress& progress)
        : m_source(AnalysisPtr(AnalysisPtr(), &analysis)), m_set(set), m_order(order), m_progress(progress)
    {
    }

    ReportCharts make()
    {
        const Figure performance = performanceFigure({m_source});
        const auto suites = std::ranges::find(performance.controls, sliceKey("suite"), &Control::key);
        const bool hasSuites =
            suites != performance.controls.end() && !suites->current.isEmpty() && suites->values.size() > 1;
        if (m_order.overviews)
            addOverviews(!hasSuites || !m_order.details);
        if (!hasSuites || !m_order.details)
            return std::move(m_result);
        m_result.suitesLeftOut = std::max<qsizetype>(0, suites->values.size() - mostSuites);
        for (const QString& suite : suites->values.mid(0, mostSuites)) {
            PlotChoices choices = setFor("performance").choices;
            choices[suites->key] = {suite};
            add(std::make_shared<const Plot>(performanceFigure({m_source, choices}).plot), {}, true, false);
        }
        return std::move(m_result);
    }

private:
    SetChart setFor(const QString& id) const
    {
        const auto found = std::ranges::find(m_set, id, &SetChart::id);
        return found == m_set.end() ? SetChart() : *found;
    }

    void addOverviews(bool withPerformance)
    {
        for (const SetChart& chart : m_set) {
            if (chart.plot)
                add(chart.plot, chart.state, false, true);
        }
        const Analysis& analysis = *m_source.analysis();
        const auto suiteCount =
            static_cast<std::size_t>(m_source.dimensions()[PlotSource::suite].values.size() - 1);
        addKind("waterfall");
        addKind("groups");
        if (!analysis.settings.metric.isEmpty() && metricsShown(analysis).size() > 1)
            addKind("tradeoff");
        // As rows it would only repeat the ranking.
        const bool speedupIsRows = speedupFigure({m_source}).plot.sideways;
        if (!speedupIsRows)
            addKind("speedup");
        if (suiteCount > 1 && analysis.lines.size() > 2 * suiteCount)
            addKind("overview");
        if (analysis.comparisons.size() > 1)
            addKind("heatmap",
                    {{"rows", {suiteCount > 1 && analysis.lines.size() > 60 ? "suites" : "cases"}}});
        addKind("ranking", {}, speedupIsRows);
        if (withPerformance)
            addKind("performance");
    }

    /// That of the largest confirmed change; -1 if there is none.
    int mostTellingLine() const
    {
        std::pair<double, int> best(1, -1);
        for (int index = 0; const Line& line : m_source.analysis()->lines) {
            for (const Row* row : line.rows) {
                if (row && row->verdict < Verdict::Inconclusive && row->speedup > 0)
                    best = std::max(best, {std::max(row->speedup, 1 / row->speedup), index});
            }
            ++index;
        }
        return best.second;
    }

    void addKind(const QString& id, PlotChoices choices = {}, bool growsForRows = true)
    {
        const SetChart set = setFor(id);
        choices.insert(set.choices);
        if (!set.plot)
            add(std::make_shared<const Plot>(
                    std::ranges::find(figureKinds(), id, &FigureKind::id)
                        ->draw({m_source, choices, id == u"performance" ? mostTellingLine() : -1})
                        .plot),
                {.title = set.state.title, .textSize = set.state.textSize}, false, growsForRows);
    }

    void add(const PlotPtr& plot, ViewState state, bool isDetail, bool growsForRows)
    {
        if (plot->isEmpty() || m_progress.cancelled())
            return;
        m_progress.report(static_cast<double>(m_result.overviews.size() + m_result.details.size()) /
                              (mostSuites + 5),
                          "Drawing charts");
        state.memo.clear();
        const QSize size = isDetail ? detailChart : m_order.onPaper ? paperChart : wideChart;
        Drawing drawing = onGuiThread(
            [plot, state, size, growsForRows, svg = !m_order.onPaper, stop = m_progress.stop] {
                // After a cancellation the analysis that the plot reads may be gone.
                if (stop.stop_requested())
                    return Drawing();
                ExportOptions options{size, 2, themePalette(Theme::Light), state};
                options.size = sizeForAllRows(plot, options, growsForRows ? tallestChart : size.height());
                return svg ? Drawing{options.size, exportChart(plot, "svg", options), {}}
                           : Drawing{options.size, {}, chartImage(plot, options)};
            },
            m_progress);
        const QString title = (state.title.isEmpty() ? plot->title : state.title) +
                              (plot->slice.isEmpty() ? QString() : ", " + plot->slice);
        (isDetail ? m_result.details : m_result.overviews)
            .push_back({title, drawing.size, std::move(drawing.svg), std::move(drawing.image), isDetail});
    }

    PlotSource m_source;
    const std::vector<SetChart>& m_set;
    ChartOrder m_order;
    const Progress& m_progress;
    ReportCharts m_result;
};

} // namespace

ReportCharts drawReportCharts(const Analysis& analysis, const std::vector<SetChart>& set, ChartOrder order,
                              const Progress& progress)
{
    return ChartMaker(analysis, set, order, progress).make();
}

} // namespace benchlens
