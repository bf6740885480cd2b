#include "core/examples/gpus.h"

#include "core/examples/generator.h"

namespace benchlens::examples {

namespace {

constexpr auto specsTxt = R"(Host info:
    hostname:       synthetic-example
    cpu info:       Example 32-Core Processor
    ram:            256.00 GiB
    distro:         Example Linux 12
    kernel version: 6.1.0
Device info:
    device:            %1
    vram:              %2.00 GiB
    performance level: high
)";

constexpr auto rocminfo = R"(==========
HSA Agents
==========
Agent 1
  Name:                    %1
  Marketing Name:          %2
  Device Type:             GPU
  Max Clock Freq. (MHz):   %3
  Compute Unit:            %4
*** Done ***
)";

constexpr auto amdSmi = R"(GPU: 0
    ASIC:
        MARKET_NAME: %1
    DRIVER:
        VERSION: 6.8.5
    VRAM:
        BIT_WIDTH: %2
        MAX_BANDWIDTH: %3 GB/s
)";

} // namespace

void addGpuSpecs(Files& files)
{
    for (const Gpu& gpu : gpus) {
        files[gpu.folder() + "/specs.txt"] = QString(specsTxt).arg(gpu.name).arg(gpu.gibibytes);
        files[gpu.folder() + "/rocminfo.txt"] =
            QString(rocminfo).arg(gpu.architecture, gpu.name).arg(gpu.megahertz).arg(gpu.computeUnits);
        files[gpu.folder() + "/amd-smi.txt"] =
            QString(amdSmi).arg(gpu.name).arg(gpu.busBits).arg(gpu.bytesPerSecond() / 1e9);
    }
}

} // namespace benchlens::examples
