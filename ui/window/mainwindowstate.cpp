// The part of MainWindow that saves and restores workspaces.
#include "ui/window/mainwindow.h"

#include "ui/window/welcomepage.h"
#include "ui/window/workbench.h"

#include <QDir>
#include <QDockWidget>
#include <QStatusBar>

namespace benchlens {

Workspace MainWindow::workspace() const
{
    Workspace workspace{
        .grouping = m_store->grouping(), .folders = m_folders, .watchedFolders = m_store->watchedFolders()};
    m_workbench->saveTo(workspace);
    return workspace;
}

void MainWindow::restoreWorkspace(const Workspace& workspace)
{
    m_folders = workspace.folders;
    m_welcome->setRecentFolders(m_folders);
    m_store->setWatchedFolders(workspace.watchedFolders);
    m_store->setGrouping(workspace.grouping);
    m_workbench->restoreFrom(workspace);
}

void MainWindow::restoreLastWorkspace()
{
    m_autosavePath = m_store->path() + workspaceSuffix;
    const auto last = QFileInfo::exists(m_autosavePath) ? loadWorkspace(m_autosavePath) : Workspace();
    if (!last) {
        report({m_autosavePath, last.error().line,
                last.error().message + ". It is left as it is; move it away to have your tabs kept again."});
        m_autosavePath.clear();
    }
    const QJsonObject window = last ? last->window : QJsonObject();
    const bool dark = window.contains("theme") ? window["theme"] == "dark" : isDark(palette());
    setTheme(dark ? Theme::Dark : Theme::Light);
    if (window.isEmpty())
        return;
    restoreGeometry(QByteArray::fromBase64(window["geometry"].toString().toLatin1()));
    restoreState(QByteArray::fromBase64(window["docks"].toString().toLatin1()));
    m_problemsDock->hide();
    showWelcome(true);
    restoreWorkspace(*last);
}

void MainWindow::openWorkspace(const QString& path)
{
    const auto loaded = loadWorkspace(path);
    if (!loaded)
        return report(loaded.error());
    showWelcome(false);
    restoreWorkspace(*loaded);
    // Its runs may come from another catalogue.
    QStringList present = loaded->folders;
    present.removeIf([](const QString& folder) { return !QFileInfo::exists(folder); });
    m_quietImports = present;
    if (!present.isEmpty())
        m_store->import({present});
}

void MainWindow::saveWorkspaceAs(const QString& path)
{
    if (const auto saved = saveWorkspace(workspace(), path); !saved)
        report(saved.error());
    else
        statusBar()->showMessage("Saved " + path);
}

void MainWindow::autosave()
{
    if (m_autosavePath.isEmpty())
        return;
    Workspace current = workspace();
    current.window = {{"theme", m_theme == Theme::Dark ? "dark" : "light"},
                      {"geometry", QString::fromLatin1(saveGeometry().toBase64())},
                      {"docks", QString::fromLatin1(saveState().toBase64())}};
    QDir().mkpath(QFileInfo(m_autosavePath).path());
    if (const auto saved = saveWorkspace(current, m_autosavePath); !saved)
        report(saved.error());
}

} // namespace benchlens
