#include "core/analysis/selection.h"

#include <QSet>

#include <algorithm>
#include <map>

namespace benchlens {

namespace {

QStringList sorted(const QSet<QString>& values)
{
    QStringList list = values.values();
    std::ranges::sort(list, naturalLess);
    return list;
}

std::vector<Pick> picked(const Query& query, const std::vector<RunPtr>& runs)
{
    std::vector<Pick> picks;
    for (const RunPtr& run : runs) {
        if (!query.matches(run->info))
            continue;
        Pick pick{run, {}};
        for (const Case& item : run->cases) {
            if (query.matches(item))
                pick.cases.push_back(&item);
        }
        if (!pick.cases.empty())
            picks.push_back(std::move(pick));
    }
    return picks;
}

QString whatThereIs(const Selection& selection, const QString& key)
{
    if (isRunKey(key))
        return key + " can be " + listed(selection.runValues(key));
    if (key == u"suite")
        return "suite can be " + listed(selection.suites());
    QSet<QString> values;
    QSet<QString> keys = {"toolkit", "target", "version", "suite", "case", "run", "date", "label", "metric"};
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            if (key == u"case")
                values << item->name;
            for (const Parameter parameter : item->parameters) {
                keys << parameter.key.toString();
                if (parameter.key.compare(key, Qt::CaseInsensitive) == 0)
                    values << parameter.value.toString();
            }
        }
    }
    if (values.isEmpty())
        return QString("there is no key '%1'; the keys are %2").arg(key, sorted(keys).join(", "));
    return key + " can be " + listed(values.values());
}

/// Applies the filters one by one, to name the first that leaves nothing.
QString whyNothingMatches(const Query& query, const std::vector<RunPtr>& runs)
{
    Query partial;
    Selection before{.picks = picked(partial, runs)};
    for (const Filter& filter : query.filters) {
        partial.filters.push_back(filter);
        auto picks = picked(partial, runs);
        if (picks.empty() && !before.isEmpty()) {
            return QString("nothing matches %1=%2 in %3: %4")
                .arg(filter.key, filter.values.join('|'), query.toString(), whatThereIs(before, filter.key));
        }
        before.picks = std::move(picks);
    }
    return "there are no results in " + query.toString();
}

} // namespace

QStringList Selection::runValues(const QString& key) const
{
    QSet<QString> values;
    for (const Pick& pick : picks)
        values << runValue(pick.run->info, key);
    return sorted(values);
}

QStringList Selection::suites() const
{
    QSet<QString> names;
    for (const Pick& pick : picks) {
        for (const Case* item : pick.cases)
            names << item->suite;
    }
    return sorted(names);
}

Specs Selection::specs() const
{
    constexpr qsizetype most = 4;
    Specs specs;
    QHash<QString, QSet<QString>> values;
    for (const Pick& pick : picks) {
        specs.add(pick.run->info.specs);
        for (const Spec& fact : pick.run->info.specs)
            values[fact.key] << fact.value;
    }
    for (auto entry = values.cbegin(); entry != values.cend(); ++entry) {
        if (entry->size() > 1)
            specs.set({entry.key(),
                       sorted(*entry).mid(0, most).join(" | ") + (entry->size() > most ? " | …" : "")});
    }
    return specs;
}

QString listed(QStringList values)
{
    constexpr qsizetype most = 30;
    std::ranges::sort(values, naturalLess);
    for (QString& value : values) {
        if (value.isEmpty())
            value = "(none)";
    }
    const QString rest = values.size() > most ? QString(" and %1 more").arg(values.size() - most) : QString();
    return values.mid(0, most).join(", ") + rest;
}

Result<Selection> select(const Query& query, const std::vector<RunPtr>& runs)
{
    Selection selection{.query = query, .picks = picked(query, runs)};
    if (selection.isEmpty())
        return failure(whyNothingMatches(query, runs));
    return selection;
}

std::vector<Selection> splitByOrigin(const Selection& selection)
{
    if (selection.query.pooled)
        return {selection};
    const auto less = [](const QStringList& a, const QStringList& b) {
        return std::ranges::lexicographical_compare(a, b, naturalLess);
    };
    std::map<QStringList, Selection, decltype(less)> groups;
    for (const Pick& pick : selection.picks) {
        const RunInfo& run = pick.run->info;
        groups[{run.toolkit.toLower(), run.target.toLower(), run.version.toLower()}].picks.push_back(pick);
    }
    QStringList varyingKeys;
    std::ranges::copy_if(originKeys, std::back_inserter(varyingKeys),
                         [&](const QString& key) { return selection.runValues(key).size() > 1; });
    std::vector<Selection> parts;
    for (auto& [origin, part] : groups) {
        part.query = selection.query;
        for (const QString& key : varyingKeys)
            part.query = part.query.with(key, {runValue(part.picks.front().run->info, key)});
        parts.push_back(std::move(part));
    }
    return parts;
}

} // namespace benchlens
