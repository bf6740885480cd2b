#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace benchlens {

enum class ModelFormat {
    Onnx,
    OpenVino,
    TfLite,
    TfGraph,
    TfMetaGraph,
    TfSavedModel,
    TfText,
    SameDiff,
    SameDiffContainer,
    SameDiffLog,
    TensorRt
};

/// Judges by the start of the file. Only a SameDiff graph, which has no signature, needs its suffix too.
std::optional<ModelFormat> recogniseModel(std::string_view head, const QString& path);

} // namespace benchlens
