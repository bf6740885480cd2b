#pragma once

#include "core/pair/row.h"
#include "core/select/selection.h"

namespace benchlens {

/// What to know about a side's runs: their readers' caveats, copies, what keeps them apart, whether they
/// disagree, and whether they exceed a peak. `cases` are those of its cases that are shown.
Notes notesOnSide(const Selection& side, const std::vector<const Measured*>& cases);

/// Whether a run of one side holds the very measurements of a run of the other.
std::optional<Note> findSharedMeasurements(const Selection& reference, const Selection& candidate);

} // namespace benchlens
