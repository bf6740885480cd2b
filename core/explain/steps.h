#pragma once

#include "core/explain/history.h"

namespace benchlens {

/// Some of a case's points, by their indices, ascending.
using Stretch = std::vector<std::size_t>;

/// A step in a case's history, before it is described.
struct Step {
    Stretch before;
    Stretch after;
    double from = missing; ///< The levels of the two, in the metric's unit.
    double to = missing;
    std::size_t index = 0; ///< Of the first point after it.
};

/// Steps in the series of the points' centres, whose noise is learned from the series itself. Each machine's
/// own offset is taken out first, and is reported as a step where the machine is new or lasts.
std::vector<Step> stepsInSeries(const History& history, const CaseHistory& series, const Settings& settings);

/// For histories too short to show their own noise: each version or run is compared with the one before it on
/// the same machine. The result has an entry for each of `cases`.
std::vector<std::vector<Step>> stepsBetweenNeighbours(const History& history,
                                                      const std::vector<const CaseHistory*>& cases,
                                                      const Settings& settings, const Progress& progress);

} // namespace benchlens
