#include "ui/tree/projectactions.h"

#include "core/model/files.h"
#include "core/model/units.h"
#include "ui/common/controls.h"

#include <QInputDialog>
#include <QMenu>

namespace benchlens {
namespace {

void rename(QWidget* parent, CatalogueStore* store, const QString& from, const QString& to)
{
    const bool merges = std::ranges::any_of(store->tree()->root.children, [&](const RunNode& other) {
        return other.label != from && other.label.compare(to, Qt::CaseInsensitive) == 0;
    });
    if (!merges ||
        confirm(parent, "Merge Projects",
                QString("Merge %1 into %2? Their runs of one version then count as reruns.").arg(from, to)))
        store->change((merges ? "Merge " : "Rename ") + from,
                      [from, to](Catalogue& catalogue) { return catalogue.renameProject(from, to); });
}

} // namespace

void addProjectActions(QMenu* menu, CatalogueStore* store, const RunNode& project)
{
    QWidget* parent = menu->parentWidget();
    const QString name = project.label;
    menu->addAction("Rename Pro&ject…", store,
                    [=] {
                        if (const QString to = QInputDialog::getText(parent, "Rename Project",
                                                                     "Name:", QLineEdit::Normal, name)
                                                   .trimmed();
                            !to.isEmpty() && to != name)
                            rename(parent, store, name, to);
                    })
        ->setObjectName("renameProject");
    QMenu* others = menu->addMenu("Merge &Into");
    for (const RunNode& other : store->tree()->root.children) {
        if (other.label != name)
            others->addAction(withoutMnemonic(other.label), store,
                              [=, to = other.label] { rename(parent, store, name, to); });
    }
    others->setEnabled(!others->isEmpty());
    menu->addAction(store->tree()->catalogue->isSynthetic(name) ? "Re&move Project" : "Re&move Project…",
                    store, [=, &project] { removeProject(parent, store, project); })
        ->setObjectName("removeProject");
}

void removeProject(QWidget* parent, CatalogueStore* store, const RunNode& project)
{
    const SnapshotPtr catalogue = store->tree()->catalogue;
    const QStringList runIds = project.runIds();
    std::vector<ProjectFolder> folders = catalogue->folders;
    std::erase_if(folders, [&](const ProjectFolder& folder) { return folder.project != project.label; });
    const bool onlySynthetic = !folders.empty() && std::ranges::all_of(folders, &ProjectFolder::synthetic);
    if (!onlySynthetic && !confirm(parent, "Remove Project",
                                   QString("Remove the project %1, with its %2 and their corrections, from "
                                           "the catalogue? The source files stay as they are.")
                                       .arg(project.label, counted(runIds.size(), "run"))))
        return;
    QStringList watched = store->watchedFolders();
    watched.removeIf([&](const QString& path) {
        return std::ranges::any_of(folders,
                                   [&](const ProjectFolder& folder) { return isWithin(path, folder.path); });
    });
    store->suspendWatching(watched);
    store->change("Remove " + project.label,
                  [runIds](Catalogue& opened) { return opened.remove(runIds).map([](qint64) {}); });
}

} // namespace benchlens
