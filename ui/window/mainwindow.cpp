#include "ui/window/mainwindow.h"

#include "core/examples/exampledata.h"
#include "core/model/files.h"
#include "core/model/units.h"
#include "core/readers/projectfile.h"
#include "ui/common/controls.h"
#include "ui/common/progressstrip.h"
#include "ui/graph/graphpane.h"
#include "ui/import/folderdialog.h"
#include "ui/import/importdialog.h"
#include "ui/page/panedocks.h"
#include "ui/tables/problemsview.h"
#include "ui/tree/runbrowser.h"
#include "ui/window/actionlog.h"
#include "ui/window/firstview.h"
#include "ui/window/measuring.h"
#include "ui/window/menus.h"
#include "ui/window/welcomepage.h"
#include "ui/window/workbench.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>

namespace benchlens {

namespace {

constexpr qsizetype mostFolders = 10;

QStringList withLatest(const QStringList& folders, const QStringList& latest)
{
    QStringList all = latest + folders;
    all.removeDuplicates();
    return all.mid(0, mostFolders);
}

QString importSummary(const ImportReport& report)
{
    if (report.runIds.isEmpty())
        return "No benchmark results were found there.";
    return QString("%1: %2 new, %3 updated, %4 unchanged.")
        .arg(counted(report.runIds.size(), "run"))
        .arg(report.added)
        .arg(report.updated)
        .arg(report.unchanged);
}

} // namespace

MainWindow::MainWindow(const QString& cataloguePath, const ReadOptions& options)
    : m_store(new CatalogueStore(absolutePath(cataloguePath), options, this)), m_pages(new QStackedWidget),
      m_welcome(new WelcomePage), m_workbench(new Workbench(m_store)), m_browser(new RunBrowser(m_store)),
      m_problems(new ProblemsView), m_actionLog(new ActionLog(m_workbench, m_store, this)),
      m_autosave(m_store->path()), m_layout(options.layout)
{
    setWindowTitle("BenchLens");
    setWindowIcon(QIcon(":/icons/benchlens.svg"));
    setAcceptDrops(true);
    // The frame that the desktop adds must fit too.
    resize(QSize(1366, 768).boundedTo(screen()->availableSize() - QSize(4, 40)));
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_workbench);
    setCentralWidget(m_pages);
    createDocks();
    createMenus(this);
    connectParts();
    showWelcome(true);
    restoreLastWorkspace();
    m_store->reload();
}

MainWindow::~MainWindow()
{
    // These hold on to the store, which as the first child would otherwise go before them.
    m_workbench->disconnect(this);
    m_workbench->disconnect(m_actionLog);
    delete m_pages;
    delete m_runsDock;
}

void MainWindow::createDocks()
{
    m_runsDock = new QDockWidget("Runs", this);
    m_runsDock->setObjectName("runsDock");
    m_runsDock->setWidget(m_browser);
    m_problemsDock = new QDockWidget("Problems", this);
    m_problemsDock->setObjectName("problemsDock");
    m_problemsDock->setWidget(m_problems);
    resetLayout();

    QToolButton* problems = flatButton("problemsButton", {}, "Show or hide the list of problems");
    statusBar()->addPermanentWidget(new ProgressStrip(m_store->importJobs(), "Importing"));
    statusBar()->addPermanentWidget(problems);
    problems->hide();
    connect(problems, &QToolButton::clicked, m_problemsDock->toggleViewAction(), &QAction::trigger);
    connect(m_problems, &ProblemsView::changed, problems, [this, problems] {
        problems->setText(m_problems->summary());
        problems->setVisible(!problems->text().isEmpty());
    });
}

void MainWindow::connectParts()
{
    connect(m_welcome, &WelcomePage::openRequested, this, &MainWindow::askForFolder);
    connect(m_welcome, &WelcomePage::examplesRequested, this, &MainWindow::openExamples);
    connect(m_welcome, &WelcomePage::folderChosen, this, [this](const QString& path) { open({path}); });
    connect(m_problems, &ProblemsView::mappingRequested, this, &MainWindow::importTable);
    connect(m_store, &CatalogueStore::imported, this, &MainWindow::showImport);
    connect(m_store, &CatalogueStore::findingsChanged, this, &MainWindow::showFindings);
    connect(m_store, &CatalogueStore::problemFound, this, &MainWindow::report);
    connect(
        m_store, &CatalogueStore::treeChanged, this,
        [this] {
            if (!m_store->tree()->catalogue->runs.empty())
                showWelcome(false);
            m_browser->revealSides();
        },
        Qt::SingleShotConnection);
    connect(m_actionLog, &ActionLog::announced, this,
            [this](const QString& text) { statusBar()->showMessage(text, messageMs); });
    connect(m_workbench, &Workbench::problemFound, this, &MainWindow::report);
    connect(m_workbench, &Workbench::readingRequested, this, &MainWindow::showReadingOfCurrentPage);
    connect(m_workbench, &Workbench::settlingRequested, this, [this] { settleInconclusiveCases(this); });
    connect(m_browser, &RunBrowser::readingRequested, this, &MainWindow::showReading);
    connect(m_workbench, &Workbench::suiteSelected, m_browser, &RunBrowser::showSuite);
    connect(m_browser, &RunBrowser::requestEdited, this,
            [this](const Request& request) { m_workbench->currentPage()->setRequest(request); });

    constexpr int autosaveMs = 2000;
    m_autosaveTimer.setSingleShot(true);
    connect(&m_autosaveTimer, &QTimer::timeout, this, &MainWindow::autosave);
    connect(m_workbench, &Workbench::currentChanged, this, [this] {
        m_browser->showRequest(m_workbench->currentPage()->request());
        m_autosaveTimer.start(autosaveMs);
    });
}

