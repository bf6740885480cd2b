#pragma once

#include "core/readers/inference/facts.h"
#include "core/readers/reader.h"

/// What benchmark_app's reports and its console log have in common.
namespace benchlens::inference::openvino {

/// One execution. The facts have the keys of the reports, with a dash before each command-line option.
struct Execution {
    Facts facts;
    std::vector<std::vector<Part>> requests; ///< The counters of each parallel request.
    int line = 0;
};

Part counterLayer(const QString& name, const QString& type, double seconds);

/// Adds the execution's run, and its model file where that is found. Does nothing and returns false when the
/// execution has neither results nor an error.
bool addRun(Parsed& parsed, const Source& source, const QString& file, const Execution& execution);

} // namespace benchlens::inference::openvino
