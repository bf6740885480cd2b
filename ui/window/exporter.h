#pragma once

#include "core/judge/analysis.h"
#include "ui/common/jobrunner.h"

class QMenu;

namespace benchlens {

class MainWindow;

/// Hands the current analysis to others: as a report, as values, as a bundle, or on the clipboard.
class Exporter : public QObject {
public:
    explicit Exporter(MainWindow* window);

    void exportReport();
    void exportValues();
    /// Writes a bundle of the tabs that show the current one's project.
    void share();
    void copyCommand();
    void copyMarkdown();
    /// The export actions of the panes in view.
    void listPaneExports(QMenu* menu);

private:
    /// Empty when cancelled, or while another export runs.
    QString askPath(const QString& title, const QString& suffix, const QString& filters);
    void write(const QString& path, const std::function<Result<void>(const Progress&)>& work);
    void copy(const QString& text, const QString& what);

    MainWindow* m_window;
    JobRunner m_jobs{this};
    JobRunner m_copying{this};
};

} // namespace benchlens
