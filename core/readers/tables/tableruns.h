#pragma once

#include "core/model/run.h"
#include "core/readers/tables/layout.h"

namespace benchlens::tables {

/// One run for each toolkit, target, version and rerun in a table. Rows that name one case are its samples.
std::vector<Run> collectRuns(const Source& source, const Grid& grid, const ColumnValues& values,
                             const Layout& layout, ProblemList& problems);

} // namespace benchlens::tables
