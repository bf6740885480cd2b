#pragma once

#include "core/analysis/request.h"
#include "core/catalogue/catalogue.h"

namespace benchlens {

enum class Grouping { Toolkit, Suite, Version, Date };

template <>
const std::vector<Choice>& choices<Grouping>();

/// One item of the tree of catalogued runs.
struct RunNode {
    QString key; ///< The query key that its level stands for; "runs" for the folder of single runs.
    QString label;
    QString detail; ///< The one version that needs no level of its own, or a run's date.
    Query query;
    std::vector<const RunEntry*> runs;
    bool hasOneOrigin = false; ///< Its runs share toolkit, target and version, so it can be a reference.
    std::vector<RunNode> children;

    QStringList runIds() const;
    /// Its query for each toolkit, target and version that it holds.
    std::vector<Query> origins() const;
};

/// Nodes point into the entries, so it is shared and never copied.
struct RunTree {
    RunTree(std::vector<RunEntry> catalogued, Grouping grouping);
    Q_DISABLE_COPY_MOVE(RunTree)

    std::vector<RunEntry> entries;
    RunNode root;
};

/// What to compare first among freshly opened runs: two versions, else targets, else two runs, else one
/// alone. The reference comes first.
std::vector<Query> suggestSides(const std::vector<RunEntry>& entries, const QStringList& runIds);

} // namespace benchlens
