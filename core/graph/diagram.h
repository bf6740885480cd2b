#pragma once

#include "core/graph/outline.h"
#include "core/model/diagnostic.h"
#include "core/model/progress.h"

#include <QRectF>

namespace benchlens::graph {

/// A node, or a collapsed scope.
struct Box {
    int node = none;
    int scope = none;
    QRectF rect;
};

/// The border of an expanded scope.
struct Frame {
    int scope = none;
    QRectF rect;
};

/// All the edges from one box to another.
struct Link {
    int from = none;
    int to = none;
    int tensor = none;          ///< The first that it carries; none for a control edge.
    bool backward = false;      ///< It closes a loop.
    bool several = false;       ///< It carries other tensors too.
    std::vector<QPointF> curve; ///< A start, then three points for each cubic Bézier segment.
    QPointF tip;                ///< Of the arrow that follows the curve.
};

enum class Direction { Down, Right, Force };

/// What can be seen of a graph, and where, in points from the top left.
struct Diagram {
    std::vector<Box> boxes;
    std::vector<Frame> frames; ///< Outer ones first.
    std::vector<Link> links;
    std::vector<int> boxOf; ///< For each node, the box that shows or hides it.
    QRectF bounds;
};

/// The boxes and links, not yet placed.
Diagram diagramOf(const Graph& graph, const Outline& outline, const Expansion& expansion);

/// Places them with Graphviz, in a child process that is killed on cancelling or after a minute.
Result<Diagram> layOut(Diagram diagram, const Outline& outline, Direction direction,
                       const Progress& progress = {});

} // namespace benchlens::graph
