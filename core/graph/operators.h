#pragma once

#include "core/graph/graph.h"

namespace benchlens::graph {

/// The kinds of operator that every format has, each under its own names.
enum class Family {
    Convolution,
    TransposedConvolution,
    MatrixProduct,
    Conversion,
    Reorder,
    Activation,
    Normalisation,
    Pooling,
    Arithmetic,
    Shaping,
    Other
};

Family familyOf(const QString& type);
/// "matrix product".
QString familyName(Family family);
/// Its place among the inputs: a quantised operator takes a scale and a zero point after each operand.
std::size_t secondOperandOf(const Node& node);
/// Convolutions and matrix products: runtimes fuse the operators that follow into these.
bool isHeavy(const QString& type);

/// For each node, whether it computes with sizes alone, and so touches no data.
std::vector<bool> shapeArithmetic(const Graph& graph);

/// Two operations for each multiply-add of a heavy operator, taking an unknown batch as 1. `missing` where
/// shapes are unknown, and 0 for other operators.
double estimatedFlops(const Graph& graph, const Node& node);

} // namespace benchlens::graph
