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

bool canBeSetting(const QString& key, const QString& value)
{
    static const QRegularExpression passingKey(
        "(?<![a-z])(?:date|time(?:stamp)?|(?:start|end)(?:ed)?|elapsed|duration|clock|path|dir|file|host(?:"
        "name)?|"
        "user|port|seed|p?id|uuid|commit|branch|runs?|round|reps?|repetitions?|iter(?:ations?|s)?|count|job|"
        "runstamp)(?![a-z])",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression passingValue(
        R"((?:^|[\s=:.~])/|[A-Za-z]:\\|\d{4}-\d\d-\d\d|\d:\d\d:\d\d)");
    return !value.isEmpty() && !key.contains(passingKey) && !value.contains(passingValue);
}

} // namespace benchlens
