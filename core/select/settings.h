#pragma once

#include "core/select/filter.h"

#include <QJsonObject>
#include <QStringList>

#include <functional>
#include <optional>
#include <vector>

namespace benchlens {

enum class Test { Auto, MannWhitney, Moods, Student, Welch, None };
enum class Center { Auto, Median, Mean, Min };
enum class Interval { Bootstrap, Stdev };
enum class Correction { BenjaminiHochberg, Holm, Bonferroni, None };

/// Replaces a substring of the reference's names before pairing.
struct Rename {
    QString from;
    QString to;

    bool operator==(const Rename&) const = default;
};

/// How to compare.
struct Settings {
    QString metric; ///< Empty for each case's primary metric; `a,b` or `all` for several.
    Test test = Test::Auto;
    Center center = Center::Auto;
    Interval interval = Interval::Bootstrap;
    Correction correction = Correction::BenjaminiHochberg;
    double alpha = 0.05;
    double threshold = 2;      ///< Percent.
    std::optional<int> warmup; ///< Samples to drop; absent means detect under Test::Auto, and 0 otherwise.
    bool detectWarmup = false; ///< Detect under a named test too.
    QString filter;            ///< A regular expression on suite and case.
    std::vector<Rename> renames;
    std::optional<Fields> ignored; ///< Left out of the pairing, in place of those that would be inferred.
    bool thresholdGiven = false;   ///< It then outranks that of a project file.
    Filters where;                 ///< The cases to show once all are judged, so that it alters no verdict.
    Fields groupBy;
    bool chained = false;            ///< Each candidate is compared with the side before it.
    std::vector<Rename> pairedParts; ///< Layers or kernels that the user paired, by their names.

    bool operator==(const Settings&) const = default;
};

/// One value of an option.
struct Choice {
    QString name; ///< On the command line and in files.
    QString title;
    QString explanation;
};

/// An option's values, in the order of its enum.
template <typename Option>
const std::vector<Choice>& choices();
template <>
const std::vector<Choice>& choices<Test>();
template <>
const std::vector<Choice>& choices<Center>();
template <>
const std::vector<Choice>& choices<Interval>();
template <>
const std::vector<Choice>& choices<Correction>();

template <typename Option>
const Choice& choiceOf(Option option)
{
    return choices<Option>()[static_cast<std::size_t>(option)];
}

template <typename Option>
std::optional<Option> optionNamed(const QString& name)
{
    for (std::size_t index = 0; index < choices<Option>().size(); ++index) {
        if (choices<Option>()[index].name.compare(name, Qt::CaseInsensitive) == 0)
            return static_cast<Option>(index);
    }
    return std::nullopt;
}

/// One member of Settings as options, files and controls know it.
struct Setting {
    /// What it applies to. Each scope includes those before it.
    enum class Scope { Series, Test, Comparison };
    /// For a control that holds a number.
    struct Range {
        double least = 0;
        double most = 0;
        double step = 1;
        int decimals = 0;
        QString suffix;
    };

    QStringList names; ///< The option; a second name is rocfft-perf's.
    QString title;
    QString valueName;
    QString help;
    Scope scope = Scope::Test;
    /// As the option would be given: once for each value, and not at all for none.
    std::function<QStringList(const Settings&)> values;
    std::function<Result<void>(Settings&, const QString&)> take;
    bool repeats = false;
    bool numeric = false;   ///< JSON holds its value as a number, where it is one.
    bool needsTest = false; ///< It means nothing when the threshold alone judges.
    std::vector<Choice> choices;
    std::optional<Range> range;
};

const std::vector<Setting>& allSettings();
/// By the name of its option, which must exist.
const Setting& settingNamed(const QString& name);

QJsonObject settingsJson(const Settings& settings);
/// What is absent or wrong stays at its default.
Settings settingsFromJson(const QJsonObject& json);
/// The options that differ from the defaults, as command-line arguments.
QStringList toArguments(const Settings& settings, Setting::Scope scope = Setting::Scope::Comparison);

} // namespace benchlens
