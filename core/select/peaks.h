#pragma once

#include "core/model/run.h"

#include <optional>

/// The peaks of all the GPUs that a case ran on. A peak that was recorded or entered comes first, then the
/// data sheet of a known GPU, then what follows from its clocks. Absent when there is none of these.
namespace benchlens {

/// In B/s.
std::optional<double> peakBandwidth(const Specs& specs, const Case& item = {});

/// In FLOP/s for the case's arithmetic, with the matrix units where the GPU has them.
std::optional<double> peakFlops(const Specs& specs, const Case& item);

/// The case's `precision`; but "tf32" where single precision is computed so, and empty for a mix of types
/// that no one peak covers.
QStringView arithmeticOf(const Case& item);

} // namespace benchlens
