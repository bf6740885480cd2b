#include "core/examples/generator.h"
#include "core/examples/gpus.h"

namespace benchlens::examples {

namespace {

struct Engine {
    const char* name;
    double shareOfBandwidth;
    double latestSpeedup;
};

struct Distribution {
    const char* name;
    int bytes;
    double cost; ///< For a byte, relative to raw bits.
};

constexpr std::array engines = {Engine{"xorwow", 0.74, 1}, Engine{"philox", 0.58, 1.3},
                                Engine{"mrg32k3a", 0.36, 1.12}, Engine{"mtgp32", 0.27, 0.88},
                                Engine{"sobol32", 0.66, 1}};

constexpr std::array distributions = {
    Distribution{"uniform-uint", 4, 1},     Distribution{"uniform-float", 4, 1.05},
    Distribution{"uniform-double", 8, 1.1}, Distribution{"normal-float", 4, 1.5},
    Distribution{"normal-double", 8, 2.3},  Distribution{"log-normal-float", 4, 1.8}};

QString generateLog(const Gpu& gpu, int release, Noise noise)
{
    constexpr int size = 1 << 27;
    constexpr int trials = 20;
    constexpr double giga = 0x1p30;
    QString text = QString("rocRAND: %1 Runtime: %2 Device: %3\n")
                       .arg(400000 + 100 * release)
                       .arg(60000000 + 100000 * release)
                       .arg(gpu.name);
    for (const Engine& engine : engines) {
        text += QString("\n%1:\n").arg(engine.name);
        const double rate =
            gpu.bytesPerSecond() * engine.shareOfBandwidth * (release == Latest ? engine.latestSpeedup : 1);
        for (const Distribution& distribution : distributions) {
            const double bytes = double(size) * distribution.bytes;
            const double time = bytes * distribution.cost / rate * noise.factor(0.004);
            text += QString::asprintf("  %s:\n      Throughput = %8.3f GB/s, Samples = %8.3f GSample/s, "
                                      "AvgTime (1 trial) = %8.3f ms, Time (all) = %8.3f ms, Size = %d\n",
                                      distribution.name, bytes / time / giga, size / time / giga, time * 1e3,
                                      time * 1e3 * trials, size);
        }
    }
    return text;
}

} // namespace

void addRandResults(Files& files)
{
    for (const Gpu& gpu : gpus) {
        for (const int release : {Previous, Latest}) {
            // A log has one value for each case, so only reruns allow a test.
            for (int rerun = 1; rerun <= reruns; ++rerun) {
                const QString path = releaseFolder(gpu, release) + QString("/rocrand-%1.log").arg(rerun);
                files[path] = generateLog(gpu, release, Noise(path));
            }
        }
    }
}

} // namespace benchlens::examples
