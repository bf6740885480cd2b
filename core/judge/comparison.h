#pragma once

#include "core/judge/overall.h"
#include "core/pair/plan.h"
#include "core/pair/row.h"
#include "core/readers/projectfile.h"

namespace benchlens {

struct SpecDifference {
    QString key;
    QString reference; ///< For people; empty when that side does not record it.
    QString candidate;
};

/// Rows that were judged together.
struct Section {
    QString metric; ///< As it was asked for.
    std::size_t first = 0;
    std::size_t count = 0;
    double independent = missing; ///< The number of independent cases that they are worth, if known.
    Mean mean;
};

/// One candidate against the reference.
struct Comparison {
    Selection reference;
    Selection candidate;
    std::vector<Row> rows;
    std::vector<Section> sections; ///< One for each metric that was asked for.
    ProjectFile
        rules; ///< From above the candidate's files, else the reference's, else where they were measured.
    Settings applied; ///< With the threshold and correction that its files called for.
    Plan plan;
    Notes cautions; ///< The gravest first.
    std::vector<SpecDifference> specDifferences;
    bool asksSeveralMetrics = false;   ///< However many of them it has sections for.
    QMap<QString, Diagnostic> lacking; ///< Those that neither side has, and why.

    /// That of the first section.
    const Mean& mean() const { return sections.front().mean; }
    std::vector<const Row*> rowsOf(const Section& section) const;
    /// The sides are other hardware, and not other code: one is slower, but has not regressed.
    bool isBetweenRivals() const;
    int count(Verdict verdict) const;
    int pairCount() const;
};

/// The error for a comparison in which no case pairs.
Failure nothingPairs(const Comparison& comparison);

/// Pairs the cases and judges each pair, for each metric on its own. Fails when no case pairs, unless that is
/// because they newly fail.
Result<Comparison> compare(const Selection& reference, const Selection& candidate, const Settings& settings,
                           const Progress& progress = {});

} // namespace benchlens
