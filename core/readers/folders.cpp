#include "core/readers/folders.h"

#include "core/model/numbers.h"

#include <QDirIterator>
#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace benchlens {

namespace {

/// How many folders above a file may describe it.
constexpr int nearbyFolders = 3;

const QString precisionWords = "(?:ov)?(fp32|fp16|bf16|fp8|fp4|int8|int4|uint8|f32|f16|float32|float16)";
const QString batchWords = R"((?:batch|bs)[-_]?(\d{1,6}))";
const QString sideWords = "old|new|ref|reference|base|baseline|before|after|candidate";
const QString deviceWords = "cpu|gpu|npu|dsp|tpu|myriad";
const QString toolkitWords = "openvino|tensorrt|onnxruntime|tflite";
const QString gpuModels = R"((?:[rg]tx|rx)[-_ ]?a?\d{3,4}|a10g?|a30|a40|a100|gb10|g?b[23]00|g?h200|h100|l4|)"
                          R"(l40s?|t4|[pv]100|mi\d{2,3}[ax]?|tx2|orin|xavier)";
/// Words that any file of results could have.
const QString resultWords =
    "results?|logs?|out(?:puts?)?|data|runs?|raw|bench(?:marks?)?|timings?|times|perf|"
    "inference|latency";
/// What tables add to those. A network's name may hold these, as "yolo_s" does.
const QString tableWords =
    R"(time|latencies|measurements?|samples?|reruns?|trial|rep|stats|metrics|table|csv|)"
    R"(single|copy|[mun]?s|\d+t)";
/// What inference tools add. Between two tables, these may be all that differs.
const QString inferenceWords =
    R"(\d{4}-\d\d-\d\d[-_\d]*|(?:re)?run[-_]?\d+|(?:average|(?:sort_)?detailed)_counters|)"
    R"(export(?:times|profile)|)"
    R"(tmp|dev|tests?|benchmark_app|reports?|sorted|profiles?|metadata|trace|precision|(?:saved_)?models?|)"
    R"(trtexec|trt|ort|mlperf|summary|performance|cpu|gpu(?:[._]\d)?|npu|myriad|cuda|a?sync|throughput)";

QRegularExpression wholeWords(const QString& alternatives)
{
    return QRegularExpression("(?<![a-z0-9])(?:" + alternatives + ")(?![a-z0-9])",
                              QRegularExpression::CaseInsensitiveOption);
}

QRegularExpression wholeName(const QString& alternatives)
{
    return QRegularExpression("^(?:" + alternatives + ")$", QRegularExpression::CaseInsensitiveOption);
}

QStringList wordsOf(const QString& name)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    return name.toLower().split(gaps, Qt::SkipEmptyParts);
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

/// Adds what a folder such as "threads_4" states. False for a folder of another kind.
bool addStatedSetting(Parameters& settings, const QString& folder)
{
    static const QRegularExpression setting = wholeName(
        R"((threads?|streams?|requests?|nireq|workspace|dla|ngl|seq(?:_?len)?|concurrency)[-_=]?(\d+|none))");
    static const QRegularExpression recipe = wholeName("(?:qat|ptq)(?:[-_].*)?");
    if (const auto match = setting.match(folder); match.hasMatch())
        settings.set(match.captured(1).toLower(), match.captured(2).toLower());
    else if (folder.contains(recipe))
        settings.set("quantization", folder.toLower());
    else
        return false;
    return true;
}

/// Whether a folder says only which of a tool's tests ran, or for how long.
bool namesTest(const QString& name)
{
    static const QRegularExpression length =
        wholeName(R"((?:n?iter(?:ation)?s?|warmup|duration)[-_=]?\d+s?|\d+[-_]?iter(?:ation)?s?)");
    return name.contains(length) || isPhaseName(name);
}

} // namespace

QString folderName(const QString& file, int levels)
{
    return file.section('/', -1 - levels, -1 - levels);
}

QStringList nearbyNames(const QString& path)
{
    constexpr qsizetype longestPath = 4096;
    QStringList names = path.right(longestPath).replace('\\', '/').split('/', Qt::SkipEmptyParts);
    std::ranges::reverse(names);
    return names.mid(0, 1 + nearbyFolders);
}

QStringList entriesOfSmallFolder(const QString& folder)
{
    constexpr qsizetype crowdedFolder = 256;
    QStringList paths;
    for (QDirIterator entries(folder, QDir::AllEntries | QDir::NoDotAndDotDot); entries.hasNext();) {
        if (paths.size() == crowdedFolder)
            return {};
        paths << entries.next();
    }
    paths.sort();
    return paths;
}

bool isRerunFolder(const QString& name)
{
    static const QRegularExpression counter =
        wholeName(R"(((re)?run|rep(eat|etition)?|trial|attempt)[-_ ]?\d+[a-z]?|0\d)");
    return name.contains(counter);
}

bool isPhaseName(const QString& name)
{
    static const QRegularExpression phase = wholeName(
        R"((?:(?:(?:pp|tg)\d*|prefill|prompt|processing|decode|gen(?:eration)?|text|tokens?)(?:[-_+ ]|$))+)");
    return name.contains(phase);
}

bool looksLikeVersion(const QString& name)
{
    static const QRegularExpression version =
        wholeName(R"((v|ver|version|release|rocm|cuda)[-_ ]?\d[\w.-]*|\d+(\.\d+)+[\w-]*|)" + sideWords);
    return name.contains(version);
}

