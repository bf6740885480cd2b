#pragma once

#include "core/graph/graph.h"

#include <QHash>

/// What the rules for ONNX shapes, and for the values that shapes are made of, have in common.
namespace benchlens::graph::onnxrules {

using Numbers = std::vector<double>;

/// One element of a small tensor. A size that is only known by name has no number.
struct Element {
    double number = missing;
    QString symbol;
};
using Elements = std::vector<Element>;

/// Sizes are worked out as doubles, so that an unknown one spreads and an absurd one cannot overflow.
inline double sizeOf(const Dimension& dimension)
{
    return dimension.size < 0 ? missing : static_cast<double>(dimension.size);
}

inline Dimension sized(double size)
{
    return {size >= 0 && size < 1e15 ? static_cast<qint64>(size) : -1};
}

inline double at(const Numbers& numbers, std::size_t index, double otherwise)
{
    return index < numbers.size() ? numbers[index] : otherwise;
}

/// A negative axis counts from the end.
inline std::optional<std::size_t> axisIn(double axis, std::size_t rank)
{
    const double index = axis < 0 ? axis + static_cast<double>(rank) : axis;
    return index >= 0 && index < static_cast<double>(rank) ? std::optional(static_cast<std::size_t>(index))
                                                           : std::nullopt;
}

/// Where a slice starts or ends along a size.
inline double boundIn(double bound, double size)
{
    return std::isnan(bound + size) ? missing : std::clamp(bound < 0 ? bound + size : bound, 0.0, size);
}

/// A node whose first input has a shape.
struct Call {
    const Graph& graph;
    const Node& node;
    const QHash<int, Elements>& computed; ///< By tensor.
    std::size_t port = 0;                 ///< The output that is asked for.

    const Tensor& input(std::size_t index) const;
    const Shape& data() const { return *input(0).shape; }
    /// Empty when nothing is known of them.
    Elements elements(std::size_t index) const;
    Numbers values(std::size_t index) const;

    Numbers list(QStringView name) const;
    double number(QStringView name, double otherwise) const { return at(list(name), 0, otherwise); }
    /// Later operator sets moved such lists from an attribute to an input.
    Numbers listOrInput(QStringView name, std::size_t index = 1) const
    {
        return node.inputs.size() > index ? values(index) : list(name);
    }
    /// Whether it has such a list, and its values are not known.
    bool lacks(std::size_t index) const { return node.inputs.size() > index && values(index).empty(); }
};

/// The node's result, where it only picks, joins or scales sizes. Empty otherwise.
Elements elementsOf(const Call& call);

} // namespace benchlens::graph::onnxrules
