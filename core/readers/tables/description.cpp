#include "core/readers/tables/description.h"
#include "core/readers/records/sources.h"
#include "core/readers/tables/heading.h"

#include <QCryptographicHash>

namespace benchlens {

namespace {

const QStringList directionNames = {"lower", "higher", ""};
const QStringList decimalNames = {"", "point", "comma"};

template <typename Enum>
std::optional<Enum> enumNamed(const QStringList& names, const QString& name)
{
    const qsizetype index = names.indexOf(name.trimmed().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<Enum>(index));
}

/// "ROLE[:UNIT[:lower|higher]]".
QString choiceText(const ColumnChoice& choice)
{
    QStringList parts = {columnRoleNames()[int(choice.role)], choice.unit,
                         directionNames[int(choice.better)]};
    while (parts.back().isEmpty())
        parts.removeLast();
    return parts.join(':') + (choice.name.isEmpty() ? QString() : " as " + choice.name);
}

/// The choice for a key such as "{stat}_ttft_ms", with the role that the statistic has.
std::optional<ColumnChoice> choiceOfStatistic(const QMap<QString, ColumnChoice>& fields, const QString& key)
{
    static const QRegularExpression statistic(
        R"((?<![^_])(mean|avg|median|std|min|max|p\d+(\.\d+)?)(?![^_]))");
    const QRegularExpressionMatch match = statistic.match(key);
    const auto found = fields.constFind(QString(key).replace(statistic, "{stat}"));
    if (!match.hasMatch() || found == fields.cend())
        return std::nullopt;
    ColumnChoice choice = *found;
    choice.role = tables::roleOfStatistic(match.captured());
    if (choice.role == ColumnRole::Automatic) {
        choice.role = ColumnRole::Metric;
        choice.name += choice.name.isEmpty() ? QString() : '.' + match.captured();
    }
    return choice;
}

bool fitsStars(const QString& key, const QString& stars)
{
    const QStringList parts = stars.split('*');
    return parts.size() > 1 && key.startsWith(parts.front()) && key.endsWith(parts.back()) &&
           std::ranges::all_of(parts, [&](const QString& part) { return key.contains(part); });
}

} // namespace

Result<ColumnChoice> parseColumnChoice(const QString& text)
{
    QStringList parts = text.section(" as ", 0, 0).split(':');
    if (parts.size() > 3)
        return failure("write NAME=ROLE[:UNIT[:lower|higher]][ as NEW_NAME]");
    // A direction in the unit's place can mean nothing else.
    if (parts.size() == 2 && enumNamed<Better>(directionNames, parts[1]))
        parts.insert(1, QString());
    const auto role = enumNamed<ColumnRole>(columnRoleNames(), parts[0]);
    if (!role)
        return failure("the role must be one of " + columnRoleNames().join(", "));
    const auto better = enumNamed<Better>(directionNames, parts.value(2));
    if (!better)
        return failure("the direction must be lower or higher");
    ColumnChoice choice{*role, parts.value(1).trimmed(), *better};
    if (*role != ColumnRole::Automatic && !holdsValues(*role) && choice != ColumnChoice{.role = *role})
        return failure("only a column of values has a unit and a direction");
    choice.name = text.section(" as ", 1).trimmed();
    return choice;
}

const QStringList& columnRoleNames()
{
    static const QStringList names = {
        "auto", "ignore", "name",   "suite",  "parameter", "setting", "toolkit",  "target",  "version",
        "run",  "date",   "status", "metric", "sample",    "cases",   "versions", "targets", "metric-name",
        "unit", "mean",   "median", "stddev", "min",       "max",     "count"};
    return names;
}

bool holdsValues(ColumnRole role)
{
    return (role >= ColumnRole::Metric && role <= ColumnRole::Targets) ||
           (role >= ColumnRole::Mean && role <= ColumnRole::Max);
}

std::optional<ColumnChoice> Description::choiceFor(const QString& header) const
{
    if (const auto own = columns.constFind(columnKey(header)); own != columns.cend())
        return *own;
    if (fields.isEmpty())
        return std::nullopt;
    const QString key = fieldKey(header);
    auto choice = fields.contains(key) ? fields[key] : choiceOfStatistic(fields, key);
    for (auto field = fields.begin(); field != fields.end() && !choice; ++field) {
        if (fitsStars(key, field.key()))
            choice = *field;
    }
    // Tools change their units, and say so.
    if (QString text = header; choice && tables::takeBracketedUnit(text))
        choice->unit.clear();
    return choice;
}

void Description::overrideWith(const Description& other)
{
    columns.insert(other.columns);
    fields.insert(other.fields);
    decimal = other.decimal == DecimalMark::Automatic ? decimal : other.decimal;
    others = other.others == ColumnRole::Automatic ? others : other.others;
    pattern = other.pattern.isEmpty() ? pattern : other.pattern;
}

QJsonObject Description::toJson() const
{
    QJsonObject choices;
    for (const auto& [key, choice] : columns.asKeyValueRange())
        choices.insert(key, choiceText(choice));
    QJsonObject json;
    if (!choices.isEmpty())
        json.insert("columns", choices);
    if (decimal != DecimalMark::Automatic)
        json.insert("decimal", decimalNames[int(decimal)]);
    if (!pattern.isEmpty())
        json.insert("pattern", pattern);
    return json;
}

Description Description::fromJson(const QJsonObject& json)
{
    Description mapping{.pattern = json["pattern"].toString()};
    const QJsonObject choices = json["columns"].toObject();
    for (auto entry = choices.begin(); entry != choices.end(); ++entry) {
        if (const auto choice = parseColumnChoice(entry->toString()))
            mapping.columns.insert(entry.key(), *choice);
    }
    mapping.decimal =
        enumNamed<DecimalMark>(decimalNames, json["decimal"].toString()).value_or(DecimalMark::Automatic);
    return mapping;
}

Description Description::inForce(const ReadOptions& options, const QString& signature)
{
    Description mapping = fromJson(options.tableMappings[signature].toObject());
    mapping.overrideWith(fromJson(options.tableMappings["*"].toObject()));
    return mapping;
}

QStringList Description::arguments() const
{
    QStringList result;
    if (!pattern.isEmpty())
        result << "--pattern" << pattern;
    for (const auto& [key, choice] : columns.asKeyValueRange())
        result << "--column" << key + '=' + choiceText(choice);
    if (decimal != DecimalMark::Automatic)
        result << "--decimal" << decimalNames[int(decimal)];
    return result;
}

QString columnKey(const QString& header)
{
    return header.simplified().toLower();
}

QString fieldKey(const QString& header)
{
    static const QRegularExpression brackets(R"([(\[][^()\[\]]*[)\]])");
    static const QRegularExpression gaps(R"((?:[^\pL\d{}*=.]|(?<!\d)\.|\.(?!\d))+)");
    return header.toLower().remove(brackets).split(gaps, Qt::SkipEmptyParts).join('_');
}

QString tableSignature(const QStringList& headers)
{
    QStringList keys;
    for (const QString& header : headers)
        keys << columnKey(header);
    keys.sort();
    return QCryptographicHash::hash(keys.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
}

Result<QJsonObject> parseMappingArguments(const QStringList& columnArguments, const QString& decimal,
                                          const QString& pattern)
{
    Description mapping{.pattern = pattern};
    if (const auto compiled = tables::compileLogPattern(pattern); !compiled && !pattern.isEmpty())
        return failure("--pattern: " + compiled.error().message);
    for (const QString& argument : columnArguments) {
        const qsizetype equals = argument.lastIndexOf('=');
        const auto choice = equals > 0 ? parseColumnChoice(argument.sliced(equals + 1))
                                       : failure("write NAME=ROLE[:UNIT[:lower|higher]][ as NEW_NAME]");
        if (!choice)
            return failure("--column '" + argument + "': " + choice.error().message);
        mapping.columns.insert(columnKey(argument.first(equals)), *choice);
    }
    const auto mark = enumNamed<DecimalMark>(decimalNames, decimal);
    if (!mark)
        return failure("--decimal takes point or comma, not '" + decimal + "'");
    mapping.decimal = *mark;
    return mapping.toJson();
}

QString mappingSyntax()
{
    return "Say what a table's column holds, as NAME=ROLE[:UNIT[:lower|higher]][ as NEW_NAME], for example "
           "'time=metric:ms'; NAME * means all other columns of values, and ROLE is one of " +
           columnRoleNames().join(", ") + '.';
}

QString shellQuoted(const QString& argument)
{
    const auto plain = [](QChar c) { return c.isLetterOrNumber() || c == '-'; };
    return std::ranges::all_of(argument, plain) ? argument
                                                : '\'' + QString(argument).replace("'", R"('\'')") + '\'';
}

Diagnostic mappingProblem(const QString& file, int line, const QString& cause, const QString& arguments)
{
    return {file, line, cause + "; settle it with " + arguments + ", or in File > Import Table", cause};
}

} // namespace benchlens
