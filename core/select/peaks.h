#pragma once

#include "core/model/run.h"

#include <optional>

/// A peak that was recorded or entered comes first, then the data sheet of a known GPU, then what follows
/// from its clocks. Absent when there is none of these.
namespace benchlens {

/// In B/s.
std::optional<double> peakBandwidth(const Specs& specs);

/// In FLOP/s for the case's `precision`, with the matrix units where the GPU has them.
std::optional<double> peakFlops(const Specs& specs, const Case& item);

} // namespace benchlens
