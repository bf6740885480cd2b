#pragma once

#include "core/select/library.h"
#include "core/select/origins.h"

namespace benchlens {

/// Selects two queries together.
using PairSelector = std::function<std::vector<Result<Selection>>(const std::vector<Query>&)>;

/// What to show first of these runs, the reference first: the latest version against the last one before it
/// that pairs; else two targets; else two projects; else a run against the one before it. If nothing pairs,
/// the latest version alone.
std::vector<Query> firstComparison(const Entries& runs, const PairSelector& select);
std::vector<Query> firstComparison(const QStringList& runIds, Library& library,
                                   const Progress& progress = {});

} // namespace benchlens
