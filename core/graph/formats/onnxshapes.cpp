#include "core/graph/formats/formats.h"
#include "core/graph/formats/onnxcall.h"
#include "core/graph/formats/onnxtypes.h"
#include "core/graph/operators.h"

#include <QHash>

#include <algorithm>
#include <numeric>

namespace benchlens::graph {

namespace {

using namespace onnxrules;
using Inferred = std::optional<Shape>;

double product(const Shape& shape, std::size_t from, std::size_t to)
{
    return std::transform_reduce(shape.begin() + from, shape.begin() + to, 1.0, std::multiplies(), sizeOf);
}

const Tensor& secondOperand(const Call& call)
{
    return call.input(secondOperandOf(call.node));
}

Inferred same(const Call& call)
{
    return call.data();
}

Shape broadcastPair(Shape longer, Shape shorter)
{
    if (longer.size() < shorter.size())
        longer.swap(shorter);
    auto target = longer.end() - std::ssize(shorter);
    for (const Dimension& dimension : shorter) {
        if (target->size == 1 || (target->size < 0 && dimension.size > 1))
            *target = dimension;
        ++target;
    }
    return longer;
}

Inferred broadcast(const Call& call)
{
    // Before operator set 7, the second input could be aligned at any axis.
    if (call.number(u"broadcast", 0) != 0)
        return call.data();
    Shape shape;
    for (std::size_t index = 0; index < call.node.inputs.size(); ++index) {
        if (!call.input(index).shape)
            return {};
        shape = broadcastPair(shape, *call.input(index).shape);
    }
    return shape;
}

Inferred broadcastQuantised(const Call& call)
{
    const Inferred& other = secondOperand(call).shape;
    return other ? broadcastPair(call.data(), *other) : Inferred();
}

Inferred slide(const Call& call, const Numbers& kernel)
{
    Shape shape = call.data();
    if (shape.size() != kernel.size() + 2)
        return {};
    const Numbers pads = call.list(u"pads");
    const Numbers strides = call.list(u"strides");
    const Numbers dilations = call.list(u"dilations");
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        const double size = sizeOf(shape[axis + 2]);
        const double stride = std::max(1.0, at(strides, axis, 1));
        const double reach = (kernel[axis] - 1) * at(dilations, axis, 1) + 1;
        const double steps = (size + at(pads, axis, 0) + at(pads, axis + kernel.size(), 0) - reach) / stride;
        if (call.node.attribute(u"auto_pad").startsWith("SAME"))
            shape[axis + 2] = sized(std::ceil(size / stride));
        else
            shape[axis + 2] =
                sized(1 + (call.number(u"ceil_mode", 0) != 0 ? std::ceil(steps) : std::floor(steps)));
    }
    return shape;
}

Inferred convolve(const Call& call)
{
    const Inferred& weights = secondOperand(call).shape;
    if (!weights || weights->size() < 3)
        return {};
    Numbers kernel;
    std::transform(weights->begin() + 2, weights->end(), std::back_inserter(kernel), sizeOf);
    Inferred shape = slide(call, kernel);
    if (shape)
        (*shape)[1] = weights->front();
    return shape;
}

Inferred pool(const Call& call)
{
    return slide(call, call.list(u"kernel_shape"));
}

Inferred poolGlobally(const Call& call)
{
    Shape shape = call.data();
    for (std::size_t axis = 2; axis < shape.size(); ++axis)
        shape[axis] = {1};
    return shape;
}

Inferred multiply(const Call& call)
{
    Shape left = call.data();
    Shape right = secondOperand(call).shape.value_or(Shape());
    if (left.size() < 2 || right.size() < 2)
        return {};
    const Dimension rows = left[left.size() - (call.number(u"transA", 0) != 0 ? 1 : 2)];
    const Dimension columns = right[right.size() - (call.number(u"transB", 0) != 0 ? 2 : 1)];
    left.resize(left.size() - 2);
    right.resize(right.size() - 2);
    Shape shape = broadcastPair(left, right);
    shape.insert(shape.end(), {rows, columns});
    return shape;
}

Inferred concatenate(const Call& call)
{
    Shape shape = call.data();
    const auto axis = axisIn(call.number(u"axis", 1), shape.size());
    if (!axis)
        return {};
    double total = 0;
    for (std::size_t index = 0; index < call.node.inputs.size(); ++index) {
        const Inferred& part = call.input(index).shape;
        total += part && part->size() == shape.size() ? sizeOf((*part)[*axis]) : missing;
    }
    shape[*axis] = sized(total);
    return shape;
}

Inferred flatten(const Call& call)
{
    const Shape& shape = call.data();
    const auto axis = axisIn(call.number(u"axis", 1), shape.size());
    if (!axis)
        return {};
    return Shape{*axis == 1 ? shape[0] : sized(product(shape, 0, *axis)),
                 sized(product(shape, *axis, shape.size()))};
}

/// The size that is left for one axis. Sizes that are known only by name cancel out.
Dimension remainder(Shape whole, const Shape& others)
{
    double stated = 1;
    for (const Dimension& dimension : others) {
        const auto namesake = dimension.symbol.isEmpty() ? whole.end() : std::ranges::find(whole, dimension);
        if (namesake == whole.end())
            stated *= sizeOf(dimension);
        else
            whole.erase(namesake);
    }
    return stated > 0 ? sized(product(whole, 0, whole.size()) / stated) : Dimension();
}

Dimension dimensionOf(const Element& element)
{
    return {sized(element.number).size, element.symbol};
}

Inferred reshape(const Call& call)
{
    const Numbers wanted = call.listOrInput(u"shape");
    const Elements named = call.elements(1);
    if (wanted.empty())
        return {};
    Shape shape;
    for (const double size : wanted) {
        const std::size_t axis = shape.size();
        const bool copied = size == 0 && axis < call.data().size() && call.number(u"allowzero", 0) == 0;
        shape.push_back(copied ? call.data()[axis] : named.empty() ? sized(size) : dimensionOf(named[axis]));
    }
    if (const auto rest = std::ranges::find(wanted, -1.0); rest != wanted.end()) {
        Dimension& left = shape[rest - wanted.begin()] = {1};
        left = remainder(call.data(), shape);
    }
    return shape;
}

Inferred measure(const Call& call)
{
    return Shape{{std::ssize(elementsOf(call))}};
}

Inferred expand(const Call& call)
{
    Shape shape;
    std::ranges::transform(call.elements(1), std::back_inserter(shape), dimensionOf);
    return shape.empty() ? Inferred() : broadcastPair(call.data(), shape);
}

Inferred split(const Call& call)
{
    Shape shape = call.data();
    const auto axis = axisIn(call.number(u"axis", 0), shape.size());
    if (!axis || call.lacks(1))
        return {};
    const double size = sizeOf(shape[*axis]);
    const double each = std::ceil(size / static_cast<double>(call.node.outputs.size()));
    const double even = std::min(each, size - each * static_cast<double>(call.port));
    shape[*axis] = sized(at(call.listOrInput(u"split"), call.port, even));
    return shape;
}

Inferred slice(const Call& call)
{
    Shape shape = call.data();
    const Numbers starts = call.listOrInput(u"starts");
    const Numbers ends = call.listOrInput(u"ends", 2);
    const Numbers axes = call.listOrInput(u"axes", 3);
    if (starts.empty() || call.lacks(3) || call.lacks(4))
        return {};
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const auto axis = axisIn(at(axes, index, static_cast<double>(index)), shape.size());
        if (!axis)
            return {};
        const double size = sizeOf(shape[*axis]);
        const double step = at(call.values(4), index, 1);
        const double length = boundIn(at(ends, index, missing), size) - boundIn(starts[index], size);
        shape[*axis] = sized(step > 0 ? std::ceil(length / step) : missing);
    }
    return shape;
}

