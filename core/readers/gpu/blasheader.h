#pragma once

#include <QStringList>

#include <optional>
#include <string_view>

namespace benchlens {

/// The line that names the columns of a BLAS benchmark's results.
struct BlasHeader {
    /// One spelling for the three libraries and any letter case: "M" for "m", "us" for "hipblas-us".
    QStringList names;
    QString toolkit;
    char separator = ',';
    bool condensed = false; ///< One header starting with "#", then rows split by blanks.
    int solution = -1;      ///< hipBLASLt numbers the solutions that it tries for a problem.
    /// The columns from this one on are readings, whatever they are called. -1 where the order tells nothing.
    qsizetype firstReading = -1;

    /// Absent for any other line.
    static std::optional<BlasHeader> parse(std::string_view line);
};

} // namespace benchlens
