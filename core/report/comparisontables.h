#pragma once

#include "core/judge/analysis.h"
#include "core/report/headline.h"
#include "core/report/resultcolumns.h"

namespace benchlens {

/// "Mann-Whitney U test, median, ... alpha 0.05, threshold 2%".
QString settingsSentence(const Settings& settings);
/// Sorts rows by how much they matter: by verdict, then the largest change first.
using Importance = std::pair<Verdict, double>;
Importance importance(const Row& row);
/// That of its row which matters most.
Importance importance(const Line& line);
bool mattersMore(const Row& a, const Row& b);
/// A comparison's rows for people, the biggest regressions first. The comparison must outlive the table.
Table significanceTable(const Comparison& comparison);

/// One column for each side. The facts that differ come first, marked and with a tone.
/// Toolkit, target, version and date come last.
Table specsTable(const Analysis& analysis);

/// The layer tables of every comparison.
std::vector<Table> allPartTables(const Analysis& analysis);

/// The summaries, warnings, differing specs and significance tables, then `moreTables`.
QString textReport(const Analysis& analysis, const std::vector<Table>& moreTables = {});
/// The same in Markdown, with the cases that did not change folded away.
QString markdownReport(const Analysis& analysis, const std::vector<Table>& moreTables = {});

/// Short Markdown for a pull request: whether the gate passes, the worst regressions, then the cautions.
/// `reasons` has those of each comparison.
QString commentReport(const Analysis& analysis, const std::vector<Notes>& reasons);

/// The `benchlens` line that gives this analysis, quoted for a POSIX shell. `more` goes at its end.
QString commandLine(const QString& subcommand, const Analysis& analysis, const QStringList& more = {});
/// The line for a reference that is shown alone.
QString statsCommandLine(const Analysis& analysis, const QStringList& more = {});

/// The side's one value of a field of runs, or its first and last.
QString spanOf(const Selection& side, const Field& field);

} // namespace benchlens
