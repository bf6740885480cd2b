#pragma once

#include "core/explain/history.h"
#include "core/select/request.h"

namespace benchlens {

/// Merges the change points of the history's cases.
std::vector<HistoryStep> mergeSteps(const History& history, const Settings& settings);

/// "before 1010663" and "from 1010663": the runs on each side of the step, up to the next steps, whose
/// changes it would otherwise be blamed for.
std::pair<Side, Side> sidesOf(const History& history, const HistoryStep& step);

} // namespace benchlens
