#pragma once

#include "core/catalogue/catalogue.h"
#include "core/select/request.h"

namespace benchlens {

/// What differs between two states of the catalogue.
class CatalogueChange {
public:
    CatalogueChange(SnapshotPtr before, SnapshotPtr after);

    bool isEmpty() const { return m_projects.isEmpty(); }
    /// Whether a run was added, changed or removed in a project that the request draws on.
    bool touches(const Request& request) const;
    /// Whether every side was of a project that has now been removed.
    bool removesAllOf(const Request& request) const;
    /// Lets each side follow its runs when their project, toolkit, target or version gets another name.
    Request followedBy(Request request) const;

private:
    Query followed(Query query) const;

    SnapshotPtr m_before;
    SnapshotPtr m_after;
    QSet<QString> m_projects; ///< In lower case.
};

/// For a request from a saved workspace: its projects may go by other names in this catalogue, and version 1
/// named none.
Request withProjectsFound(Request request, const Snapshot& catalogue, bool namesProjects);

} // namespace benchlens
