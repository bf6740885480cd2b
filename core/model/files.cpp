#include "core/model/files.h"

#include <QDir>
#include <QSaveFile>

namespace benchlens {

QString absolutePath(const QString& path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

bool isWithin(const QString& path, const QString& folder)
{
    return path.startsWith(folder) &&
           (path.size() == folder.size() || folder.endsWith('/') || path[folder.size()] == u'/');
}

QString commonPath(const QStringList& paths)
{
    QString common = paths.value(0);
    for (const QString& path : paths) {
        while (!common.isEmpty() && !isWithin(path, common))
            common = common.section('/', 0, -2);
    }
    return common;
}

Result<void> saveFile(const QString& path, const QByteArray& content)
{
    return saveFile(path, [&](const PieceSink& sink) { sink(content); });
}

Result<void> saveFile(const QString& path, const Pieces& content)
{
    QSaveFile file(path);
    bool written = file.open(QIODevice::WriteOnly);
    if (written)
        content([&](const QByteArray& piece) { written = written && file.write(piece) == piece.size(); });
    // QSaveFile forgets the cause when it fails to commit.
    const QString cause = written && file.flush() ? QString() : file.errorString();
    if (!cause.isEmpty() || !file.commit())
        return failure(path, 0, "cannot be written: " + (cause.isEmpty() ? qt_error_string() : cause));
    return {};
}

} // namespace benchlens
