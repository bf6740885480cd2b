#pragma once

#include "core/explain/history.h"
#include "core/report/plots/figure.h"

namespace benchlens {

using HistoryPtr = std::shared_ptr<const History>;

/// What selects every version and run of the reference's toolkit and target.
Query historyQuery(const Selection& reference);

/// The values of the "case" control, one for each of the history's cases.
QStringList historyCaseNames(const History& history);

/// The value of that control which shows all the cases of a step together.
QString stepChoice(const History& history, const HistoryStep& step);

/// One case across the runs: the chosen one, or else the one with the largest step. A change point's `line`
/// is its index among the case's changes. With `everything` and no case chosen, the table holds every case.
Figure historyFigure(const HistoryPtr& history, const PlotChoices& choices, bool everything = false);

} // namespace benchlens
