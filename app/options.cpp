#include "app/options.h"

#include "core/model/numbers.h"
#include "core/readers/tables/mapping.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>

namespace benchlens {

namespace {

// The second names are rocfft-perf's.
const QStringList testNames = {"test", "method"};
const QStringList centerNames = {"center", "measure"};
const QStringList intervalNames = {"interval", "confidence"};
const QStringList correctionNames = {"correction", "multitest"};
const QStringList alphaNames = {"alpha", "significance"};

/// Unlike QCommandLineParser::isSet, this may be asked about an option that the command does not have.
bool isGiven(const QCommandLineParser& parser, const QStringList& names)
{
    return std::ranges::any_of(parser.optionNames(),
                               [&](const QString& given) { return names.contains(given); });
}

template <typename Option>
QString namesOf()
{
    QStringList names;
    for (const Choice& choice : choices<Option>())
        names << choice.name;
    return names.join(", ");
}

template <typename Option>
Result<void> readChoice(const QCommandLineParser& parser, const QStringList& names, Option& option)
{
    if (!isGiven(parser, names))
        return {};
    const QString& name = names.front();
    const auto chosen = optionNamed<Option>(parser.value(name));
    if (!chosen)
        return failure(
            QString("--%1 cannot be '%2'; choose from %3").arg(name, parser.value(name), namesOf<Option>()));
    option = *chosen;
    return {};
}

Result<void> readAlpha(const QCommandLineParser& parser, Settings& settings)
{
    if (!isGiven(parser, alphaNames))
        return {};
    settings.alpha = parseNumber(parser.value("alpha")).value_or(missing);
    if (!(settings.alpha > 0 && settings.alpha < 1))
        return failure(QString("--alpha must be a number between 0 and 1, such as 0.05, not '%1'")
                           .arg(parser.value("alpha")));
    return {};
}

Result<void> readThreshold(const QCommandLineParser& parser, Settings& settings)
{
    if (!isGiven(parser, {"threshold"}))
        return {};
    const QString given = parser.value("threshold");
    settings.threshold = parseNumber(given.endsWith('%') ? given.chopped(1) : given).value_or(missing);
    if (!std::isfinite(settings.threshold) || settings.threshold < 0)
        return failure(
            QString("--threshold must be a percentage of 0 or more, such as 2.5, not '%1'").arg(given));
    return {};
}

Result<void> readWarmup(const QCommandLineParser& parser, Settings& settings)
{
    const QString given = parser.value("warmup");
    settings.detectWarmup = given.compare("auto", Qt::CaseInsensitive) == 0;
    if (!parser.isSet("warmup") || settings.detectWarmup)
        return {};
    bool isCount = false;
    settings.warmup = given.toInt(&isCount);
    if (!isCount || *settings.warmup < 0)
        return failure(QString("--warmup must be auto or a number of samples, not '%1'").arg(given));
    return {};
}

Result<void> readRenames(const QCommandLineParser& parser, Settings& settings)
{
    static const QRegularExpression unescapedEquals(R"((?<!\\)=)");
    for (const QString& given : isGiven(parser, {"rename"}) ? parser.values("rename") : QStringList()) {
        const qsizetype equals = given.indexOf(unescapedEquals);
        if (equals <= 0)
            return failure(QString("--rename must be OLD=NEW, not '%1'").arg(given));
        settings.renames.push_back(
            {given.left(equals).replace("\\=", "="), given.sliced(equals + 1).replace("\\=", "=")});
    }
    return {};
}

} // namespace

void addCatalogueOption(QCommandLineParser& parser)
{
    parser.addOption({"catalogue",
                      "The catalogue to use; else BENCHLENS_CATALOGUE, else the one in your data folder.",
                      "file"});
}

void addReadOptions(QCommandLineParser& parser)
{
    parser.addOptions({
        {"column", mappingSyntax(), "mapping"},
        {"decimal", "The decimal mark of plain tables, where it is ambiguous: point or comma.", "mark"},
        {"verbose", "List every skipped file and problem."},
    });
    addCatalogueOption(parser);
}

Result<ReadOptions> parseReadOptions(const QCommandLineParser& parser)
{
    if (!isGiven(parser, {"column", "decimal"}))
        return ReadOptions();
    return parseMappingArguments(parser.values("column"), parser.value("decimal"))
        .map([](const QJsonObject& mapping) {
            return ReadOptions{{{"*", mapping}}};
        });
}

void addSeriesOptions(QCommandLineParser& parser)
{
    parser.addOptions({
        {"metric", "One of the metrics that `stats` lists. Comparisons take the primary one by default.",
         "name"},
        {"filter", "Keep the cases whose suite or name matches this regular expression.", "regex"},
        {"warmup",
         "Samples to drop from the front of each series, or auto. The default is auto under --test auto, "
         "else 0.",
         "count"},
    });
}

void addSettingsOptions(QCommandLineParser& parser)
{
    addSeriesOptions(parser);
    parser.addOptions({
        {testNames, namesOf<Test>() + ". ttest pools the variances; none uses the threshold alone.", "test"},
        {centerNames, namesOf<Center>() + '.', "center"},
        {intervalNames, namesOf<Interval>() + " (mean ± 2 deviations).", "kind"},
        {correctionNames, namesOf<Correction>() + "; over all paired cases of a comparison.", "name"},
        {alphaNames, "The significance level; 0.05 by default.", "level"},
        {"threshold", "The smallest change that counts, in percent; 2 by default.", "percent"},
    });
}

void addComparisonOptions(QCommandLineParser& parser)
{
    addSettingsOptions(parser);
    parser.addOptions({
        {"rename", "Replace OLD with NEW in the reference's names before pairing. May be repeated.",
         "OLD=NEW"},
        {{"l", "label"}, "The name to show for a side; once for each, the reference first.", "text"},
    });
}

Result<Settings> parseSettings(const QCommandLineParser& parser)
{
    Settings settings{.metric = parser.value("metric"), .filter = parser.value("filter")};
    for (const Result<void>& read :
         {readChoice(parser, testNames, settings.test), readChoice(parser, centerNames, settings.center),
          readChoice(parser, intervalNames, settings.interval),
          readChoice(parser, correctionNames, settings.correction), readAlpha(parser, settings),
          readThreshold(parser, settings), readWarmup(parser, settings), readRenames(parser, settings)}) {
        if (!read)
            return Failure(read.error());
    }
    return settings;
}

void addOutputOptions(QCommandLineParser& parser, const QStringList& formats)
{
    if (!formats.isEmpty())
        parser.addOption(
            {"format", formats.join(", ") + ". By default the suffix of --output decides.", "format"});
    parser.addOption({{"o", "output"}, "Write the result to this file.", "file"});
}

Result<QString> chosenFormat(const QCommandLineParser& parser, const QStringList& allowed)
{
    static const QHash<QString, QString> bySuffix = {{"md", "markdown"}, {"htm", "html"}, {"txt", "table"}};
    if (parser.isSet("format")) {
        QString given = parser.value("format").toLower();
        if (!allowed.contains(given))
            return failure(QString("--format cannot be '%1'; choose from %2").arg(given, allowed.join(", ")));
        return given;
    }
    const QString suffix = QFileInfo(parser.value("output")).suffix().toLower();
    const QString implied = bySuffix.value(suffix, suffix);
    return allowed.contains(implied) ? implied : allowed.front();
}

} // namespace benchlens
