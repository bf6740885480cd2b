#pragma once

#include "core/graph/graph.h"

namespace benchlens::graph {

/// The per-layer times of one side.
struct Profile {
    QString label;
    std::vector<Part> layers;
};

/// Nodes whose times cannot be told apart, because some profile fused them.
struct TimeGroup {
    int lead = none; ///< The node that carries the time.
    std::vector<int> nodes;
    std::vector<double> seconds; ///< One for each profile.
    QStringList layers;
};

/// Where one profile's time went.
struct TimeTotal {
    QString label;
    double attributed = 0;
    double unattributed = 0;
    std::vector<Part> unmatched;

    double total() const { return attributed + unattributed; }
};

/// Profiles laid over a graph. Each layer's time is counted once: in a group, or as unattributed.
struct Attribution {
    std::vector<TimeGroup> groups;
    std::vector<TimeTotal> totals; ///< One for each profile.
    std::vector<int> groupIndex;   ///< For each node.

    /// Null when no layer stands for the node.
    const TimeGroup* groupOf(int node) const;
};

/// With several profiles, nodes that any of them fuses share a group, so that its times are comparable.
Attribution attribute(const Graph& graph, const std::vector<const Profile*>& profiles);

} // namespace benchlens::graph
