#pragma once

#include "core/readers/profiles/eventlog.h"

#include <functional>
#include <span>

namespace benchlens::profiles {

/// Divides the time inside the windows among what the device was doing or waiting for, in seconds. Compute
/// kernels that run at once share an instant equally; communication and copies count only where exposed.
/// The work is one device's, by its start, and `classOf` gives a kernel's place in `kernels::classes()`.
std::vector<TimeShare> divideWallTime(std::span<const Work> work, std::span<const TimeSpan> windows,
                                      const std::function<qsizetype(const Work&)>& classOf, bool onGpu);

/// The length of the union.
qint64 busyTime(std::span<const Work> work);
/// From the first start to the last end. There must be work.
TimeSpan extentOf(std::span<const Work> work);

} // namespace benchlens::profiles
