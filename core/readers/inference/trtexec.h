#pragma once

#include "core/readers/inference/facts.h"
#include "core/readers/reader.h"

#include <array>

/// The files that TensorRT's trtexec writes, each read by itself. trtexec.cpp joins them.
namespace benchlens::inference::trtexec {

/// The parts of an inference that trtexec times.
enum Phase { Latency, Compute, CopyIn, CopyOut, Enqueue, PhaseCount };
/// By the name that logs give it; PhaseCount for any other name.
Phase phaseNamed(const QString& name);

/// One --exportTimes array, in seconds. A phase that the version does not record is empty.
struct Times {
    std::vector<double> starts;
    std::array<std::vector<double>, PhaseCount> phases;
};

/// One execution, from a log or a metadata file.
struct Execution {
    QString command;
    Facts facts; ///< Options, device and throughput, under the log's names.
    std::array<Summary, PhaseCount> summaries;
    std::vector<std::pair<double, double>> percentiles; ///< Of the latency: percent, and seconds.
    std::vector<Part> layers;
    QDateTime date;
    int line = 0;
    bool passed = false;
    bool failed = false; ///< With neither, the log was cut off.

    /// The value of `--name=value`; empty when the command has none.
    QString option(const QString& name) const;
};

std::vector<Execution> readLog(const Source& source, std::vector<Diagnostic>& problems);
Result<Execution> readMetadata(const Source& source);
/// Users append the exports of several executions to one file.
std::vector<Times> readTimes(const Source& source, std::vector<Diagnostic>& problems);
std::vector<std::vector<Part>> readProfiles(const Source& source, std::vector<Diagnostic>& problems);

/// A layer with what its name tells of its type and of the model's nodes.
Part layerNamed(const QString& name, double seconds, double median = missing);
/// Improves on that from an --exportLayerInfo file.
Result<void> applyLayerInfo(const Source& source, std::vector<Part>& layers);

/// The execution's run, whose `file` is the one that names it. `times` includes any warm-up.
Run describe(const Execution& execution, const QString& file, const Times& times);
/// Whether the export has as many inferences as the log says.
bool agree(const Execution& execution, const Times& times);

} // namespace benchlens::inference::trtexec
