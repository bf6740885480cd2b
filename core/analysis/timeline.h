#pragma once

#include "core/analysis/history.h"

/// The runs of a history: their order, labels and machines.
namespace benchlens {

/// Fills in `runs`, `runLabels`, `machines` and `machineOfRun` from the history's selection.
void arrangeRuns(History& history);

/// What the two runs record as different in that role: "CPU count: 8 → 16". Targets count as hardware.
QString differenceBetween(const RunInfo& before, const RunInfo& after, spec::Role role);

} // namespace benchlens
