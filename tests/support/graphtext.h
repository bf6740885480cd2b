#pragma once

#include "core/graph/readmodel.h"

namespace benchlens::test {

/// One node of a TensorFlow text graph.
inline QString tfNode(const QString& name, const QString& op, const QStringList& inputs = {},
                      const QString& more = {})
{
    QString text = QString("node { name: '%1' op: '%2' ").arg(name, op);
    for (const QString& input : inputs)
        text += "input: '" + input + "' ";
    return text + more + " }\n";
}

/// The attributes that give such a node's result a type and one dimension.
inline QString tfResult(const QString& type, int size)
{
    return QString("attr { key: 'T' value { type: DT_%1 } } "
                   "attr { key: '_output_shapes' value { list { shape { dim { size: %2 } } } } }")
        .arg(type)
        .arg(size);
}

inline Result<graph::Graph> readGraphText(const QString& text)
{
    return graph::readModelBytes(text.toStdString(), "made.pbtxt");
}

inline int nodeNamed(const graph::Graph& graph, const QString& name)
{
    return static_cast<int>(std::ranges::find(graph.nodes, name, &graph::Node::name) - graph.nodes.begin());
}

} // namespace benchlens::test
