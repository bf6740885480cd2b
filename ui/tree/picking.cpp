#include "ui/tree/picking.h"

#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

QStringList runIdsOf(const Picking::Nodes& nodes)
{
    QStringList ids;
    for (const RunNode* node : nodes)
        ids << node->runIds();
    ids.removeDuplicates();
    return ids;
}

/// The runs that have the toolkit or a suite of the node's.
std::vector<const RunInfo*> relativesOf(const RunNode& node, const RunTree& tree)
{
    QSet<std::pair<QString, QString>> toolkits;
    QSet<QString> suites;
    for (const RunEntry* run : node.runs) {
        toolkits.insert({run->info.project, run->info.toolkit});
        for (const SuiteEntry& suite : run->suites)
            suites << suite.name;
    }
    const auto isShared = [&](const SuiteEntry& suite) { return suites.contains(suite.name); };
    std::vector<const RunInfo*> relatives;
    for (const RunEntry& entry : tree.catalogue->runs) {
        if (toolkits.contains({entry.info.project, entry.info.toolkit}) ||
            std::ranges::any_of(entry.suites, isShared))
            relatives.push_back(&entry.info);
    }
    return relatives;
}

/// In the tree's order.
void listRuns(const RunNode& node, Entries& runs)
{
    if (node.hasOneOrigin)
        runs.insert(runs.end(), node.runs.begin(), node.runs.end());
    for (const RunNode& child : node.hasOneOrigin ? std::span<const RunNode>() : std::span(node.children))
        listRuns(child, runs);
}

/// The same cases of other runs.
Query pooling(const Query& side, const QStringList& runIds)
{
    Query query = side.ofCases();
    query.pooled = true;
    return query.with(fields::run, runIds);
}

} // namespace

Request Picking::withReference(const RunNode& node) const
{
    Request request = m_request;
    request.reference = Side{node.query};
    const std::vector<const RunInfo*> relatives = relativesOf(node, m_tree);
    // Sides that were made by comparing along a parameter mean nothing beside a new reference.
    std::erase_if(request.candidates, [&](const Side& side) {
        return side.query == node.query || side.query.with(fields::suite, {}).filtersCases() ||
               std::ranges::none_of(relatives, [&](const RunInfo* run) { return side.query.matches(*run); });
    });
    return request;
}

Request Picking::withCandidateToggled(const RunNode& node) const
{
    Request request = m_request;
    std::vector<Query> queries = node.hasOneOrigin ? std::vector{node.query} : node.origins();
    if (queries.size() > 1 && request.reference)
        std::erase(queries, request.reference->query);
    const auto isCompared = [&](const Query& query) {
        return std::ranges::count(m_request.candidates, query, &Side::query) > 0;
    };
    if (std::ranges::all_of(queries, isCompared)) {
        std::erase_if(request.candidates,
                      [&](const Side& side) { return std::ranges::count(queries, side.query) > 0; });
        return request;
    }
    for (const Query& query : queries) {
        if (!isCompared(query))
            request.candidates.push_back(Side{query});
    }
    Entries listed;
    listRuns(m_tree.root, listed);
    std::vector<std::pair<std::ptrdiff_t, Side>> placed;
    for (const Side& side : request.candidates) {
        const auto first =
            std::ranges::find_if(listed, [&](const RunEntry* run) { return side.query.matches(run->info); });
        placed.emplace_back(first - listed.begin(), side);
    }
    // An order that the user has made stays.
    if (std::ranges::is_sorted(std::span(placed).first(m_request.candidates.size()), {},
                               &std::pair<std::ptrdiff_t, Side>::first))
        std::ranges::stable_sort(placed, {}, &std::pair<std::ptrdiff_t, Side>::first);
    std::ranges::transform(placed, request.candidates.begin(), &std::pair<std::ptrdiff_t, Side>::second);
    return request;
}

Request Picking::withPooledSide(const Nodes& nodes, bool asReference) const
{
    Request request = m_request;
    const Side side = {pooling({}, runIdsOf(nodes))};
    if (asReference)
        request.reference = side;
    else
        request.candidates.push_back(side);
    return request;
}

Request Picking::withReruns(const Nodes& nodes, bool toReference) const
{
    if (toReference ? !m_request.reference : m_request.candidates.empty())
        return withPooledSide(nodes, toReference);
    Request request = m_request;
    Side& side = toReference ? *request.reference : request.candidates.back();
    QStringList ids;
    for (const RunEntry& entry : m_tree.catalogue->runs) {
        if (side.query.matches(entry.info))
            ids << entry.info.id;
    }
    ids << runIdsOf(nodes);
    ids.removeDuplicates();
    side = {pooling(side.query, ids), side.color};
    return request;
}

Request Picking::browsing(const Nodes& nodes, bool keepsReference) const
{
    Request request = m_request;
    request.suites.clear();
    for (const RunNode* node : nodes)
        request.suites << node->query.values(fields::suite);
    request.suites.removeDuplicates();

    const RunNode& first = *nodes.front();
    const Query origin = first.query.with(fields::suite, {});
    const bool isOneRunOrTarget = first.hasOneOrigin && first.canBePicked();
    if (!keepsReference && request.candidates.empty() && isOneRunOrTarget && nodes.size() == 1 &&
        (!request.reference || request.reference->query != origin))
        request.reference = Side{origin};
    return request;
}

} // namespace benchlens
