#pragma once

#include "core/analysis/analysis.h"
#include "core/report/table.h"

namespace benchlens {

/// "rocm3.9 is 1.40× faster than rocm3.6 over 264 cases: 154 improved, 36 regressed, 8 added."
QString summarySentence(const Comparison& comparison);
/// "Mann-Whitney U test, median, ... alpha 0.05, threshold 2%".
QString settingsSentence(const Settings& settings);
/// A sign that carries the verdict without colour: "▼" for regressed.
QString verdictSymbol(Verdict verdict);

/// A comparison's rows for people, the biggest regressions first. The comparison must outlive the table.
Table significanceTable(const Comparison& comparison);
/// One column for each side, differences first.
Table specsTable(const Analysis& analysis);

/// The `benchlens` line that gives this analysis, quoted for a POSIX shell. `more` goes at its end.
QString commandLine(const QString& subcommand, const Analysis& analysis, const QStringList& more = {});

} // namespace benchlens
