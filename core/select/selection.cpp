#include "core/select/selection.h"

#include "core/model/derivedfields.h"
#include "core/model/parallel.h"
#include "core/select/derived.h"
#include "core/select/reruns.h"
#include "core/select/versionorder.h"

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
        if (query.matches(run->info))
            picks.push_back({run});
    }
    return picks;
}

void pickCases(const Query& query, std::vector<Pick>& picks)
{
    for (Pick& pick : picks) {
        for (const Case& item : pick.run->cases) {
            if (query.matches(item))
                pick.cases.push_back(&item);
        }
    }
    std::erase_if(picks, [](const Pick& pick) { return pick.cases.empty(); });
}

bool anyCase(const std::vector<RunPtr>& runs, const std::function<bool(const RunInfo&, const Case&)>& holds)
{
    return std::ranges::any_of(runs, [&](const RunPtr& run) {
        return std::ranges::any_of(run->cases, [&](const Case& item) { return holds(run->info, item); });
    });
}

/// A field's name that picks nothing as that field means the parameter of that name, if there is one:
/// `metric=l2`.
Query withParametersMeant(Query query, const std::vector<RunPtr>& runs)
{
    for (Filter& filter : query.filters) {
        if (filter.field.kind() >= Field::Kind::Part)
            continue;
        const Query asField{.filters = {filter}};
        const auto picksField = [&](const RunInfo& run, const Case& item) {
            return filter.field == fields::metric ? metricNamed(run, item, filter.values.front()).has_value()
                                                  : asField.matches(run) && asField.matches(item);
        };
        Query asParameter = asField;
        asParameter.filters.front().field = Field::parameter(filter.field.name());
        if (!anyCase(runs, picksField) &&
            anyCase(runs, [&](const RunInfo&, const Case& item) { return asParameter.matches(item); }))
            filter = asParameter.filters.front();
    }
    return query;
}

/// Each part becomes a case of its own, with its name as the part.
RunPtr withParts(const RunPtr& run)
{
    Run parted{run->info, run->cases};
    for (const Case& whole : run->cases) {
        QHash<QString, std::size_t> places;
        for (const Part& layer : whole.parts) {
            const std::size_t place =
                *places.insert(layer.name, places.value(layer.name, parted.cases.size()));
            if (place == parted.cases.size()) {
                parted.cases.push_back({.suite = whole.suite,
                                        .name = whole.name + ": " + layer.name,
                                        .suiteFamily = whole.suiteFamily,
                                        .family = whole.family,
                                        .parameters = whole.parameters,
                                        .series = {{metrics::time()}},
                                        .file = whole.file,
                                        .line = whole.line});
                parted.cases.back().parameters.set(fields::part.name(), layer.name);
            }
            addTimesOf(layer, parted.cases[place].series.front().samples);
        }
    }
    return std::make_shared<const Run>(std::move(parted));
}

/// Applies the filters one by one, to name the first that leaves nothing.
QString whyNothingMatches(const Query& query, const std::vector<RunPtr>& runs)
{
    Query partial;
    Selection before{.picks = picked(partial, runs)};
    pickCases(partial, before.picks);
    for (const Filter& filter : query.filters) {
        partial.filters.push_back(filter);
        auto picks = picked(partial, runs);
        pickCases(partial, picks);
        if (picks.empty() && !before.isEmpty()) {
            return QString("nothing matches %1 in %2: %3")
                .arg(filter.toString(), query.toString(), whatThereIs(before, filter.field));
        }
        before.picks = std::move(picks);
    }
    return "there are no results in " + query.toString();
}

Result<Selection> withCases(Selection selection, const std::vector<RunPtr>& offered)
{
    const Query& query = selection.query;
    if (query.values(fields::metric).size() > 1)
        return failure("a selection can name only one metric");
    std::vector<RunPtr> runs;
    runs.reserve(selection.picks.size());
    for (Pick& pick : selection.picks) {
        if (query.filtersBy(fields::part))
            pick.run = withParts(pick.run);
        runs.push_back(pick.run);
    }
    pickCases(query, selection.picks);
    if (selection.isEmpty())
        return failure(whyNothingMatches(query, runs.empty() ? offered : runs));
    return selection;
}

} // namespace

QStringList Selection::runValues(const Field& field) const
{
    QSet<QString> values;
    for (const Pick& pick : picks)
        values << field.valueIn(pick.run->info);
    return sorted(values);
}

