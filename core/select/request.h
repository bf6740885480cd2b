#pragma once

#include "core/select/query.h"
#include "core/select/settings.h"

namespace benchlens {

struct Side {
    Query query;
    int color = -1; ///< Its place in the palette; -1 for the next that is free.
    QString name;   ///< In place of the label that would be made for it, unless it stands for several sides.

    bool operator==(const Side&) const = default;
};

/// What a user has asked for, in the window or on the command line. Unlike an Analysis, it may be incomplete
/// or impossible.
struct Request {
    std::optional<Side> reference;
    std::vector<Side> candidates;
    QStringList suites; ///< Narrows the sides that name no suite of their own; empty for all.
    Settings settings;
    QStringList labels;      ///< Names for the sides once they are expanded, the reference first.
    bool sharesSuite = true; ///< The one suite that some sides name narrows the others too, as picking it in
                             ///< the tree should.

    /// The first query is the reference.
    static Request comparing(const std::vector<Query>& queries);
    /// The reference first.
    std::vector<Side> sides() const;
    /// The side's query as it is run: with the request's suites, or the one suite that other sides name.
    Query narrowed(const Side& side) const;
    /// Those of all sides, the reference first.
    std::vector<Query> queries() const;

    bool operator==(const Request&) const = default;
};

} // namespace benchlens