void MainWindow::open(const QStringList& paths)
{
    QStringList measurements;
    for (const QString& path : paths) {
        if (path.endsWith(workspaceSuffix) && QFileInfo(path).isFile())
            openWorkspace(path);
        else
            measurements << absolutePath(path);
    }
    const auto layout = std::exchange(m_layout, std::nullopt);
    if (!measurements.isEmpty())
        m_store->import({.paths = measurements, .layout = layout});
}

void MainWindow::openMeasured(const QString& folder, const Settings& settings)
{
    m_nextSettings = settings;
    open({folder});
}

void MainWindow::askForFolder()
{
    const QString start = m_folders.isEmpty() ? QString() : QFileInfo(m_folders.front()).path();
    if (const QString folder = QFileDialog::getExistingDirectory(this, "Open Folder", start);
        !folder.isEmpty())
        open({folder});
}

void MainWindow::openExamples()
{
    const QString folder = m_store->examplesFolder();
    m_store->import({{folder}, [folder](Catalogue&) { return writeExampleData(folder); }});
}

void MainWindow::openModel(const QString& path)
{
    showWelcome(false);
    AnalysisPage* page =
        m_workbench->currentPage()->request().reference ? m_workbench->addPage() : m_workbench->currentPage();
    page->docks()->arrangeForModel();
    static_cast<GraphPane*>(page->docks()->raisePane("graph"))->openModel(path);
}

void MainWindow::importTable(const QString& path)
{
    m_lookups.start([library = m_store->library()](const Progress&) { return library->readOptions(); },
                    [this, path](const ReadOptions& options) {
                        ImportDialog dialog(path, options, this);
                        if (dialog.exec() != QDialog::Accepted)
                            return;
                        // Other files with the same header may be waiting in the folder that this one was
                        // opened with.
                        const auto folder = std::ranges::find_if(
                            m_folders, [&](const QString& opened) { return isWithin(path, opened); });
                        m_store->import({{folder == m_folders.end() ? absolutePath(path) : *folder},
                                         [signature = dialog.headerSignature(),
                                          mapping = dialog.mapping()](Catalogue& catalogue) {
                                             return catalogue.rememberMapping(signature, mapping);
                                         }});
                    });
}

