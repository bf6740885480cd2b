#pragma once

#include "core/explain/layers.h"
#include "core/judge/analysis.h"
#include "core/report/table.h"

#include <QHash>
#include <QJsonArray>

namespace benchlens {

/// For each profiled case, its time by operator type and by layer, each with a total row. Empty when no case
/// was profiled.
std::vector<Table> layerTables(const Comparison& comparison);
/// One row for each part of each profiled case of each comparison, in seconds. The parts of one `grouping`
/// add up to its total.
Table layerCsvTable(const Analysis& analysis);
/// One object for each profiled case, in seconds.
QJsonArray layersJson(const Comparison& comparison);

/// What the sides of a breakdown are called. A reference that is shown alone needs neither name.
struct LayerSides {
    QString reference;
    QString candidate;
};

/// Row i is part i. The column keys are name, type, reference, candidate, difference, speedup, share and
/// note, less those that need a side without layers.
Table layerPartsTable(const LayerBreakdown& breakdown, LayerGrouping grouping, const LayerSides& sides);
/// "All layers: fp32 2.124 ms, fp16 1.017 ms, difference -1.107 ms (2.09×)".
QString layerTotalSentence(const LayerBreakdown& breakdown, const LayerSides& sides);
/// "End to end: CPU 25.56 ms, GPU 32.61 ms", which can contradict the layers. Empty unless the metric is
/// time.
QString endToEndSentence(const Metric& metric, const Measured& reference, const Measured& candidate,
                         const LayerSides& sides);

/// Shorter forms of the long names, without the scopes that many layers share: "…/block_1/…".
QHash<QString, QString> shortLayerNames(const LayerBreakdown& breakdown);

} // namespace benchlens
