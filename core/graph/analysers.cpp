#include "core/graph/analysers.h"

#include "core/graph/analysers/rules.h"

#include <QJsonArray>

namespace benchlens::graph {

namespace {

void merge(QJsonObject& into, const QJsonObject& added)
{
    for (auto member = added.begin(); member != added.end(); ++member) {
        QJsonObject present = into.value(member.key()).toObject();
        if (present.isEmpty() || !member.value().isObject()) {
            into.insert(member.key(), member.value());
        } else {
            merge(present, member.value().toObject());
            into.insert(member.key(), present);
        }
    }
}

Result<Findings> runGuarded(const Analyser& analyser, const Graph& graph)
{
    try {
        return analyser.run(graph);
    } catch (const std::exception& error) {
        return failure(QString::fromUtf8(error.what()));
    }
}

} // namespace

const std::vector<Analyser>& allAnalysers()
{
    static const std::vector<Analyser> analysers = {{"inputs", describeInputs},
                                                    {"nodes", describeNodes},
                                                    {"boolean_inputs", findBooleanInputs},
                                                    {"object_detection_api", findObjectDetectionApi},
                                                    {"yolo_v3", findYoloV3},
                                                    {"yolo_v2", findYoloV2},
                                                    {"retinanet", findRetinaNet},
                                                    {"operators", countOperators},
                                                    {"parameters", countParameters},
                                                    {"flops", countFlops},
                                                    {"conversions", findConversions},
                                                    {"fallbacks", findFallbacks},
                                                    {"dynamic_shapes", findDynamicShapes}};
    return analysers;
}

Findings analyse(const Graph& graph, const std::vector<Analyser>& analysers)
{
    Findings all{{{"model_type", QJsonObject()}}};
    QJsonArray failed;
    for (const Analyser& analyser : analysers) {
        if (const auto found = runGuarded(analyser, graph)) {
            merge(all.results, found->results);
            all.hints << found->hints;
        } else {
            failed << analyser.name;
            all.hints << QString("The %1 analyser failed: %2.").arg(analyser.name, found.error().message);
        }
    }
    all.results.insert("failed_analysers", failed);
    return all;
}

} // namespace benchlens::graph
