#include "ui/state/watchtimer.h"

namespace benchlens {
namespace {

/// Long enough for a small file to be written whole.
constexpr qint64 settleMs = 25;
constexpr qint64 shortestPollMs = 1000;
constexpr qint64 longestPollMs = 30'000;
/// These keep the watching of large folders to a share of one core.
constexpr qint64 restPerPoll = 15;
constexpr qint64 restPerEvent = 2;
/// The system allows a user only so many.
constexpr qsizetype mostFolders = 500;

} // namespace

WatchTimer::WatchTimer()
{
    connect(&m_timer, &QTimer::timeout, this, &WatchTimer::due);
    connect(&m_events, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!std::exchange(m_hasNews, true))
            hurry();
    });
    m_timer.start(shortestPollMs);
}

void WatchTimer::listenTo(const QSet<QString>& folders)
{
    QStringList stale = m_events.directories();
    QStringList fresh = (folders - QSet<QString>(stale.begin(), stale.end())).values();
    stale.removeIf([&](const QString& folder) { return folders.contains(folder); });
    if (!stale.isEmpty())
        m_events.removePaths(stale);
    fresh.resize(std::min(fresh.size(), mostFolders - m_events.directories().size()));
    if (!fresh.isEmpty())
        m_events.addPaths(fresh);
}

void WatchTimer::lookStarted()
{
    m_hasNews = false;
    m_timer.start(std::max<int>(m_timer.interval(), shortestPollMs));
}

void WatchTimer::lookEnded(qint64 milliseconds)
{
    m_rest.setRemainingTime(milliseconds * restPerEvent);
    m_timer.start(static_cast<int>(std::clamp(milliseconds * restPerPoll, shortestPollMs, longestPollMs)));
    if (m_hasNews)
        hurry();
}

void WatchTimer::hurry()
{
    m_timer.start(static_cast<int>(std::clamp(m_rest.remainingTime(), settleMs, longestPollMs)));
}

} // namespace benchlens
