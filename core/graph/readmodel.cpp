#include "core/graph/readmodel.h"

#include "core/graph/formats/formats.h"
#include "core/model/limits.h"
#include "core/readers/models/modelformat.h"

#include <QFile>
#include <QFileInfo>
#include <QHash>

namespace benchlens::graph {

namespace {

/// A damaged file goes to the reader that its name suggests, which can say what is wrong with it.
std::optional<ModelFormat> formatOfSuffix(const QString& path)
{
    using enum ModelFormat;
    static const QHash<QString, ModelFormat> formats = {
        {"onnx", Onnx},    {"tflite", TfLite}, {"pb", TfGraph}, {"meta", TfMetaGraph},
        {"pbtxt", TfText}, {"xml", OpenVino},  {"fb", SameDiff}};
    const auto found = formats.find(QFileInfo(path).suffix().toLower());
    return found == formats.end() ? std::nullopt : std::optional(*found);
}

void read(ModelFormat format, std::string_view bytes, Builder& builder)
{
    switch (format) {
    case ModelFormat::Onnx: return readOnnx(bytes, builder);
    case ModelFormat::OpenVino: return readOpenVino(bytes, builder);
    case ModelFormat::TfLite: return readTfLite(bytes, builder);
    case ModelFormat::TensorRt: return readTensorRt(bytes, builder);
    case ModelFormat::SameDiff: return readSameDiff(bytes, builder);
    case ModelFormat::SameDiffContainer: return readSameDiffContainer(bytes, builder);
    case ModelFormat::SameDiffLog: return readSameDiffLog(bytes, builder);
    case ModelFormat::TfGraph: return readTensorFlowGraph(bytes, builder);
    case ModelFormat::TfMetaGraph: return readTensorFlowMetaGraph(bytes, builder);
    case ModelFormat::TfSavedModel: return readTensorFlowSavedModel(bytes, builder);
    case ModelFormat::TfText: return readTensorFlowText(bytes, builder);
    }
}

} // namespace

Result<Graph> readModelBytes(std::string_view bytes, const QString& path, const Progress& progress)
{
    if (bytes.empty())
        return failure(path, 0, "the file is empty");
    auto format = recogniseModel(decodedText(bytes.substr(0, Source::headBytes)).head(), path);
    if (!format && isSameDiffGraph(bytes))
        format = ModelFormat::SameDiff;
    if (!format && bytes.starts_with("PK"))
        return failure(path, 0, "a ZIP archive: unpack it, and open the model inside");
    if (!format && bytes.starts_with("version https://git-lfs"))
        return failure(path, 0, "a Git LFS pointer, not the model: fetch it with \"git lfs pull\"");
    if (!format)
        format = formatOfSuffix(path);
    if (!format)
        return failure(path, 0,
                       "not a model: expected ONNX, OpenVINO IR, TFLite, TensorFlow, SameDiff or "
                       "TensorRT layer information");
    try {
        Builder builder(progress);
        builder.graph.path = path;
        read(*format, bytes, builder);
        builder.finish();
        if (format == ModelFormat::Onnx)
            inferOnnxShapes(builder.graph);
        return std::move(builder.graph);
    } catch (const ModelError& error) {
        return failure(path, error.line, error.message);
    }
}

Result<Graph> readModel(const QString& path, const Progress& progress)
{
    const QFileInfo info(path);
    if (const QString saved = path + "/saved_model.pb"; info.isDir() && QFileInfo(saved).isFile())
        return readModel(saved, progress);
    if (!info.isFile())
        return failure(path, 0, info.exists() ? "not a regular file" : "no such file");
    if (info.size() > limits::fileBytes)
        return failure(path, 0, "larger than the limit of 4 GiB a file");
    if (info.size() == 0)
        return readModelBytes({}, path);
    QFile file(path);
    const uchar* bytes = file.open(QIODevice::ReadOnly) ? file.map(0, info.size()) : nullptr;
    if (!bytes)
        return failure(path, 0, "cannot be read: " + file.errorString());
    return readModelBytes({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(info.size())}, path,
                          progress);
}

} // namespace benchlens::graph
