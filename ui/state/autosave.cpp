#include "ui/state/autosave.h"

#include <QDir>
#include <QLockFile>
#include <QUuid>

namespace benchlens {

namespace {

const PageState* pageWithId(const Workspace& workspace, const QString& id)
{
    const auto found = std::ranges::find(workspace.pages, id, &PageState::id);
    return found == workspace.pages.end() ? nullptr : &*found;
}

bool isBlank(const PageState& page)
{
    return page.request.sides().empty() && page.name.isEmpty() && page.memo.isEmpty();
}

bool showsTheSame(const PageState* a, const PageState* b)
{
    return a && b && std::tie(a->request, a->name, a->memo) == std::tie(b->request, b->name, b->memo);
}

/// Ours, and then those that another window added.
QStringList mergedLists(const QStringList& base, QStringList ours, const QStringList& theirs)
{
    std::ranges::copy_if(theirs, std::back_inserter(ours),
                         [&](const QString& entry) { return !base.contains(entry); });
    ours.removeDuplicates();
    return ours;
}

Workspace merged(const Workspace& base, Workspace ours, const Workspace& theirs)
{
    const bool hasOne = ours.pages.size() == 1;
    for (PageState page : theirs.pages) {
        const PageState* earlier = pageWithId(base, page.id);
        const auto own = std::ranges::find(ours.pages, page.id, &PageState::id);
        const bool isShared = own != ours.pages.end();
        if (showsTheSame(&page, earlier) || isBlank(page) || (isShared && showsTheSame(&page, &*own)))
            continue;
        if (isShared && showsTheSame(&*own, earlier)) {
            *own = page;
            continue;
        }
        page.id = isShared ? QUuid::createUuid().toString(QUuid::Id128) : page.id;
        ours.pages.push_back(page);
    }
    if (hasOne && ours.pages.size() > 1 && isBlank(ours.pages.front()))
        ours.pages.erase(ours.pages.begin());
    ours.folders = mergedLists(base.folders, ours.folders, theirs.folders);
    ours.watchedFolders = mergedLists(base.watchedFolders, ours.watchedFolders, theirs.watchedFolders);
    return ours;
}

} // namespace

Result<Workspace> Autosave::load()
{
    auto last = QFileInfo::exists(m_path) ? loadWorkspace(m_path) : Workspace();
    m_isUnreadable = !last;
    if (!last)
        return failure(m_path, last.error().line,
                       last.error().message +
                           ". It is left as it is; move it away to have your tabs kept again.");
    return m_base = *last;
}

Result<void> Autosave::save(const Workspace& ours)
{
    constexpr int patienceMs = 200;
    if (m_isUnreadable)
        return {};
    QDir().mkpath(QFileInfo(m_path).path());
    QLockFile lock(m_path + ".lock");
    lock.tryLock(patienceMs);
    // As it will be read, so that the next merge compares like with like.
    const Workspace saved = parseWorkspace(workspaceJson(ours), m_path).value_or(ours);
    return saveWorkspace(merged(m_base, saved, loadWorkspace(m_path).value_or(Workspace())), m_path).map([&] {
        m_base = saved;
    });
}

} // namespace benchlens