Inferred transpose(const Call& call)
{
    Shape shape(call.data().rbegin(), call.data().rend());
    const Numbers order = call.list(u"perm");
    for (std::size_t index = 0; index < shape.size() && !order.empty(); ++index) {
        const auto axis = axisIn(at(order, index, missing), shape.size());
        if (!axis)
            return {};
        shape[index] = call.data()[*axis];
    }
    return shape;
}

/// Which of `rank` axes the node names; nothing when it names none, or one that does not exist.
std::optional<std::vector<bool>> namedAxes(const Numbers& axes, std::size_t rank)
{
    std::vector<bool> named(rank);
    for (const double number : axes) {
        const auto axis = axisIn(number, rank);
        if (!axis || named[*axis])
            return {};
        named[*axis] = true;
    }
    return axes.empty() ? std::nullopt : std::optional(named);
}

Inferred unsqueeze(const Call& call)
{
    const Numbers axes = call.listOrInput(u"axes");
    const auto added = namedAxes(axes, call.data().size() + axes.size());
    if (!added || added->size() > smallConstant)
        return {};
    Shape shape;
    auto next = call.data().begin();
    for (const bool isNew : *added)
        shape.push_back(isNew ? Dimension{1} : *next++);
    return shape;
}

Inferred reduce(const Call& call)
{
    const auto reduced = namedAxes(call.listOrInput(u"axes"), call.data().size());
    if (!reduced)
        return {};
    Shape shape;
    for (std::size_t axis = 0; axis < reduced->size(); ++axis) {
        if (!(*reduced)[axis])
            shape.push_back(call.data()[axis]);
        else if (call.node.type != "Squeeze" && call.number(u"keepdims", 1) != 0)
            shape.push_back({1});
    }
    return shape;
}

Inferred gather(const Call& call)
{
    Shape shape = call.data();
    const auto axis = axisIn(call.number(u"axis", 0), shape.size());
    const Inferred& indices = call.input(1).shape;
    if (!axis || !indices || shape.size() + indices->size() > smallConstant)
        return {};
    shape.insert(shape.erase(shape.begin() + *axis), indices->begin(), indices->end());
    return shape;
}

