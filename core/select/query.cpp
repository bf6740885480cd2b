#include "core/select/query.h"

#include "core/model/files.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {

namespace {

const QString pooledFilter = QStringLiteral("reruns=pooled");

/// Splits at unescaped separators, and leaves the escapes in place.
QStringList splitUnescaped(const QString& text, QChar separator)
{
    QStringList parts = {QString()};
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == separator) {
            parts << QString();
            continue;
        }
        if (text[at] == u'\\' && at + 1 < text.size())
            parts.back() += text[at++];
        parts.back() += text[at];
    }
    return parts;
}

QString unescaped(QString text)
{
    static const QRegularExpression escape(R"(\\([,|\\]))");
    return text.replace(escape, R"(\1)");
}

QString escaped(QString text)
{
    static const QRegularExpression special(R"(([,|\\]))");
    return text.replace(special, R"(\\1)");
}

Result<Filter> parseFilter(const QString& text)
{
    const qsizetype equals = text.indexOf('=');
    const QString key = unescaped(text.left(equals)).trimmed();
    if (equals < 0 || key.isEmpty())
        return failure(QString("'%1' is not key=value; write a comma inside a value as \\,").arg(text));
    Filter filter{Field::named(key), {}};
    for (const QString& value : splitUnescaped(text.sliced(equals + 1), '|'))
        filter.values << unescaped(value);

    return filter;
}

bool equalIgnoringCase(QStringView a, QStringView b)
{
    return a.trimmed().compare(b.trimmed(), Qt::CaseInsensitive) == 0;
}

/// A date filter gives the leading fields, with any punctuation: "2022-03", "2022-03-28_16-58".
bool dateMatches(const QString& wanted, const QDateTime& date)
{
    static const QRegularExpression punctuation(R"(\D+)");
    const QStringList given = wanted.split(punctuation, Qt::SkipEmptyParts);
    const QStringList fields = date.toString("yyyy M d H m s").split(' ', Qt::SkipEmptyParts);
    if (given.isEmpty() || given.size() > fields.size())
        return wanted.isEmpty() && !date.isValid();
    return std::equal(given.begin(), given.end(), fields.begin(),
                      [](const QString& a, const QString& b) { return a.toInt() == b.toInt(); });
}

/// A folder stands for all below it too, unless "/." follows.
bool folderMatches(const QString& wanted, const QString& folder)
{
    const QString path = QDir::cleanPath("/" + wanted);
    return wanted.section('/', -1) == u"." ? path == '/' + folder : isWithin('/' + folder, path);
}

/// A run also answers to the label and the id that a copy of it would have had.
bool namesCopy(const RunInfo& run, const Field& field, const QString& wanted)
{
    return std::ranges::any_of(run.copies, [&](const QString& copy) {
        if (field == fields::label)
            return equalIgnoringCase(wanted, QFileInfo(copy).completeBaseName());
        return field == fields::run &&
               (wanted == runIdForKey(copy) ||
                wanted == runIdForKey(QString(run.key).replace(run.sources.value(0), copy)));
    });
}

bool runMatches(const RunInfo& run, const Field& field, const QString& wanted)
{
    if (field == fields::date)
        return dateMatches(wanted, run.date);
    if (field == fields::folder)
        return folderMatches(wanted, run.folder);
    return equalIgnoringCase(wanted, field.valueIn(run)) || namesCopy(run, field, wanted) ||
           ((field == fields::version || field == fields::target) && equalIgnoringCase(wanted, u"all"));
}

QStringView plainPrecision(QStringView word)
{
    static const std::pair<QStringView, QStringView> spellings[] = {
        {u"float", u"single"}, {u"fp32", u"single"}, {u"fp64", u"double"}, {u"fp16", u"half"}};
    for (const auto& [spelling, plain] : spellings) {
        if (equalIgnoringCase(word, spelling))
            return plain;
    }
    return word;
}

