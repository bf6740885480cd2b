#include "core/graph/formats/formats.h"
#include "core/graph/formats/onnxtypes.h"

#include <QHash>

#include <algorithm>
#include <numeric>

namespace benchlens::graph {

namespace {

using Inferred = std::optional<Shape>;
using Numbers = std::vector<double>;

/// Sizes are worked out as doubles, so that an unknown one spreads and an absurd one cannot overflow.
double sizeOf(const Dimension& dimension)
{
    return dimension.size < 0 ? missing : static_cast<double>(dimension.size);
}

Dimension sized(double size)
{
    return {size >= 0 && size < 1e15 ? static_cast<qint64>(size) : -1};
}

double product(const Shape& shape, std::size_t from, std::size_t to)
{
    return std::transform_reduce(shape.begin() + from, shape.begin() + to, 1.0, std::multiplies(), sizeOf);
}

double at(const Numbers& numbers, std::size_t index, double otherwise)
{
    return index < numbers.size() ? numbers[index] : otherwise;
}

/// A negative axis counts from the end.
std::optional<std::size_t> axisIn(double axis, std::size_t rank)
{
    const double index = axis < 0 ? axis + static_cast<double>(rank) : axis;
    return index >= 0 && index < static_cast<double>(rank) ? std::optional(static_cast<std::size_t>(index))
                                                           : std::nullopt;
}

/// A node whose first input has a shape.
struct Call {
    const Graph& graph;
    const Node& node;

    const Tensor& input(std::size_t index) const
    {
        static const Tensor absent;
        return index < node.inputs.size() ? graph.tensors[node.inputs[index]] : absent;
    }
    const Shape& data() const { return *input(0).shape; }

    Numbers list(QStringView name) const
    {
        Numbers numbers;
        for (const QString& part : node.attribute(name).split(',', Qt::SkipEmptyParts))
            numbers.push_back(parseNumber(part).value_or(missing));
        return numbers;
    }
    double number(QStringView name, double otherwise) const { return at(list(name), 0, otherwise); }
    /// Later operator sets moved such lists from an attribute to the second input.
    Numbers listOrInput(QStringView name) const
    {
        return node.inputs.size() > 1 ? input(1).values : list(name);
    }
};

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
    const Inferred& weights = call.input(1).shape;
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
    Shape right = call.input(1).shape.value_or(Shape());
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

Inferred reshape(const Call& call)
{
    const Numbers wanted = call.listOrInput(u"shape");
    if (wanted.empty())
        return {};
    Shape shape;
    double stated = 1;
    for (const double size : wanted) {
        const bool copied =
            size == 0 && shape.size() < call.data().size() && call.number(u"allowzero", 0) == 0;
        shape.push_back(copied ? call.data()[shape.size()] : sized(size));
        stated *= size == -1 ? 1 : sizeOf(shape.back());
    }
    if (const auto rest = std::ranges::find(wanted, -1.0); rest != wanted.end() && stated > 0)
        shape[rest - wanted.begin()] = sized(call.input(0).elements() / stated);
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
    std::ranges::transform(call.input(0).values, std::back_inserter(shape), sized);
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
             "Softmax "
             "Softplus Sqrt Tanh",
             same},
            {"Add And Div Equal Greater Less Max Mean Min Mod Mul Or Pow Sub Sum Where", broadcast},
            {"Conv", convolve},
            {"AveragePool LpPool MaxPool", pool},
            {"GlobalAveragePool GlobalMaxPool", poolGlobally},
            {"Gemm MatMul", multiply},
            {"Concat", concatenate},
            {"Flatten", flatten},
            {"Reshape", reshape},
            {"Transpose", transpose},
            {"Unsqueeze", unsqueeze},
            {"ReduceL2 ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum Squeeze", reduce},
            {"Gather", gather},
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
    if (type == "QuantizeLinear")
        return call.input(2).type;
    return call.input(type == "Where" || type == "DequantizeLinear" ? 1 : 0).type;
}

} // namespace

void inferOnnxShapes(Graph& graph)
{
    for (const int index : graph.order) {
        const Node& node = graph.nodes[index];
        const Rule rule = rules().value(node.type);
        if (!rule || node.outputs.empty() || !node.attribute(u"domain").isEmpty())
            continue;
        const Call call{graph, node};
        Tensor& output = graph.tensors[node.outputs.front()];
        if (output.type.isEmpty())
            output.type = resultType(call);
        if (!output.shape && call.input(0).shape)
            output.shape = rule(call);
    }
}

} // namespace benchlens::graph
