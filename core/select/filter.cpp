#include "core/select/filter.h"

#include "core/model/derivedfields.h"
#include "core/model/files.h"
#include "core/model/units.h"

#include <algorithm>
#include <compare>

namespace benchlens {
namespace {

using enum Filter::Op;

/// In the order of Filter::Op.
const QStringList& signs()
{
    static const QStringList all = {"=", ">=", "<=", ">", "<", "~"};
    return all;
}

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

bool equalIgnoringCase(QStringView a, QStringView b)
{
    return a.trimmed().compare(b.trimmed(), Qt::CaseInsensitive) == 0;
}

/// A date filter gives the leading fields, with any punctuation: "2022-03", "2022-03-28_16-58".
std::partial_ordering orderOfDate(const QDateTime& date, const QString& wanted)
{
    static const QRegularExpression punctuation(R"(\D+)");
    const QStringList given = wanted.split(punctuation, Qt::SkipEmptyParts);
    const QStringList fields = date.toString("yyyy M d H m s").split(' ', Qt::SkipEmptyParts);
    if (given.isEmpty() || given.size() > fields.size())
        return wanted.isEmpty() && !date.isValid() ? std::partial_ordering::equivalent
                                                   : std::partial_ordering::unordered;
    return std::lexicographical_compare_three_way(
        fields.begin(), fields.begin() + given.size(), given.begin(), given.end(),
        [](const QString& a, const QString& b) { return a.toInt() <=> b.toInt(); });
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
        return std::is_eq(orderOfDate(run.date, wanted));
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

/// "3.8" also stands for "rocm3.8".
std::partial_ordering orderOfName(const QString& name, const QString& wanted)
{
    static const QRegularExpression prefix(R"(^\D+)");
    const QString own = wanted.contains(prefix) ? name.toLower() : name.toLower().remove(prefix);
    if (own.isEmpty())
        return std::partial_ordering::unordered;
    return naturalLess(wanted.toLower(), own) <=> naturalLess(own, wanted.toLower());
}

bool isWithinBound(std::partial_ordering order, Filter::Op op)
{
    if (std::is_eq(order))
        return op == AtLeast || op == AtMost;
    return op == AtLeast || op == Above ? std::is_gt(order) : std::is_lt(order);
}

bool equalsAny(const Filter& filter, QStringView value)
{
    if (filter.field == fields::suite || filter.field == fields::caseName)
        return filter.values.contains(value);
    const bool isPrecision = filter.field.name().compare(u"precision", Qt::CaseInsensitive) == 0;
    return std::ranges::any_of(filter.values, [&](const QString& wanted) {
        if (isPrecision)
            return equalIgnoringCase(plainPrecision(value), plainPrecision(wanted));
        if (equalIgnoringCase(value, wanted) || (filter.field == fields::part && wanted == u"all"))
            return true;
        const auto number = parseSize(wanted);
        return number && number == parseNumber(value);
    });
}

/// Where the sign is, and its length. A lone < or > counts only before a number, since names hold them.
QRegularExpressionMatch signIn(const QString& text)
{
    static const QRegularExpression sign(R"(>=|<=|=|~|[<>](?=\s*-?\d[^<>=]*$))");
    return sign.match(text);
}

} // namespace

Result<Filter> Filter::parse(const QString& text)
{
    const QRegularExpressionMatch sign = signIn(text);
    const QString key = unescaped(text.left(sign.capturedStart())).trimmed();
    if (!sign.hasMatch() || key.isEmpty())
        return failure(QString("'%1' is not key=value; write a comma inside a value as \\,").arg(text));
    Filter filter{Field::named(key), {}, static_cast<Op>(signs().indexOf(sign.captured()))};
    const QString rest = text.sliced(sign.capturedEnd());
    if (filter.op == Equals) {
        for (const QString& value : splitUnescaped(rest, '|'))
            filter.values << unescaped(value);
        return filter;
    }
    if (filter.field == fields::metric)
        return failure(QString("'%1' cannot be used: a metric is picked by its name").arg(text));
    filter.values << (filter.op == Matches ? QString(rest).replace("\\,", ",") : unescaped(rest).trimmed());
    if (filter.op == Matches)
        filter.pattern.setPattern(filter.values.front());
    else if (!filter.field.isOfRun() && !parseSize(filter.values.front()))
        return failure(QString("'%1' needs a number, such as 4096 or 16Mi").arg(text));
    if (!filter.pattern.isValid())
        return failure(QString("'%1' has no regular expression: %2").arg(text, filter.pattern.errorString()));
    return filter;
}

QString Filter::toString() const
{
    QStringList texts;
    for (const QString& value : values)
        texts << (op == Matches ? QString(value).replace(",", "\\,") : escaped(value));
    QString key = escaped(field.name());
    // Or it would join the sign.
    if (key.endsWith('<') || key.endsWith('>'))
        key += ' ';
    return op == Mentions ? texts.front() : key + signs()[static_cast<qsizetype>(op)] + texts.join('|');
}

bool Filter::accepts(QStringView value) const
{
    switch (op) {
    case Equals: return equalsAny(*this, value);
    case Matches: return pattern.match(value).hasMatch();
    case Mentions: return value.contains(values.front(), Qt::CaseInsensitive);
    default: return isWithinBound(elementsOf(value) <=> parseSize(values.front()).value_or(missing), op);
    }
}

bool Filter::matches(const RunInfo& run) const
{
    if (op == Equals)
        return std::ranges::any_of(values,
                                   [&](const QString& value) { return runMatches(run, field, value); });
    if (op == Matches)
        return accepts(field.valueIn(run));
    return isWithinBound(field == fields::date ? orderOfDate(run.date, values.front())
                                               : orderOfName(field.valueIn(run), values.front()),
                         op);
}

bool Filter::matches(const Case& item) const
{
    if (op == Mentions)
        return accepts(item.suite) || accepts(item.name) || accepts(item.parameters.packed());
    if (field == fields::metric) // It picks among the case's series, which pairing sees to.
        return true;
    return std::ranges::any_of(valuesIn(item, field),
                               [this](const QString& value) { return accepts(value); });
}

QStringList splitFilters(const QString& text)
{
    QStringList parts = splitUnescaped(text, ',');
    parts.removeIf([](const QString& part) { return part.trimmed().isEmpty(); });
    return parts;
}

Result<Filters> parseCaseFilters(const QString& text)
{
    Filters filters;
    for (const QString& part : splitFilters(text)) {
        if (!signIn(part).hasMatch()) {
            for (const QString& word : unescaped(part).simplified().split(' '))
                filters.push_back({fields::caseName, {word}, Mentions});
            continue;
        }
        auto filter = Filter::parse(part.trimmed());
        if (!filter)
            return Failure(filter.error());
        if (filter->field.name().endsWith('!'))
            return failure(QString("'%1' cannot be used: list the values to keep, as in key=a|b").arg(part));
        if (filter->field.isOfRun())
            return failure(
                QString("'%1' picks runs, which is for the sides to do; this filter picks cases").arg(part));
        if (filter->op == Equals)
            std::ranges::transform(filter->values, filter->values.begin(),
                                   [](const QString& value) { return value.trimmed(); });
        filters.push_back(*filter);
    }
    return filters;
}

QString toString(const Filters& filters)
{
    QStringList parts;
    std::ranges::transform(filters, std::back_inserter(parts), &Filter::toString);
    return parts.join(',');
}

bool passes(const Case& item, const Filters& filters)
{
    return std::ranges::all_of(
        filters, [&](const Filter& filter) { return filter.field.isOfRun() || filter.matches(item); });
}

Filters narrowedBy(Filters filters, const Filters& more)
{
    std::erase_if(filters, [&](const Filter& earlier) {
        return std::ranges::any_of(more, [&](const Filter& later) {
            return later == earlier || (later.field == earlier.field && later.op == earlier.op &&
                                        later.op != Matches && later.op != Mentions);
        });
    });
    filters.insert(filters.end(), more.begin(), more.end());
    return filters;
}

} // namespace benchlens
