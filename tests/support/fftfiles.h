#pragma once

#include "tests/support/paths.h"

namespace benchlens::test {

/// One row of a rocFFT timing file, with three samples around `milliseconds`.
inline QByteArray fftRow(int length, double milliseconds)
{
    return QString("complex_forward_len_%1_single_ip_batch_1_istride_1_CI_ostride_1_CI\t3\t%2\t%3\t%4\n")
        .arg(length)
        .arg(milliseconds)
        .arg(milliseconds * 1.01)
        .arg(milliseconds * 0.99)
        .toUtf8();
}

/// Writes a rocFFT timing file with the lengths 1 to `cases`. Its folder is one run, and it is one suite.
inline QString writeFftSuite(const QString& path, int cases, double milliseconds = 1)
{
    QByteArray content = "# title: " + QFileInfo(path).completeBaseName().toUtf8() + '\n';
    for (int length = 1; length <= cases; ++length)
        content += fftRow(length, milliseconds);
    return writeFile(path, content);
}

} // namespace benchlens::test
