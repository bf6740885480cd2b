#include "core/graph/operators.h"

#include <QHash>

namespace benchlens::graph {

namespace {

/// The size along an axis, which counts from the end when negative.
double sizeAlong(const Tensor& tensor, int axis)
{
    const auto rank = tensor.shape ? std::ssize(*tensor.shape) : 0;
    const auto index = axis < 0 ? rank + axis : axis;
    if (index < 0 || index >= rank || (*tensor.shape)[index].size < 0)
        return missing;
    return static_cast<double>((*tensor.shape)[index].size);
}

double elementsForOneSample(const Tensor& tensor)
{
    Tensor single{.shape = tensor.shape};
    if (single.shape && !single.shape->empty() && single.shape->front().size < 0)
        single.shape->front().size = 1;
    return single.elements();
}

bool isSet(const Node& node, QStringView attribute)
{
    const QString value = node.attribute(attribute).toLower();
    return value == "1" || value == "true";
}

} // namespace

Family familyOf(const QString& type)
{
    static const auto families = [] {
        const std::initializer_list<std::pair<QString, Family>> names = {
            {"conv conv1d conv2d conv3d conv3dnew convinteger convolution groupconvolution binaryconvolution "
             "depthwiseconv2d depthwiseconv2dnative fusedconv fusedconv2d nhwcfusedconv caskconvolution "
             "caskgemmconvolution cudnnconvolution cudadepthwiseconvolution convactpool fusedconvact "
             "qlinearconv",
             Family::Convolution},
            {"convtranspose transposeconv deconvolution deconv2d convolutionbackpropdata "
             "groupconvolutionbackpropdata conv2dbackpropinput",
             Family::TransposedConvolution},
            {"matmul mmul gemm fusedgemm fusedmatmul matmulinteger batchmatmul batchmatmulv2 fullyconnected "
             "qlinearmatmul qgemm",
             Family::MatrixProduct},
            {"cast convert quantize dequantize quantizelinear dequantizelinear dynamicquantizelinear",
             Family::Conversion},
            {"reorder reformat transpose permute", Family::Reorder},
            {"relu relu6 leakyrelu prelu elu selu gelu sigmoid logistic tanh swish hswish hardswish "
             "hardsigmoid "
             "mish softplus clip clamp erf softmax logsoftmax activation",
             Family::Activation},
            {"batchnormalization fusedbatchnorm fusedbatchnormv3 batchnorminference layernormalization "
             "instancenormalization groupnormalization lrn mvn normalization",
             Family::Normalisation},
            {"maxpool maxpool2d averagepool averagepool2d avgpool globalaveragepool globalmaxpool pooling "
             "mean "
             "reducemean reducesum reducemax",
             Family::Pooling},
            {"add addv2 biasadd sum sub subtract mul multiply div divide realdiv pow power sqrt rsqrt exp "
             "eltwise elementwise",
             Family::Arithmetic},
            {"reshape flatten squeeze unsqueeze expanddims expand concat concatv2 concatenation split slice "
             "stridedslice gather pad pack unpack tile shape shapeof identity",
             Family::Shaping}};
        QHash<QString, Family> byName;
        for (const auto& [types, family] : names) {
            for (const QString& name : types.split(' '))
                byName.insert(name, family);
        }
        return byName;
    }();
    return families.value(type.toLower().remove('_'), Family::Other);
}

QString familyName(Family family)
{
    static const QStringList names = {
        "convolution",   "transposed convolution", "matrix product", "conversion", "reorder",
        "activation",    "normalisation",          "pooling",        "arithmetic", "shaping",
        "other operator"};
    return names[static_cast<int>(family)];
}

std::vector<bool> shapeArithmetic(const Graph& graph)
{
    static const QStringList measures = {"shape", "shapeof", "size", "rank"};
    // These take sizes, and give data of that size.
    static const QStringList fillers = {"constantofshape", "fill", "range", "expand", "broadcast", "tile"};
    std::vector<bool> onSizes(graph.nodes.size());
    for (const int index : graph.order) {
        const QString type = graph.nodes[index].type.toLower();
        std::vector<int> sources = graph.predecessors(index);
        std::erase_if(sources, [&](int source) { return graph.nodes[source].constant; });
        onSizes[index] = measures.contains(type) ||
                         (!sources.empty() && !fillers.contains(type) &&
                          std::ranges::all_of(sources, [&](int source) { return onSizes[source]; }));
    }
    return onSizes;
}

std::size_t secondOperandOf(const Node& node)
{
    return node.type.startsWith("QLinear") || node.type == u"QGemm" ? 3 : 1;
}

bool isHeavy(const QString& type)
{
    return familyOf(type) <= Family::MatrixProduct;
}

double estimatedFlops(const Graph& graph, const Node& node)
{
    if (!isHeavy(node.type))
        return 0;
    if (node.inputs.empty() || node.outputs.empty())
        return missing;
    const Tensor& output = graph.tensors[node.outputs.front()];
    double weights = node.weights > 0 ? node.weights : missing;
    if (const std::size_t port = secondOperandOf(node); node.weights <= 0 && node.inputs.size() > port)
        weights = graph.tensors[node.inputs[port]].elements();
    // Each weight is used once at each position.
    const int channels = graph.channelsLast && !node.attribute(u"data_format").startsWith("NC") ? -1 : 1;
    const auto atEachPosition = [&](const Tensor& tensor, int axis) {
        return 2 * weights * elementsForOneSample(tensor) / sizeAlong(tensor, axis);
    };
    if (familyOf(node.type) == Family::Convolution)
        return atEachPosition(output, channels);
    if (familyOf(node.type) == Family::TransposedConvolution) {
        // TensorFlow and TFLite put the output's shape first, and the data third.
        const std::size_t data = graph.channelsLast && node.inputs.size() > 2 ? 2 : 0;
        return atEachPosition(graph.tensors[node.inputs[data]], channels);
    }
    if (node.type.startsWith("fully", Qt::CaseInsensitive))
        return atEachPosition(output, -1);
    const bool transposed = isSet(node, u"transA") || isSet(node, u"transpose_a") || isSet(node, u"adj_x");
    return 2 * elementsForOneSample(output) * sizeAlong(graph.tensors[node.inputs[0]], transposed ? -2 : -1);
}

} // namespace benchlens::graph
