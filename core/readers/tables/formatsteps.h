#pragma once

#include "core/readers/tables/tableruns.h"

namespace benchlens::tables {

/// What a format asks for beyond its columns: `serving`, `best_of` and `primary`.
void applyFormatSteps(std::vector<Run>& runs, const DescribedTable& table, const DescribedFormat& format,
                      ProblemList& problems);

} // namespace benchlens::tables
