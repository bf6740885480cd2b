#pragma once

#include "core/judge/analysis.h"

namespace benchlens {

/// Keeps the lines with a verdict: "regressed" in any comparison, or "LABEL:regressed" in that candidate's.
Filter verdictFilter(Verdict verdict, const QString& candidate = {});
bool isOnVerdicts(const Filter& filter);

/// Keeps the cases that pass the settings' `where`, and takes the means again. Fails when none does.
Result<void> narrow(Analysis& analysis);

} // namespace benchlens
