#include "core/readers/inference/naming.h"

#include "core/model/numbers.h"
#include "core/readers/folders.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace benchlens::inference {

namespace {

/// How many folders above a file may describe it.
constexpr int nearbyFolders = 3;

const QString precisionWords = "(?:ov)?(fp32|fp16|bf16|fp8|fp4|int8|int4|uint8|f32|f16|float32|float16)";
const QString batchWords = R"((?:batch|bs)[-_]?(\d{1,6}))";
/// Words that say what kind of file it is, or repeat what readers record elsewhere.
const QString fillerWords =
    R"(\d{4}-\d\d-\d\d[-_\d]*|(?:re)?run[-_]?\d+|(?:average|detailed)_counters|export(?:times|profile)|)"
    R"(results?|logs?|out(?:puts?)?|data|tmp|dev|tests?|runs?|raw|bench(?:marks?)?|benchmark_app|reports?|)"
    R"(sorted|timings?|times|profiles?|metadata|trace|perf|precision|inference|(?:saved_)?models?|)"
    R"(openvino|tensorrt|trtexec|trt|onnxruntime|ort|tflite|mlperf|summary|performance|)"
    R"(cpu|gpu(?:[._]\d)?|npu|myriad|cuda|a?sync|latency|throughput)";
/// Words that tell two sides of a comparison apart, and so never name the network.
const QString sideWords = "old|new|ref|reference|base|baseline|before|after|candidate";

QRegularExpression wholeWords(const QString& alternatives)
{
    return QRegularExpression("(?<![a-z0-9])(?:" + alternatives + ")(?![a-z0-9])",
                              QRegularExpression::CaseInsensitiveOption);
}

/// Closes the gaps that removed words leave, and makes one of a name that is said twice.
QString tidied(QString name)
{
    static const QRegularExpression ends(R"(^[-_. ]+|(?<![-_. ])[-_. ]+$)");
    static const QRegularExpression gaps(R"(([-_. ])[-_. ]+)");
    name.remove(ends).replace(gaps, "\\1");
    const qsizetype half = name.size() / 2;
    const bool twice =
        name.size() % 2 == 1 && half > 1 && !name[half].isLetterOrNumber() && name.endsWith(name.left(half));
    return twice ? name.left(half) : name;
}

QString withoutFiller(QString name)
{
    static const QRegularExpression filler =
        wholeWords(fillerWords + '|' + precisionWords + '|' + batchWords);
    return tidied(name.remove(filler));
}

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
    static const QRegularExpression settings = wholeWords(precisionWords + '|' + batchWords);
    return tidied(name.left(modelExtensionAt(name)).remove(settings));
}

/// The file's name, then its nearest folders'. The path may come from another operating system.
QStringList nearbyNames(const QString& path)
{
    constexpr qsizetype longestPath = 4096;
    QStringList names = path.right(longestPath).replace('\\', '/').split('/', Qt::SkipEmptyParts);
    std::ranges::reverse(names);
    return names.mid(0, 1 + nearbyFolders);
}

} // namespace

QString precisionIn(const QString& text)
{
    static const QRegularExpression word = wholeWords(precisionWords);
    static const QHash<QString, QString> spellings = {
        {"f32", "fp32"}, {"float32", "fp32"}, {"f16", "fp16"}, {"float16", "fp16"}, {"uint8", "int8"}};
    QString found;
    for (const QRegularExpressionMatch& match : word.globalMatch(text))
        found = match.captured(1).toLower();
    return spellings.value(found, found);
}

QString precisionOfPath(const QString& path)
{
    for (const QString& name : nearbyNames(path)) {
        if (QString precision = precisionIn(name); !precision.isEmpty())
            return precision;
    }
    return {};
}

double batchOfPath(const QString& path)
{
    static const QRegularExpression word = wholeWords(batchWords);
    const QString names = nearbyNames(path).join('/');
    return parseNumber(word.match(names).capturedView(1)).value_or(missing);
}

QString deviceOfPath(const QString& path)
{
    static const QRegularExpression word = wholeWords("cpu|gpu|npu|dsp|tpu|myriad|cuda");
    const QString names = nearbyNames(path).join('/');
    return word.match(names).captured().toUpper();
}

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
    static const QRegularExpression sides = wholeWords(sideWords);
    QStringList names = nearbyNames(file);
    if (!names.isEmpty())
        names.front() = QFileInfo(names.front()).completeBaseName();
    for (QString& name : names) {
        QString bare = modelExtensionAt(name) >= 0 ? bareModelName(name) : withoutFiller(name.remove(sides));
        if (!isAnyModelsName(bare) && !isRerunFolder(bare))
            return bare;
    }
    return "network";
}

QString versionOfResult(const QString& file, const QString& network, const QString& target)
{
    for (int level = 1; level <= nearbyFolders; ++level) {
        QString folder = folderName(file, level);
        const QString rest = withoutFiller(folder);
        const bool namesTarget = target.split(' ').contains(rest, Qt::CaseInsensitive) || target == folder;
        const bool namesNetwork = rest.compare(withoutFiller(network), Qt::CaseInsensitive) == 0;
        if (!rest.isEmpty() && !namesTarget && !namesNetwork && !isRerunFolder(folder))
            return folder;
    }
    return {};
}

QString labelOfResult(const QString& file)
{
    const QString folder = folderName(file);
    const QString name = QFileInfo(file).completeBaseName();
    static const QRegularExpression settings = wholeWords(precisionWords + '|' + batchWords);
    const bool saysMore =
        !withoutFiller(folder).isEmpty() || isRerunFolder(folder) || folder.contains(settings);
    return saysMore ? folder + '/' + name : name;
}

} // namespace benchlens::inference
