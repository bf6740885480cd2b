#pragma once

#include <QDeadlineTimer>
#include <QFileSystemWatcher>
#include <QTimer>

namespace benchlens {

/// Says when to look for changes in folders: soon after a file appears, and otherwise now and then, since
/// file system events miss writes to existing files and everything on network drives.
class WatchTimer : public QObject {
    Q_OBJECT

public:
    WatchTimer();

    /// The folders whose events count; those in them do not.
    void listenTo(const QSet<QString>& folders);
    void lookStarted();
    void lookEnded(qint64 milliseconds);

signals:
    /// Repeats until a look starts.
    void due();

private:
    void hurry();

    QFileSystemWatcher m_events;
    QTimer m_timer;
    QDeadlineTimer m_rest;
    bool m_hasNews = false;
};

} // namespace benchlens