Inferred fill(const Call& call)
{
    Shape shape;
    std::ranges::transform(call.elements(0), std::back_inserter(shape), dimensionOf);
    return shape.empty() ? Inferred() : shape;
}

using Rule = Inferred (*)(const Call&);

const QHash<QString, Rule>& rules()
{
    static const auto table = [] {
        const std::initializer_list<std::pair<QString, Rule>> families = {
            {"Abs BatchNormalization Cast Ceil Clip Cos DequantizeLinear Dropout Elu Erf Exp Floor Gelu "
             "HardSigmoid HardSwish Identity InstanceNormalization LayerNormalization LeakyRelu Log "
             "LogSoftmax LRN Mish Neg Not PRelu QuantizeLinear Reciprocal Relu Round Selu Sigmoid Sin "
             "Softmax Softplus Sqrt Tanh DynamicQuantizeLinear",
             same},
            {"Add And Div Equal Greater Less Max Mean Min Mod Mul Or Pow Sub Sum Where", broadcast},
            {"Conv ConvInteger QLinearConv", convolve},
            {"AveragePool LpPool MaxPool QLinearAveragePool", pool},
            {"GlobalAveragePool GlobalMaxPool QLinearGlobalAveragePool", poolGlobally},
            {"Gemm MatMul MatMulInteger QGemm QLinearMatMul", multiply},
            {"Concat", concatenate},
            {"QLinearAdd QLinearMul", broadcastQuantised},
            {"QLinearLeakyRelu QLinearSigmoid QLinearSoftmax", same},
            {"Flatten", flatten},
            {"Reshape", reshape},
            {"Transpose", transpose},
            {"Unsqueeze", unsqueeze},
            {"ReduceL2 ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum Squeeze", reduce},
            {"Gather", gather},
            {"Shape", measure},
            {"Expand", expand},
            {"Split", split},
            {"Slice", slice},
            {"ConstantOfShape", fill}};
        QHash<QString, Rule> byType;
        for (const auto& [types, rule] : families) {
            for (const QString& type : types.split(' '))
                byType.insert(type, rule);
        }
        return byType;
    }();
    return table;
}

QString resultType(const Call& call)
{
    const QString& type = call.node.type;
    if (type == "Cast")
        return onnxTypeName(call.node.attribute(u"to").toInt());
    if (type == "ConstantOfShape")
        return call.node.attributes.empty() ? "FLOAT" : call.node.attribute(u"value").section(' ', 0, 0);
    if (type == "Equal" || type == "Greater" || type == "Less")
        return "BOOL";
    if (type == "Shape")
        return "INT64";
    if (type.endsWith("Integer"))
        return "INT32";
    if (type == "DynamicQuantizeLinear")
        return "UINT8";
    if (type.startsWith("QLinear"))
        return call.input(call.node.inputs.size() > 5 ? 7 : 4).type;
    if (type == "QGemm")
        return call.node.inputs.size() > 7 ? call.input(call.node.inputs.size() - 1).type : "FLOAT";
    if (type == "QuantizeLinear")
        return call.input(2).type;
    return call.input(type == "Where" || type == "DequantizeLinear" ? 1 : 0).type;
}

/// Exporters make up a name for each size that they could not work out.
void complete(Inferred& stated, const Inferred& inferred)
{
    if (!stated)
        stated = inferred;
    if (!inferred || inferred->size() != stated->size())
        return;
    for (std::size_t axis = 0; axis < stated->size(); ++axis) {
        if ((*stated)[axis].size < 0 && (*inferred)[axis].size >= 0)
            (*stated)[axis] = (*inferred)[axis];
    }
}

void noteQuantisation(Graph& graph, const Call& call)
{
    const bool quantises = call.node.type == "QuantizeLinear";
    if ((quantises || call.node.type == "DequantizeLinear") && !call.node.inputs.empty())
        graph.tensors[(quantises ? call.node.outputs : call.node.inputs).front()].quantisation =
            quantisationText(call.values(1), call.values(2));
}

} // namespace

void inferOnnxShapes(Graph& graph)
{
    QHash<int, Elements> computed;
    for (const int index : graph.order) {
        const Node& node = graph.nodes[index];
        const Rule rule = rules().value(node.type);
        const QString domain = node.attribute(u"domain");
        const bool isKnown =
            domain.isEmpty() || (domain == u"com.microsoft" && node.attribute(u"channels_last") != u"1");
        if (!rule || node.outputs.empty() || !isKnown)
            continue;
        Call call{graph, node, computed};
        noteQuantisation(graph, call);
        if (const Elements elements = call.input(0).shape ? elementsOf(call) : Elements();
            !elements.empty() && elements.size() <= smallConstant)
            computed.insert(node.outputs.front(), elements);
        for (; call.port < (node.type == "Split" ? node.outputs.size() : 1); ++call.port) {
            Tensor& output = graph.tensors[node.outputs[call.port]];
            if (output.type.isEmpty())
                output.type = resultType(call);
            if (call.input(0).shape)
                complete(output.shape, rule(call));
        }
    }
}

} // namespace benchlens::graph
