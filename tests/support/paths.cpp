#include "tests/support/paths.h"

#include <QDir>

namespace benchlens::test {

QString sourcePath(const QString& relative)
{
    return QDir::cleanPath(QStringLiteral(BENCHLENS_SOURCE_DIR "/") + relative);
}

QString fixturePath(const QString& relative)
{
    return sourcePath("tests/fixtures/" + relative);
}

QString sharedPath(const QString& relative)
{
    return sourcePath("../shared/" + relative);
}

QString programPath()
{
    return QStringLiteral(BENCHLENS_BINARY_DIR "/bin/benchlens");
}

QString writeFile(const QString& path, const QByteArray& content)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("cannot write %s", qPrintable(path));
    return path;
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace benchlens::test
