#pragma once

#include "core/model/run.h"

#include <QStringList>

#include <memory>
#include <optional>
#include <vector>

/// A network's structure, whatever file it came from. Nodes, tensors and bodies refer to each other by index.
namespace benchlens::graph {

constexpr int none = -1;

struct Dimension {
    qint64 size = -1; ///< Negative when unknown.
    QString symbol;   ///< The name of an unknown size, where the model gives one.

    bool operator==(const Dimension&) const = default;
};

using Shape = std::vector<Dimension>;

struct Tensor {
    QString name;
    QString type; ///< As the format spells it; empty when unknown.
    std::optional<Shape> shape;
    std::vector<double> values; ///< The content of a small constant.
    QStringList aliases;
    int producer = none;
    std::vector<int> consumers;
    QString quantisation; ///< "scale 0.02, zero point 128"; empty for none.

    /// `missing` unless every dimension is known.
    double elements() const;
    /// "FLOAT [1,3,224,224]", without the parts that are unknown.
    QString description() const;
};

enum class Kind { Operator, ControlFlow, Input, Output, Constant, Variable };

struct Attribute {
    QString name;
    QString value;
};

struct Node {
    QString name; ///< May be empty, and need not be unique.
    QString type;
    Kind kind = Kind::Operator;
    bool listed = true; ///< The file lists it as a node, rather than only declaring its tensor.
    int body = none;    ///< The nested graph that holds it.
    std::vector<int> inputs;
    std::vector<int> outputs;
    std::vector<int> controlInputs; ///< Nodes that must run first.
    std::vector<Attribute> attributes;
    QStringList aliases; ///< Other names that profilers give it.
    double weights = 0;  ///< Values that it holds, biases aside.
    double biases = 0;
    double bytes = 0;      ///< The size of both.
    bool constant = false; ///< A constant or variable, or computed from them alone.

    /// Empty when there is no such attribute.
    QString attribute(QStringView key) const;
    bool computes() const { return kind == Kind::Operator || kind == Kind::ControlFlow; }
    /// TensorFlow and SameDiff write loops as cycles, each closed by one such node.
    bool closesLoop() const { return type.endsWith(u"NextIteration") || type == u"next_iteration"; }
    /// Its name, or else its type.
    const QString& label() const { return name.isEmpty() ? type : name; }
};

/// A nested graph: a branch, a loop's body or a function.
struct Body {
    QString name;
    int owner = none; ///< The first node that runs it.
};

struct Graph {
    QString path;
    QString format; ///< "onnx", "openvino-ir" and so on.
    QString version;
    QString producer;
    QStringList operatorSets; ///< "ai.onnx 17".
    bool channelsLast = false;
    bool compiled = false; ///< Its nodes are a runtime's layers, after fusion.

    std::vector<Node> nodes;
    std::vector<Tensor> tensors; ///< Each one that a node reads has a producer.
    std::vector<Body> bodies;
    std::vector<int> inputs; ///< Tensors, as are the outputs.
    std::vector<int> outputs;
    std::vector<int> order;    ///< Every node, each after those that it reads, loops' back edges aside.
    std::vector<Part> profile; ///< The times that an execution graph records.

    /// The nodes that the file lists outside nested graphs.
    int operatorCount() const;
    /// The producers of the node's inputs, and the consumers of its outputs.
    std::vector<int> predecessors(int node) const;
    std::vector<int> successors(int node) const;
    /// The node's first output, or else its first input; null when it has neither.
    const Tensor* result(int node) const;
};

using GraphPtr = std::shared_ptr<const Graph>;

/// "[1,batch,?]".
QString toString(const Shape& shape);
/// "operator", "trainable variable" and so on.
QString kindName(Kind kind);

/// One spelling for each element type: "float32" for FLOAT, FP32 and f32.
QString commonTypeName(const QString& type);
/// 0 for a type of no fixed size.
int typeBits(const QString& type);

} // namespace benchlens::graph
