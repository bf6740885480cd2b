#pragma once

#include "core/analysis/finding.h"

/// The textbook tests. They pool the samples of reruns, and take every sample as independent.
namespace benchlens {

/// Fills in a paired row's estimates, p and method.
Finding applyNamedTest(Row& row, const Settings& settings);

/// Fills in the estimate of one side.
void estimatePooled(Measured& side, const Settings& settings);

} // namespace benchlens
