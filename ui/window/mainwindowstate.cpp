// The part of MainWindow that saves and restores workspaces.
#include "ui/window/mainwindow.h"

#include "core/model/files.h"
#include "ui/common/savedialog.h"
#include "ui/state/sharing.h"
#include "ui/tree/runbrowser.h"
#include "ui/window/welcomepage.h"
#include "ui/window/workbench.h"

#include <QDir>
#include <QDockWidget>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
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
    const auto last = m_autosave.load();
    if (!last)
        report(last.error());
    const QJsonObject window = last ? last->window : QJsonObject();
    const bool dark = window.contains("theme") ? window["theme"] == "dark" : isDark(palette());
    setTheme(dark ? Theme::Dark : Theme::Light);
    if (window.isEmpty())
        return;
    lastSaveFolder() = window["save_folder"].toString();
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
    Workspace opened = *loaded;
    opened.folders = m_folders;
    opened.watchedFolders = m_store->watchedFolders() + loaded->watchedFolders;
    opened.watchedFolders.removeDuplicates();
    restoreWorkspace(opened);
    // Its runs may come from another catalogue, and its folders may have been sent along with it.
    QStringList present;
    QStringList absent;
    for (const QString& folder : loaded->folders) {
        const QString beside = QFileInfo(absolutePath(path)).dir().filePath(QFileInfo(folder).fileName());
        if (QFileInfo::exists(folder) || QFileInfo::exists(beside))
            present << (QFileInfo::exists(folder) ? folder : beside);
        else
            absent << folder;
    }
    importQuietly(present);
    if (m_store->tree())
        offerToLocate(absent);
    else
        connect(
            m_store, &CatalogueStore::treeChanged, this, [this, absent] { offerToLocate(absent); },
            Qt::SingleShotConnection);
}

void MainWindow::importQuietly(const QStringList& paths)
{
    if (paths.isEmpty())
        return;
    m_quietImports << paths;
    m_store->import({paths});
}

void MainWindow::offerToLocate(QStringList folders)
{
    const Snapshot& catalogue = *m_store->tree()->catalogue;
    folders.removeIf([&](const QString& folder) {
        return homeOf(folder + "/file", catalogue.folders) || homeOf(folder, catalogue.folders);
    });
    if (folders.isEmpty())
        return;
    auto* box =
        new QMessageBox(QMessageBox::Warning, "Folders Not Found",
                        "This workspace draws on results that are no longer here:\n\n" + folders.join('\n'),
                        QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(box->addButton("&Locate…", QMessageBox::AcceptRole));
    connect(box, &QDialog::finished, this, [this, box, folders] {
        bool locating = box->buttonRole(box->clickedButton()) == QMessageBox::AcceptRole;
        for (const QString& folder : folders) {
            const QString found =
                locating ? QFileDialog::getExistingDirectory(this, "Locate " + QFileInfo(folder).fileName())
                         : QString();
            locating = !found.isEmpty();
            if (locating)
                importQuietly({found});
            else
                report(
                    {folder, 0,
                     "is not there, so the workspace's tabs lack its runs. Open it from where it is now."});
        }
    });
    box->open();
}

bool MainWindow::showTabsOf(const std::vector<JoinedBundle>& bundles)
{
    AnalysisPage* first = nullptr;
    for (const JoinedBundle& bundle : bundles) {
        const auto tabs = tabsOf(bundle, *m_store->tree()->catalogue);
        if (!tabs)
            report(tabs.error());
        for (PageState tab : tabs.value_or(std::vector<PageState>())) {
            AnalysisPage* page = m_workbench->pageWithId(tab.id);
            if (page && (page->request().queries() != tab.request.queries() ||
                         page->request().settings != tab.request.settings)) {
                page = nullptr;
                tab.id.clear();
            }
            page = page ? page : m_workbench->addPage(tab);
            first = first ? first : page;
        }
    }
    if (first) {
        m_workbench->setCurrent(first);
        m_browser->revealSides();
    }
    return first != nullptr;
}

void MainWindow::saveWorkspaceAs(const QString& path)
{
    if (const auto saved = saveWorkspace(
            m_store->tree() ? forOthers(workspace(), *m_store->tree()->catalogue) : workspace(), path);
        !saved)
        report(saved.error());
    else
        statusBar()->showMessage("Saved " + path);
}

void MainWindow::autosave()
{

    Workspace current = workspace();
    current.window = {{"theme", m_theme == Theme::Dark ? "dark" : "light"},
                      {"save_folder", lastSaveFolder()},
                      {"geometry", QString::fromLatin1(saveGeometry().toBase64())},
                      {"docks", QString::fromLatin1(saveState().toBase64())}};
    if (const auto saved = m_autosave.save(current); !saved)
        report(saved.error());
}

} // namespace benchlens
