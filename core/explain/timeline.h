#pragma once

#include "core/explain/commits.h"
#include "core/explain/history.h"

/// The runs of a history: their order, labels and machines.
namespace benchlens {

/// Fills in `runs`, `runLabels`, `messages`, `machines` and `machineOfRun` from the history's selection. The
/// commits are by version.
void arrangeRuns(History& history, const Commits& commits);

/// Whether neither dates nor names say which came first, as with undated commits.
bool lacksOrder(const std::vector<const Run*>& runs);

/// A note's values for what the two runs record as different in that role. Targets count as hardware.
QVariantList differenceBetween(const RunInfo& before, const RunInfo& after, spec::Role role);

} // namespace benchlens
