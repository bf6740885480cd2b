#pragma once

#include "core/readers/harnesses/googlecontext.h"

namespace benchlens::harness {

/// Brings a run of rocRAND's Google Benchmark programs to the names and units of its older text output, so
/// that the two pair. Leaves any other run as it is.
void adaptIfRocrand(Run& run, const GoogleContext& context, Source& source);

} // namespace benchlens::harness