void MainWindow::showReading(const QString& folder)
{
    const std::vector<ProjectFolder>& known = m_store->tree()->catalogue->folders;
    const auto found = std::ranges::find(known, folder, &ProjectFolder::path);
    FolderDialog dialog(found == known.end() ? ProjectFolder{folder} : *found, m_store->library(), this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString layout = dialog.layoutText();
    m_store->import(
        {.paths = {folder},
         .prepare = [folder, layout, saves = dialog.savesToProjectFile()](
                        Catalogue&) { return saves ? saveLayout(folder, layout) : Result<void>(); },
         .layout = layout});
}

void MainWindow::showReadingOfCurrentPage()
{
    const auto& reference = m_workbench->currentPage()->request().reference;
    const SnapshotPtr catalogue =
        m_store->tree() ? m_store->tree()->catalogue : std::make_shared<const Snapshot>();
    for (const RunEntry& run : catalogue->runs) {
        const ProjectFolder* home = reference && reference->query.matches(run.info)
                                        ? homeOf(run.info.sources.value(0), catalogue->folders)
                                        : nullptr;
        if (home)
            return showReading(home->path);
    }
    statusBar()->showMessage("The reference is in no catalogued folder.", messageMs);
}

void MainWindow::showFindings(const QStringList& paths, const ImportReport& report)
{
    m_problems->forget(paths);
    m_problems->add(report.problems, report.skipped);
}

void MainWindow::showImport(const QStringList& paths, const ImportReport& report)
{
    showFindings(paths, report);
    const bool isQuiet = report.problems.empty() && report.skipped.empty();
    if (report.runIds.isEmpty() && isQuiet && paths.size() == 1 && QFileInfo(paths.front()).isFile())
        return openModel(paths.front());
    statusBar()->showMessage(importSummary(report), messageMs);
    if (report.runIds.isEmpty()) {
        m_problemsDock->setVisible(!isQuiet);
        return;
    }
    showWelcome(false);
    if (m_quietImports.removeOne(paths))
        return;
    m_folders = withLatest(m_folders, paths);
    m_welcome->setRecentFolders(m_folders);
    QStringList watched = paths;
    for (const JoinedBundle& bundle : report.bundles)
        watched.removeAll(bundle.path);
    m_store->setWatchedFolders(withLatest(m_store->watchedFolders(), watched));
    if (!showTabsOf(report.bundles))
        showOpenedRuns(report.runIds);
}

/// In a tab that shows some of them already, or else as their first comparison.
void MainWindow::showOpenedRuns(const QStringList& runIds)
{
    const QSet<QString> opened(runIds.begin(), runIds.end());
    const std::optional<Settings> settings = std::exchange(m_nextSettings, std::nullopt);
    const auto hasRuns = [&](const Side& side, bool onlyOpened) {
        return std::ranges::any_of(m_store->tree()->catalogue->runs, [&](const RunEntry& run) {
            return side.query.matches(run.info) && (!onlyOpened || opened.contains(run.info.id));
        });
    };
    const auto showsThem = [&](const AnalysisPage* page) {
        const std::vector<Side> sides = page->request().sides();
        const auto matchesOthers = [&](const RunEntry& run) {
            return opened.contains(run.info.id) &&
                   !sides.front().query.values(fields::project).contains(run.info.project) &&
                   sides.front().query.values(fields::run).isEmpty();
        };
        return !sides.empty() && hasRuns(sides.front(), true) &&
               std::ranges::all_of(sides, [&](const Side& side) { return hasRuns(side, false); }) &&
               std::ranges::none_of(m_store->tree()->catalogue->runs, matchesOthers);
    };
    std::vector<AnalysisPage*> pages = m_workbench->pages();
    pages.insert(pages.begin(), m_workbench->currentPage());
    if (const auto page = std::ranges::find_if(pages, showsThem); page != pages.end()) {
        m_workbench->setCurrent(*page);
        if (Request request = (*page)->request();
            settings && std::exchange(request.settings, *settings) != *settings)
            (*page)->setRequest(request);
        m_browser->revealSides();
        return;
    }
    const std::vector<Side> shown = m_workbench->currentPage()->request().sides();
    const QPointer<AnalysisPage> spare =
        shown.empty() || !hasRuns(shown.front(), false) ? m_workbench->currentPage() : nullptr;
    m_suggestions.start(
        [runIds, library = m_store->library()](const Progress& progress) {
            return firstView(runIds, *library, progress);
        },
        [this, spare, settings](FirstView view) {
            view.request.settings = settings.value_or(Settings());
            AnalysisPage* page = spare == m_workbench->currentPage() ? spare.data() : m_workbench->addPage();
            page->showRequest(view.request);
            m_browser->revealSides();
            if (view.isHistory) {
                page->docks()->arrangeForHistory();
                statusBar()->showMessage(
                    "Click a step to compare its two sides. Ctrl+M shows the other panes.", 2 * messageMs);
            }
        });
}

void MainWindow::showWelcome(bool shown)
{
    if (shown || m_pages->currentWidget() == m_welcome)
        m_runsDock->setVisible(!shown);
    m_pages->setCurrentWidget(shown ? static_cast<QWidget*>(m_welcome) : m_workbench);
}

void MainWindow::resetLayout()
{
    for (QDockWidget* dock : {m_runsDock, m_problemsDock})
        dock->setFloating(false);
    addDockWidget(Qt::LeftDockWidgetArea, m_runsDock);
    addDockWidget(Qt::BottomDockWidgetArea, m_problemsDock);
    resizeDocks({m_runsDock}, {fontMetrics().averageCharWidth() * 44}, Qt::Horizontal);
    resizeDocks({m_problemsDock}, {fontMetrics().height() * 11}, Qt::Vertical);
    m_runsDock->setVisible(m_pages->currentWidget() != m_welcome);
    m_problemsDock->hide();
    m_workbench->currentPage()->docks()->resetLayout();
}

void MainWindow::setTheme(Theme theme)
{
    m_theme = theme;
    applyTheme(theme);
}

void MainWindow::report(const Diagnostic& problem)
{
    if (m_problems->add({problem}))
        m_problemsDock->show();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    autosave();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(paths);
}

} // namespace benchlens
