#pragma once

#include "app/commands.h"

#include <QDir>
#include <QJsonDocument>

#include <sstream>

namespace benchlens::test {

struct Outcome {
    int exitCode = 0;
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
    /// Standard output; or, when the command failed, its exit code and standard error.
    QString text() const { return exitCode == 0 ? out : "exit " + QString::number(exitCode) + ": " + err; }
};

/// Runs the command line in this process. Unless the arguments name a catalogue, it sees an empty one.
inline Outcome runBenchlens(const QStringList& arguments)
{
    qputenv("BENCHLENS_CATALOGUE", QFile::encodeName(QDir::temp().filePath("benchlens-tests/no-catalogue")));
    std::ostringstream out;
    std::ostringstream err;
    const int exitCode = runProgram(arguments, out, err);
    return {exitCode, QString::fromStdString(out.str()), QString::fromStdString(err.str())};
}

} // namespace benchlens::test
