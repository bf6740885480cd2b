#include "app/options.h"

#include "core/readers/pathlayout.h"
#include "core/readers/tables/description.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>

namespace benchlens {

namespace {

/// Unlike QCommandLineParser::isSet, this may be asked about an option that the command does not have.
bool isGiven(const QCommandLineParser& parser, const QStringList& names)
{
    return std::ranges::any_of(parser.optionNames(),
                               [&](const QString& given) { return names.contains(given); });
}

} // namespace

void addCatalogueOption(QCommandLineParser& parser)
{
    parser.addOption({"catalogue",
                      "The catalogue to use; else BENCHLENS_CATALOGUE, else the one in your data folder.",
                      "file"});
}

void addRepositoryOption(QCommandLineParser& parser)
{
    parser.addOption({"repository",
                      "A git repository, from which a history takes the order and messages of its commits.",
                      "folder"});
}

void addReadOptions(QCommandLineParser& parser, const QString& moreOnLayout)
{
    parser.addOptions({
        {"layout",
         "What the parts of a path below the folder mean, such as '{target}/{version}/{suite}.csv'. * skips "
         "within a name, and ** skips folders." +
             moreOnLayout,
         "template"},
        {"column", mappingSyntax(), "mapping"},
        {"pattern",
         R"(Read logs by a regular expression whose named groups are columns, such as '(?<name>\w+): (?<time_ms>[\d.]+)'.)",
         "regex"},
        {"decimal", "The decimal mark of tables and CSV files, where it is ambiguous: point or comma.",
         "mark"},
        {"verbose", "List every skipped file and problem."},
    });
    addCatalogueOption(parser);
}

bool namesPathLayout(const QString& value)
{
    return value.isEmpty() || !std::ranges::all_of(value, [](QChar c) { return c.isLetter(); });
}

Result<ReadOptions> parseReadOptions(const QCommandLineParser& parser)
{
    ReadOptions options;
    for (const QString& layout : isGiven(parser, {"layout"}) ? parser.values("layout") : QStringList()) {
        if (const auto parsed = PathLayout::parse(layout); !parsed)
            return Failure(parsed.error());
        if (namesPathLayout(layout) || !isGiven(parser, {"profile"}))
            options.layout = layout;
    }
    if (!isGiven(parser, {"column", "decimal", "pattern"}))
        return options;
    return parseMappingArguments(parser.values("column"), parser.value("decimal"), parser.value("pattern"))
        .map([&](const QJsonObject& mapping) {
            return ReadOptions{{{"*", mapping}}, options.layout};
        });
}

void addSettingsOptions(QCommandLineParser& parser, Setting::Scope scope)
{
    for (const Setting& setting : allSettings()) {
        if (setting.scope <= scope)
            parser.addOption({setting.names, setting.help, setting.valueName});
    }
    if (scope == Setting::Scope::Comparison)
        parser.addOption(
            {{"l", "label"}, "The name to show for a side; once for each, the reference first.", "text"});
}

Result<Settings> parseSettings(const QCommandLineParser& parser)
{
    Settings settings;
    for (const Setting& setting : allSettings()) {
        const QStringList values =
            isGiven(parser, setting.names) ? parser.values(setting.names.front()) : QStringList();
        for (const QString& value : setting.repeats ? values : values.mid(values.size() - 1)) {
            if (const auto taken = setting.take(settings, value); !taken)
                return Failure(taken.error());
        }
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
    static const QStringList formats =
        QString("csv json html markdown pdf png svg jpg jpeg gif eps xlsx xls ods docx doc odt pptx rtf tex "
                "tsv xml yaml yml jsonl parquet zip gz")
            .split(' ');
    if (!allowed.contains(implied) && formats.contains(implied))
        return failure(
            QString("this command cannot write .%1; it writes %2. Name another file, or give --format")
                .arg(suffix, allowed.join(", ")));
    return allowed.contains(implied) ? implied : allowed.front();
}

} // namespace benchlens
