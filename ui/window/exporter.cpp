#include "ui/window/exporter.h"

#include "core/model/files.h"
#include "core/report/comparisondata.h"
#include "core/report/comparisontables.h"
#include "ui/common/progressstrip.h"
#include "ui/common/savedialog.h"
#include "ui/page/panedocks.h"
#include "ui/reports/report.h"
#include "ui/window/mainwindow.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QStatusBar>

namespace benchlens {

namespace {
constexpr int messageMs = 8000;
}

Exporter::Exporter(MainWindow* window) : QObject(window), m_window(window)
{
    window->statusBar()->insertPermanentWidget(0, new ProgressStrip(&m_jobs, "Exporting"));
    connect(&m_jobs, &JobRunner::failed, window, [window](const QString& message) {
        window->report({{}, 0, message});
    });
}

void Exporter::exportReport()
{
    exportAs("Export Report", ".html", "Web page (*.html);;PDF (*.pdf);;Markdown (*.md)",
             [](const Analysis& analysis, const QString& path, const Progress& progress) {
                 return saveReport(analysis, path, allLayerTables(analysis), progress);
             });
}

void Exporter::exportValues()
{
    exportAs("Export All Values", ".csv", "CSV (*.csv)",
             [](const Analysis& analysis, const QString& path, const Progress&) {
                 return saveFile(path, comparisonsCsv(analysis));
             });
}

void Exporter::copyCommand()
{
    const AnalysisPage* page = m_window->workbench()->currentPage();
    const Analysis& analysis = *page->analysis();
    const QString command = analysis.comparisons.empty()
                                ? statsCommandLine(analysis, page->catalogueArguments())
                                : commandLine("compare", analysis, page->catalogueArguments());
    copy(command, command);
}

void Exporter::copyMarkdown()
{
    if (const AnalysisPtr analysis = m_window->workbench()->currentPage()->analysis()) {
        m_copying.start([analysis](const Progress&) { return markdownReport(*analysis); },
                        [this](const QString& markdown) { copy(markdown, "the comparison as Markdown"); });
    }
}

void Exporter::listPaneExports(QMenu* menu)
{
    for (const Pane* pane : m_window->workbench()->currentPage()->docks()->visiblePanes()) {
        if (const QList<QAction*> actions = pane->exportActions(); !actions.isEmpty())
            menu->addMenu(pane->windowTitle())->addActions(actions);
    }
    if (menu->isEmpty())
        menu->addAction("No pane is in view")->setEnabled(false);
}

void Exporter::exportAs(const QString& title, const QString& suffix, const QString& filters, Writer write)
{
    const AnalysisPage* page = m_window->workbench()->currentPage();
    if (m_jobs.isBusy())
        return m_window->statusBar()->showMessage("Wait for the export that is running, or cancel it.",
                                                  messageMs);
    const AnalysisPtr analysis = page->analysis();
    const QString path = analysis ? askSavePath(m_window, title, page->title() + suffix, filters) : QString();
    if (path.isEmpty())
        return;
    m_jobs.start([=](const Progress& progress) { return write(*analysis, path, progress); },
                 [this, path](const Result<void>& saved) {
                     if (saved)
                         m_window->statusBar()->showMessage("Saved " + path, messageMs);
                     else
                         m_window->report(saved.error());
                 });
}

void Exporter::copy(const QString& text, const QString& what)
{
    QApplication::clipboard()->setText(text);
    m_window->statusBar()->showMessage("Copied " + what, messageMs);
}

} // namespace benchlens