bool isVersionFolder(const QString& name)
{
    static const QRegularExpression revision = wholeName(
        R"(main|master|trunk|branch|develop|nightly|stable|(?-i:HEAD)|[pm]r[-_]?\d+|(?=.*\d)(?=.*[a-f])[0-9a-f]{7,40})");
    return looksLikeVersion(name) || name.contains(revision);
}

bool looksLikeTarget(const QString& name)
{
    static const QRegularExpression target =
        wholeName("(?:" + deviceWords + R"(|[id]gpu|edge[-_ ]?tpu|vpu|fpga)[-_.]?\d*)");
    return name.contains(target);
}

bool looksLikeToolkit(const QString& name)
{
    static const QRegularExpression toolkit =
        wholeName(toolkitWords + "|tensorflow|pytorch|tvm|coral|ncnn|coreml|migraphx|.+-measurements");
    return name.contains(toolkit);
}

bool isHardwareName(const QString& name)
{
    static const QRegularExpression hardware =
        wholeName("(?:(?:nvidia|amd|geforce|radeon|instinct|tesla|quadro|jetson|agx)[-_ ]?)*(?:" + gpuModels +
                  R"()(?:[-_ ]?(?:ti|super|ada|xtx?|pcie|sxm\d?|nvl|nx|nano|laptop|gpu|\d+gb|x\d))*)");
    // In lower case these are as likely four threads or a version.
    static const QRegularExpression ambiguous(R"(^(?:[a-z]\d\d?|[pv]100)$)");
    return name.contains(hardware) && !name.contains(ambiguous);
}

bool mentionsHardware(const QString& name)
{
    static const QRegularExpression model = wholeWords(gpuModels + "|jetson|[rg]tx[a-z0-9]*");
    return name.contains(model);
}

QString targetOnHardware(const QString& target, const QString& hardware)
{
    if (target.isEmpty() || (target == "GPU" && !hardware.isEmpty()))
        return hardware;
    return hardware.isEmpty() || mentionsHardware(target) ? target : hardware + " (" + target + ')';
}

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
    static const QRegularExpression word = wholeWords(deviceWords + "|cuda");
    const QString names = nearbyNames(path).join('/');
    return word.match(names).captured().toUpper();
}

QString withoutPrecisionAndBatch(QString name)
{
    static const QRegularExpression settings = wholeWords(precisionWords + '|' + batchWords);
    return tidied(name.remove(settings));
}

QString withoutFiller(QString name)
{
    static const QRegularExpression filler = wholeWords(
        QStringList{inferenceWords, resultWords, toolkitWords, precisionWords, batchWords}.join('|'));
    return tidied(name.remove(filler));
}

QString withoutSides(QString name)
{
    static const QRegularExpression sides = wholeWords(sideWords);
    return name.remove(sides);
}

QString withoutDatesAnd(QString name, const QStringList& phrases)
{
    static const QRegularExpression date =
        wholeWords(R"(20\d\d([-_.]?)(?:0[1-9]|1[0-2])\1(?:0[1-9]|[12]\d|3[01]))"
                   R"((?:[-_T ]+(?:\d{6}|\d\d(?:[-_:.]\d\d){1,2})Z?)?)");
    name.remove(date);
    for (const QString& phrase : phrases) {
        if (const QStringList words = wordsOf(phrase); !words.isEmpty())
            name.remove(wholeWords(words.join("[^a-z0-9]+")));
    }
    return tidied(name);
}

QString distinctivePart(const QString& name, const QStringList& context)
{
    static const QRegularExpression commonplace =
        wholeName("(?:" + resultWords + '|' + tableWords + R"(|)\d*)");
    const QStringList known = wordsOf(context.join(' '));
    QStringList words = wordsOf(name);
    words.removeIf([&](const QString& word) { return known.contains(word) || word.contains(commonplace); });
    return looksLikeVersion(name) ? QString() : words.join('_');
}

QString versionFromFolder(const QString& file)
{
    int levels = 1;
    while (isRerunFolder(folderName(file, levels)))
        ++levels;
    return folderName(file, levels);
}

FolderFacts factsOfFolders(const QString& file, const QString& network, const QString& target)
{
    FolderFacts facts;
    for (int level = 1; level <= nearbyFolders; ++level) {
        const QString folder = folderName(file, level);
        const QString rest = withoutFiller(folder);
        const bool namesTarget = target.split(' ').contains(rest, Qt::CaseInsensitive) || target == folder;
        const bool namesNetwork = rest.compare(withoutFiller(network), Qt::CaseInsensitive) == 0;
        if (rest.isEmpty() || namesTarget || namesNetwork || isRerunFolder(folder) || namesTest(rest) ||
            addStatedSetting(facts.settings, rest))
            continue;
        if (isHardwareName(rest))
            facts.hardware = rest;
        else if (facts.version.isEmpty())
            facts.version = folder;
    }
    return facts;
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

bool canBeSetting(const QString& key, const QString& value)
{
    static const QRegularExpression passingKey(
        "(?<![a-z])(?:date|time(?:stamp)?|(?:start|end)(?:ed)?|elapsed|duration|clock|path|dir|file|host(?:"
        "name)?|"
        "user|port|seed|p?id|uuid|commit|branch|runs?|round|reps?|repetitions?|iter(?:ations?|s)?|count|job|"
        "runstamp)(?![a-z])",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression passingValue(
        R"((?:^|[\s=:.~])/|[A-Za-z]:\\|\d{4}-\d\d-\d\d|\d:\d\d:\d\d)");
    return !value.isEmpty() && !key.contains(passingKey) && !value.contains(passingValue);
}

} // namespace benchlens
