#pragma once

#include "app/invocation.h"

namespace benchlens {

/// Fails if --output names the catalogue, an input, or a file of results in an input folder or in the
/// catalogue.
Result<void> checkOutput(const Invocation& invocation);

} // namespace benchlens
