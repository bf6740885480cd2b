#pragma once

#include "core/model/run.h"
#include "core/readers/tables/formats.h"
#include "core/readers/tables/proposal.h"

namespace benchlens::tables {

/// One run for each toolkit, target, version and rerun in a table. Rows that name one case are its samples.
/// `sheet` is a parameter of every case, unless it is empty.
std::vector<Run> collectRuns(const Source& source, const DescribedTable& table, const DescribedFormat& format,
                             const QString& sheet, ProblemList& problems);

} // namespace benchlens::tables
