#include "core/readers/inference/llamabench.h"

#include "core/readers/folders.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

#include <array>
#include <cmath>

namespace benchlens::inference {

namespace {

using llama::Record;

/// Always parameters, with the values that a Markdown table has no column for.
std::array<std::pair<QString, QString>, 5> mainSettings(const Facts& fields)
{
    // This build made flash attention automatic and -1 the default for layers, which shows where a shallow
    // clone has left no true number.
    constexpr int firstAutomatic = 9437;
    const bool isAutomatic =
        fields.number({"build_number"}) >= firstAutomatic || fields.number({"n_gpu_layers"}) == -1;
    return {{{"flash_attn", isAutomatic ? "-1" : "0"},
             {"n_batch", "2048"},
             {"n_ubatch", "512"},
             {"type_k", "f16"},
             {"type_v", "f16"}}};
}

QString settingValue(const Facts& fields, const QString& key)
{
    const QString value = fields.text({key}).toLower();
    if (const auto number = parseNumber(value); number && std::isfinite(*number))
        return exactNumber(*number);
    if (key == "flash_attn" && (value == "auto" || value == "on" || value == "off"))
        return value == "auto" ? "-1" : value == "on" ? "1" : "0";
    return value == "true" ? "1" : value == "false" ? "0" : value;
}

/// The keys of the remaining settings: every field that is not known to be something else.
QStringList otherSettings(const Facts& fields)
{
    static const QRegularExpression setting("^(?!build |model |avg |stddev |samples |test time|(?:cpu|gpu) "
                                            "info|backends|n (?:prompt|gen|depth|u?batch)$|"
                                            "type [kv]$|flash attn)");
    return fields.keys().filter(setting).replaceInStrings(" ", "_");
}

bool hasRate(const Record& record)
{
    return !std::isnan(record.fields.number({"avg_ts"}));
}

QString parameterName(const QString& key)
{
    return key == "n_threads" ? "threads" : key;
}

QSet<QString> varyingSettings(const std::vector<Record>& records)
{
    QHash<QString, QString> firstValues;
    QSet<QString> varying;
    for (const Record& record : records) {
        for (const QString& key : hasRate(record) ? otherSettings(record.fields) : QStringList()) {
            const QString value = settingValue(record.fields, key);
            if (!firstValues.contains(key))
                firstValues.insert(key, value);
            else if (firstValues.value(key) != value)
                varying << key;
        }
    }
    return varying;
}

struct Model {
    QString network;
    QString precision;
};

/// From "Llama-3.2-1B-Q4_K_M.gguf", or in a Markdown table "llama 1B Q4_K - Medium".
Model modelOf(const Facts& fields)
{
    static const QRegularExpression shard(R"((?:-\d{5}-of-\d{5})?\.gguf$)");
    static const QRegularExpression size(R"( - (S|M|L)(?:mall|edium|arge))");
    static const QRegularExpression quantisation(
        R"([-_. ](?:all |UD-)?((?:[it]?q\d+(?:_[a-z0-9]{1,3})*|mxfp4|b?f16|f32))(?![a-z0-9]))",
        QRegularExpression::CaseInsensitiveOption);
    const QString file = fields.text({"model_filename"}).replace('\\', '/').remove(shard);
    const QString type = fields.text({"model_type"}).replace(size, "_\\1");
    const QString name = file.isEmpty() ? type : file.section('/', -1);
    const QRegularExpressionMatch match = quantisation.match(name);
    const QString precision = (match.hasMatch() ? match : quantisation.match(type)).captured(1).toLower();
    const QString bare = name.left(match.capturedStart());
    const QString network = file.isEmpty() ? bare : networkOfModel(file.section('/', 0, -2) + '/' + bare);
    return {network.isEmpty() ? name : network,
            precisionIn(precision).isEmpty() ? precision : precisionIn(precision)};
}

QString testName(qint64 prompt, qint64 generated, qint64 depth)
{
    QStringList parts;
    if (prompt > 0)
        parts << "pp" + QString::number(prompt);
    if (generated > 0)
        parts << "tg" + QString::number(generated);
    return parts.join('+') + (depth > 0 ? " @ d" + QString::number(depth) : QString());
}

void addResults(Case& item, const Record& record, double tokens)
{
    // Not `time`: a test is many inferences, and users read the rate.
    static const Metric duration("duration", "s", Better::Lower, {"time", "avg_ns", "samples_ns"});
    const Facts& fields = record.fields;
    if (record.nanoseconds.empty()) {
        // A single repetition is printed with a deviation of 0.
        const auto spread = [&](const char* key) {
            return fields.number({key}) > 0 ? fields.number({key}) : missing;
        };
        addSummary(item, tokenRate(), {.mean = fields.number({"avg_ts"}), .stddev = spread("stddev_ts")});
        if (!item.series.empty())
            addSummary(
                item, duration,
                {.mean = fields.number({"avg_ns"}) * nanosecond, .stddev = spread("stddev_ns") * nanosecond});
        return;
    }
    item.series = {{.metric = tokenRate()}, {.metric = duration}};
    for (const double time : record.nanoseconds) {
        item.series[0].samples.push_back(tokens / std::fmax(time, 1) / nanosecond);
        item.series[1].samples.push_back(time * nanosecond);
    }
}

void addParameters(Case& item, const Facts& fields, const QSet<QString>& keys)
{
    for (const QString& key : otherSettings(fields)) {
        if (keys.contains(key))
            item.parameters.set(parameterName(key), settingValue(fields, key));
    }
}

Case caseOf(const Record& record, const QSet<QString>& varying)
{
    const Facts& fields = record.fields;
    const Model model = modelOf(fields);
    const qint64 prompt = countOf(fields.number({"n_prompt"}));
    const qint64 generated = countOf(fields.number({"n_gen"}));
    const qint64 depth = countOf(fields.number({"n_depth"}));
    Case item{.suite = model.network, .name = testName(prompt, generated, depth), .line = record.line};
    item.family = generated == 0 ? "pp" : prompt == 0 ? "tg" : "pp" + QString::number(prompt) + "+tg";
    item.parameters.set("tokens", static_cast<double>(generated == 0 ? prompt : generated));
    item.parameters.set("depth", static_cast<double>(depth));
    if (!model.precision.isEmpty())
        item.parameters.set("precision", model.precision);
    for (const auto& [key, usual] : mainSettings(fields))
        item.parameters.set(key, fields.text({key}).isEmpty() ? usual : settingValue(fields, key));
    addParameters(item, fields, varying);
    if (prompt + generated > 0 && !model.network.isEmpty())
        addResults(item, record, static_cast<double>(prompt + generated));
    return item;
}

QStringList backendsOf(const Facts& fields)
{
    QStringList backends = fields.text({"backends"}).split(',', Qt::SkipEmptyParts);
    for (const QString flag : {"CUDA", "Vulkan", "Metal", "SYCL", "OpenCL"}) {
        if (settingValue(fields, flag) == "1")
            backends << flag;
    }
    backends.removeAll("RPC");
    return backends;
}

/// Those that the test was told to use: `gpu_info` lists all that the machine has.
QStringList gpusOf(const Facts& fields)
{
    static const QRegularExpression numbered(R"(^(?!RPC)\D+(\d+)$)");
    static const QRegularExpression gpuBackend("^(?!BLAS|CPU)");
    const QStringList all = fields.text({"gpu_info"}).split(", ", Qt::SkipEmptyParts);
    const QString devices = fields.text({"devices", "dev"});
    if (all.isEmpty() || devices == "none")
        return {};
    QStringList gpus = all;
    if (!devices.isEmpty() && devices != "auto") {
        // Each backend counts from 0, so with several of them an id cannot be looked up.
        const bool isOneBackend = backendsOf(fields).filter(gpuBackend).size() < 2;
        gpus = devices.split('/');
        for (QString& id : gpus) {
            if (const auto match = numbered.match(id); match.hasMatch() && isOneBackend)
                id = all.value(match.captured(1).toInt(), id);
        }
    }
    if (fields.text({"split_mode"}) == "none")
        return {gpus.value(fields.text({"main_gpu"}).toInt(), gpus.front())};
    const QStringList shares = fields.text({"tensor_split"}).split('/');
    QStringList sharing;
    for (qsizetype index = 0; index < gpus.size(); ++index) {
        if (numberIn(shares.value(index)) > 0)
            sharing << gpus[index];
    }
    return sharing.isEmpty() ? gpus : sharing;
}

/// The first GPU and its backend, "2x NVIDIA A100 (CUDA)", or else the CPU.
QString targetOf(const Facts& fields)
{
    const QStringList backends = backendsOf(fields);
    const QStringList gpus = gpusOf(fields);
    const qsizetype count = gpus.count(gpus.value(0));
    QString device = count > 1 ? QString::number(count) + "x " + gpus.front() : gpus.value(0);
    if (device.isEmpty())
        device = fields.text({"cpu_info"});
    if (device.isEmpty() && fields.text({"devices", "dev"}) == "none")
        device = "CPU";
    if (device.isEmpty() || backends.isEmpty())
        return device + backends.join('+');
    return device + " (" + backends.join('+') + ')';
}

/// One commit is built in many ways, which only the file's name tells apart: "<model>.rocwmma.jsonl".
QString variantOf(const QString& file)
{
    static const QRegularExpression separator(R"(__|\.(?=[A-Za-z]))");
    static const QRegularExpression word("[A-Za-z]{2}");
    QStringList parts = QFileInfo(file).completeBaseName().split(separator).mid(1);
    parts.removeIf([](const QString& part) {
        return isRerunFolder(part) || isPhaseName(part) || !part.contains(word) || part == "gguf";
    });
    return parts.join(' ');
}

QString versionOf(const Facts& fields, const QString& variant)
{
    const QString number = fields.text({"build_number"});
    QStringList parts = {numberIn(number) > 0 ? 'b' + number : QString(), fields.text({"build_commit"}),
                         variant};
    parts.removeAll(QString());
    return parts.join(' ');
}

QString originOf(const Facts& fields)
{
    return targetOf(fields) + versionOf(fields, {});
}

/// For each build and device, the settings that only some of its tests state. A Markdown table has a column
/// only for what its command set, whereas another build may simply know more settings.
QHash<QString, QSet<QString>> occasionalSettings(const std::vector<Record>& records)
{
    QHash<QString, QSet<QString>> first;
    QHash<QString, QSet<QString>> occasional;
    for (const Record& record : records) {
        if (!hasRate(record))
            continue;
        const QString origin = originOf(record.fields);
        const QStringList names = otherSettings(record.fields);
        const QSet<QString> keys(names.begin(), names.end());
        if (!first.contains(origin))
            first.insert(origin, keys);
        occasional[origin] += (keys - first[origin]) + (first[origin] - keys);
    }
    return occasional;
}

void addSettings(Run& run, const Facts& fields)
{
    for (const QString& key : otherSettings(fields)) {
        if (const QString value = settingValue(fields, key); canBeSetting(key, value))
            addSetting(run, parameterName(key), value);
    }
}

Specs specsOf(const Facts& fields, const QSet<QString>& varying)
{
    Specs specs;
    specs.add({spec::gpu, gpusOf(fields).join(", "), "gpu_info", fields.text({"gpu_info"})});
    for (const auto& [key, rawKey] : {std::pair(spec::cpu, "cpu_info"), std::pair(spec::runtime, "backends")})
        specs.add({key, fields.text({rawKey}), rawKey, fields.text({rawKey})});
    for (const QString& key : otherSettings(fields)) {
        if (!varying.contains(key))
            specs.add({key, settingValue(fields, key), key, fields.text({key})});
    }
    return specs;
}

Result<Parsed> read(Source& source)
{
    Parsed parsed;
    const std::vector<Record> records = llama::readRecords(source, parsed.problems);
    const QSet<QString> varying = varyingSettings(records);
    const QHash<QString, QSet<QString>> occasional = occasionalSettings(records);
    const QString variant = variantOf(source.path());
    QString origin;
    QSet<QString> tests;
    for (const Record& record : records) {
        Case item = caseOf(record, varying);
        if (item.series.empty()) {
            parsed.problems.push_back(
                source.problem(record.line, "a test needs a model, a token count and a rate"));
            continue;
        }
        // Outputs are often appended to one file: another build or device, or a test seen before, starts a
        // run.
        const QString target = targetOf(record.fields);
        const QString version = versionOf(record.fields, variant);
        const QString test = item.suite + item.name + item.parameters.packed();
        const QSet<QString> statedBySome = occasional.value(originOf(record.fields));
        addParameters(item, record.fields, statedBySome);
        if (parsed.runs.empty() || origin != target + version || tests.contains(test)) {
            origin = target + version;
            tests.clear();
            Run run = runOf(std::move(item), source.path(), "llama.cpp", target, version);
            run.info.date = QDateTime::fromString(record.fields.text({"test_time"}), Qt::ISODate);
            run.info.key =
                sectionKey(source.path(), parsed.runs.size()) + '#' + record.fields.text({"test_time"});
            run.info.specs = specsOf(record.fields, varying + statedBySome);
            addSettings(run, record.fields);
            parsed.runs.push_back(std::move(run));
        } else {
            parsed.runs.back().cases.push_back(std::move(item));
        }
        tests << test;
    }
    if (records.empty() && parsed.problems.empty())
        return source.fail(1, "llama-bench stopped before its first result");
    return parsed;
}

} // namespace

Reader llamaBenchReader()
{
    return {.name = "llama-bench", .recognises = llama::holdsRecords, .read = read};
}

} // namespace benchlens::inference
