#pragma once

#include "core/pair/plan.h"
#include "core/pair/row.h"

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
    double geomeanSpeedup = missing; ///< Over paired rows that have a speedup.
    Plan plan;
    Notes cautions; ///< The gravest first.
    std::vector<SpecDifference> specDifferences;

    int count(Verdict verdict) const;
    int pairCount() const;
};

/// Pairs the cases and judges each pair. Fails when no case pairs.
Result<Comparison> compare(const Selection& reference, const Selection& candidate, const Settings& settings,
                           const Progress& progress = {});

} // namespace benchlens
