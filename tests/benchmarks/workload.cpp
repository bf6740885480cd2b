#include "tests/benchmarks/workload.h"

#include <QDir>
#include <QFile>

#include <array>
#include <cmath>
#include <functional>
#include <random>

namespace benchlens::bench {

namespace {

using Samples = std::array<double, samplesPerCase>;

/// Both sides draw the same level for a case, and their own 1% of noise around it.
class Timings {
public:
    Timings(unsigned seed, bool slowed) : m_slowed(slowed), m_levels(seed), m_noise(seed + (slowed ? 2 : 1))
    {
    }

    Samples next(int index)
    {
        const double level = std::exp(std::uniform_real_distribution(-3.0, 5.0)(m_levels));
        const double factor = m_slowed && index % 50 == 0 ? 1.25 : 1;
        Samples samples{};
        for (double& sample : samples)
            sample = level * factor * std::exp(m_spread(m_noise));
        return samples;
    }

private:
    bool m_slowed;
    std::mt19937_64 m_levels;
    std::mt19937_64 m_noise;
    std::normal_distribution<double> m_spread{0, 0.01};
};

Result<void> writeFile(const QString& path, const std::function<void(QFile&)>& fill)
{
    QFile file(path);
    if (QDir().mkpath(QFileInfo(path).path()) && file.open(QIODevice::WriteOnly))
        fill(file);
    if (!file.isOpen() || !file.flush() || file.error() != QFile::NoError)
        return failure(path, 0, "cannot be written: " + file.errorString());
    return {};
}

QByteArray rocfftRow(int index, const Samples& samples)
{
    const QByteArray length = QByteArray::number(8 * (index % casesPerSuite + 1));
    QByteArray row = "complex_forward_len_" + length + "_single_ip_batch_" +
                     QByteArray::number(index / casesPerSuite + 1) + "_istride_1_CI_ostride_1_CI_idist_" +
                     length + "_odist_" + length + "_ioffset_0_0_ooffset_0_0\t" +
                     QByteArray::number(samplesPerCase);
    for (const double sample : samples)
        row += '\t' + QByteArray::number(sample, 'g', 7);
    return row + '\n';
}

Result<void> writeRocfft(const QString& folder, int cases, Timings timings)
{
    Result<void> written;
    for (int first = 0; first < cases && written; first += casesPerSuite) {
        const QByteArray suite = "suite" + QByteArray::number(first / casesPerSuite);
        written = writeFile(folder + '/' + suite + ".dat", [&](QFile& file) {
            file.write("# title: " + suite + '\n');
            for (int index = first; index < std::min(cases, first + casesPerSuite); ++index)
                file.write(rocfftRow(index, timings.next(index)));
        });
    }
    return written;
}

QByteArray gbenchRow(int index, int repetition, double time)
{
    const QByteArray family = QByteArray::number(index / casesPerSuite);
    const QByteArray name =
        "\"BM_kernel" + family + "<float>/" + QByteArray::number(index % casesPerSuite + 1) + '"';
    const QByteArrayList members = {"\"name\": " + name,
                                    "\"family_index\": " + family,
                                    "\"per_family_instance_index\": " +
                                        QByteArray::number(index % casesPerSuite),
                                    "\"run_name\": " + name,
                                    R"("run_type": "iteration")",
                                    "\"repetitions\": " + QByteArray::number(samplesPerCase),
                                    "\"repetition_index\": " + QByteArray::number(repetition),
                                    "\"threads\": 1",
                                    "\"iterations\": 1000",
                                    "\"real_time\": " + QByteArray::number(time, 'g', 17),
                                    "\"cpu_time\": " + QByteArray::number(time * 0.99, 'g', 17),
                                    R"("time_unit": "us")"};
    return "    {\n      " + members.join(",\n      ") + "\n    }";
}

Result<void> writeGbench(const QString& folder, int cases, Timings timings)
{
    return writeFile(folder + "/results.json", [&](QFile& file) {
        file.write(
            R"({"context": {"date": "2026-01-01T00:00:00+00:00", "host_name": "synthetic", "num_cpus": 8},)"
            "\n  \"benchmarks\": [");
        const char* separator = "\n";
        for (int index = 0; index < cases; ++index) {
            int repetition = 0;
            for (const double time : timings.next(index)) {
                file.write(separator + gbenchRow(index, repetition++, time));
                separator = ",\n";
            }
        }
        file.write("\n  ]\n}\n");
    });
}

QByteArray traceEvent(const char* category, const QByteArray& name, qint64 start, qint64 duration,
                      const QByteArray& arguments = {})
{
    return R"({"cat" : ")" + QByteArray(category) + R"(","pid" :1,"tid" :1,"dur" :)" +
           QByteArray::number(duration) + R"(,"ts" :)" + QByteArray::number(start) +
           R"(,"ph" : "X","name" :")" + name + R"(","args" : {)" + arguments + "}}";
}

QByteArray nodeArguments(int node)
{
    return R"("op_name" : "Conv","provider" : "CPUExecutionProvider","node_index" : ")" +
           QByteArray::number(node) +
           R"(","output_size" : "802816","parameter_size" : "147456","activation_size" : "802816",)"
           R"("input_type_shape" : [{"float":[1,64,56,56]},{"float":[64,64,3,3]},{"float":[64]}],)"
           R"("output_type_shape" : [{"float":[1,64,56,56]}],"thread_scheduling_stats" : "")";
}

