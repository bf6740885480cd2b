#include "core/select/origins.h"

#include "core/select/versionorder.h"

namespace benchlens {

std::vector<EntryGroup> groupedBy(const Entries& runs, const Field& field)
{
    std::vector<EntryGroup> groups;
    QHash<QString, std::size_t> places;
    const auto add = [&](const QString& value, const RunEntry* run) {
        // Filters on runs match in any letter case.
        const QString key = field.isOfRun() ? value.toLower() : value;
        const std::size_t place = *places.insert(key, places.value(key, groups.size()));
        if (place == groups.size())
            groups.push_back({value});
        groups[place].runs.push_back(run);
    };
    std::vector<const RunInfo*> infos;
    for (const RunEntry* run : runs) {
        infos.push_back(&run->info);
        if (field == fields::suite)
            std::ranges::for_each(run->suites, [&](const SuiteEntry& suite) { add(suite.name, run); });
        else
            add(field == fields::date ? run->info.date.toString("yyyy-MM-dd") : field.valueIn(run->info),
                run);
    }
    if (field == fields::version)
        std::ranges::sort(groups, {}, [order = versionOrder(infos)](const EntryGroup& group) {
            return order.value(group.value.toLower());
        });
    else
        std::ranges::sort(groups, naturalLess, &EntryGroup::value);
    return groups;
}

Query narrowedTo(const Query& query, const Field& field, const QString& value)
{
    Query result = query.with(field, {value});
    std::ranges::stable_sort(result.filters, {}, [](const Filter& filter) { return filter.field.kind(); });
    return result;
}

Entries inOrderOfTime(Entries runs)
{
    std::ranges::stable_sort(runs, nameComesBefore, [](const RunEntry* run) { return run->info.label; });
    std::ranges::stable_sort(runs, {}, [](const RunEntry* run) {
        return std::pair(run->info.overwritten == 0, run->info.overwritten);
    });
    if (std::ranges::all_of(runs, [](const RunEntry* run) { return run->info.date.isValid(); }))
        std::ranges::stable_sort(runs, {},
                                 [](const RunEntry* run) { return run->info.date.toMSecsSinceEpoch(); });
    return runs;
}

std::vector<Origin> originsOf(const Entries& runs, const Query& base)
{
    std::vector<Origin> origins = {{base, runs}};
    for (const Field& field : {fields::project, fields::toolkit, fields::target, fields::version}) {
        for (const Origin& whole : std::exchange(origins, {})) {
            const std::vector<EntryGroup> groups = groupedBy(whole.runs, field);
            for (const auto& [value, part] : groups)
                origins.push_back({value.isEmpty() && groups.size() == 1
                                       ? whole.query
                                       : narrowedTo(whole.query, field, value),
                                   part});
        }
    }
    return origins;
}

Entries matching(const Query& query, const Snapshot& catalogue)
{
    Entries runs;
    for (const RunEntry& run : catalogue.runs) {
        if (query.path.isEmpty() && query.matches(run.info))
            runs.push_back(&run);
    }
    return runs;
}

Query renamedAfter(Query query, const Entries& runs)
{
    for (const Field& field :
         {fields::project, fields::folder, fields::toolkit, fields::target, fields::version}) {
        const std::vector<EntryGroup> now = groupedBy(runs, field);
        const Query own = Query().with(field, query.values(field));
        if (now.size() == 1 && !own.matches(runs.front()->info))
            query = query.with(field, {now.front().value});
    }
    return query;
}

} // namespace benchlens
