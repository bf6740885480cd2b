#include "ui/charts/historysession.h"

#include "core/explain/historysteps.h"

namespace benchlens {

HistorySession::HistorySession(std::shared_ptr<Library> library) : m_library(std::move(library))
{
    connect(&m_jobs, &JobRunner::failed, this, [this](const QString& message) { show(nullptr, message); });
    load();
}

void HistorySession::follow(const AnalysisPtr& analysis)
{
    if (std::exchange(m_analysis, analysis) != analysis)
        load();
}

void HistorySession::setCommits(const CommitSource& source)
{
    if (std::exchange(m_commits, source) != source)
        load();
}

const HistoryStep* HistorySession::comparedStep() const
{
    if (!m_history || !m_analysis || m_analysis->comparisons.size() != 1)
        return nullptr;
    const auto runsOf = [this](int side) { return m_analysis->side(side).query.values(fields::run); };
    const auto found = std::ranges::find_if(m_history->steps, [&](const HistoryStep& step) {
        const auto [before, after] = sidesOf(*m_history, step);
        return before.query.values(fields::run) == runsOf(0) && after.query.values(fields::run) == runsOf(1);
    });
    return found == m_history->steps.end() ? nullptr : &*found;
}

void HistorySession::load()
{
    if (!m_analysis) {
        m_jobs.cancel();
        return show(nullptr, "Pick a reference in the tree to see its cases across versions.");
    }
    const Query query = historyQuery(m_analysis->reference);
    // The same runs stay in view while they are read again, in case more have arrived.
    if (!m_history || m_history->selection.query != query)
        show(nullptr, "Reading the runs...");
    m_jobs.start(
        [library = m_library, query, analysis = m_analysis, commits = m_commits](const Progress& progress) {
            return library->select(query, Use::Listing, progress).and_then([&](Selection selection) {
                selection.color = analysis->reference.color;
                return traceHistory(selection, analysis->settings, progress, commits);
            });
        },
        [this](Result<History> history) {
            if (!history)
                show(nullptr, history.error().toString());
            else if (history->runs.size() < 2)
                show(nullptr,
                     "A history needs several runs of this toolkit and target, and there is only one.");
            else
                show(std::make_shared<const History>(std::move(*history)), {});
        });
}

void HistorySession::show(HistoryPtr history, const QString& reason)
{
    m_history = std::move(history);
    m_reason = reason;
    emit changed();
}

} // namespace benchlens
