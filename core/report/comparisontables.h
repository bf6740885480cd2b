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

/// Sorts rows by how much they matter: by verdict, then the largest change first.
using Importance = std::pair<Verdict, double>;
Importance importance(const Row& row);
bool mattersMore(const Row& a, const Row& b);
/// "1.48 – 1.61".
QString speedupInterval(const Row& row);
/// "10", or "50 in 5 runs".
QString sampleCount(const Measured& side);
/// One count where the sides agree, else "9 / 10".
QString sampleCounts(const Row& row);

/// A comparison's rows for people, the biggest regressions first. The comparison must outlive the table.
Table significanceTable(const Comparison& comparison);
inline const QString differenceMark = QStringLiteral("≠ ");
/// One column for each side. The facts that differ come first, and start with `differenceMark`.
/// Toolkit, target, version and date come last.
Table specsTable(const Analysis& analysis);

/// The layer tables of every comparison.
std::vector<Table> allLayerTables(const Analysis& analysis);

/// The summaries, warnings, differing specs and significance tables, then `moreTables`.
QString textReport(const Analysis& analysis, const std::vector<Table>& moreTables = {});
/// The same for a pull request, with the cases that did not change folded away.
QString markdownReport(const Analysis& analysis, const std::vector<Table>& moreTables = {});

/// The `benchlens` line that gives this analysis, quoted for a POSIX shell. `more` goes at its end.
QString commandLine(const QString& subcommand, const Analysis& analysis, const QStringList& more = {});
/// The line for a reference that is shown alone.
QString statsCommandLine(const Analysis& analysis, const QStringList& more = {});

} // namespace benchlens
