#pragma once

#include "core/judge/evidence.h"

namespace benchlens {

/// One tick of the timer behind these times, in seconds, where their centres fall among equal values and so
/// move in whole ticks; else 0.
double tickOf(const Evidence& reference, const Evidence& candidate, const Metric& metric);

} // namespace benchlens
