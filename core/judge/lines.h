#pragma once

#include "core/judge/analysis.h"

namespace benchlens {

/// Aligns the rows of the analysis's comparisons case by case, and labels each so that it is unique in its
/// suite.
std::vector<Line> linesOf(const Analysis& analysis);

} // namespace benchlens
