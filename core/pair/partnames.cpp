#include "core/pair/partnames.h"

#include "core/model/kernelnames.h"

#include <QHash>
#include <QRegularExpression>

namespace benchlens::partnames {

QString kindOf(const Part& part)
{
    static const QRegularExpression backend(R"((?<=::)_*(?:cudnn|miopen|mkldnn|native|nnpack)_)");
    if (part.isKernel())
        return QString(part.type).remove(backend);
    static const QRegularExpression variant(
        "^(?:qlinear|qordered|dynamicquantize(?=matmul|lstm)|q(?=gemm|attention)|nhwc|fused)+|"
        "(?<=.)(?:integer(?:tofloat)?|nbits|quant)$");
    static const QHash<QString, QString> synonyms = {
        {"conv", "convolution"},      {"conv2d", "convolution"},  {"maxpool", "pooling"},
        {"maxpool2d", "pooling"},     {"averagepool", "pooling"}, {"averagepool2d", "pooling"},
        {"avgpool", "pooling"},       {"gemm", "fullyconnected"}, {"globalaveragepool", "pooling"},
        {"concatenation", "concat"},  {"reformat", "reorder"},    {"reorderinput", "reorder"},
        {"reorderoutput", "reorder"}, {"elementwise", "eltwise"}};
    const QString key = part.type.toLower().remove('_').remove(variant);
    return synonyms.value(key, key);
}

QString fusedKindOf(const QString& kind)
{
    return kind == u"matmul" ? "fullyconnected" : kind;
}

QString unquantised(QString name)
{
    static const QRegularExpression marks(R"((?<![^/ ])quant_|_quant(?:ized)?(?![^/ :]))");
    return name.remove(marks);
}

QString baseName(const QString& name)
{
    static const QRegularExpression suffixes(
        R"((?:_(?:nchwc|nhwc|token_\d+|output_\d+|quant|fused)|/[A-Z]\w*Fusion/?)+$)");
    return unquantised(name).remove(suffixes);
}

bool isPlumbing(const QString& kind)
{
    static const QStringList kinds = {"reorder",          "transpose", "cast",
                                      "convert",          "identity",  "quantizelinear",
                                      "dequantizelinear", "quantize",  "dequantize"};
    return kinds.contains(kind);
}

bool absorbs(const QString& kind)
{
    return kind == u"convolution" || kind == u"fullyconnected";
}

bool isAbsorbed(const QString& kind)
{
    static const QStringList kinds = {"relu",      "clip",        "leakyrelu", "sigmoid",           "tanh",
                                      "hardswish", "hardsigmoid", "add",       "batchnormalization"};
    return kinds.contains(kind);
}

bool isEpilogue(const Part& part)
{
    static const QRegularExpression suffix(
        "_(?:output_quantized_cast|scales_mul|output_scale_mul|bias_add)$");
    return part.name.contains(suffix);
}

bool isRegion(const Part& part)
{
    return part.name.startsWith("{ForeignNode[");
}

bool answersTo(const Part& part, const QString& name)
{
    return name == part.name || (part.isKernel() && name == kernels::shortName(part.name));
}

} // namespace benchlens::partnames
