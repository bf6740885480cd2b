#pragma once

#include "core/readers/reader.h"

namespace benchlens::harness {

Reader googleJsonReader();
Reader googleCsvReader();
Reader googleConsoleReader();
Reader primbenchJsonReader();
Reader primbenchCsvReader();
Reader nvbenchReader();
/// Explains the binary files beside NVBench results.
Reader nvbenchSamplesReader();
Reader hyperfineReader();
Reader pytestReader();
Reader jmhReader();
Reader jmhCsvReader();
Reader jmhConsoleReader();
Reader goReader();
Reader goEventsReader();

} // namespace benchlens::harness
