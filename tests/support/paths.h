#pragma once

#include <QByteArray>
#include <QFileInfo>
#include <QString>

namespace benchlens::test {

/// A path below the project's root.
QString sourcePath(const QString& relative);
/// A path below tests/fixtures. Every fixture is synthetic.
QString fixturePath(const QString& relative);
/// A path below ../shared, which holds real files that are not part of the project.
QString sharedPath(const QString& relative);
/// The `benchlens` program of this build.
QString programPath();

/// Writes a file, creating its folder, and returns its path.
QString writeFile(const QString& path, const QByteArray& content);
QByteArray readFile(const QString& path);

} // namespace benchlens::test

#define REQUIRE_SHARED_FILES()                                                                               \
    do {                                                                                                     \
        if (!QFileInfo::exists(benchlens::test::sharedPath("corpus")))                                       \
            QSKIP("../shared/corpus is absent");                                                             \
    } while (false)
