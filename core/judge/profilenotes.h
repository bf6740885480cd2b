#pragma once

#include "core/judge/comparison.h"

namespace benchlens {

/// Cautions where two profiles are not of the same thing, and on parts that could not be paired by hand.
Notes profileNotes(const Comparison& comparison);

} // namespace benchlens