Result<void> writeTrace(const QString& path, int megabytes, unsigned seed)
{
    constexpr int nodes = 200;
    std::mt19937_64 random(seed);
    return writeFile(path, [&](QFile& file) {
        qint64 now = 5000;
        file.write("[\n" + traceEvent("Session", "session_initialization", 0, now));
        while (file.pos() < megabytes * qint64(1'000'000) && file.error() == QFile::NoError) {
            const qint64 start = now;
            for (int node = 0; node < nodes; ++node) {
                const qint64 duration = 20 + node + static_cast<qint64>(random() % 8);
                const QByteArray name = "/block" + QByteArray::number(node) + "/Conv_kernel_time";
                file.write(",\n" + traceEvent("Node", name, now, duration, nodeArguments(node)));
                now += duration + 1;
            }
            file.write(",\n" + traceEvent("Session", "model_run", start, now - start));
        }
        file.write("\n]\n");
    });
}

/// Laid out as PyTorch writes it.
QByteArray torchEvent(const char* category, const QByteArray& name, int thread, qint64 start, qint64 duration,
                      const QByteArray& arguments)
{
    return "  {\n    \"ph\": \"X\", \"cat\": \"" + QByteArray(category) + "\", \"name\": \"" + name +
           R"(", "pid": 1, "tid": )" + QByteArray::number(thread) +
           ",\n    \"ts\": " + QByteArray::number(5'000'000'000'000 + start) +
           ".125, \"dur\": " + QByteArray::number(duration) + ".250,\n    \"args\": {\n      " + arguments +
           "\n    }\n  },\n";
}

/// An operator, its launch, the kernel, and the arrow between the two.
QByteArray torchLaunch(int kernel, qint64 number, qint64 start, qint64 duration)
{
    const QByteArray id = QByteArray::number(number);
    const QByteArray link = R"("External id": )" + id + R"(, "correlation": )" + id;
    const QByteArray name =
        "void wren::tiled_gemm<wren::Tile<128, 64, " + QByteArray::number(kernel) +
        ">, wren::Epilogue<float, 4>, true>(wren::Arguments<float>, float const*, float*)";
    QByteArray events =
        torchEvent(
            "cpu_op", "aten::op" + QByteArray::number(kernel % 40), 1, start, 12,
            R"("External id": )" + id +
                R"(, "Record function id": 0, "Input type": ["float", "float"], )"
                R"("Input Strides": [[768, 1], [1, 768]], "Input Dims": [[512, 768], [768, 3072]], "Ev Idx": )" +
                id) +
        torchEvent("cuda_runtime", "cudaLaunchKernel", 1, start + 2, 5, link + R"(, "cbid": 211)") +
        torchEvent(
            "kernel", name, 7, start + 9, duration,
            link +
                R"(, "queued": 0, "device": 0, "context": 1, "stream": 7, "registers per thread": 128, )"
                R"("shared memory": 16384, "blocks per SM": 1.45, "warps per SM": 5.8, "grid": [24, 8, 1], )"
                R"("block": [128, 1, 1], "est. achieved occupancy %": 9)");
    for (const char* phase : {"s", "f"})
        events += "  {\n    \"ph\": \"" + QByteArray(phase) + R"(", "id": )" + id +
                  R"(, "pid": 1, "tid": 7, "ts": )" + QByteArray::number(5'000'000'000'000 + start) +
                  ",\n    \"cat\": \"ac2g\", \"name\": \"ac2g\"\n  },\n";
    return events;
}

Result<void> writeTorchTrace(const QString& path, int megabytes, unsigned seed)
{
    constexpr int kernels = 200;
    constexpr int launchesInStep = 2000;
    std::mt19937_64 random(seed);
    return writeFile(path, [&](QFile& file) {
        file.write("{\n  \"schemaVersion\": 1,\n  \"traceEvents\": [\n");
        qint64 now = 0;
        for (qint64 step = 0; file.pos() < megabytes * qint64(1'000'000) && file.error() == QFile::NoError;
             ++step) {
            const qint64 start = now;
            for (int launch = 0; launch < launchesInStep; ++launch) {
                const qint64 duration = 20 + launch % kernels + static_cast<qint64>(random() % 8);
                file.write(torchLaunch(launch % kernels, step * launchesInStep + launch, now, duration));
                now += duration + 15;
            }
            file.write(torchEvent("user_annotation", "ProfilerStep#" + QByteArray::number(step), 1, start,
                                  now - start - 1, {}));
        }
        file.write(R"(  {"name": "Record Window End", "ph": "i"}]})");
    });
}

