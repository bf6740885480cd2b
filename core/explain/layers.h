#pragma once

#include "core/judge/analysis.h"

namespace benchlens {

enum class LayerGrouping { ByLayer, ByType };

/// A layer, a set of layers that stand for the same nodes of the model, or an operator type.
struct LayerPart {
    QString name;
    QString type; ///< Empty when unknown.
    /// Seconds in one inference; `missing` when that side has nothing to match it.
    double reference = missing;
    double candidate = missing;
    QStringList referenceLayers; ///< The `Layer::name` of each layer in it.
    QStringList candidateLayers;
    bool regrouped = false; ///< The sides fused its nodes differently.

    /// Candidate less reference, with an absent side as 0, so that the parts add up to the whole.
    double difference() const;
};

/// Where the time of one case goes on each side. Every layer is in exactly one part.
struct LayerBreakdown {
    std::vector<LayerPart> parts; ///< The largest difference first; with one side, the largest time.
    LayerPart total;              ///< The sum of the parts, which need not be the end-to-end time.
    int referenceRuns = 0;        ///< The profiled reruns that were averaged; 0 when there are none.
    int candidateRuns = 0;

    bool hasBothSides() const { return referenceRuns > 0 && candidateRuns > 0; }
};

/// Whether any of its reruns was profiled.
bool hasLayers(const Measured& side);
/// One layer for each name, averaged over the profiled reruns: means add up, where medians would not.
std::vector<Layer> meanLayers(const Measured& side);

/// Layers match by name. The rest are grouped with those that share a source, or stay unmatched.
/// Either side may be without layers.
LayerBreakdown compareLayers(const Measured& reference, const Measured& candidate, LayerGrouping grouping);

/// On any side.
bool hasLayers(const Line& line);

} // namespace benchlens
