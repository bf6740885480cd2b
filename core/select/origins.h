#pragma once

#include "core/catalogue/catalogue.h"
#include "core/select/query.h"

namespace benchlens {

/// Catalogued runs in groups, and the queries that pick each group.

using Entries = std::vector<const RunEntry*>;

struct EntryGroup {
    QString value;
    Entries runs;
};

/// By a field of runs, or by suite. Versions come oldest first, dates go by day, and the rest is in natural
/// order.
std::vector<EntryGroup> groupedBy(const Entries& runs, const Field& field);
/// Keeps the filters in one order, so that the same runs have the same query however they were reached.
Query narrowedTo(const Query& query, const Field& field, const QString& value);
/// Oldest first, by date where all have one and else by name.
Entries inOrderOfTime(Entries runs);

/// The runs of one project, toolkit, target and version.
struct Origin {
    Query query;
    Entries runs;
};

/// The versions of each target follow each other, oldest first.
std::vector<Origin> originsOf(const Entries& runs, const Query& base = {});

Entries matching(const Query& query, const Snapshot& catalogue);
/// The query with the names that these runs share, where it has others.
Query renamedAfter(Query query, const Entries& runs);

} // namespace benchlens
