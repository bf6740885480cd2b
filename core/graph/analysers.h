#pragma once

#include "core/graph/graph.h"
#include "core/model/diagnostic.h"

#include <QJsonObject>

namespace benchlens::graph {

struct Findings {
    QJsonObject results;
    QStringList hints; ///< Sentences for the user.
};

struct Analyser {
    QString name;
    Result<Findings> (*run)(const Graph&) = nullptr;
};

/// In the order in which they run.
const std::vector<Analyser>& allAnalysers();

/// Merges what the analysers find. Each one that fails or throws is named in `failed_analysers`, with a hint
/// that says why, and the rest still run.
Findings analyse(const Graph& graph, const std::vector<Analyser>& analysers = allAnalysers());

} // namespace benchlens::graph
