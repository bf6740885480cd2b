#include "core/readers/inference/companions.h"

#include "core/readers/folders.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace benchlens::inference {

namespace {

constexpr int foldersSearched = 6;

bool isFileInside(const QString& path, const QString& root)
{
    const QFileInfo file(path);
    if (!file.isFile())
        return false;
    const QString fromRoot =
        QDir(QFileInfo(root).canonicalFilePath()).relativeFilePath(file.canonicalFilePath());
    return !fromRoot.startsWith("../") && !QDir::isAbsolutePath(fromRoot);
}

/// A bare file name counts only beside the result: many models are called model.xml.
QStringList placesOfModel(const QString& folder, const QString& modelPath, bool besideResult)
{
    QStringList places;
    const QString name = modelPath.section('/', -1);
    const QString parent = modelPath.section('/', -2, -2);
    if (!QDir::isAbsolutePath(modelPath))
        places << folder + '/' + modelPath;
    if (besideResult)
        places << folder + '/' + name;
    if (!parent.isEmpty() && !parent.startsWith('.')) {
        for (const QString& base : QStringList(folder) + entriesOfSmallFolder(folder))
            places << QStringList({base, parent, name}).join('/');
    }
    return places;
}

} // namespace

Result<Source> openPart(Source& source, const QString& path)
{
    return path == source.path() ? Result<Source>(source) : source.openCompanion(path);
}

Result<Parsed> withOwnProblems(Parsed parsed, const Source& source)
{
    const auto isForeign = [&](const Diagnostic& problem) { return problem.file != source.path(); };
    if (const auto first = std::ranges::find_if(parsed.problems, isForeign); first != parsed.problems.end()) {
        for (Run& run : parsed.runs)
            run.info.caveats << Note{NoteKind::UnreadablePart,
                                     {folderName(first->file, 0), first->line, first->message}};
    }
    std::erase_if(parsed.problems, isForeign);
    if (parsed.runs.empty() && !parsed.problems.empty())
        return Failure(parsed.problems.front());
    return parsed;
}

void keepFullestCase(Run& run, std::vector<Diagnostic>& /*problems*/)
{
    const auto fullness = [](const Case& item) {
        std::size_t values = item.parts.size();
        for (const Series& series : item.series)
            values += 1 + series.samples.size();
        return values;
    };
    if (run.cases.size() > 1)
        run.cases = {*std::ranges::max_element(run.cases, {}, fullness)};
}

void addNamedModel(Parsed& parsed, const Source& source, const QString& network, const QString& modelPath)
{
    if (modelPath.isEmpty())
        return;
    const QString portable = QString(modelPath).replace('\\', '/');
    QString folder = QFileInfo(source.path()).path();
    for (int level = 0; level < foldersSearched && folder.startsWith(source.root()); ++level) {
        for (const QString& place : placesOfModel(folder, portable, level == 0)) {
            if (isFileInside(place, source.root())) {
                parsed.models.push_back({network, QDir::cleanPath(place)});
                return;
            }
        }
        folder = folder.section('/', 0, -2);
    }
}

} // namespace benchlens::inference
