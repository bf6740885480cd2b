#pragma once

#include "core/judge/testresult.h"

#include <span>

namespace benchlens {

/// Fills in the comparison's geometric mean and its interval. `independent` is the number of independent
/// cases that the rows are worth, if known.
void summarise(Comparison& comparison, std::span<Row* const> rows, std::span<const TestResult> results,
               double independent, const Settings& settings);

} // namespace benchlens
