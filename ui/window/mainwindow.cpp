#include "ui/window/mainwindow.h"

#include "core/examples/exampledata.h"
#include "core/model/units.h"
#include "ui/common/controls.h"
#include "ui/common/progressstrip.h"
#include "ui/import/importdialog.h"
#include "ui/page/panedocks.h"
#include "ui/tables/problemsview.h"
#include "ui/tree/runbrowser.h"
#include "ui/window/menus.h"
#include "ui/window/welcomepage.h"
#include "ui/window/workbench.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>

namespace benchlens {

namespace {

constexpr qsizetype mostFolders = 10;
constexpr int messageMs = 10'000;

QString absolute(const QString& path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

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
    : m_store(new CatalogueStore(absolute(cataloguePath), options, this)), m_pages(new QStackedWidget),
      m_welcome(new WelcomePage), m_workbench(new Workbench(m_store)), m_browser(new RunBrowser(m_store)),
      m_problems(new ProblemsView)
{
    setWindowTitle("BenchLens");
    setWindowIcon(QIcon(":/icons/benchlens.svg"));
    setAcceptDrops(true);
    resize(1366, 768);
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
        m_store, &CatalogueStore::runsChanged, this,
        [this] {
            if (!m_store->tree()->entries.empty())
                showWelcome(false);
            m_browser->revealSides();
        },
        Qt::SingleShotConnection);
    connect(m_workbench, &Workbench::problemFound, this, &MainWindow::report);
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
            measurements << absolute(path);
    }
    if (measurements.isEmpty())
        return;
    m_suggestsAfterImport = true;
    m_store->import(measurements);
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
    const QString folder = QFileInfo(m_store->path()).dir().filePath("benchlens-examples");
    m_suggestsAfterImport = true;
    m_store->import({folder}, [folder](Catalogue&) { return writeExampleData(folder); });
}

void MainWindow::openModel(const QString& path)
{
    showWelcome(false);
    AnalysisPage* page =
        m_workbench->currentPage()->request().reference ? m_workbench->addPage() : m_workbench->currentPage();
    page->docks()->arrangeForModel();
    QMetaObject::invokeMethod(page->docks()->raisePane("graph"), "openModel", Q_ARG(QString, path));
}

void MainWindow::importTable(const QString& path)
{
    const auto remembered =
        Catalogue::open(m_store->path(), Catalogue::Access::Read).and_then(&Catalogue::readOptions);
    ImportDialog dialog(path, remembered.value_or(ReadOptions()), this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    // Other files with the same header may be waiting in the folder that this one was opened with.
    const auto folder =
        std::ranges::find_if(m_folders, [&](const QString& opened) { return path.startsWith(opened + '/'); });
    m_suggestsAfterImport = true;
    m_store->import({folder == m_folders.end() ? absolute(path) : *folder},
                    [signature = dialog.headerSignature(), mapping = dialog.mapping()](Catalogue& catalogue) {
                        return catalogue.rememberMapping(signature, mapping);
                    });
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
    if (!m_suggestsAfterImport)
        return;
    m_folders = withLatest(m_folders, paths);
    m_welcome->setRecentFolders(m_folders);
    m_store->setWatchedFolders(withLatest(m_store->watchedFolders(), paths));
    showSuggestion(report.runIds);
}

void MainWindow::showSuggestion(const QStringList& runIds)
{
    const auto showsTheseRuns = [&](const AnalysisPage* page) {
        const auto& reference = page->request().reference;
        return reference && std::ranges::any_of(m_store->tree()->entries, [&](const RunEntry& entry) {
                   return reference->query.matches(entry.info) && runIds.contains(entry.info.id);
               });
    };
    AnalysisPage* page = m_workbench->currentPage();
    if (!showsTheseRuns(page)) {
        Request request;
        for (const Query& query : suggestSides(m_store->tree()->entries, runIds)) {
            if (request.reference)
                request.candidates.push_back({query, -1});
            else
                request.reference = {query, -1};
        }
        (page->request().sides().empty() ? page : m_workbench->addPage())->setRequest(request);
    }
    m_browser->revealSides();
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
