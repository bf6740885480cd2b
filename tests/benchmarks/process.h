#pragma once

#include "core/model/diagnostic.h"

#include <QStringList>

namespace benchlens::bench {

/// What one process took, from its start to its exit.
struct Cost {
    double seconds = 0;
    double cpuSeconds = 0;
    double peakBytes = 0; ///< Resident.
};

/// Runs a program with its standard output going to a file. Fails unless it exits with 0.
Result<Cost> measure(const QStringList& command, const QString& outputFile);

} // namespace benchlens::bench
