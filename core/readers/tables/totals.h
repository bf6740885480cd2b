#pragma once

#include "core/readers/tables/grid.h"

namespace benchlens::tables {

/// Removes from `rows`, and reports, those that sum up the others.
void dropTotals(const Grid& grid, std::vector<std::size_t>& rows, ProblemList& problems);

} // namespace benchlens::tables
