#pragma once

#include "core/graph/analysers.h"
#include "core/graph/attribution.h"
#include "core/graph/diff.h"
#include "core/model/progress.h"

#include <functional>

namespace benchlens {

/// All that is known about one model. The window and the command line both render this.
struct ModelStudy {
    graph::GraphPtr graph;
    graph::Findings findings;
    std::vector<graph::Attribution> times;       ///< One for each profile.
    std::vector<graph::Attribution> differences; ///< The first profile together with each later one.
    graph::GraphPtr other;                       ///< The model that it is compared with, if any.
    std::shared_ptr<const graph::ModelDiff> diff;

    /// The graph to draw: with the other model's additions, when there is one.
    graph::GraphPtr drawn() const { return diff ? graph::GraphPtr(diff, &diff->merged) : graph; }
    /// The profiled layers that stand for a node, and the nodes that layers stand for, leads first.
    QStringList layersOf(int node) const;
    std::vector<int> nodesOf(const QStringList& layers) const;
};

using ModelStudyPtr = std::shared_ptr<const ModelStudy>;

/// Where no profile is given, execution graphs bring their own.
ModelStudyPtr studyModel(graph::GraphPtr model, std::vector<graph::Profile> profiles = {},
                         graph::GraphPtr other = {});

/// Of several files for one network, the one that accounts for most of the profiles' time, and then the one
/// whose path is most like that of the results. Fails only when none can be read.
Result<graph::GraphPtr> chooseModel(QStringList paths, const QString& resultFile,
                                    const std::vector<graph::Profile>& profiles,
                                    const std::function<Result<graph::GraphPtr>(const QString&)>& read);

/// Reads a model to be shared.
Result<graph::GraphPtr> loadModel(const QString& path, const Progress& progress = {});

/// The percentage of each profile's time that the model accounts for, rounded and added up.
double attributedShare(const graph::Graph& model, const std::vector<graph::Profile>& profiles);

} // namespace benchlens
