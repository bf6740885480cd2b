#pragma once

#include "core/model/parameters.h"
#include "core/readers/source.h"

#include <QSet>

#include <array>
#include <vector>

/// The text that nccl-tests and rccl-tests print. ncclreader.cpp makes runs of it.
namespace benchlens::nccl {

/// What a test prints before its table.
struct Preamble {
    QString collective;
    QString version;
    Parameters settings;
    QStringList gpus; ///< One for each rank.
    QSet<QString> hosts;
    QSet<QString> groups;
};

/// One placement's half of a row.
struct Timing {
    Parameters parameters;
    double seconds = 0;
    std::array<double, 2> printedRates{}; ///< Of the algorithm and of the bus, in B/s.
    double wrong = 0;
    int line = 0;
};

/// One test: a collective over a range of sizes.
struct Execution {
    Preamble preamble;
    QStringList columns;
    QStringList placements;
    double timeUnit = 1e-6;
    std::vector<Timing> timings;
    QString failure;
    int line = 0;
    bool ended = false;
};

bool isLog(const Source& source);
std::vector<Execution> readTests(const Source& source, std::vector<Diagnostic>& problems);

} // namespace benchlens::nccl
