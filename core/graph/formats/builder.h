#pragma once

#include "core/graph/graph.h"
#include "core/model/progress.h"

#include <QtEndian>

#include <string_view>

namespace benchlens::graph {

/// Ends the reading of a model. It never leaves `readModelBytes`.
struct ModelError {
    QString message;
    int line = 0;
};

[[noreturn]] void refuse(const QString& message, int line = 0);
void checkNesting(int depth);

/// Assembles a graph, and checks what all formats must obey.
class Builder {
public:
    explicit Builder(Progress progress) : m_progress(std::move(progress)) {}

    int addTensor(Tensor tensor);
    /// Makes the node the producer of its outputs.
    int addNode(Node node);
    void addOutput(int node, int tensor);
    /// Adds an unlisted node for an input, constant or variable that the file declares only as a tensor.
    int addSource(int tensor, Kind kind, int body = none);
    int addBody(const QString& name, int owner);
    /// Marks a result of the graph or of a body, adding an unlisted node for it.
    void addResult(int tensor, int body = none);

    /// Links consumers, orders the nodes and counts weights. Refuses a cycle that is not a loop.
    void finish();

    Graph graph;

private:
    Progress m_progress;
};

/// Constants with more values than this are not decoded.
constexpr std::size_t smallConstant = 64;

/// For `Tensor::quantisation`. Empty without scales.
QString quantisationText(const std::vector<double>& scales, const std::vector<double>& zeroPoints);

/// The values of a small constant of a common type; otherwise none.
std::vector<double> decodeValues(std::string_view bytes, const QString& type, bool bigEndian = false);

/// The name at this place in a list, or the number where the list has none.
QString nameOfCode(const QStringList& names, qint64 code);
int lineAt(std::string_view text, std::size_t offset);

template <typename Sizes>
Shape shapeOf(const Sizes& sizes)
{
    Shape shape;
    for (const auto size : sizes)
        shape.push_back({std::max<qint64>(size, -1)});
    return shape;
}

/// An attribute's list, cut short when it is long.
template <typename Items, typename Format>
QString listText(const Items& items, Format format)
{
    QStringList parts;
    for (const auto& item : items) {
        if (parts.size() == smallConstant) {
            parts << "…";
            break;
        }
        parts << format(item);
    }
    return parts.join(',');
}

template <typename Numbers>
QString listText(const Numbers& numbers)
{
    return listText(numbers, [](auto number) { return QString::number(number); });
}

} // namespace benchlens::graph
