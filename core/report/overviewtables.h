#pragma once

#include "core/judge/analysis.h"
#include "core/report/table.h"

namespace benchlens {

/// "264 cases of rocfft, by time. A speedup above 1 is better."
QString scopeSentence(const Analysis& analysis);
/// A row for each side: what ran, on which machine, and when.
Table sidesTable(const Analysis& analysis);
/// The rows of all comparisons that have these verdicts, in that order and then the largest first. It refers
/// to the analysis.
Table changesTable(const Analysis& analysis, const QList<Verdict>& verdicts);

} // namespace benchlens
