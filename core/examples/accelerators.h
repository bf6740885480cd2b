#pragma once

#include <QString>

#include <array>

namespace benchlens::examples {

/// An invented inference device.
struct Accelerator {
    const char* name;
    double dispatchSeconds; ///< For each inference.
    double layerSeconds;    ///< For each layer.
    double flopsPerSecond;
    double coldSeconds; ///< Added to the first inference.
    double asyncSpeedup;
    double watts;
};

/// The CPU wins on tiny or deep networks, the NPU on middling ones, and the GPU on heavy ones.
inline constexpr std::array accelerators = {Accelerator{"CPU", 30e-6, 2e-6, 160e9, 2e-3, 1.25, 28},
                                            Accelerator{"GPU", 700e-6, 16e-6, 1400e9, 45e-3, 1.7, 42},
                                            Accelerator{"NPU", 300e-6, 7e-6, 520e9, 12e-3, 1.45, 5}};

inline const QString inferenceFolder = QStringLiteral("inference");

} // namespace benchlens::examples
