#pragma once

#include <QProcess>
#include <QStandardPaths>
#include <QTest>

/// Skips the rest of a test that needs `pdfText`, where that cannot work.
#define REQUIRE_PDF_TEXT()                                                                                   \
    do {                                                                                                     \
        if (QStandardPaths::findExecutable("pdftotext").isEmpty())                                           \
            QSKIP("pdftotext is needed to read the pages");                                                  \
    } while (false)

namespace benchlens::test {

/// The words of a PDF as they are laid out, with a form feed after each page. Empty if it is damaged.
inline QString pdfText(const QString& path)
{
    QProcess reader;
    reader.start("pdftotext", {"-layout", path, "-"});
    const bool succeeded =
        reader.waitForFinished() && reader.exitStatus() == QProcess::NormalExit && reader.exitCode() == 0;
    return succeeded ? QString(reader.readAllStandardOutput()) : QString();
}

} // namespace benchlens::test
