#pragma once

#include "core/select/selection.h"

namespace benchlens {

/// Checks the sides of an analysis, and gives one candidate for each of their targets and versions.
/// Fails when the reference has several, or a run is picked twice or on both sides.
Result<std::vector<Selection>> expandCandidates(const Selection& reference,
                                                const std::vector<Selection>& candidates);

} // namespace benchlens
