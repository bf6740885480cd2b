#include "ui/charts/historypane.h"

#include "core/explain/historysteps.h"
#include "core/model/key.h"

#include <algorithm>

namespace benchlens {

HistoryPane::HistoryPane(std::shared_ptr<HistorySession> session)
    : ChartPane("history", "History"), m_session(std::move(session))
{
    connect(m_session.get(), &HistorySession::changed, this, &HistoryPane::followSession);
}

void HistoryPane::showAnalysis(const AnalysisPtr& analysis)
{
    m_analysis = analysis;
    m_line = -1;
    m_session->follow(analysis);
}

void HistoryPane::showLine(int line)
{
    m_line = line;
    if (line >= 0 && m_history) {
        chooseSelectedCase();
        redraw();
    }
}

void HistoryPane::followSession()
{
    m_history = m_session->history();
    chooseSelectedCase();
    if (const HistoryStep* step = m_session->comparedStep(); step && m_step != stepChoice(*m_history, *step))
        choose(choices(), "case", {m_step = stepChoice(*m_history, *step)});
    redraw();
}

void HistoryPane::chooseSelectedCase()
{
    if (!m_history || !m_analysis || m_line < 0 || m_line >= std::ssize(m_analysis->lines))
        return;
    const Key selected(*m_analysis->lines[m_line].item);
    const auto found = std::ranges::find_if(
        m_history->cases, [&selected](const CaseHistory& each) { return Key(*each.item) == selected; });
    if (found != m_history->cases.end())
        choose(choices(), "case", {historyCaseNames(*m_history)[found - m_history->cases.begin()]});
}

void HistoryPane::redraw()
{
    m_shown = nullptr;
    if (!m_history) {
        showFigure({Plot::empty(m_session->reason())});
        return;
    }
    Figure figure = historyFigure(m_history, choices());
    const Control& cases = *std::ranges::find(figure.controls, "case", &Control::key);
    if (const qsizetype index = cases.values.indexOf(cases.current.first());
        index < std::ssize(m_history->cases))
        m_shown = &m_history->cases[index];
    showFigure(std::move(figure));
}

void HistoryPane::pick(const Point& point)
{
    if (point.line < 0)
        return;
    const ChangePoint& change = m_shown->changes[point.line];
    const HistoryStep own{.after = m_shown->points[change.index].position,
                          .members = {{static_cast<std::size_t>(m_shown - m_history->cases.data()),
                                       static_cast<std::size_t>(point.line)}}};
    const auto [before, after] = sidesOf(*m_history, own);
    emit comparisonRequested(before, after);
}

} // namespace benchlens
