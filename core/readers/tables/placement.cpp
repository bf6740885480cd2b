#include "core/readers/tables/placement.h"

#include "core/readers/folders.h"
#include "core/readers/tables/heading.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace benchlens::tables {

namespace {

bool looksLikeToolkit(const QString& name)
{
    static const QRegularExpression toolkit("^(openvino|tensorrt|onnxruntime|tflite|tensorflow|pytorch|tvm|"
                                            "coral|ncnn|coreml|migraphx|.+-measurements)$",
                                            QRegularExpression::CaseInsensitiveOption);
    return toolkit.match(name).hasMatch();
}

QStringList wordsOf(const QString& name)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    return name.toLower().split(gaps, Qt::SkipEmptyParts);
}

/// The name less the words that any file of results could have, and those in `context`.
QString distinctivePart(const QString& name, const QStringList& context = {})
{
    static const QRegularExpression commonplace(
        R"(^(times?|timings?|latency|latencies|results?|data|measurements?|bench|benchmarks?|samples?|(re)?runs?)"
        R"(|trial|rep|out|output|logs?|stats|metrics|perf|table|csv|single|inference|raw|copy|[mun]?s|\d+t|)\d*$)");
    const QStringList known = wordsOf(context.join(' '));
    QStringList words = wordsOf(name);
    words.removeIf(
        [&](const QString& word) { return known.contains(word) || commonplace.match(word).hasMatch(); });
    return looksLikeVersion(name) ? QString() : words.join('_');
}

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

/// Which folder is the target's, counted from the file: by well-known names, else by the depth of the tree.
std::optional<qsizetype> targetLevel(const Folders& folders, Naming naming, bool fileNamesNetwork)
{
    const QStringList& names = folders.names;
    for (const qsizetype level : {1, 0, 2}) {
        if (looksLikeTarget(names.value(level)))
            return level;
    }
    for (const qsizetype level : {1, 0, 2}) {
        if (looksLikeToolkit(names.value(level + 1)))
            return level;
    }
    const bool nearestIsVersion = looksLikeVersion(names.value(0));
    if (folders.depth >= 2 && (looksLikeVersion(names[1]) || (nearestIsVersion && folders.depth >= 4)))
        return 2;
    if (folders.depth == 2 && fileNamesNetwork && !nearestIsVersion)
        return 0;
    const bool networkFolders =
        folders.depth == 1 && naming == Naming::Nothing && !fileNamesNetwork && !nearestIsVersion;
    return folders.depth >= 2 || networkFolders ? std::optional<qsizetype>(1) : std::nullopt;
}

void placeInTree(Placement& place, const Folders& folders, qsizetype level, Naming naming)
{
    place.target = folders.names.value(level);
    if (const QString above = folders.names.value(level + 1);
        looksLikeToolkit(above) || folders.depth > level + 1)
        place.toolkit = above.toLower().remove("-measurements");
    QStringList versions;
    for (const QString& name : folders.names.mid(0, level)) {
        if (place.network.isEmpty() && naming != Naming::Suites && !distinctivePart(name).isEmpty())
            place.network = name;
        else
            versions.prepend(name);
    }
    place.version = versions.join('/');
}

} // namespace

Placement placeTable(const Source& source, Naming naming)
{
    const Folders folders = foldersOf(source);
    const QString stem = QFileInfo(source.path()).completeBaseName();
    const QString ownPart = distinctivePart(stem, folders.names.mid(0, 3));
    Placement place{.toolkit = "table"};
    if (const auto level = targetLevel(folders, naming, naming == Naming::Nothing && !ownPart.isEmpty()))
        placeInTree(place, folders, *level, naming);
    else
        place.version = versionFromFolder(source.path());
    if (looksLikeVersion(stem))
        place.version = stem;

    if (naming != Naming::Nothing)
        return place;
    if (!place.network.isEmpty())
        place.variant = ownPart;
    else
        place.network = ownPart.isEmpty() ? "samples" : stem;
    return place;
}

} // namespace benchlens::tables
