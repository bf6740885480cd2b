#pragma once

#include "core/graph/formats/builder.h"
#include "core/readers/source.h"

#include <string_view>

/// The model readers. Each fills a builder from a whole file, and throws ModelError for one that it cannot
/// read.
namespace benchlens::graph {

void readOnnx(std::string_view bytes, Builder& builder);
void readOpenVino(std::string_view bytes, Builder& builder);
void readTfLite(std::string_view bytes, Builder& builder);
void readTensorRt(std::string_view bytes, Builder& builder);

void readTensorFlowGraph(std::string_view bytes, Builder& builder);
void readTensorFlowMetaGraph(std::string_view bytes, Builder& builder);
void readTensorFlowSavedModel(std::string_view bytes, Builder& builder);
void readTensorFlowText(std::string_view bytes, Builder& builder);

/// The format has no signature, so this verifies the whole buffer.
bool isSameDiffGraph(std::string_view bytes);
void readSameDiff(std::string_view bytes, Builder& builder);
void readSameDiffContainer(std::string_view bytes, Builder& builder);
void readSameDiffLog(std::string_view bytes, Builder& builder);

/// Fills in the types and shapes that common ONNX operators give. The sizes that the file states are kept.
void inferOnnxShapes(Graph& graph);

inline Source decodedText(std::string_view bytes)
{
    return Source::fromBytes({}, QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())));
}

} // namespace benchlens::graph
