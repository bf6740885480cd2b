#include "core/model/files.h"

#include <QSaveFile>

namespace benchlens {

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
    if (!written || !file.commit())
        return failure(path, 0, "cannot be written: " + file.errorString());
    return {};
}

} // namespace benchlens