QStringList Selection::memos() const
{
    QStringList all;
    for (const Pick& pick : picks)
        all << pick.run->info.memo;
    all.removeAll(QString());
    all.removeDuplicates();
    return all;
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

bool Selection::allCases(const std::function<bool(const Case*)>& holds) const
{
    return std::ranges::all_of(picks,
                               [&](const Pick& pick) { return std::ranges::all_of(pick.cases, holds); });
}

std::size_t Selection::caseCount() const
{
    std::size_t count = 0;
    for (const Pick& pick : picks)
        count += pick.cases.size();
    return count;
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

QString whatThereIs(const Selection& selection, const Field& field)
{
    if (field.isOfRun())
        return field.name() + " can be " + listed(selection.runValues(field));
    QSet<QString> values;
    const QStringList builtIn = namesOf(fields::builtIn());
    QSet<QString> keys(builtIn.begin(), builtIn.end());
    for (const Pick& pick : selection.picks) {
        for (const Parameter setting : pick.run->info.settings)
            keys << Field::parameter(setting.key.toString()).name();
        for (const Case* item : pick.cases) {
            for (const QString& value : valuesIn(*item, field))
                values << value;
            for (const Parameter parameter : item->parameters)
                keys << Field::parameter(parameter.key.toString()).name();
        }
    }
    for (const DerivedField& derived : derivedFields()) {
        if (!selection.allCases([&](const Case* item) { return derived.valueIn(*item).isEmpty(); }))
            keys << derived.field.name();
    }
    values.remove(QString());
    if (values.isEmpty() && field == fields::part)
        return "these cases have no per-layer times";
    if (values.isEmpty())
        return QString("there is no key '%1'; the keys are %2").arg(field.name(), sorted(keys).join(", "));
    return field.name() + " can be " + listed(values.values());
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

std::vector<Result<Selection>> selectTogether(const std::vector<Offer>& offers,
                                              std::span<const RunInfo* const> around, Use use)
{
    std::vector<Selection> selections(offers.size());
    std::vector<Selection*> all;
    for (const Offer& offer : offers) {
        Selection& selection = selections[all.size()];
        all.push_back(&selection);
        selection.query = withParametersMeant(offer.query, offer.runs);
        selection.picks = picked(selection.query, offer.runs);
        dropRepeats(selection, use);
    }
    keepApart(all, around, use);
    std::vector<Result<Selection>> results(offers.size());
    parallelFor(offers.size(), [&](std::size_t index) {
        results[index] = withCases(std::move(selections[index]), offers[index].runs);
    });
    return results;
}

Result<Selection> select(const Query& query, const std::vector<RunPtr>& runs)
{
    std::vector<const RunInfo*> around;
    std::ranges::transform(runs, std::back_inserter(around), [](const RunPtr& run) { return &run->info; });
    return selectTogether({{query, runs}}, around, Use::Side).front();
}

std::vector<Selection> splitByOrigin(const Selection& selection)
{
    if (selection.query.pooled)
        return {selection};
    std::map<QStringList, std::vector<Pick>> groups;
    std::map<QStringList, std::vector<const RunInfo*>> targets;
    for (const Pick& pick : selection.picks) {
        const QStringList origin = originOf(pick.run->info);
        groups[origin].push_back(pick);
        targets[origin.first(2)].push_back(&pick.run->info);
    }
    if (groups.size() < 2)
        return {selection};
    Fields varying;
    std::ranges::copy_if(fields::origin, std::back_inserter(varying),
                         [&](const Field& field) { return selection.runValues(field).size() > 1; });

    std::vector<Selection> parts;
    for (const auto& [target, runs] : targets) {
        const QHash<QString, int> order = versionOrder(runs);
        const std::size_t first = parts.size();
        parts.resize(first + order.size(), {.query = selection.query, .separated = selection.separated});
        for (const auto [version, place] : order.asKeyValueRange()) {
            Selection& part = parts[first + place];
            part.picks = std::move(groups[target + QStringList(version)]);
            for (const Field& field : varying)
                part.query = part.query.with(field, {field.valueIn(part.picks.front().run->info)});
        }
    }
    std::ranges::stable_sort(parts, [](const Selection& a, const Selection& b) {
        return std::ranges::lexicographical_compare(originOf(a.picks.front().run->info).first(2),
                                                    originOf(b.picks.front().run->info).first(2),
                                                    naturalLess);
    });
    return parts;
}

} // namespace benchlens
