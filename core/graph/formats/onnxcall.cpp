#include "core/graph/formats/onnxcall.h"

#include "core/graph/formats/builder.h"
#include "core/graph/formats/onnxtypes.h"

namespace benchlens::graph::onnxrules {

namespace {

Elements between(const Elements& all, double start, double end)
{
    const auto size = static_cast<double>(all.size());
    const double first = boundIn(start, size);
    const double last = boundIn(end, size);
    return first < last
               ? Elements(all.begin() + static_cast<int>(first), all.begin() + static_cast<int>(last))
               : Elements();
}

Elements sizes(const Call& call)
{
    Elements all;
    for (const Dimension& dimension : call.data())
        all.push_back({sizeOf(dimension), dimension.symbol});
    return between(all, call.number(u"start", 0), call.number(u"end", smallConstant));
}

Elements picked(const Call& call)
{
    const Elements all = call.elements(0);
    Elements chosen;
    for (const double index : call.values(1)) {
        const auto place = axisIn(index, all.size());
        if (!place)
            return {};
        chosen.push_back(all[*place]);
    }
    return chosen;
}

Elements joined(const Call& call)
{
    Elements all;
    for (std::size_t index = 0; index < call.node.inputs.size() && all.size() <= smallConstant; ++index) {
        Elements part = call.elements(index);
        if (const double count = call.input(index).elements(); count <= smallConstant)
            part.resize(static_cast<std::size_t>(count));
        else
            return {};
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

Elements calculated(const Call& call)
{
    const Numbers left = call.values(0);
    const Numbers right = call.values(1);
    if (left.empty() || right.empty() || !call.input(0).type.contains("INT"))
        return {};
    const QString& type = call.node.type;
    Elements results(std::max(left.size(), right.size()));
    for (std::size_t index = 0; index < results.size(); ++index) {
        const double a = left[index % left.size()];
        const double b = right[index % right.size()];
        if (type == "Div")
            results[index].number = b == 0 ? missing : std::trunc(a / b);
        else
            results[index].number = type == "Mul" ? a * b : a + (type == "Sub" ? -b : b);
    }
    return results;
}

} // namespace

const Tensor& Call::input(std::size_t index) const
{
    static const Tensor absent;
    return index < node.inputs.size() ? graph.tensors[node.inputs[index]] : absent;
}

Elements Call::elements(std::size_t index) const
{
    Elements all = index < node.inputs.size() ? computed.value(node.inputs[index]) : Elements();
    for (const double value : input(index).values)
        all.push_back({value});
    return all;
}

Numbers Call::values(std::size_t index) const
{
    Numbers numbers;
    std::ranges::transform(elements(index), std::back_inserter(numbers), &Element::number);
    return numbers;
}

Numbers Call::list(QStringView name) const
{
    Numbers numbers;
    for (const QString& part : node.attribute(name).split(',', Qt::SkipEmptyParts))
        numbers.push_back(parseNumber(part).value_or(missing));
    return numbers;
}

Elements elementsOf(const Call& call)
{
    static const QStringList keepers = {"Identity", "Reshape", "Squeeze", "Unsqueeze"};
    static const QStringList arithmetic = {"Add", "Sub", "Mul", "Div"};
    const QString& type = call.node.type;
    if (type == "Shape")
        return sizes(call);
    if (call.data().size() > 1)
        return {};
    const bool staysWhole = type == "Cast" && call.input(0).type.contains("INT") &&
                            onnxTypeName(call.node.attribute(u"to").toInt()).contains("INT");
    if (staysWhole || keepers.contains(type))
        return call.elements(0);
    if (type == "Slice" && !call.lacks(4) && at(call.values(4), 0, 1) == 1)
        return between(call.elements(0), at(call.listOrInput(u"starts"), 0, missing),
                       at(call.listOrInput(u"ends", 2), 0, missing));
    if (type == "Gather")
        return picked(call);
    if (type == "Concat")
        return joined(call);
    return arithmetic.contains(type) ? calculated(call) : Elements();
}

} // namespace benchlens::graph::onnxrules
