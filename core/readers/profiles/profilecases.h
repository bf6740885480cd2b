#pragma once

#include "core/model/run.h"
#include "core/readers/profiles/eventlog.h"

namespace benchlens::profiles {

/// A case for each device that did work, with its cautions. Several have the parameter `device`.
Run runOfEvents(EventLog log, const QString& tool);
/// The same for a summary, which has no timestamps. Totals with one name are summed.
Run runOfTotals(const std::vector<KernelTotal>& totals, const QString& tool);

} // namespace benchlens::profiles
