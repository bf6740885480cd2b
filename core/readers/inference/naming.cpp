#include "core/readers/inference/naming.h"

#include "core/readers/folders.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace benchlens::inference {

namespace {

bool hasLetter(const QString& name)
{
    return std::ranges::any_of(name, [](QChar c) { return c.isLetter(); });
}

bool isAnyModelsName(const QString& name)
{
    static const QRegularExpression common(
        R"(^(?:(?:frozen|main|openvino|optimized|ggml)[-_]?)?(?:inference_)?(?:model\d*|graph|net|network)?$|)"
        R"(^(?:engines?|deploy|onnx|ir|tf2onnx|torch[-_]jit(?:[-_]export)?|tensorflow_frontend_ir|function_\d+)$)",
        QRegularExpression::CaseInsensitiveOption);
    return !hasLetter(withoutFiller(name)) || common.match(name).hasMatch();
}

/// Where the first extension of a model file starts; -1 when there is none.
qsizetype modelExtensionAt(const QString& name)
{
    static const QRegularExpression extension(
        R"(\.(?:onnx|ort|xml|blob|engine|trt|plan|uff|prototxt|caffemodel|pb|pbtxt|meta|fb|sdnb|pdmodel|tflite|gguf)(?![a-z0-9]))",
        QRegularExpression::CaseInsensitiveOption);
    return name.indexOf(extension);
}

QString bareModelName(const QString& name)
{
    return withoutPrecisionAndBatch(name.left(modelExtensionAt(name)));
}

} // namespace

QString networkOfModel(const QString& modelPath)
{
    for (const QString& name : nearbyNames(modelPath)) {
        if (QString bare = bareModelName(name); !isAnyModelsName(bare))
            return bare;
    }
    return {};
}

QString networkOfResult(const QString& file)
{
    QStringList names = nearbyNames(file);
    if (!names.isEmpty())
        names.front() = QFileInfo(names.front()).completeBaseName();
    for (const QString& name : names) {
        QString bare = modelExtensionAt(name) >= 0 ? bareModelName(name) : withoutFiller(withoutSides(name));
        if (!isAnyModelsName(bare) && !isRerunFolder(bare))
            return bare;
    }
    return "network";
}

} // namespace benchlens::inference
