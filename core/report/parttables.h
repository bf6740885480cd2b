#pragma once

#include "core/judge/partcomparison.h"
#include "core/report/table.h"

#include <QHash>

namespace benchlens {

/// What the sides of a comparison of parts are called. A reference that is shown alone needs neither name.
struct PartSides {
    QString reference;
    QString candidate;
};

/// The levels that say something about these sides, the coarsest first.
std::vector<PartLevel> levelsOf(const Measured& reference, const Measured& candidate);
/// What one row is: "layer", "operator type", "kernel", "class".
QString levelNoun(PartLevel level, const Recording* recording);

/// For people: for each profiled case, what its wall time consists of and its time at each level, with
/// totals. Empty when no case was profiled.
std::vector<Table> partTables(const Comparison& comparison);

/// Row i is part i. The column keys are name, type, reference, candidate, difference, speedup, interval,
/// verdict, calls, each, share and note, less those that these sides cannot fill.
Table partsTable(const PartComparison& parts, const PartSides& sides);
/// How it was paired: "by place: 2 layers against 1".
QString matchInWords(const PartRow& part, const PartComparison& parts, const PartSides& sides);
/// "All layers: fp32 2.124 ms, fp16 1.017 ms, difference -1.107 ms (2.09×)".
QString partTotalSentence(const PartComparison& parts, const PartSides& sides);
/// "End to end: CPU 25.56 ms, GPU 32.61 ms", which can contradict the layers. Empty unless the metric is
/// time.
QString endToEndSentence(const Metric& metric, const Measured& reference, const Measured& candidate,
                         const PartSides& sides);

/// Shorter forms of the long names: kernels without their arguments, and layers without the scopes that many
/// share, as in "…/block_1/…".
QHash<QString, QString> shortPartNames(const PartComparison& parts);

} // namespace benchlens
