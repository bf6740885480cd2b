#pragma once

#include "core/explain/timebreakdown.h"
#include "core/report/table.h"

#include <QJsonArray>

namespace benchlens {

/// "The step is 0.4 ms faster although kernels are slower: the GPU waits less for the host (…)."
/// Empty where there is no cause to give.
QString causeSentence(const Cause& cause);
/// "wall time of the mean step".
QString wholeInWords(const TimeBreakdown& breakdown);
/// "+1.2 ms".
QString signedTime(double seconds);

/// A row for each share, and the total.
Table breakdownTable(const TimeBreakdown& breakdown, const QString& reference, const QString& candidate);
QJsonArray breakdownJson(const TimeBreakdown& breakdown);

} // namespace benchlens
