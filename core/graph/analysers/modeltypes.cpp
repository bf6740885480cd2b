#include "core/graph/analysers/rules.h"

#include <QHash>
#include <QSet>

#include <algorithm>

namespace benchlens::graph {

namespace {

bool hasNode(const Graph& graph, const QString& name)
{
    return std::ranges::any_of(graph.nodes, [&](const Node& node) { return node.name == name; });
}

/// Converters and TensorFlow 2 put prefixes before names, so the scope may be at any depth.
bool hasScope(const Graph& graph, const QString& scope)
{
    const QString outermost = scope + '/';
    const QString inner = '/' + outermost;
    return std::ranges::any_of(graph.nodes, [&](const Node& node) {
        return node.name.startsWith(outermost) || node.name.contains(inner);
    });
}

bool hasScopes(const Graph& graph, const QStringList& scopes)
{
    return std::ranges::all_of(scopes, [&](const QString& scope) { return hasScope(graph, scope); });
}

bool mentions(const Graph& graph, const QString& part)
{
    return std::ranges::any_of(graph.nodes, [&](const Node& node) { return node.name.contains(part); });
}

/// `config` is the file that OpenVINO's Model Optimizer needs for such a model.
Findings modelType(const QString& family, const QString& flavour, const QString& config, const QString& title)
{
    QJsonObject parameters{{"transformations_config", config}};
    if (family == "TF_OD_API")
        parameters.insert("tensorflow_object_detection_api_pipeline_config", "pipeline.config");
    QJsonObject type{{"mandatory_parameters", parameters}};
    if (!flavour.isEmpty())
        type.insert("flavor", flavour);
    return {{{"model_type", QJsonObject{{family, type}}}},
            {QString("This looks like %1. Converting the TensorFlow original with OpenVINO's Model Optimizer "
                     "takes its %2 configuration.")
                 .arg(title, config)}};
}

bool isDetectionApiExport(const Graph& graph)
{
    const QStringList first = {"image_tensor", "detection_boxes", "detection_classes", "detection_scores"};
    if (std::ranges::all_of(first, [&](const QString& name) { return hasNode(graph, name); }))
        return hasScope(graph, "Preprocessor");
    const QStringList second = {"input_tensor", "output_control_node", "Identity_"};
    return std::ranges::all_of(second, [&](const QString& part) { return mentions(graph, part); }) &&
           (hasScope(graph, "Preprocessor") || hasScope(graph, "map"));
}

struct Flavour {
    QString name;
    QString config;
    QStringList scopes;
};

/// Each needs more than those after it, so the first that fits is the answer.
std::vector<Flavour> detectionFlavours()
{
    const QStringList twoStages = {"FirstStageFeatureExtractor", "SecondStageFeatureExtractor",
                                   "SecondStageBoxPredictor"};
    std::vector<Flavour> flavours = {
        {"MaskRCNN", "mask_rcnn_support.json",
         twoStages + QStringList{"SecondStageBoxPredictor_1", "SecondStageFeatureExtractor_1"}},
        {"RFCN", "rfcn_support.json",
         twoStages + QStringList{"SecondStageBoxPredictor/map", "SecondStageBoxPredictor/map_1",
                                 "SecondStagePostprocessor"}},
        {"FasterRCNN", "faster_rcnn_support.json", twoStages + QStringList{"SecondStagePostprocessor"}},
        {"FasterRCNN",
         "faster_rcnn_support.json",
         {"FirstStageRPNFeatures", "FirstStageBoxPredictor", "SecondStagePostprocessor",
          "mask_rcnn_keras_box_predictor"}}};
    for (const char* extractor :
         {"FeatureExtractor", "ssd_mobile_net_v2keras_feature_extractor",
          "ssd_mobile_net_v1fpn_keras_feature_extractor", "ssd_mobile_net_v2fpn_keras_feature_extractor",
          "ResNet50V1_FPN", "ResNet101V1_FPN", "ResNet152V1_FPN"})
        flavours.push_back({"SSD", "ssd_v2_support.json", {extractor, "Postprocessor"}});
    return flavours;
}

bool isType(const Node& node, const QString& type)
{
    static const QHash<QString, QString> synonyms = {
        {"RealDiv", "Div"}, {"AddV2", "Add"}, {"BiasAdd", "Add"}};
    return synonyms.value(node.type, node.type) == type;
}

/// The nodes that end a chain of these types, each feeding the next.
QSet<int> chainEnds(const Graph& graph, const QStringList& types)
{
    QSet<int> ends;
    for (int node = 0; node < std::ssize(graph.nodes); ++node) {
        if (isType(graph.nodes[node], types.front()))
            ends << node;
    }
    for (const QString& type : types.mid(1)) {
        QSet<int> next;
        for (const int end : std::as_const(ends)) {
            for (const int node : graph.successors(end)) {
                if (isType(graph.nodes[node], type))
                    next << node;
            }
        }
        ends = next;
    }
    return ends;
}

/// Whether a Maximum reads both this node and a Mul of it: a leaky ReLU.
bool feedsLeakyRelu(const Graph& graph, int node)
{
    QSet<int> direct;
    QSet<int> throughMul;
    for (const int consumer : graph.successors(node)) {
        if (isType(graph.nodes[consumer], "Maximum"))
            direct << consumer;
        if (isType(graph.nodes[consumer], "Mul")) {
            const auto readers = graph.successors(consumer);
            throughMul.unite(QSet(readers.begin(), readers.end()));
        }
    }
    return direct.intersects(throughMul);
}

} // namespace

Result<Findings> findObjectDetectionApi(const Graph& graph)
{
    if (!isDetectionApiExport(graph))
        return {};
    for (const auto& [name, config, scopes] : detectionFlavours()) {
        if (hasScopes(graph, scopes))
            return modelType("TF_OD_API", name, config, "the Object Detection API's " + name);
    }
    return {};
}

Result<Findings> findYoloV3(const Graph& graph)
{
    if (hasScopes(graph, {"detector/yolo-v3", "detector/darknet-53"}))
        return modelType("YOLO", "YOLOV3Full", "yolo_v3.json", "YOLO v3");
    if (hasScope(graph, "detector/yolo-v3-tiny"))
        return modelType("YOLO", "YOLOV3Tiny", "yolo_v3_tiny.json", "YOLO v3 Tiny");
    return {};
}

Result<Findings> findYoloV2(const Graph& graph)
{
    constexpr int fullBlocks = 22;
    constexpr int tinyBlocks = 8;
    const auto blocks = std::ranges::count_if(chainEnds(graph, {"Pad", "Conv2D", "Sub", "Div", "Mul", "Add"}),
                                              [&](int node) { return feedsLeakyRelu(graph, node); });
    if (blocks == fullBlocks)
        return modelType("YOLO", "YOLOV2Full", "yolo_v2.json", "YOLO v1 or v2");
    if (blocks == tinyBlocks)
        return modelType("YOLO", "YOLOV2Tiny", "yolo_v2_tiny.json", "YOLO v1 or v2 Tiny");
    return {};
}

Result<Findings> findRetinaNet(const Graph& graph)
{
    QHash<int, int> chainsInto;
    for (const int size : chainEnds(graph, {"Range", "Cast", "Add", "Mul", "Size"})) {
        for (const int node : graph.successors(size)) {
            const bool secondMeets = isType(graph.nodes[node], "Pack") && ++chainsInto[node] == 2;
            if (secondMeets && std::ranges::any_of(graph.successors(node), [&](int next) {
                    return isType(graph.nodes[next], "Fill");
                }))
                return modelType("TF_RetinaNet", {}, "retinanet.json", "RetinaNet");
        }
    }
    return {};
}

} // namespace benchlens::graph
