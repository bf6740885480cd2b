#pragma once

#include "core/graph/graph.h"

namespace benchlens::graph {

/// Nodes that share the start of their names, or a nested graph.
struct Scope {
    QString path;
    QString name; ///< The path below its parent.
    int parent = none;
    int size = 0; ///< Drawn nodes at any depth.
    std::vector<int> children;
    std::vector<int> nodes;
};

/// Which scopes show their contents. The root always does.
using Expansion = std::vector<bool>;

/// A graph arranged for drawing: constants folded away, and the rest in a tree of scopes.
struct Outline {
    Outline(const Graph& graph, bool foldConstants);

    /// As many scopes as fit in a drawing that is quick to lay out and to take in.
    Expansion initialExpansion() const;
    /// Expands the scopes that hide the node. False when there were none.
    bool reveal(int node, Expansion& expansion) const;

    std::vector<Scope> scopes; ///< The root first, and each after its parent.
    std::vector<int> scopeOf;  ///< For each node, that of its host.
    std::vector<int> hostOf;   ///< For each node, itself or the node that it is folded into.
};

/// The nodes whose name, type, scope or results' names hold every word, in any letter case. Exact names come
/// first.
std::vector<int> search(const Graph& graph, const Outline& outline, const QString& words);

} // namespace benchlens::graph
