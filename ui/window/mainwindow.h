#pragma once

#include "ui/common/theme.h"
#include "ui/state/autosave.h"
#include "ui/state/cataloguestore.h"

#include <QMainWindow>

class QStackedWidget;

namespace benchlens {

class ActionLog;
class ProblemsView;
class RunBrowser;
class WelcomePage;
class Workbench;

/// Joins the tree, the analyses and the problems list, and keeps the workspace between starts.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const QString& cataloguePath, const ReadOptions& options = {});
    ~MainWindow() override;

    CatalogueStore* store() const { return m_store; }
    Workbench* workbench() const { return m_workbench; }
    ActionLog* actionLog() const { return m_actionLog; }
    RunBrowser* browser() const { return m_browser; }

    /// Folders and files of measurements, bundles, workspaces or models.
    void open(const QStringList& paths);
    /// The results folder of a measurement, to be judged as it was then.
    void openMeasured(const QString& folder, const Settings& settings);
    void askForFolder();
    void openExamples();
    void openModel(const QString& path);
    /// Lets the user say what a table's columns hold, then imports it.
    void importTable(const QString& path);
    /// Shows how a project's folder was read, and reads it again if the user changes that.
    void showReading(const QString& folder);
    void showReadingOfCurrentPage();
    const QStringList& recentFolders() const { return m_folders; }

    void saveWorkspaceAs(const QString& path);
    void showWelcome(bool shown);
    void resetLayout();
    Theme theme() const { return m_theme; }
    void setTheme(Theme theme);

    void report(const Diagnostic& problem);
    QDockWidget* runsDock() const { return m_runsDock; }
    QDockWidget* problemsDock() const { return m_problemsDock; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void createDocks();
    void connectParts();
    void showFindings(const QStringList& paths, const ImportReport& report);
    void showImport(const QStringList& paths, const ImportReport& report);
    void showOpenedRuns(const QStringList& runIds);

    Workspace workspace() const;
    void restoreWorkspace(const Workspace& workspace);
    void restoreLastWorkspace();
    void openWorkspace(const QString& path);
    void offerToLocate(QStringList folders);
    void importQuietly(const QStringList& paths);
    /// Returns whether they had any.
    bool showTabsOf(const std::vector<JoinedBundle>& bundles);
    void autosave();

    CatalogueStore* m_store;
    QStackedWidget* m_pages;
    WelcomePage* m_welcome;
    Workbench* m_workbench;
    RunBrowser* m_browser;
    ProblemsView* m_problems;
    ActionLog* m_actionLog;
    QDockWidget* m_runsDock = nullptr;
    QDockWidget* m_problemsDock = nullptr;
    QStringList m_folders;
    Theme m_theme = Theme::Light;
    Autosave m_autosave;
    QTimer m_autosaveTimer;
    QList<QStringList>
        m_quietImports; ///< Folders that a workspace brought, and which bring no tab of their own.
    std::optional<QString> m_layout;        ///< From the command line, for the paths given there.
    std::optional<Settings> m_nextSettings; ///< For the comparison that the next import opens.
    JobRunner m_suggestions{this};
    JobRunner m_lookups{this};
};

} // namespace benchlens
