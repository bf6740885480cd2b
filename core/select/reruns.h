#pragma once

#include "core/select/selection.h"

#include <span>

namespace benchlens {

/// Which of the runs that share a toolkit, target and version are reruns of each other. The selections come
/// with a pick for each run, and no cases yet.

/// Leaves out copies and, from a side, documents that sum up its runs and the runs whose files a later one of
/// it has taken.
void dropRepeats(Selection& selection, Use use);

/// Where runs hold the same case but differ in their project, device, settings or name words, makes that a
/// parameter of the case, in all the selections alike. So does a filter on one of them. `around` are the runs
/// whose names are looked at.
void keepApart(std::span<Selection* const> selections, std::span<const RunInfo* const> around, Use use);

} // namespace benchlens