Result<void> writeSmallTables(const QString& folder, int count, Timings timings)
{
    Result<void> written;
    for (int index = 0; index < count && written; ++index) {
        written = writeFile(folder + QString("/%1/run%2.csv").arg(index % 2 == 0 ? "ref" : "new").arg(index),
                            [&](QFile& file) {
                                file.write("name,time_ms\n");
                                for (const double sample : timings.next(index))
                                    file.write("case0," + QByteArray::number(sample, 'g', 7) + '\n');
                            });
    }
    return written;
}

/// Residual blocks of ten layers, in stages of ten blocks.
Result<void> writeNetwork(const QString& path, int layers)
{
    return writeFile(path, [&](QFile& file) {
        const auto edge = [](int from, int to, int port) {
            return QString(R"(<edge from-layer="%1" from-port="2" to-layer="%2" to-port="%3"/>)")
                .arg(from)
                .arg(to)
                .arg(port);
        };
        QString edges;
        file.write(R"(<?xml version="1.0"?><net name="residual" version="11"><layers>)");
        for (int id = 0; id < layers; ++id) {
            const bool adds = id > 0 && id % 10 == 0;
            const char* type = id == 0 ? "Parameter" : adds ? "Add" : "ReLU";
            file.write(
                QString(
                    R"(<layer id="%1" name="stage%2/block%3/op%1" type="%4"><input><port id="0"/><port id="1"/></input>)"
                    R"(<output><port id="2" precision="FP32"><dim>1</dim><dim>64</dim></port></output></layer>)")
                    .arg(id)
                    .arg(id / 100)
                    .arg(id / 10)
                    .arg(type)
                    .toUtf8());
            edges += (id > 0 ? edge(id - 1, id, 0) : QString()) + (adds ? edge(id - 10, id, 1) : QString());
        }
        file.write("</layers><edges>" + edges.toUtf8() + "</edges></net>\n");
    });
}

QByteArray varint(qint64 number)
{
    QByteArray bytes;
    for (; number >= 0x80; number >>= 7)
        bytes += static_cast<char>((number & 0x7f) | 0x80);
    return bytes + static_cast<char>(number);
}

/// A protobuf field, of whose content the last `unwritten` bytes are still to follow.
QByteArray field(int number, const QByteArray& content, qint64 unwritten = 0)
{
    return varint(number << 3 | 2) + varint(content.size() + unwritten) + content;
}

/// One Relu of a tensor of zeros, which is the end of the file.
Result<void> writeWeights(const QString& path, int megabytes)
{
    const qint64 bytes = qint64(megabytes) * 1'000'000;
    const QByteArray tensor = '\x08' + varint(bytes / 4) + "\x10\x01" + field(8, "w") + field(9, {}, bytes);
    const QByteArray graph =
        field(1, field(1, "w") + field(2, "y") + field(4, "Relu")) + field(5, tensor, bytes);
    return writeFile(path, [&](QFile& file) {
        file.write("\x08\x08" + field(8, "\x10\x11") + field(7, graph, bytes));
        for (int written = 0; written < megabytes; ++written)
            file.write(QByteArray(1'000'000, 0));
    });
}

} // namespace

Result<void> generate(const QString& kind, int size, const QString& folder)
{
    constexpr unsigned seed = 1;
    if (size <= 0)
        return failure("the size must be a whole number above zero");
    if (kind == "trace")
        return writeTrace(folder + "/trace.json", size, seed);
    if (kind == "pytorch")
        return writeTorchTrace(folder + "/trace.json", size, seed);
    if (kind == "files")
        return writeSmallTables(folder, size, Timings(seed, false));
    if (kind == "network")
        return writeNetwork(folder + QString("/%1.xml").arg(size), size);
    if (kind == "weights")
        return writeWeights(folder + "/weights.onnx", size);
    if (kind != "rocfft" && kind != "gbench")
        return failure("unknown workload '" + kind +
                       "': choose rocfft, gbench, files, network, weights, trace or pytorch");
    const auto write = kind == "rocfft" ? writeRocfft : writeGbench;
    return write(folder + "/ref", size, Timings(seed, false)).and_then([&] {
        return write(folder + "/new", size, Timings(seed, true));
    });
}

} // namespace benchlens::bench
