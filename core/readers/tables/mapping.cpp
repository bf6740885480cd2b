#include "core/readers/tables/mapping.h"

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
    return parts.join(':');
}

Result<ColumnChoice> parseChoice(const QString& text)
{
    QStringList parts = text.split(':');
    if (parts.size() > 3)
        return failure("write NAME=ROLE[:UNIT[:lower|higher]]");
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
    return choice;
}

} // namespace

const QStringList& columnRoleNames()
{
    static const QStringList names = {"auto",   "ignore",  "name",     "suite",   "parameter",   "toolkit",
                                      "target", "version", "run",      "date",    "status",      "metric",
                                      "sample", "cases",   "versions", "targets", "metric-name", "unit",
                                      "mean",   "median",  "stddev",   "min",     "max",         "count"};
    return names;
}

bool holdsValues(ColumnRole role)
{
    return (role >= ColumnRole::Metric && role <= ColumnRole::Targets) ||
           (role >= ColumnRole::Mean && role <= ColumnRole::Max);
}

QJsonObject TableMapping::toJson() const
{
    QJsonObject choices;
    for (const auto& [key, choice] : columns.asKeyValueRange())
        choices.insert(key, choiceText(choice));
    QJsonObject json;
    if (!choices.isEmpty())
        json.insert("columns", choices);
    if (decimal != DecimalMark::Automatic)
        json.insert("decimal", decimalNames[int(decimal)]);
    return json;
}

TableMapping TableMapping::fromJson(const QJsonObject& json)
{
    TableMapping mapping;
    const QJsonObject choices = json["columns"].toObject();
    for (auto entry = choices.begin(); entry != choices.end(); ++entry) {
        if (const auto choice = parseChoice(entry->toString()))
            mapping.columns.insert(entry.key(), *choice);
    }
    mapping.decimal =
        enumNamed<DecimalMark>(decimalNames, json["decimal"].toString()).value_or(DecimalMark::Automatic);
    return mapping;
}

TableMapping TableMapping::inForce(const ReadOptions& options, const QString& signature)
{
    TableMapping mapping = fromJson(options.tableMappings[signature].toObject());
    const TableMapping everywhere = fromJson(options.tableMappings["*"].toObject());
    mapping.columns.insert(everywhere.columns);
    if (everywhere.decimal != DecimalMark::Automatic)
        mapping.decimal = everywhere.decimal;
    return mapping;
}

QStringList TableMapping::arguments() const
{
    QStringList result;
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

QString tableSignature(const QStringList& headers)
{
    QStringList keys;
    for (const QString& header : headers)
        keys << columnKey(header);
    keys.sort();
    return QCryptographicHash::hash(keys.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
}

Result<QJsonObject> parseMappingArguments(const QStringList& columnArguments, const QString& decimal)
{
    TableMapping mapping;
    for (const QString& argument : columnArguments) {
        const qsizetype equals = argument.lastIndexOf('=');
        const auto choice = equals > 0 ? parseChoice(argument.sliced(equals + 1))
                                       : failure("write NAME=ROLE[:UNIT[:lower|higher]]");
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
    return "Say what a table's column holds, as NAME=ROLE[:UNIT[:lower|higher]], for example "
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
