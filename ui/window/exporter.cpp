#include "ui/window/exporter.h"

#include "core/judge/gate.h"
#include "core/model/files.h"
#include "core/model/units.h"
#include "core/report/comparisondata.h"
#include "core/report/comparisontables.h"
#include "core/report/plots/historyfigure.h"
#include "ui/charts/chartpane.h"
#include "ui/common/controls.h"
#include "ui/common/progressstrip.h"
#include "ui/common/savedialog.h"
#include "ui/page/panedocks.h"
#include "ui/reports/report.h"
#include "ui/state/sharing.h"
#include "ui/window/mainwindow.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMenu>
#include <QStatusBar>

namespace benchlens {

namespace {

std::vector<SetChart> chartsOf(const PaneDocks& docks)
{
    std::vector<SetChart> charts;
    for (Pane* pane : docks.panes()) {
        if (const auto* chart = qobject_cast<ChartPane*>(pane))
            charts.push_back({pane->objectName(), chart->chosen(), chart->exportState(),
                              std::ranges::count(docks.visiblePanes(), pane) > 0 ? chart->plot() : nullptr});
    }
    return charts;
}

bool showsHistory(const AnalysisPage& page)
{
    return page.analysis() && std::ranges::any_of(page.docks()->visiblePanes(), [](const Pane* pane) {
               return pane->objectName() == u"history" || pane->objectName() == u"steps";
           });
}

std::optional<QStringList> askSections(QWidget* parent, bool onPaper)
{
    QDialog dialog(parent);
    dialog.setObjectName("reportSections");
    dialog.setWindowTitle("Export Report");
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(plainLabel("After what was compared, the answer and the regressions, it has:"));
    for (const Choice& section : reportSections()) {
        auto* box = new QCheckBox(section.title);
        box->setObjectName(section.name);
        box->setChecked(usualSections(onPaper).contains(section.name));
        layout->addWidget(box);
    }
    layout->addWidget(okCancelButtons(&dialog));
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    QStringList chosen;
    for (const QCheckBox* box : dialog.findChildren<QCheckBox*>()) {
        if (box->isChecked())
            chosen << box->objectName();
    }
    return chosen;
}

/// Short enough for a pull request.
QString commentOn(const Analysis& analysis)
{
    std::vector<Notes> reasons(analysis.comparisons.size());
    std::ranges::transform(analysis.comparisons, reasons.begin(), [&](const Comparison& comparison) {
        return reasonsToFail(comparison, {.regression = true}, analysis.settings).value_or(Notes());
    });
    return commentReport(analysis, reasons);
}

} // namespace

Exporter::Exporter(MainWindow* window) : QObject(window), m_window(window)
{
    window->statusBar()->insertPermanentWidget(0, new ProgressStrip(&m_jobs, "Exporting"));
    connect(&m_jobs, &JobRunner::failed, window, [window](const QString& message) {
        window->report({{}, 0, message});
    });
}

void Exporter::exportReport()
{
    const AnalysisPage* page = m_window->workbench()->currentPage();
    const AnalysisPtr analysis = page->analysis();
    ReportOptions options{.title = page->name(), .memo = page->memo(), .charts = chartsOf(*page->docks())};
    const QString path = askPath("Export Report", ".html", "Web page (*.html);;PDF (*.pdf);;Markdown (*.md)");
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (path.isEmpty() || !analysis)
        return;
    options.sections = suffix == u"md" ? QStringList() : askSections(m_window, suffix == u"pdf");
    if (!options.sections)
        return;
    write(path, [analysis, path, options](const Progress& progress) {
        ReportOptions whole = options;
        whole.moreTables = allPartTables(*analysis);
        return saveReport(*analysis, path, whole, progress);
    });
}

void Exporter::exportValues()
{
    const AnalysisPtr analysis = m_window->workbench()->currentPage()->analysis();
    if (const QString path = analysis ? askPath("Export All Values", ".csv", "CSV (*.csv)") : QString();
        !path.isEmpty())
        write(path, [analysis, path](const Progress&) { return saveFile(path, comparisonsCsv(*analysis)); });
}

void Exporter::share()
{
    const SnapshotPtr catalogue = m_window->store()->tree()->catalogue;
    const Workbench& workbench = *m_window->workbench();
    const QStringList projects = workbench.currentPage()->analysis()->reference.runValues(fields::project);
    std::vector<PageState> tabs;
    QStringList runIds;
    for (const AnalysisPage* page : workbench.pages()) {
        const std::vector<Side> sides = page->request().sides();
        const Entries own = sides.empty() ? Entries() : matching(sides.front().query, *catalogue);
        if (page != workbench.currentPage() && (own.empty() || !projects.contains(own.front()->info.project)))
            continue;
        tabs.push_back(page->state());
        runIds << runsOf(tabs.back(), *catalogue);
        for (const RunEntry* run : showsHistory(*page)
                                       ? matching(historyQuery(page->analysis()->reference), *catalogue)
                                       : Entries())
            runIds << run->info.id;
    }
    runIds.removeDuplicates();
    const QString path =
        askPath("Share " + counted(std::ssize(tabs), "Tab") + " and " + counted(runIds.size(), "Run"),
                bundleSuffix, "BenchLens bundles (*" + bundleSuffix + ')');
    if (path.isEmpty())
        return;
    write(path, [=, source = m_window->store()->path()](const Progress& progress) {
        return Catalogue::open(source, Catalogue::Access::Read)
            .and_then([&](const Catalogue& opened) { return bundleOf(opened, runIds, tabs, progress); })
            .and_then([&](const QByteArray& content) { return saveFile(path, content); });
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
        m_copying.start([analysis](const Progress&) { return commentOn(*analysis); },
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

QString Exporter::askPath(const QString& title, const QString& suffix, const QString& filters)
{
    if (!m_jobs.isBusy())
        return askSavePath(m_window, title, m_window->workbench()->currentPage()->title() + suffix, filters);
    m_window->statusBar()->showMessage("Wait for the export that is running, or cancel it.", messageMs);
    return {};
}

void Exporter::write(const QString& path, const std::function<Result<void>(const Progress&)>& work)
{
    m_jobs.start(work, [this, path](const Result<void>& saved) {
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
