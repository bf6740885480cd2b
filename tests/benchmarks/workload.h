#pragma once

#include "core/model/diagnostic.h"

/// Large, seeded, synthetic results. They are written as they are made, so the generator stays small in
/// memory.
namespace benchlens::bench {

constexpr int samplesPerCase = 20;
constexpr int casesPerSuite = 500;

/// "rocfft" and "gbench" write `size` cases to each of folder/ref and folder/new, where every 50th is 25%
/// slower. "trace" writes folder/trace.json, an ONNX Runtime trace of about `size` megabytes, and "pytorch"
/// one of PyTorch. "files" writes `size` small tables. "network" writes folder/`size`.xml, an OpenVINO IR of
/// about that many layers, and "weights" folder/weights.onnx of `size` megabytes.
Result<void> generate(const QString& kind, int size, const QString& folder);

} // namespace benchlens::bench
