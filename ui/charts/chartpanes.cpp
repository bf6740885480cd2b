#include "ui/charts/chartpanes.h"

#include "core/report/plots/figures.h"
#include "ui/charts/chartpane.h"
#include "ui/charts/chartview.h"
#include "ui/charts/historypane.h"
#include "ui/charts/stepspane.h"
#include "ui/common/jobrunner.h"

namespace benchlens {

namespace {

/// Shows one kind of figure of the page's analysis.
class AnalysisChartPane : public ChartPane {
public:
    /// The panes of a page share the `latest` source, so that an analysis is indexed once.
    AnalysisChartPane(const FigureKind& kind, std::shared_ptr<std::weak_ptr<PlotSource>> latest)
        : ChartPane(kind.id, kind.title), m_kind(kind), m_latest(std::move(latest))
    {
        connect(&m_jobs, &JobRunner::failed, this,
                [this](const QString& message) { showFigure({Plot::empty(message)}); });
    }

    void showAnalysis(const AnalysisPtr& analysis) override
    {
        m_source = m_latest->lock();
        if (!m_source || m_source->analysis() != analysis)
            *m_latest = m_source = analysis ? std::make_shared<PlotSource>(analysis) : nullptr;
        m_line = -1;
        view().markLine(-1);
        if (m_source && isLarge())
            showFigure({Plot::empty("Drawing…")});
        redraw();
    }

    void showLine(int line) override
    {
        if (!m_source || line >= std::ssize(m_source->analysis()->lines))
            return;
        view().markLine(line);
        if (line < 0 || std::exchange(m_line, line) == line)
            return;
        if (m_kind.showsOneLine || m_jobs.isBusy() || !view().plot()->find(line)) {
            reveal(choices(), *m_source, line);
            redraw();
        }
    }

protected:
    void redraw() override
    {
        m_jobs.cancel();
        const auto make = [kind = &m_kind, source = m_source, chosen = choices(),
                           line = m_line](const Progress&) {
            return kind->draw({*source, chosen, line});
        };
        if (!m_source)
            showFigure({Plot::empty("There is nothing to draw; the message above says why.")});
        else if (isLarge())
            m_jobs.start(make, [this](Figure figure) { showFigure(std::move(figure)); });
        else
            showFigure(make({}));
    }

    void pick(const Point& point) override
    {
        if (point.line < 0)
            return;
        m_line = point.line;
        view().markLine(point.line);
        emit lineSelected(point.line);
    }

private:
    bool isLarge() const
    {
        constexpr std::size_t mostLinesDrawnAtOnce = 5000;
        return m_source->analysis()->lines.size() > mostLinesDrawnAtOnce;
    }

    const FigureKind& m_kind;
    std::shared_ptr<std::weak_ptr<PlotSource>> m_latest;
    std::shared_ptr<PlotSource> m_source;
    int m_line = -1; ///< The last that was selected, so that clearing the selection moves nothing.
    JobRunner m_jobs{this};
};

} // namespace

std::vector<Pane*> createChartPanes(const std::shared_ptr<Library>& library)
{
    const auto latest = std::make_shared<std::weak_ptr<PlotSource>>();
    std::vector<Pane*> panes;
    for (const FigureKind& kind : figureKinds())
        panes.push_back(new AnalysisChartPane(kind, latest));
    const auto history = std::make_shared<HistorySession>(library);
    panes.insert(panes.end(), {new HistoryPane(history), new StepsPane(history)});
    return panes;
}

} // namespace benchlens
