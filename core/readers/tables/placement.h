#pragma once

#include "core/readers/source.h"

namespace benchlens::tables {

/// What a table's path says where its columns say nothing.
struct Placement {
    QString toolkit;
    QString target;
    QString version;
    QString network;       ///< Empty where the table's own names are the suites.
    QString networkFamily; ///< What it pairs by, where its name holds a date or its side's name.
    QString variant; ///< What the file's name adds to a network's folder: the "fp16" of "latency_fp16.csv".
};

/// What a table's own columns name.
enum class Naming { Nothing, Cases, Suites };

Placement placeTable(const Source& source, Naming naming);

} // namespace benchlens::tables
