#pragma once

#include <QString>

#include <array>

namespace benchlens::examples {

/// An invented card. Its architecture is a real one, so that its peak FLOP/s can be derived.
struct Gpu {
    const char* name;
    const char* architecture;
    int computeUnits;
    int megahertz;
    int memoryMegahertz;
    int busBits;
    int gibibytes;
    int doubleFlopsPerCycle; ///< Of one compute unit.
    double launchSeconds;

    double bytesPerSecond() const { return memoryMegahertz * 2e6 * busBits / 8; }
    double unitCyclesPerSecond() const { return megahertz * 1e6 * computeUnits; }
    QString folder() const { return QString("gpu-libraries/") + name; }
};

/// The smaller card launches sooner, so each wins at some sizes.
inline constexpr std::array gpus = {Gpu{"Example-GPU-A", "gfx908", 72, 1400, 1000, 3072, 16, 64, 4.5e-6},
                                    Gpu{"Example-GPU-B", "gfx90a", 112, 1600, 1400, 4096, 48, 256, 7e-6}};

/// The minor numbers of invented ROCm 6 releases.
enum Release { Oldest = 7, Previous = 9, Latest = 10 };

inline QString releaseFolder(const Gpu& gpu, int release)
{
    return gpu.folder() + "/rocm6." + QString::number(release);
}

} // namespace benchlens::examples
