#pragma once

#include "core/pair/row.h"

#include <span>

namespace benchlens {

/// What the runs of a comparison have in common, across their cases and across the sides.

/// The logarithm of its samples' median, or else of its summary's mean; missing without a series.
double logCenterOf(const Observation& observation);

/// How many independent cases these rows are worth: 1 if whole runs shift together, their number if each case
/// strays by itself. Missing without reruns.
double independentCases(std::span<Row* const> rows);

using Partners = QHash<const Run*, const Run*>;
/// For each run of the reference, the candidate's that was made just before or after it. Empty unless the
/// sides took turns.
Partners partnersInTime(std::span<Row* const> rows);

} // namespace benchlens
