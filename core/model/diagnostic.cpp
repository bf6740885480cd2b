#include "core/model/diagnostic.h"

namespace benchlens {

QString Diagnostic::toString() const
{
    if (file.isEmpty())
        return message;
    if (line == 0)
        return file + ": " + message;
    return file + ':' + QString::number(line) + ": " + message;
}

Failure failure(const QString& message)
{
    return failure({}, 0, message);
}

Failure failure(const QString& file, int line, const QString& message)
{
    return Failure(Diagnostic{file, line, message});
}

} // namespace benchlens
