#pragma once

#include "core/judge/analysis.h"
#include "ui/common/jobrunner.h"

class QMenu;

namespace benchlens {

class MainWindow;

/// Hands the current analysis to others: as a report, as values, or on the clipboard.
class Exporter : public QObject {
public:
    explicit Exporter(MainWindow* window);

    void exportReport();
    void exportValues();
    void copyCommand();
    void copyMarkdown();
    /// The export actions of the panes in view.
    void listPaneExports(QMenu* menu);

private:
    using Writer = Result<void> (*)(const Analysis&, const QString& path, const Progress&);
    void exportAs(const QString& title, const QString& suffix, const QString& filters, Writer write);
    void copy(const QString& text, const QString& what);

    MainWindow* m_window;
    JobRunner m_jobs;
    JobRunner m_copying;
};

} // namespace benchlens
