#include "ui/state/cataloguechange.h"

#include "core/select/origins.h"

namespace benchlens {
namespace {

Request withEachQuery(Request request, const std::function<Query(const Query&)>& change)
{
    if (request.reference)
        request.reference->query = change(request.reference->query);
    for (Side& side : request.candidates)
        side.query = change(side.query);
    return request;
}

} // namespace

CatalogueChange::CatalogueChange(SnapshotPtr before, SnapshotPtr after)
    : m_before(std::move(before)), m_after(std::move(after))
{
    QHash<QString, const RunEntry*> earlier;
    for (const RunEntry& run : m_before->runs)
        earlier.insert(run.info.id, &run);
    for (const RunEntry& run : m_after->runs) {
        if (const RunEntry* old = earlier.value(run.info.id); old && old->revision == run.revision)
            earlier.remove(run.info.id);
        else
            m_projects << run.info.project.toLower();
    }
    for (const RunEntry* run : std::as_const(earlier))
        m_projects << run->info.project.toLower();
}

bool CatalogueChange::touches(const Request& request) const
{
    const auto isTouched = [this](const QString& project) { return m_projects.contains(project.toLower()); };
    return std::ranges::any_of(request.sides(), [&](const Side& side) {
        QStringList projects = side.query.values(fields::project);
        for (const SnapshotPtr& state : {m_before, m_after}) {
            for (const RunEntry* run : matching(side.query, *state))
                projects << run->info.project;
        }
        return std::ranges::any_of(projects, isTouched);
    });
}

bool CatalogueChange::removesAllOf(const Request& request) const
{
    const auto isGone = [this](const Side& side) {
        const Entries runs = matching(side.query, *m_before);
        return !runs.empty() && matching(followed(side.query), *m_after).empty() &&
               matching(Query().with(fields::project, {runs.front()->info.project}), *m_after).empty();
    };
    // A catalogue that cannot be read has no revision, and has lost nothing.
    return request.reference && m_after->revision != 0 && std::ranges::all_of(request.sides(), isGone);
}

Request CatalogueChange::followedBy(Request request) const
{
    return withEachQuery(std::move(request), [this](const Query& query) { return followed(query); });
}

Query CatalogueChange::followed(Query query) const
{
    if (!matching(query, *m_after).empty())
        return query;
    QStringList ids;
    for (const RunEntry* run : matching(query, *m_before))
        ids << run->info.id;
    return renamedAfter(query,
                        ids.isEmpty() ? Entries() : matching(Query().with(fields::run, ids), *m_after));
}

Request withProjectsFound(Request request, const Snapshot& catalogue, bool namesProjects)
{
    return withEachQuery(std::move(request), [&](const Query& query) {
        const QStringList named = query.values(fields::project);
        const bool isSettled = named.isEmpty()
                                   ? namesProjects || !query.values(fields::run).isEmpty()
                                   : !matching(Query().with(fields::project, named), catalogue).empty();
        if (isSettled)
            return query;
        if (catalogue.formerNames.contains(named.value(0)))
            return query.with(fields::project, {catalogue.formerNames.value(named.front())});
        const std::vector<EntryGroup> projects =
            groupedBy(matching(query.with(fields::project, {}), catalogue), fields::project);
        return projects.size() == 1 ? narrowedTo(query, fields::project, projects.front().value) : query;
    });
}

} // namespace benchlens
