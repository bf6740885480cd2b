#include "core/examples/accelerators.h"
#include "core/examples/generator.h"

#include <QList>

#include <functional>
#include <numeric>

namespace benchlens::examples {

namespace {

using Shape = QList<int>;

struct Node {
    QString name;
    QString type;
    Shape shape;
    QList<int> inputs = {};
    QString attributes = {};
    double flops = 0;
    QString precision = "FP16";
};

int elements(const Shape& shape)
{
    return std::accumulate(shape.begin(), shape.end(), 1, std::multiplies());
}

QString listed(const Shape& shape)
{
    QStringList sizes;
    for (const int size : shape)
        sizes << QString::number(size);
    return sizes.join(',');
}

/// A small residual classifier. Each step returns the index of its last node.
class Classifier {
public:
    Classifier()
    {
        const int image =
            add({"image", "Parameter", {1, 3, 224, 224}, {}, R"(shape="1,3,224,224" element_type="f16")"});
        const int stem = relu("stem/relu", convolution("stem/conv", image, 32, 7, 2));
        int last = add({"stem/pool",
                        "MaxPool",
                        {1, 32, 56, 56},
                        {stem},
                        R"(kernel="2,2" strides="2,2" pads_begin="0,0" pads_end="0,0")",
                        2e6});
        last = block("block1/", last, 32, 1);
        last = block("block2/", last, 96, 2);
        last = block("block3/", last, 256, 2);

        const int axes = constant("head/axes", {2}, 64);
        last = add({"head/pool", "ReduceMean", {1, 256}, {last, axes}, R"(keep_dims="false")", 1e5});
        const int weights = constant("head/dense/weights", {256, 100});
        last = add({"head/dense", "MatMul", {1, 100}, {last, weights}, {}, 2 * 256 * 100});
        last = add({"head/softmax", "SoftMax", {1, 100}, {last}, R"(axis="1")", 500});
        add({"scores", "Result", {}, {last}});
    }

    QList<Node> nodes;

private:
    int add(const Node& node)
    {
        nodes << node;
        return static_cast<int>(nodes.size() - 1);
    }

    int constant(const QString& name, const Shape& shape, int bits = 16)
    {
        const int bytes = elements(shape) * bits / 8;
        const QString attributes = QString(R"(element_type="%1" shape="%2" offset="%3" size="%4")")
                                       .arg(bits == 16 ? "f16" : "i64", listed(shape))
                                       .arg(m_weightBytes)
                                       .arg(bytes);
        m_weightBytes += bytes;
        return add({name, "Const", shape, {}, attributes, 0, bits == 16 ? "FP16" : "I64"});
    }

    int convolution(const QString& name, int input, int channels, int kernel, int stride)
    {
        const Shape from = nodes[input].shape;
        const Shape to = {1, channels, from[2] / stride, from[3] / stride};
        const int weights = constant(name + "/weights", {channels, from[1], kernel, kernel});
        const QString attributes =
            QString(R"(strides="%1,%1" dilations="1,1" pads_begin="%2,%2" pads_end="%2,%2")")
                .arg(stride)
                .arg(kernel / 2);
        return add({name,
                    "Convolution",
                    to,
                    {input, weights},
                    attributes,
                    2.0 * elements(to) * from[1] * kernel * kernel});
    }

    /// It costs nothing, as every device fuses it into the layer before.
    int relu(const QString& name, int input) { return add({name, "ReLU", nodes[input].shape, {input}}); }

    int block(const QString& scope, int input, int channels, int stride)
    {
        const int inner = relu(scope + "relu1", convolution(scope + "conv1", input, channels, 3, stride));
        const int main = convolution(scope + "conv2", inner, channels, 3, 1);
        const int shortcut =
            stride == 1 ? input : convolution(scope + "shortcut", input, channels, 1, stride);
        const Shape shape = nodes[main].shape;
        return relu(scope + "relu2",
                    add({scope + "add", "Add", shape, {main, shortcut}, {}, 8.0 * elements(shape)}));
    }

