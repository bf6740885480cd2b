#pragma once

#include "core/judge/analysis.h"

namespace benchlens {

/// Some of a comparison's cases, and what their speedups come to.
struct Tally {
    int cases = 0;
    double speedup = missing; ///< The geometric mean.
    int better = 0;           ///< Speedups above 1, whatever their verdicts.
    int worse = 0;
    int improved = 0;
    int regressed = 0;
};

Tally tallyOf(std::span<const Row* const> rows);

/// The cases of one comparison that share the values of some fields.
struct Group {
    Tally tally;
    Mean mean;
    Verdict verdict = Verdict::Inconclusive;
    Verdict likely = Verdict::Inconclusive; ///< Of an inconclusive group whose cases nearly all lean one way.
    int line = -1;                          ///< The case that changed most.

    Verdict leaning() const { return verdict == Verdict::Inconclusive ? likely : verdict; }
};

/// One group across all the comparisons of an analysis.
struct GroupLine {
    QStringList key; ///< A value for each field; empty for cases that lack it.
    QString metric;  ///< Where several were asked for.
    std::vector<int> lines;
    std::vector<Group> groups; ///< One for each comparison; without cases where that has no speedup for it.
};

/// Numbers, shapes and bands by size, then words, then the empty value.
bool valueComesBefore(const QString& a, const QString& b);

/// In the order of their keys. Groups are corrected together, as cases are.
std::vector<GroupLine> groupLines(const Analysis& analysis, const Fields& fields,
                                  const std::vector<int>& lines);
/// All lines, by the fields of the settings.
std::vector<GroupLine> groupLines(const Analysis& analysis);

/// Whether there are several candidates, and they are versions of what the reference is.
bool isSeriesOfVersions(const Analysis& analysis);
/// What one comparison says of a case or a group.
struct Sighting {
    Verdict verdict = Verdict::Inconclusive;
    double speedup = missing;
};
/// The label of the candidate with the first regression or, failing that, improvement; empty without either.
/// It is an earlier one if that had made half the move already, confirmed or not.
QString firstSeenIn(const Analysis& analysis, const std::vector<Sighting>& sightings);

/// The fields worth grouping and filtering by, with their values; for one with many numbers, its bands too.
struct FieldChoice {
    Field field;
    QStringList values;
    bool isNumeric = false;
};
std::vector<FieldChoice> fieldChoices(const Analysis& analysis);

} // namespace benchlens
