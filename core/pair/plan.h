#pragma once

#include "core/select/selection.h"
#include "core/select/settings.h"

namespace benchlens {

/// How two sides pair. It is inferred once; pairing itself never guesses.
struct Plan {
    Fields ignored;  ///< Cases that differ only in these are paired.
    Fields inferred; ///< Those of `ignored` that were guessed from the cases, and not asked for.
    std::vector<Rename> renames;
    QString referenceMetric; ///< Empty for each case's primary one.
    QString candidateMetric;
    QString filter;
    bool withSupplementary = false;
};

/// Ignores the fields that the two queries fix to different values. Unless the settings name the rest, it
/// also ignores parameters that only one of two toolkits records, and what has one value on each side and
/// evidently is what the user compares, such as the precision of an fp32 folder and an fp16 folder.
Plan inferPlan(const Selection& reference, const Selection& candidate, const Settings& settings);

} // namespace benchlens
