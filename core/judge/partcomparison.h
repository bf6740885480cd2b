#pragma once

#include "core/judge/analysis.h"
#include "core/pair/partmatcher.h"

namespace benchlens {

/// A layer or a kernel, several that do the same work, an operator or a class.
struct PartRow {
    QString name;
    QString type;     ///< Empty when unknown.
    QString category; ///< Empty for layers.
    /// Seconds in one inference or step: the sum of its parts' medians. `missing` when that side has none.
    double reference = missing;
    double candidate = missing;
    double referenceCalls = missing;
    double candidateCalls = missing;
    QStringList referenceParts; ///< The `Part::id` of each.
    QStringList candidateParts;
    PartMatch match = PartMatch::None;
    /// For a part without a partner, Added or Removed.
    Verdict verdict = Verdict::Inconclusive;
    double speedupLow = missing;
    double speedupHigh = missing;
    double pAdjusted = missing;

    bool isPaired() const { return !referenceParts.isEmpty() && !candidateParts.isEmpty(); }
    double speedup() const { return reference > 0 && candidate > 0 ? reference / candidate : missing; }
    /// What it adds to the difference of the totals: for a part without a partner, its whole time.
    double difference() const;
};

/// Where the time of one case goes on each side. Every part is in exactly one row.
struct PartComparison {
    PartLevel level = PartLevel::Part;
    /// The largest difference first; with one side, the largest time.
    std::vector<PartRow> parts;
    PartRow total;         ///< The sum of the parts, which need not be the end-to-end time.
    int referenceRuns = 0; ///< The profiled reruns; 0 when there are none.
    int candidateRuns = 0;
    const Recording* recording = nullptr; ///< One of them, where the parts are a profiler's kernels.
    bool isWholeFile = false;             ///< A recording marks no steps, so the times are totals.

    bool hasBothSides() const { return referenceRuns > 0 && candidateRuns > 0; }
    /// The share of both sides' time that is in pairs.
    double pairedShare() const;
};

/// Whether any of its reruns was profiled.
bool hasParts(const Measured& side);
/// On any side.
bool hasParts(const Line& line);
/// One for each case that was profiled on either side.
std::vector<const Row*> profiledRows(const Comparison& comparison);
/// That of its first rerun that has one, or null.
const Recording* recordingOf(const Measured& side);
/// The reference's, or else the candidate's.
const Recording* recordingOf(const Measured& reference, const Measured& candidate);

/// Each part once. Its `seconds` are the median over the reruns of their medians.
std::vector<Part> typicalParts(const Measured& side);

/// Pairs the parts and judges each pair like a case. Either side may be without parts. `within` holds the ids
/// of those to look at, and is empty for all.
PartComparison compareParts(const Measured& reference, const Measured& candidate, const Settings& settings,
                            PartLevel level = PartLevel::Part, const QStringList& within = {});

} // namespace benchlens