bool parameterMatches(const Parameter& parameter, const QString& wanted)
{
    if (parameter.key == u"precision")
        return equalIgnoringCase(plainPrecision(parameter.value), plainPrecision(wanted));
    if (equalIgnoringCase(parameter.value, wanted))
        return true;
    const auto number = parseNumber(wanted);
    return number && number == parameter.number();
}

bool caseMatches(const Case& item, const Filter& filter)
{
    if (filter.field == fields::suite || filter.field == fields::caseName)
        return filter.values.contains(filter.field.valueIn(item));
    if (filter.field == fields::metric) // It picks among the case's series, which pairing sees to.
        return true;
    const auto parameter = filter.field.findIn(item.parameters);
    return parameter && std::ranges::any_of(filter.values, [&](const QString& wanted) {
               return parameterMatches(*parameter, wanted) ||
                      (filter.field == fields::part && wanted == u"all");
           });
}

bool isOnRuns(const Filter& filter)
{
    return filter.field.isOfRun();
}

} // namespace

Result<Query> Query::parse(const QString& text)
{
    if (text.isEmpty())
        return failure(
            "the selection is empty: give PATH, PATH::key=value, or ::key=value for the catalogue");
    const qsizetype split = text.indexOf("::");
    Query query{.path = text.left(split)};
    if (split < 0)
        return query;
    for (const QString& part : splitUnescaped(text.sliced(split + 2), ',')) {
        if (part.trimmed().isEmpty())
            continue;
        if (part.trimmed() == pooledFilter) {
            query.pooled = true;
            continue;
        }
        const auto filter = parseFilter(part);
        if (!filter)
            return Failure(filter.error());
        if (!query.values(filter->field).isEmpty())
            return failure(QString("'%1' is given twice in %2; write %1=a|b to pick either value")
                               .arg(filter->field.name(), text));
        query.filters.push_back(*filter);
    }
    return query;
}

QString Query::toString() const
{
    QStringList parts;
    for (const Filter& filter : filters) {
        QStringList alternatives;
        std::ranges::transform(filter.values, std::back_inserter(alternatives), escaped);
        parts << escaped(filter.field.name()) + '=' + alternatives.join('|');
    }
    if (pooled)
        parts << pooledFilter;
    return parts.isEmpty() && !path.isEmpty() ? path : path + "::" + parts.join(',');
}

QStringList Query::values(const Field& field) const
{
    const auto found = std::ranges::find(filters, field, &Filter::field);
    return found == filters.end() ? QStringList() : found->values;
}

Query Query::with(const Field& field, const QStringList& values) const
{
    Query changed = *this;
    const auto found = std::ranges::find(changed.filters, field, &Filter::field);
    if (found != changed.filters.end())
        found->values = values;
    else
        changed.filters.push_back({field, values});
    std::erase_if(changed.filters, [](const Filter& filter) { return filter.values.isEmpty(); });
    return changed;
}

Query Query::ofRuns() const
{
    Query query = *this;
    std::erase_if(query.filters, std::not_fn(isOnRuns));
    return query;
}

Query Query::ofCases() const
{
    Query query = *this;
    std::erase_if(query.filters, isOnRuns);
    return query;
}

bool Query::matches(const RunInfo& run) const
{
    return std::ranges::all_of(filters, [&](const Filter& filter) {
        return !isOnRuns(filter) || std::ranges::any_of(filter.values, [&](const QString& v) {
            return runMatches(run, filter.field, v);
        });
    });
}

bool Query::matches(const Case& item) const
{
    return std::ranges::all_of(
        filters, [&](const Filter& filter) { return isOnRuns(filter) || caseMatches(item, filter); });
}

bool Query::matchesSuite(const QString& suite) const
{
    const QStringList wanted = values(fields::suite);
    return wanted.isEmpty() || wanted.contains(suite);
}

bool Query::filtersCases() const
{
    return !std::ranges::all_of(filters, isOnRuns);
}

} // namespace benchlens
