#include "core/readers/models/modelformat.h"

#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>

namespace benchlens {

namespace {

std::optional<quint64> takeVarint(std::string_view& bytes)
{
    quint64 value = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<quint8>(bytes.front());
        bytes.remove_prefix(1);
        value |= quint64(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    return std::nullopt;
}

/// Takes a protocol buffer's next field if it has this number and a length. What the head lacks is left off.
std::optional<std::string_view> takeField(std::string_view& bytes, int number)
{
    if (!bytes.starts_with(static_cast<char>(number << 3 | 2)))
        return std::nullopt;
    bytes.remove_prefix(1);
    const quint64 length = takeVarint(bytes).value_or(0);
    const std::string_view taken = bytes.substr(0, length);
    bytes.remove_prefix(taken.size());
    return taken;
}

/// Takes a next field that has this number and is an integer.
bool takeInteger(std::string_view& bytes, int number)
{
    if (!bytes.starts_with(static_cast<char>(number << 3)))
        return false;
    bytes.remove_prefix(1);
    return takeVarint(bytes).has_value();
}

bool isOnnx(std::string_view bytes)
{
    if (!takeInteger(bytes, 1))
        return false;
    for (const int producerField : {2, 3, 4})
        takeField(bytes, producerField);
    takeInteger(bytes, 5);
    takeField(bytes, 6);
    return takeField(bytes, 7).has_value();
}

/// Its first node starts with a name and an operator.
bool isTfGraph(std::string_view bytes)
{
    auto node = takeField(bytes, 1).value_or("");
    const auto isWord = [](std::string_view word) {
        return !word.empty() && std::ranges::all_of(word, [](char c) { return c > ' '; });
    };
    return isWord(takeField(node, 1).value_or("")) && isWord(takeField(node, 2).value_or(""));
}

bool isTfMetaGraph(std::string_view bytes)
{
    takeField(bytes, 1);
    return isTfGraph(takeField(bytes, 2).value_or(""));
}

bool isTfSavedModel(std::string_view bytes)
{
    return takeInteger(bytes, 1) && isTfMetaGraph(takeField(bytes, 2).value_or(""));
}

/// A FlatBuffer starts with the small, aligned offset of its root.
bool startsFlatBuffer(std::string_view bytes)
{
    const quint32 root = bytes.size() < 8 ? 0 : qFromLittleEndian<quint32>(bytes.data());
    return root >= 4 && root <= 256 && root % 4 == 0;
}

bool isSameDiffLog(std::string_view bytes)
{
    const quint32 headerSize = bytes.size() < 16 ? 0 : qFromBigEndian<quint32>(bytes.data());
    return headerSize >= 12 && headerSize <= 64 && headerSize % 4 == 0 && startsFlatBuffer(bytes.substr(8));
}

std::optional<ModelFormat> textFormat(std::string_view head)
{
    static const QRegularExpression openVino(
        R"(\A\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--(?s:.*?)-->\s*+)*+<net[\s>])");
    static const QRegularExpression tensorFlow(
        R"(\A(?:\s|#.*+)*+(?:node\s*:?\s*\{\s*(?:name|op)\s*:|saved_model_schema_version:))");
    static const QRegularExpression tensorRt(R"(\A\s*\{\s*"Layers"\s*:\s*\[)");
    const QString start = QString::fromLatin1(QByteArrayView(head.substr(0, 4096)));
    if (start.contains(openVino))
        return ModelFormat::OpenVino;
    if (start.contains(tensorFlow))
        return ModelFormat::TfText;
    return start.contains(tensorRt) ? std::optional(ModelFormat::TensorRt) : std::nullopt;
}

} // namespace

std::optional<ModelFormat> recogniseModel(std::string_view head, const QString& path)
{
    if (head.size() >= 8 && head.substr(4, 4) == "TFL3")
        return ModelFormat::TfLite;
    if (head.starts_with(std::string_view("SDNB\0", 5)))
        return ModelFormat::SameDiffContainer;
    if (isOnnx(head))
        return ModelFormat::Onnx;
    if (isTfSavedModel(head))
        return ModelFormat::TfSavedModel;
    if (isTfMetaGraph(head))
        return ModelFormat::TfMetaGraph;
    if (isTfGraph(head))
        return ModelFormat::TfGraph;
    if (isSameDiffLog(head))
        return ModelFormat::SameDiffLog;
    if (startsFlatBuffer(head) && path.endsWith(".fb", Qt::CaseInsensitive))
        return ModelFormat::SameDiff;
    return textFormat(head);
}

} // namespace benchlens
