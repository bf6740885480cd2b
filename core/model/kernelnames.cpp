#include "core/model/kernelnames.h"

#include <QRegularExpression>

#include <cxxabi.h>

namespace benchlens::kernels {

namespace {

const QString convolution = QStringLiteral("convolution");
const QString gemm = QStringLiteral("GEMM");

QString demangled(const QString& name)
{
    constexpr qsizetype longest = 1024;
    if (!name.startsWith("_Z") || name.size() > longest)
        return name;
    const std::unique_ptr<char, void (*)(void*)> plain(
        abi::__cxa_demangle(name.toUtf8().constData(), nullptr, nullptr, nullptr), std::free);
    return plain ? QString::fromUtf8(plain.get()) : name;
}

/// Without what tools put around the kernel's own name: an NVTX range before it, a descriptor's suffix.
QString bare(QString name)
{
    static const QRegularExpression around(R"(^[^<(]*/|(?: \[clone \.kd\]| \(\.kd\)|\.kd|…|\.\.\.)$)");
    static const QRegularExpression unnamed(R"((?:<unnamed>|\(anonymous namespace\)|\bunnamed>)::)");
    name = demangled(name.remove(around)).remove(unnamed);
    return name.startsWith("void ") ? name.sliced(5) : name;
}

QString outsideBrackets(const QString& name)
{
    QString outside;
    int depth = 0;
    for (const QChar character : name) {
        if (character == '<' || character == '(')
            ++depth;
        else if (character == '>' || character == ')')
            depth = std::max(0, depth - 1);
        else if (depth == 0)
            outside += character;
    }
    return outside.trimmed();
}

/// The names in a generic kernel's template that say what it does.
QStringList functorsIn(const QString& arguments)
{
    static const QRegularExpression word(R"([A-Za-z_]\w*)");
    static const QRegularExpression telling(R"(Functor|Ops?$|_kernel|Kernel|_impl|_functor|^cutlass_)");
    static const QRegularExpression plumbing(R"(^(?:gpu_kernel|ReduceOp$|[AB]?(?:Unary|Binary)Functor$))");
    QStringList functors;
    for (const QRegularExpressionMatch& match : word.globalMatch(arguments)) {
        const QString name = match.captured();
        if (functors.size() < 2 && name.contains(telling) && !name.contains(plumbing) &&
            !functors.contains(name))
            functors << name;
    }
    return functors;
}

struct ClassRule {
    QString name;
    QRegularExpression pattern;
};

/// The first that matches holds. A `^` means that no letter comes before: `AddGrad` is no `dgrad`.
std::vector<ClassRule> rulesOf(const std::vector<std::pair<QString, QString>>& patterns)
{
    std::vector<ClassRule> rules;
    rules.reserve(patterns.size());
    for (const auto& [name, pattern] : patterns)
        rules.push_back({name, QRegularExpression(QString(pattern).replace("^", "(?<![a-z])"),
                                                  QRegularExpression::CaseInsensitiveOption)});
    return rules;
}

QString classByName(const QString& name)
{
    static const std::vector<ClassRule> rules = rulesOf({
        {communication, "[nr]ccl|msccl|cross_device_reduce|^all_?reduce|^all_?gather|^reduce_?scatter|"
                        "^all_?to_?all"},
        {memoryCopy, "memcpy|memset|rocclr_copy|rocclr_fill|memory_copy"},
        {"attention", "flash|fmha|sdpa|attn|attention"},
        {"layout", "nchwToNhwc|nhwcToNchw|transpose|convertTensor|CatArray|im2col|col2im"},
        {convolution, "conv(?!ert)|^fprop|^dgrad|^wgrad|winograd|scudnn|implicit_gemm|igemm_(?:fwd|bwd|wrw)"},
        {gemm, "gemm|gemv|Cijk_|nvjet|mat(?:rix_?)?mul|mul_mat|splitKreduce|triton_tem_|"
               "aten::(?:add|b|badd|_scaled_|_int_)?b?mm$|aten::linear$"},
        {"reduction",
         "reduce|softmax|norm|bn_fw|bn_bw|pool|scan|triton_red_|triton_per_|aten::(?:sum|mean)$"},
        {"elementwise", "elementwise|elemwise|pointwise|triton_poi_|multi_tensor_apply|EigenMeta|adam|cast|"
                        "gelu|silu|relu|dropout|loop_\\w*fusion|"
                        "aten::(?:add|sub|mul|div|clamp(?:_min)?|copy|fill|zero|tanh|sigmoid|mish|elu|"
                        "hard\\w+|softplus|exp|pow|sqrt|rsqrt|neg|where)_?$"},
        {"indexing", "index|embedding|gather|scatter|sort|topk"},
    });
    const auto rule =
        std::ranges::find_if(rules, [&](const ClassRule& one) { return name.contains(one.pattern); });
    return rule == rules.end() ? other : rule->name;
}

} // namespace

QString cleanName(const QString& name)
{
    static const QRegularExpression decoration(
        R"(\((?:unsigned )?(?:int|long|char|short)\)(?=-?\d)|\b(?:int|bool)=|(?<=\d)[uU]?[lL]{0,2}(?=[,>])|\s+)");
    static const QRegularExpression cutCast(R"(\([\w ]*\)?$)");
    return (isCut(name) ? bare(name).remove(cutCast) : bare(name))
        .replace("(bool)1", "true")
        .replace("(bool)0", "false")
        .remove(decoration);
}

QString shortName(const QString& name)
{
    static const QRegularExpression generic(
        R"(^(?:Kernel\d?|device_kernel|kentry|\w*elementwise_\w*kernel\w*|reduce_kernel|multi_tensor_apply_kernel)$)");
    QString whole = bare(name);
    if (whole.startsWith("aten::") || (!whole.contains('(') && !whole.contains('<')))
        return whole.isEmpty() ? name : whole;
    const QString own = outsideBrackets(whole).section(' ', -1).section("::", -1);
    if (own.isEmpty())
        return whole;
    const QStringList functors =
        own.contains(generic) ? functorsIn(whole.mid(whole.indexOf(own) + own.size())) : QStringList();
    return functors.isEmpty() ? own : own + '<' + functors.join(", ") + '>';
}

QString baseName(const QString& name)
{
    static const QRegularExpression drift(R"(\d+(?:x\d+)+|__FILE_.*|^(?:\w+::)+)");
    static const QRegularExpression counter(R"(^(triton_\w+?|\w*fusion)[_.]\d+$)");
    return shortName(name).remove(drift).replace(counter, "\\1");
}

bool isCut(const QString& name)
{
    return name.endsWith(u'…') || name.endsWith("...");
}

const QStringList& classes()
{
    static const QStringList all = {gemm,       convolution, "attention", "elementwise", "reduction",
                                    "indexing", "layout",    memoryCopy,  other,         communication};
    return all;
}

QString classOf(const QString& name, const QString& launchedBy)
{
    QString own = classByName(shortName(name));
    if (own == other)
        own = classByName(name);
    if (own != other && own != gemm)
        return own;
    // Convolutions also launch plain GEMMs.
    const QString operators = classByName(launchedBy);
    return own == other || operators == convolution ? operators : own;
}

} // namespace benchlens::kernels
