#include "core/readers/folders.h"

#include <QRegularExpression>

namespace benchlens {

QString folderName(const QString& file, int levels)
{
    return file.section('/', -1 - levels, -1 - levels);
}

bool isRerunFolder(const QString& name)
{
    static const QRegularExpression counter(
        R"(^((re)?run|rep(eat|etition)?|trial|attempt)[-_ ]?\d+[a-z]?$|^0\d$)",
        QRegularExpression::CaseInsensitiveOption);
    return counter.match(name).hasMatch();
}

QString versionFromFolder(const QString& file)
{
    int levels = 1;
    while (isRerunFolder(folderName(file, levels)))
        ++levels;
    return folderName(file, levels);
}

} // namespace benchlens
