#include "core/readers/projectfolders.h"

#include "core/model/files.h"
#include "core/readers/journal.h"
#include "core/readers/projectfile.h"

namespace benchlens {
namespace {

QString parentOf(const QString& path)
{
    return path.left(std::max<qsizetype>(1, path.lastIndexOf('/')));
}

bool isProjectFile(const QString& path)
{
    return path.endsWith('/' + projectFileName);
}

/// A file that is opened alone is laid out from the nearest folder that makes it fit.
QString rootThatFits(const QString& file, const PathLayout& layout)
{
    for (QString root = parentOf(file); parentOf(root) != root; root = parentOf(root)) {
        if (layout.match(file.mid(root.size() + 1)))
            return root;
    }
    return parentOf(file);
}

void addFolder(std::vector<ProjectFolder>& folders, const QString& path, bool recursive)
{
    const auto found = std::ranges::find(folders, path, &ProjectFolder::path);
    if (found == folders.end())
        folders.push_back({.path = path, .project = projectNameFor(path), .recursive = recursive});
    else
        found->recursive = found->recursive || recursive;
}

std::vector<ProjectFolder> foldersFor(const Listing& all, bool isFolder, std::vector<ProjectFolder> folders)
{
    if (const QString above = projectFolderAbove(all.root); !above.isEmpty())
        addFolder(folders, above, true);
    for (const QString& file : all.files) {
        if (isProjectFile(file))
            addFolder(folders, parentOf(file), true);
        else if (file.endsWith("/reference/" + journalFileName)) // Its runs are reruns of no others.
            addFolder(folders, parentOf(parentOf(file)), true);
    }
    const ProjectFolder* home = homeOf(all.root + "/file", folders);
    if (!home || !home->recursive)
        addFolder(folders, all.root, isFolder);
    return folders;
}

Result<ProjectFolder> folderLaidOut(const Listing& all, bool isFolder, const QString& layout,
                                    const std::vector<ProjectFolder>& known)
{
    return PathLayout::parse(layout).map([&](const PathLayout& parsed) {
        const QString root = isFolder ? all.root : rootThatFits(all.files.front(), parsed);
        const ProjectFolder* home = homeOf(root + "/file", known);
        return ProjectFolder{.path = root,
                             .project = home ? home->project : projectNameFor(root),
                             .layout = parsed.text(),
                             .recursive = isFolder || root != all.root,
                             .synthetic = home && home->synthetic};
    });
}

Result<void> applyProjectFile(ProjectListing& part, bool layoutGiven)
{
    const auto file = readProjectFile(part.folder.path);
    const auto layout = file.and_then([&](const ProjectFile& read) {
        return part.folder.layout.isEmpty() && !layoutGiven ? read.layout
                                                            : PathLayout::parse(part.folder.layout);
    });
    if (!layout)
        return Failure(layout.error());
    // The project file can then be edited, and is followed.
    if (part.folder.layout == file->layout.text())
        part.folder.layout.clear();
    part.isNamed = !file->name.isEmpty();
    part.folder.synthetic = part.folder.synthetic || file->synthetic;
    if (part.isNamed)
        part.folder.project = file->name;

    Listing& listing = part.listing;
    listing.root = part.folder.path;
    listing.project = part.folder.project;
    listing.layout = *layout;
    listing.formats = file->formats;
    listing.formatsText = file->formats ? file->bytes : QByteArray();
    listing.files.removeIf([&](const QString& path) {
        if (!isProjectFile(path) && file->ignores(listing.below(path))) {
            listing.ignored << path;
            listing.skipped.push_back({path, 0, "ignored by " + projectFileName});
            return true;
        }
        return isProjectFile(path);
    });
    return {};
}

} // namespace

bool ProjectFolder::holds(const QString& file) const
{
    return recursive ? isWithin(file, path) : parentOf(file) == path;
}

QString projectNameFor(const QString& folder)
{
    const QString name = folder.section('/', -1).trimmed();
    return name.isEmpty() ? folder : name;
}

const ProjectFolder* homeOf(const QString& file, const std::vector<ProjectFolder>& folders)
{
    const ProjectFolder* home = nullptr;
    for (const ProjectFolder& folder : folders) {
        if (folder.holds(file) && (!home || folder.path.size() > home->path.size()))
            home = &folder;
    }
    return home;
}

Result<std::vector<ProjectListing>> listProjects(const QString& path, const ReadOptions& options,
                                                 const std::vector<ProjectFolder>& known,
                                                 const Progress& progress)
{
    const auto all = listFiles(path, progress);
    if (!all)
        return Failure(all.error());
    const bool isFolder = QFileInfo(path).isDir();
    std::vector<ProjectFolder> folders;
    if (!options.layout)
        folders = foldersFor(*all, isFolder, known);
    else if (const auto folder = folderLaidOut(*all, isFolder, *options.layout, known))
        folders = {*folder};
    else
        return Failure(folder.error());

    std::map<QString, ProjectListing> parts;
    const auto listingOf = [&](const QString& file) -> Listing& {
        const ProjectFolder* home = homeOf(file, folders);
        home = home ? home : homeOf(all->root + "/file", folders);
        return parts.try_emplace(home->path, ProjectListing{*home}).first->second.listing;
    };
    for (const QString& file : all->files)
        listingOf(file).files << file;
    for (const Diagnostic& skipped : all->skipped)
        listingOf(skipped.file).skipped.push_back(skipped);

    std::vector<ProjectListing> listings;
    for (auto& [root, part] : parts) {
        if (const auto applied = applyProjectFile(part, options.layout.has_value()); !applied)
            return Failure(applied.error());
        listings.push_back(std::move(part));
    }
    return listings;
}

} // namespace benchlens
