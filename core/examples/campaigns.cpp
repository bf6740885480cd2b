#include "core/examples/accelerators.h"
#include "core/examples/generator.h"

namespace benchlens::examples {

namespace {

constexpr auto lscpu = R"(Architecture:        x86_64
CPU(s):              8
Model name:          Example 8-Core Processor (synthetic)
Thread(s) per core:  1
Core(s) per socket:  8
Socket(s):           1
)";

struct Network {
    const char* name;
    int layers;
    double flops;
};

constexpr std::array networks = {Network{"demo_keyword", 12, 0.012e9}, Network{"demo_gesture", 30, 0.045e9},
                                 Network{"demo_speech", 420, 0.25e9},  Network{"demo_face", 40, 0.35e9},
                                 Network{"demo_mobile", 85, 0.7e9},    Network{"demo_pose", 130, 0.95e9},
                                 Network{"demo_text", 210, 5.5e9},     Network{"demo_detector", 150, 9e9},
                                 Network{"demo_segmenter", 110, 21e9}, Network{"demo_upscaler", 36, 48e9}};

void addCampaigns(Files& files, const Accelerator& device, const Network& network)
{
    const auto path = [&](const char* property, const char* campaign) {
        return QString("%1/OpenVINO-Measurements/%2/%3_%4_openvino_%5.csv")
            .arg(inferenceFolder, network.name, property, device.name, campaign);
    };
    constexpr auto sync = "sync_2025-03-03_9-30";
    constexpr auto async = "async_2025-03-03_14-15";
    const double time =
        device.dispatchSeconds + network.layers * device.layerSeconds + network.flops / device.flopsPerSecond;
    const double first = 1.6 * time + device.coldSeconds;
    Noise noise(path("single", sync));

    QString& single = files[path("single", sync)] = "time\n";
    for (const double cold : {first, 1.4 * time})
        single += number(cold * noise.factor(0.03)) + '\n';
    for (int row = 0; row < 200; ++row)
        single += number(time * noise.timing(0.025)) + '\n';

    // The meter reads mWh over 8192 inferences.
    const double reading = device.watts * time * 8192 / 3.6;
    QString& energy = files[path("wh", sync)] = "time\n";
    QString& blocks = files[path("avg", sync)] = "first,avgTail\n";
    QString& overlapped = files[path("avg", async)] = "time\n";
    for (int block = 0; block < 16; ++block) {
        energy += number(reading * noise.factor(0.02)) + '\n';
        blocks += number(first * noise.timing(0.04)) + ',';
        blocks += number(time * noise.factor(0.008)) + '\n';
        overlapped += number(time / device.asyncSpeedup * noise.factor(0.012)) + '\n';
    }
}

} // namespace

void addMeasurementFolders(Files& files)
{
    files[inferenceFolder + "/lscpu.txt"] = lscpu;
    for (const Accelerator& device : accelerators) {
        for (const Network& network : networks)
            addCampaigns(files, device, network);
    }
}

} // namespace benchlens::examples
