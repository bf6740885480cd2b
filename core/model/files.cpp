#include "core/model/files.h"

#include <QSaveFile>

namespace benchlens {

Result<void> saveFile(const QString& path, const QByteArray& content)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        return failure(path, 0, "cannot be written: " + file.errorString());
    return {};
}

} // namespace benchlens
