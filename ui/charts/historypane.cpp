#include "ui/charts/historypane.h"

#include "core/model/key.h"
#include "core/select/library.h"

#include <algorithm>

namespace benchlens {

namespace {

const QString nothingPicked =
    QStringLiteral("Pick a reference in the tree to see its cases across versions.");

} // namespace

HistoryPane::HistoryPane(std::shared_ptr<Library> library)
    : ChartPane("history", "History"), m_library(std::move(library)), m_reason(nothingPicked)
{
    connect(&m_jobs, &JobRunner::failed, this,
            [this](const QString& message) { showHistory(nullptr, message); });
}

void HistoryPane::showAnalysis(const AnalysisPtr& analysis)
{
    m_analysis = analysis;
    m_line = -1;
    if (!analysis) {
        m_jobs.cancel();
        showHistory(nullptr, nothingPicked);
        return;
    }
    const Query query = historyQuery(analysis->reference);
    // The same runs stay in view while they are read again, in case more have arrived.
    if (!m_history || m_history->selection.query != query)
        showHistory(nullptr, "Reading the runs...");
    m_jobs.start(
        [library = m_library, query, analysis](const Progress& progress) {
            return library->select(query, Use::Listing, progress).and_then([&](Selection selection) {
                selection.color = analysis->reference.color;
                return traceHistory(selection, analysis->settings, progress);
            });
        },
        [this](Result<History> history) {
            if (!history)
                showHistory(nullptr, history.error().toString());
            else if (history->runs.size() < 2)
                showHistory(
                    nullptr,
                    "A history needs several runs of this toolkit and target, and there is only one.");
            else
                showHistory(std::make_shared<const History>(std::move(*history)), {});
        });
}

void HistoryPane::showLine(int line)
{
    m_line = line;
    if (line >= 0 && m_history) {
        chooseSelectedCase();
        redraw();
    }
}

void HistoryPane::showHistory(HistoryPtr history, const QString& reason)
{
    m_history = std::move(history);
    m_reason = reason;
    chooseSelectedCase();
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
        showFigure({Plot::empty(m_reason)});
        return;
    }
    Figure figure = historyFigure(m_history, choices());
    const Control& cases = *std::ranges::find(figure.controls, "case", &Control::key);
    m_shown = &m_history->cases[cases.values.indexOf(cases.current.first())];
    showFigure(std::move(figure));
}

void HistoryPane::pick(const Point& point)
{
    if (point.line < 0)
        return;
    const ChangePoint change = m_shown->changes[point.line];
    emit comparisonRequested(change.before, change.after);
}

} // namespace benchlens
