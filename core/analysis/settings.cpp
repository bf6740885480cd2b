#include "core/analysis/settings.h"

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
        {"bootstrap", "Bootstrap", "Where the true centre probably lies."},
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

QStringList toArguments(const Settings& settings)
{
    const Settings defaults;
    QStringList arguments;
    const auto add = [&](const char* option, bool differs, const QString& value) {
        if (differs)
            arguments << option << value;
    };
    add("--metric", !settings.metric.isEmpty(), settings.metric);
    add("--test", settings.test != defaults.test, choiceOf(settings.test).name);
    add("--center", settings.center != defaults.center, choiceOf(settings.center).name);
    add("--interval", settings.interval != defaults.interval, choiceOf(settings.interval).name);
    add("--correction", settings.correction != defaults.correction, choiceOf(settings.correction).name);
    add("--alpha", settings.alpha != defaults.alpha, exactNumber(settings.alpha));
    add("--threshold", settings.threshold != defaults.threshold, exactNumber(settings.threshold));
    add("--warmup", settings.warmup || settings.detectWarmup,
        settings.warmup ? QString::number(*settings.warmup) : "auto");
    add("--filter", !settings.filter.isEmpty(), settings.filter);
    for (const Rename& rename : settings.renames)
        arguments << "--rename" << QString(rename.from).replace("=", "\\=") + '=' + rename.to;
    return arguments;
}

} // namespace benchlens
