#pragma once

#include "core/graph/graph.h"

namespace benchlens::graph {

enum class ChangeKind { Added, Removed, Changed };

struct Change {
    ChangeKind kind = ChangeKind::Changed;
    int node = none;     ///< In the merged graph.
    QStringList aspects; ///< Which of "type", "shape", "precision", "attributes" and "weights" changed.
    QString before;      ///< The node's type, its result and what else changed; empty without such a node.
    QString after;
};

struct ModelDiff {
    /// The first model, with its indices unchanged, followed by the nodes that only the second has.
    Graph merged;
    std::vector<Change> changes; ///< Ordered by node.
    int unchanged = 0;

    int count(ChangeKind kind) const;
    /// Null for a node that is the same in both.
    const Change* changeOf(int node) const;
    /// Changed operators, then those added or removed, then constants.
    std::vector<Change> operatorsFirst() const;
    /// The node's, with the operator that reads it if it is a constant.
    QString labelOf(const Change& change) const;
};

/// Matches nodes by name, and those that remain by their neighbours, types and shapes.
ModelDiff diffModels(const Graph& before, const Graph& after);

/// "added", "removed" or "changed".
QString changeName(ChangeKind kind);

} // namespace benchlens::graph
