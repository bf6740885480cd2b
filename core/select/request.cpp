#include "core/select/request.h"

namespace benchlens {

Request Request::comparing(const std::vector<Query>& queries)
{
    Request request;
    for (const Query& query : queries) {
        if (request.reference)
            request.candidates.push_back({query});
        else
            request.reference = {query};
    }
    return request;
}

std::vector<Side> Request::sides() const
{
    std::vector<Side> all = candidates;
    if (reference)
        all.insert(all.begin(), *reference);
    return all;
}

Query Request::narrowed(const Side& side) const
{
    if (!side.query.values(fields::suite).isEmpty())
        return side.query;
    QStringList named;
    for (const Side& other : sharesSuite ? sides() : std::vector<Side>())
        named << other.query.values(fields::suite);
    named.removeDuplicates();
    return side.query.with(fields::suite, named.size() == 1 ? named : suites);
}

std::vector<Query> Request::queries() const
{
    std::vector<Query> all;
    for (const Side& side : sides())
        all.push_back(narrowed(side));
    return all;
}

} // namespace benchlens
