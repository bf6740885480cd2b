#pragma once

#include "core/pair/plan.h"
#include "core/pair/row.h"
#include "core/readers/projectfile.h"

namespace benchlens {

struct SpecDifference {
    QString key;
    QString reference; ///< For people; empty when that side does not record it.
    QString candidate;
};

/// One candidate against the reference.
struct Comparison {
    Selection reference;
    Selection candidate;
    std::vector<Row> rows;
    /// Over the paired rows that have a speedup and a direction, or if none has one, a speedup.
    double geomeanSpeedup = missing;
    double geomeanLow = missing;
    double geomeanHigh = missing;
    int geomeanCases = 0;
    bool geomeanIsSure = false; ///< Its direction is confirmed, or the settings ask for no test.
    ProjectFile
        rules; ///< From above the candidate's files, else the reference's, else where they were measured.
    Settings applied; ///< With the threshold and correction that its files called for.
    Plan plan;
    Notes cautions; ///< The gravest first.
    std::vector<SpecDifference> specDifferences;

    int count(Verdict verdict) const;
    int pairCount() const;
};

/// The error for a comparison in which no case pairs.
Failure nothingPairs(const Comparison& comparison);

/// Pairs the cases and judges each pair. Fails when no case pairs, unless that is because they newly fail.
Result<Comparison> compare(const Selection& reference, const Selection& candidate, const Settings& settings,
                           const Progress& progress = {});

} // namespace benchlens
