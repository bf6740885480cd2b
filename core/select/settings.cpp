#include "core/select/settings.h"

#include "core/model/numbers.h"

namespace benchlens {

template <>
const std::vector<Choice>& choices<Test>()
{
    static const std::vector<Choice> all = {
        {"auto", "Automatic",
         "Allows for the noise between runs, and learns it from reruns where there are any."},
        {"mwu", "Mann-Whitney", "Asks whether one side's samples tend to rank above the other's."},
        {"moods", "Mood's median", "Asks whether the sides fall differently around their common median."},
        {"ttest", "Student's t", "Compares means, assuming that both sides have the same spread."},
        {"welch", "Welch's t", "Compares means, allowing each side its own spread."},
        {"none", "Threshold alone", "Calls any change of at least the threshold a change, with no test."},
    };
    return all;
}

template <>
const std::vector<Choice>& choices<Center>()
{
    static const std::vector<Choice> all = {
        {"auto", "Automatic", "The median, unless the automatic test has reason for another."},
        {"median", "Median", "The middle sample, which outliers hardly move."},
        {"mean", "Mean", "The average, which counts every slow sample in full."},
        {"min", "Minimum", "The smallest sample, which interference disturbs least."},
    };
    return all;
}

template <>
const std::vector<Choice>& choices<Interval>()
{
    static const std::vector<Choice> all = {
        {"bootstrap", "Confidence", "Where the true centre probably lies."},
        {"stdev", "Mean ± 2 deviations", "Where most single samples lie."},
    };
    return all;
}

template <>
const std::vector<Choice>& choices<Correction>()
{
    static const std::vector<Choice> all = {
        {"bh", "Benjamini-Hochberg",
         "Keeps the share of false alarms among the reported changes below alpha."},
        {"holm", "Holm", "Keeps the chance of any false alarm below alpha."},
        {"bonferroni", "Bonferroni", "As Holm, but simpler and stricter."},
        {"none", "None", "Judges each case alone, so false alarms grow with the number of cases."},
    };
    return all;
}

namespace {

using Scope = Setting::Scope;

template <typename Option>
Setting choiceSetting(const QStringList& names, const QString& title, const QString& valueName,
                      const QString& remark, Option Settings::*member, bool needsTest = false)
{
    QStringList all;
    std::ranges::transform(choices<Option>(), std::back_inserter(all), &Choice::name);
    const auto take = [=](Settings& settings, const QString& value) -> Result<void> {
        const auto chosen = optionNamed<Option>(value);
        if (!chosen)
            return failure(
                QString("--%1 cannot be '%2'; choose from %3").arg(names.front(), value, all.join(", ")));
        settings.*member = *chosen;
        return {};
    };
    return {
        .names = names,
        .title = title,
        .valueName = valueName,
        .help = all.join(", ") + remark,
        .values = [member](const Settings& settings) { return QStringList(choiceOf(settings.*member).name); },
        .take = take,
        .needsTest = needsTest,
        .choices = choices<Option>()};
}

Setting textSetting(const QString& name, const QString& valueName, const QString& help,
                    QString Settings::*member)
{
    return {.names = {name},
            .title = name.left(1).toUpper() + name.mid(1),
            .valueName = valueName,
            .help = help,
            .scope = Scope::Series,
            .values = [member](const Settings& settings) { return QStringList(settings.*member); },
            .take =
                [member](Settings& settings, const QString& value) {
                    settings.*member = value;
                    return Result<void>();
                }};
}

Result<void> takeAlpha(Settings& settings, const QString& value)
{
    const double alpha = parseNumber(value).value_or(missing);
    if (!(alpha > 0 && alpha < 1))
        return failure(
            QString("--alpha must be a number between 0 and 1, such as 0.05, not '%1'").arg(value));
    settings.alpha = alpha;
    return {};
}

Result<void> takeThreshold(Settings& settings, const QString& value)
{
    const double threshold = parseNumber(value.endsWith('%') ? value.chopped(1) : value).value_or(missing);
    if (!std::isfinite(threshold) || threshold < 0)
        return failure(
            QString("--threshold must be a percentage of 0 or more, such as 2.5, not '%1'").arg(value));
    settings.threshold = threshold;
    settings.thresholdGiven = true;
    return {};
}

QStringList warmupValues(const Settings& settings)
{
    if (settings.warmup)
        return {QString::number(*settings.warmup)};
    return settings.detectWarmup ? QStringList("auto") : QStringList();
}

Result<void> takeWarmup(Settings& settings, const QString& value)
{
    settings.detectWarmup = value.compare("auto", Qt::CaseInsensitive) == 0;
    if (settings.detectWarmup)
        return {};
    bool isCount = false;
    const int count = value.toInt(&isCount);
    if (!isCount || count < 0)
        return failure(QString("--warmup must be auto or a number of samples, not '%1'").arg(value));
    settings.warmup = count;
    return {};
}

/// An option of the form OLD=NEW, which may be repeated.
struct PairList {
    QString option;
    QString key; ///< JSON has a pair's two parts under their own names.
    std::vector<Rename> Settings::*pairs;
};

const PairList renameList{"rename", "renames", &Settings::renames};
const PairList partList{"pair-parts", "paired_parts", &Settings::pairedParts};

Setting pairSetting(const PairList& list, const QString& title, const QString& help)
{
    const auto values = [list](const Settings& settings) {
        QStringList all;
        for (const Rename& pair : settings.*list.pairs)
            all << QString(pair.from).replace("=", "\\=") + '=' + pair.to;
        return all;
    };
    const auto take = [list](Settings& settings, const QString& value) -> Result<void> {
        static const QRegularExpression unescapedEquals(R"((?<!\\)=)");
        const qsizetype equals = value.indexOf(unescapedEquals);
        if (equals <= 0)
            return failure(QString("--%1 must be OLD=NEW, not '%2'").arg(list.option, value));
        (settings.*list.pairs)
            .push_back(
                {value.left(equals).replace("\\=", "="), value.sliced(equals + 1).replace("\\=", "=")});
        return {};
    };
    return {.names = {list.option},
            .title = title,
            .valueName = "OLD=NEW",
            .help = help + " May be repeated.",
            .scope = Setting::Scope::Comparison,
            .values = values,
            .take = take,
            .repeats = true};
}

QStringList ignoredValues(const Settings& settings)
{
    if (!settings.ignored)
        return {};
    return {settings.ignored->empty() ? QString("none") : namesOf(*settings.ignored).join(',')};
}

Result<void> takeIgnored(Settings& settings, const QString& value)
{
    Fields ignored;
    for (const QString& name : value == u"none" ? QStringList() : value.split(',')) {
        const Field field = Field::named(name.trimmed());
        if (field.name().isEmpty() || field.isOfRun() || field == fields::metric)
            return failure(QString("--ignore must be none, or a list of suite, case and parameters, not '%1'")
                               .arg(value));
        unite(ignored, {field});
    }
    settings.ignored = ignored;
    return {};
}

Result<void> takeWhere(Settings& settings, const QString& value)
{
    return parseCaseFilters(value).map([&](const Filters& filters) { settings.where = filters; });
}

Result<void> takeGroups(Settings& settings, const QString& value)
{
    Fields fields;
    for (const QString& name : value.split(',', Qt::SkipEmptyParts))
        unite(fields, {Field::named(name.trimmed())});
    if (fields.empty() || fields.size() > 2)
        return failure(QString("--group-by takes one or two keys, such as M,N, not '%1'").arg(value));
    settings.groupBy = fields;
    return {};
}

Result<void> takeAgainst(Settings& settings, const QString& value)
{
    settings.chained = value.compare("previous", Qt::CaseInsensitive) == 0;
    if (!settings.chained && value.compare("reference", Qt::CaseInsensitive) != 0)
        return failure(QString("--against must be reference or previous, not '%1'").arg(value));
    return {};
}

QStringList unlessEmpty(const QString& value)
{
    return value.isEmpty() ? QStringList() : QStringList(value);
}

} // namespace

const std::vector<Setting>& allSettings()
{
    static const std::vector<Setting> all = {
        textSetting("metric", "name",
                    "One of the metrics that `stats` lists, a percentile such as time.p99, several as a,b, "
                    "or all. Comparisons take the primary one by default.",
                    &Settings::metric),
        choiceSetting({"test", "method"}, "Test", "test",
                      ". ttest pools the variances; none uses the threshold alone.", &Settings::test),
        choiceSetting({"center", "measure"}, "Centre", "center", ".", &Settings::center),
        choiceSetting({"interval", "confidence"}, "Interval", "kind", " (mean ± 2 deviations).",
                      &Settings::interval),
        choiceSetting({"correction", "multitest"}, "Correction", "name",
                      "; over all paired cases of a comparison.", &Settings::correction, true),
        {.names = {"alpha", "significance"},
         .title = "Alpha",
         .valueName = "level",
         .help = "The risk of a false alarm that you accept; 0.05 by default.",
         .values = [](const Settings& settings) { return QStringList(exactNumber(settings.alpha)); },
         .take = takeAlpha,
         .numeric = true,
         .needsTest = true,
         .range = {{0.001, 0.5, 0.01, 3}}},
        {.names = {"threshold"},
         .title = "Threshold",
         .valueName = "percent",
         .help = "The smallest change that counts, in percent; 2 by default.",
         .values = [](const Settings& settings) { return QStringList(exactNumber(settings.threshold)); },
         .take = takeThreshold,
         .numeric = true,
         .range = {{0, 999, 1, 1, "%"}}},
        {.names = {"warmup"},
         .title = "Warm-up",
         .valueName = "count",
         .help = "Samples to drop from the front of each series, or auto. The default is auto under --test "
                 "auto, else 0.",
         .scope = Scope::Series,
         .values = warmupValues,
         .take = takeWarmup,
         .numeric = true},
        textSetting("filter", "regex", "Keep the cases whose suite or name matches this regular expression.",
                    &Settings::filter),
        pairSetting(renameList, "Renamed", "Replace OLD with NEW in the reference's names before pairing."),
        pairSetting(partList, "Parts paired by hand", "Pair the reference's layer or kernel OLD with NEW."),
        {.names = {"ignore"},
         .title = "Not paired by",
         .valueName = "keys",
         .help = "Pair cases that differ in these keys, or none. By default they are those that have one "
                 "value on each side.",
         .scope = Scope::Comparison,
         .values = ignoredValues,
         .take = takeIgnored},
        {.names = {"where"},
         .title = "Only",
         .valueName = "filters",
         .help = "Show only these cases, with the verdicts that they have among all: radix=2,elements>=16Mi "
                 "or verdict=regressed.",
         .scope = Scope::Comparison,
         .values = [](const Settings& settings) { return unlessEmpty(toString(settings.where)); },
         .take = takeWhere},
        {.names = {"group-by"},
         .title = "Grouped by",
         .valueName = "keys",
         .help = "A row for each value of one or two keys, such as transpose,size_band.",
         .scope = Scope::Comparison,
         .values = [](const Settings& settings) { return unlessEmpty(namesOf(settings.groupBy).join(',')); },
         .take = takeGroups},
        {.names = {"against"},
         .title = "Against",
         .valueName = "side",
         .help = "reference, or previous to compare each side with the one before it.",
         .scope = Scope::Comparison,
         .values = [](const Settings& settings) { return unlessEmpty(settings.chained ? "previous" : ""); },
         .take = takeAgainst},
    };
    return all;
}

const Setting& settingNamed(const QString& name)
{
    return *std::ranges::find(allSettings(), name,
                              [](const Setting& setting) { return setting.names.front(); });
}

QJsonObject settingsJson(const Settings& settings)
{
    QJsonObject json;
    for (const PairList* list : {&renameList, &partList}) {
        QJsonArray pairs;
        for (const Rename& pair : settings.*list->pairs)
            pairs << QJsonObject{{"from", pair.from}, {"to", pair.to}};
        json.insert(list->key, pairs);
    }
    for (const Setting& setting : allSettings()) {
        if (setting.repeats)
            continue;
        const QStringList values = setting.values(settings);
        const auto number = setting.numeric ? parseNumber(values.value(0)) : std::nullopt;
        json[setting.names.front()] = values.isEmpty() ? QJsonValue()
                                      : number         ? QJsonValue(*number)
                                                       : QJsonValue(values.front());
    }
    return json;
}

Settings settingsFromJson(const QJsonObject& json)
{
    Settings settings;
    for (const Setting& setting : allSettings()) {
        if (const QJsonValue value = json[setting.names.front()]; value.isString() || value.isDouble())
            std::ignore =
                setting.take(settings, value.isString() ? value.toString() : exactNumber(value.toDouble()));
    }
    settings.thresholdGiven = settings.threshold != Settings().threshold;
    for (const PairList* list : {&renameList, &partList}) {
        for (const QJsonValue pair : json[list->key].toArray())
            (settings.*list->pairs).push_back({pair["from"].toString(), pair["to"].toString()});
    }
    return settings;
}

QStringList toArguments(const Settings& settings, Scope scope)
{
    QStringList arguments;
    for (const Setting& setting : allSettings()) {
        const QStringList values = setting.values(settings);
        for (const QString& value :
             setting.scope <= scope && values != setting.values({}) ? values : QStringList())
            arguments << "--" + setting.names.front() << value;
    }
    return arguments;
}

} // namespace benchlens
