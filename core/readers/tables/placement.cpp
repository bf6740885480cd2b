#include "core/readers/tables/placement.h"

#include "core/readers/folders.h"

#include <QFileInfo>

#include <algorithm>

namespace benchlens::tables {

namespace {

/// The folders above a file from the nearest outwards, less those that only count repetitions.
struct Folders {
    QStringList names;
    qsizetype depth = 0; ///< How many of them lie below the opened folder.
};

Folders foldersOf(const Source& source)
{
    const auto meaningful = [](const QString& path) {
        QStringList names = path.split('/', Qt::SkipEmptyParts);
        names.removeIf(isRerunFolder);
        return names;
    };
    Folders folders{meaningful(source.path().section('/', 0, -2))};
    folders.depth = folders.names.size() - meaningful(source.root()).size();
    std::ranges::reverse(folders.names);
    return folders;
}

/// Whether a folder beside this one of the file's passes the test, and holds a file at the same path.
bool hasCounterpart(const QString& file, const QString& folder, bool (*passes)(const QString& name))
{
    const qsizetype at = file.lastIndexOf('/' + folder + '/');
    if (at <= 0)
        return false;
    const QString below = file.sliced(at + 1 + folder.size());
    return std::ranges::any_of(entriesOfSmallFolder(file.first(at)), [&](const QString& other) {
        const QString name = folderName(other, 0);
        return name != folder && passes(name) && QFileInfo::exists(other + below);
    });
}

/// A branch can have any name, but what stands in for "main" or "v2" is a version too.
bool isVersion(const QString& file, const QString& folder)
{
    return isVersionFolder(folder) || hasCounterpart(file, folder, isVersionFolder);
}

/// Which folder is the target's, counted from the file: by well-known names, else by the depth of the tree.
std::optional<qsizetype> targetLevel(const Folders& folders, Naming naming, bool fileNamesNetwork)
{
    const QStringList& names = folders.names;
    for (const qsizetype level : {1, 0, 2}) {
        if (looksLikeTarget(names.value(level)))
            return level;
    }
    for (const qsizetype level : {1, 0, 2}) {
        if ((level == 0 || level < folders.depth) && isHardwareName(names.value(level)))
            return level;
    }
    for (const qsizetype level : {1, 0, 2}) {
        if (looksLikeToolkit(names.value(level + 1)))
            return level;
    }
    const bool nearestIsVersion = isVersionFolder(names.value(0));
    if (folders.depth >= 2 && (isVersionFolder(names[1]) || (nearestIsVersion && folders.depth >= 4)))
        return 2;
    if (folders.depth == 2 && fileNamesNetwork && !nearestIsVersion)
        return 0;
    const bool networkFolders =
        folders.depth == 1 && naming == Naming::Nothing && !fileNamesNetwork && !nearestIsVersion;
    return folders.depth >= 2 || networkFolders ? std::optional<qsizetype>(1) : std::nullopt;
}

void placeInTree(Placement& place, const Folders& folders, qsizetype level, Naming naming,
                 const QString& file)
{
    place.target = folders.names.value(level);
    const QString above = folders.names.value(level + 1);
    const bool aboveIsVersion = folders.depth > level + 1 && isVersionFolder(above);
    if (looksLikeToolkit(above) || (folders.depth > level + 1 && !aboveIsVersion))
        place.toolkit = above.toLower().remove("-measurements");
    QStringList versions;
    for (const QString& name : folders.names.mid(0, level)) {
        if (place.network.isEmpty() && naming != Naming::Suites && !distinctivePart(name).isEmpty() &&
            !isVersion(file, name))
            place.network = name;
        else
            versions.prepend(name);
    }
    if (aboveIsVersion)
        versions.prepend(above);
    place.version = versions.join('/');
}

/// A file's name less what ties it to its side, so that it pairs with the other side's. Empty where the whole
/// name serves.
QString familyOf(const QString& file, const QString& stem, const Placement& place)
{
    const QString undated = withoutDatesAnd(stem, {});
    const QString bare = withoutDatesAnd(stem, {place.target, place.version});
    // A name that another side has too only happens to hold this side's.
    const auto anyFolder = [](const QString&) { return true; };
    const bool isShared = bare != undated && hasCounterpart(file, versionFromFolder(file), anyFolder);
    const QString family = isShared ? undated : bare;
    return family == stem ? QString() : family;
}

} // namespace

Placement placeTable(const Source& source, Naming naming)
{
    const Folders folders = foldersOf(source);
    const QString stem = QFileInfo(source.path()).completeBaseName();
    const QString ownPart = distinctivePart(stem, folders.names.mid(0, 3));
    Placement place{.toolkit = "table"};
    if (const auto level = targetLevel(folders, naming, naming == Naming::Nothing && !ownPart.isEmpty()))
        placeInTree(place, folders, *level, naming, source.path());
    else
        place.version = versionFromFolder(source.path());
    if (looksLikeVersion(stem))
        place.version = stem;

    if (naming != Naming::Nothing)
        return place;
    if (!place.network.isEmpty()) {
        place.variant = ownPart;
    } else if (ownPart.isEmpty()) {
        place.network = unnamedSuite;
    } else {
        place.network = stem;
        place.networkFamily = familyOf(source.path(), stem, place);
    }
    return place;
}

} // namespace benchlens::tables
