#pragma once

#include "core/select/origins.h"
#include "core/select/request.h"

namespace benchlens {

enum class Grouping { Toolkit, Suite, Version, Date, Folder };

template <>
const std::vector<Choice>& choices<Grouping>();

/// One item of the tree of catalogued runs.
struct RunNode {
    std::optional<Field>
        field; ///< What its level stands for; absent for the root, and for the folder of single runs.
    QString label;
    QString detail; ///< The one version that needs no level of its own, or a run's date.
    Query query;
    Entries runs;
    bool hasOneOrigin = false; ///< Its runs share toolkit, target and version, so it can be a reference.
    std::vector<RunNode> children;

    QStringList runIds() const;
    /// Its query for each toolkit, target and version that it holds.
    std::vector<Query> origins() const;
    /// False for a level above the target that stands for the same runs as its only child.
    bool canBePicked() const;
};

/// Each project's runs, grouped. Nodes point into the snapshot.
struct RunTree {
    RunTree(SnapshotPtr snapshot, Grouping levels);

    SnapshotPtr catalogue;
    Grouping grouping;
    RunNode root;
};

using RunTreePtr = std::shared_ptr<const RunTree>;

} // namespace benchlens
