#pragma once

#include "core/readers/reader.h"

namespace benchlens::harness {

Reader googleJsonReader();
Reader googleCsvReader();
Reader nvbenchReader();
/// Explains the binary files beside NVBench results.
Reader nvbenchSamplesReader();
Reader hyperfineReader();
Reader pytestReader();
Reader jmhReader();
Reader goReader();

} // namespace benchlens::harness
