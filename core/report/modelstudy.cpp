#include "core/report/modelstudy.h"

#include "core/graph/readmodel.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>

namespace benchlens {

using namespace graph;

namespace {

qsizetype sharedFolders(const QString& first, const QString& second)
{
    const auto folders = [](const QString& path) {
        const QStringList names = QFileInfo(path).path().split('/');
        return QSet(names.begin(), names.end());
    };
    return folders(first).intersect(folders(second)).size();
}

} // namespace

double attributedShare(const Graph& model, const std::vector<Profile>& profiles)
{
    double share = 0;
    for (const Profile& profile : profiles) {
        const TimeTotal total = attribute(model, {&profile}).totals.front();
        share += total.total() > 0 ? std::round(100 * total.attributed / total.total()) : 0;
    }
    return share;
}

QStringList ModelStudy::layersOf(int node) const
{
    QStringList layers;
    for (const Attribution& each : times) {
        if (const TimeGroup* group = each.groupOf(node))
            layers << group->layers;
    }
    layers.removeDuplicates();
    return layers;
}

std::vector<int> ModelStudy::nodesOf(const QStringList& layers) const
{
    const QSet wanted(layers.begin(), layers.end());
    std::vector<int> leads;
    std::vector<int> rest;
    for (const Attribution& each : times) {
        for (const TimeGroup& group : each.groups) {
            if (std::ranges::any_of(group.layers,
                                    [&](const QString& name) { return wanted.contains(name); })) {
                leads.push_back(group.lead);
                rest.insert(rest.end(), group.nodes.begin(), group.nodes.end());
            }
        }
    }
    leads.insert(leads.end(), rest.begin(), rest.end());
    return leads;
}

ModelStudyPtr studyModel(GraphPtr model, std::vector<Profile> profiles, GraphPtr other)
{
    auto study =
        std::make_shared<ModelStudy>(ModelStudy{.graph = std::move(model), .other = std::move(other)});
    study->findings = analyse(*study->graph);
    if (profiles.empty()) {
        for (const Graph* each : {study->graph.get(), study->other.get()}) {
            if (each && !each->profile.empty())
                profiles.push_back({QFileInfo(each->path).fileName(), each->profile});
        }
    }
    for (const Profile& profile : profiles) {
        study->times.push_back(attribute(*study->graph, {&profile}));
        if (&profile != &profiles.front())
            study->differences.push_back(attribute(*study->graph, {&profiles.front(), &profile}));
    }
    if (study->other)
        study->diff = std::make_shared<ModelDiff>(diffModels(*study->graph, *study->other));
    return study;
}

Result<GraphPtr> chooseModel(QStringList paths, const QString& resultFile,
                             const std::vector<Profile>& profiles,
                             const std::function<Result<GraphPtr>(const QString&)>& read)
{
    constexpr int mostTried = 8;
    std::ranges::stable_sort(paths, std::greater(),
                             [&](const QString& path) { return sharedFolders(path, resultFile); });
    Result<GraphPtr> best = failure("no model file");
    double bestShare = -1;
    for (const QString& path : paths.mid(0, mostTried)) {
        auto model = read(path);
        const double share = model ? attributedShare(**model, profiles) : -1;
        if (share > bestShare || path == paths.front()) {
            best = std::move(model);
            bestShare = share;
        }
        if (best && profiles.empty())
            break;
    }
    return best;
}

Result<GraphPtr> loadModel(const QString& path, const Progress& progress)
{
    return readModel(path, progress).map([](Graph&& model) {
        return std::make_shared<const Graph>(std::move(model));
    });
}

} // namespace benchlens
