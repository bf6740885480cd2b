#pragma once

#include "core/graph/analysers.h"

/// The analysers, each of which is one row of `allAnalysers`.
namespace benchlens::graph {

Result<Findings> describeInputs(const Graph& graph);
Result<Findings> describeNodes(const Graph& graph);
Result<Findings> findBooleanInputs(const Graph& graph);

Result<Findings> findObjectDetectionApi(const Graph& graph);
Result<Findings> findYoloV3(const Graph& graph);
Result<Findings> findYoloV2(const Graph& graph);
Result<Findings> findRetinaNet(const Graph& graph);

Result<Findings> countOperators(const Graph& graph);
Result<Findings> countParameters(const Graph& graph);
Result<Findings> countFlops(const Graph& graph);
Result<Findings> findConversions(const Graph& graph);
Result<Findings> findFallbacks(const Graph& graph);
Result<Findings> findDynamicShapes(const Graph& graph);

/// The first few names, and how many more there are.
inline QString namesInBrief(const QStringList& names)
{
    constexpr int shown = 4;
    const QString rest = names.size() > shown ? QString(" and %1 more").arg(names.size() - shown) : QString();
    return names.mid(0, shown).join(", ") + rest;
}

} // namespace benchlens::graph
