#include "core/graph/graph.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace benchlens::graph {

double Tensor::elements() const
{
    if (!shape)
        return missing;
    double count = 1;
    for (const Dimension& dimension : *shape)
        count *= dimension.size < 0 ? missing : static_cast<double>(dimension.size);
    return std::isfinite(count) ? count : missing;
}

QString Tensor::description() const
{
    return (type + ' ' + (shape ? toString(*shape) : QString())).trimmed();
}

QString Node::attribute(QStringView key) const
{
    const auto found = std::ranges::find_if(attributes, [&](const auto& item) { return item.name == key; });
    return found == attributes.end() ? QString() : found->value;
}

int Graph::operatorCount() const
{
    return static_cast<int>(
        std::ranges::count_if(nodes, [](const Node& node) { return node.listed && node.body == none; }));
}

std::vector<int> Graph::predecessors(int node) const
{
    std::vector<int> found;
    for (const int tensor : nodes[node].inputs)
        found.push_back(tensors[tensor].producer);
    return found;
}

std::vector<int> Graph::successors(int node) const
{
    std::vector<int> found;
    for (const int tensor : nodes[node].outputs)
        found.insert(found.end(), tensors[tensor].consumers.begin(), tensors[tensor].consumers.end());
    return found;
}

const Tensor* Graph::result(int node) const
{
    const auto& candidates = nodes[node].outputs.empty() ? nodes[node].inputs : nodes[node].outputs;
    return candidates.empty() ? nullptr : &tensors[candidates.front()];
}

QString toString(const Shape& shape)
{
    QStringList sizes;
    for (const auto& [size, symbol] : shape) {
        if (size >= 0)
            sizes << QString::number(size);
        else
            sizes << (symbol.isEmpty() ? "?" : symbol);
    }
    return '[' + sizes.join(',') + ']';
}

QString kindName(Kind kind)
{
    static const QStringList names = {"operator", "control flow", "input",
                                      "output",   "constant",     "trainable variable"};
    return names[static_cast<int>(kind)];
}

QString commonTypeName(const QString& type)
{
    static const QHash<QString, QString> words = {
        {"float", "float32"}, {"double", "float64"}, {"half", "float16"}, {"boolean", "bool"}, {"f", "float"},
        {"fp", "float"},      {"bf", "bfloat"},      {"i", "int"},        {"u", "uint"}};
    const QString lower = type.toLower();
    const auto digit = std::ranges::find_if(lower, [](QChar c) { return c.isDigit(); }) - lower.begin();
    if (digit == lower.size())
        return words.value(lower, lower);
    return digit > 2 ? lower : words.value(lower.left(digit), lower.left(digit)) + lower.mid(digit);
}

int typeBits(const QString& type)
{
    static const QRegularExpression sized("^(?:b?float|q?u?int|complex)(\\d{1,3})");
    const QString name = commonTypeName(type);
    return name == "bool" ? 8 : sized.match(name).captured(1).toInt();
}

} // namespace benchlens::graph