    int m_weightBytes = 0;
};

QString port(qsizetype id, const Node& producer)
{
    return QString(R"(<port id="%1" precision="%2"><dim>%3</dim></port>)")
        .arg(id)
        .arg(producer.precision, listed(producer.shape).replace(',', "</dim><dim>"));
}

/// The IR's XML; its weights are not needed to view it.
QString modelFile(const QString& name, const QList<Node>& nodes)
{
    QString layers;
    QString edges;
    for (qsizetype id = 0; id < nodes.size(); ++id) {
        const Node& node = nodes[id];
        QString ports;
        for (qsizetype at = 0; at < node.inputs.size(); ++at) {
            const Node& producer = nodes[node.inputs[at]];
            ports += port(at, producer);
            edges += QString(R"(<edge from-layer="%1" from-port="%2" to-layer="%3" to-port="%4"/>)"
                             "\n")
                         .arg(node.inputs[at])
                         .arg(producer.inputs.size())
                         .arg(id)
                         .arg(at);
        }
        if (!ports.isEmpty())
            ports = "<input>" + ports + "</input>";
        if (!node.shape.isEmpty())
            ports += "<output>" + port(node.inputs.size(), node) + "</output>";
        layers += QString(R"(<layer id="%1" name="%2" type="%3" version="opset1"><data %4/>%5</layer>)"
                          "\n")
                      .arg(id)
                      .arg(node.name, node.type, node.attributes, ports);
    }
    return QString("<?xml version=\"1.0\"?>\n<!-- Synthetic example -->\n<net name=\"%1\" version=\"11\">\n"
                   "<layers>\n%2</layers>\n<edges>\n%3</edges>\n</net>\n")
        .arg(name, layers, edges);
}

constexpr auto report = R"(Command line parameters
-m;../%1.xml
-d;%2
-api;sync
--report_type;average_counters

Configuration setup
topology;%1
target device;%2
API;sync
batch size;1
number of parallel infer requests;1

Execution results
load network time (ms);%3
first inference time (ms);%4
total number of iterations;1000
latency (ms);%5
throughput;%6
)";

void addProfile(Files& files, const QString& folder, const QString& name, const QList<Node>& nodes,
                const Accelerator& device)
{
    Noise noise(folder + device.name);
    QString counters = "layerName;execStatus;layerType;execType;realTime (ms);cpuTime (ms)\n";
    double total = 0;
    const auto count = [&](const QString& layer, const QString& type, double seconds) {
        const double milliseconds = seconds * 1e3 * noise.factor(0.015);
        total += milliseconds;
        counters += QString("%1;%2;%3;synthetic;%4;%4\n")
                        .arg(layer, seconds > 0 ? "EXECUTED" : "NOT_RUN", type, number(milliseconds));
    };
    count(QString("image_to_%1_layout").arg(device.name).toLower(), "Reorder", 0.4 * device.dispatchSeconds);
    for (const Node& node : nodes) {
        if (!node.inputs.isEmpty() && !node.shape.isEmpty())
            count(node.name, node.type,
                  node.flops > 0 ? device.layerSeconds + node.flops / device.flopsPerSecond : 0);
    }
    const double latency = total + 0.6 * device.dispatchSeconds * 1e3;
    const double cold = device.coldSeconds * 1e3 * noise.factor(0.03);
    files[QString("%1/benchmark_average_counters_report_%2.csv").arg(folder, device.name)] =
        counters + QString("Total;;;;%1;%1\n").arg(number(total));
    files[QString("%1/benchmark_report_%2.csv").arg(folder, device.name)] =
        QString(report).arg(name, device.name, number(20 * cold), number(1.6 * latency + cold),
                            number(latency), number(1e3 / latency));
}

} // namespace

void addProfiledNetwork(Files& files)
{
    const QString name = "demo_residual";
    // Any other word in the nearest folders would be taken for a version, which the other networks lack.
    const QString folder = inferenceFolder + "/openvino/" + name;
    const QList<Node> nodes = Classifier().nodes;
    files[folder + '/' + name + ".xml"] = modelFile(name, nodes);
    for (const Accelerator& device : accelerators) {
        for (int rerun = 1; rerun <= reruns; ++rerun)
            addProfile(files, folder + "/run" + QString::number(rerun), name, nodes, device);
    }
}

} // namespace benchlens::examples
