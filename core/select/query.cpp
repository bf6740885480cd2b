#include "core/select/query.h"

#include <algorithm>

namespace benchlens {

namespace {

const QString pooledFilter = QStringLiteral("reruns=pooled");

auto equalityOf(const Field& field)
{
    return
        [&field](const Filter& filter) { return filter.field == field && filter.op == Filter::Op::Equals; };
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
    for (const QString& part : splitFilters(text.sliced(split + 2))) {
        const auto filter = Filter::parse(part);
        if (!filter)
            return Failure(filter.error());
        if (filter->toString().trimmed() == pooledFilter) {
            query.pooled = true;
            continue;
        }
        if (filter->op == Filter::Op::Equals && !query.values(filter->field).isEmpty())
            return failure(QString("'%1' is given twice in %2; write %1=a|b to pick either value")
                               .arg(filter->field.name(), text));
        query.filters.push_back(*filter);
    }
    return query;
}

QString Query::toString() const
{
    QStringList parts;
    std::ranges::transform(filters, std::back_inserter(parts), &Filter::toString);
    if (pooled)
        parts << pooledFilter;
    return parts.isEmpty() && !path.isEmpty() ? path : path + "::" + parts.join(',');
}

QStringList Query::values(const Field& field) const
{
    const auto found = std::ranges::find_if(filters, equalityOf(field));
    return found == filters.end() ? QStringList() : found->values;
}

Query Query::with(const Field& field, const QStringList& values) const
{
    Query changed = *this;
    const auto found = std::ranges::find_if(changed.filters, equalityOf(field));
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
    return std::ranges::all_of(
        filters, [&](const Filter& filter) { return !isOnRuns(filter) || filter.matches(run); });
}

bool Query::matches(const Case& item) const
{
    return passes(item, filters);
}

bool Query::matchesSuite(const QString& suite) const
{
    return std::ranges::all_of(filters, [&](const Filter& filter) {
        return filter.field != fields::suite || filter.accepts(suite);
    });
}

bool Query::filtersBy(const Field& field) const
{
    return std::ranges::count(filters, field, &Filter::field) > 0;
}

bool Query::filtersCases() const
{
    return !std::ranges::all_of(filters, isOnRuns);
}

} // namespace benchlens
