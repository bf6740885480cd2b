#pragma once

#include "ui/state/runtree.h"

namespace benchlens {

/// What each gesture in the tree makes of a request. New sides have the colour -1, for the page to replace.
class Picking {
public:
    using Nodes = std::vector<const RunNode*>;

    Picking(const Request& request, const RunTree& tree) : m_request(request), m_tree(tree) {}

    /// It stops being compared, and so do runs that have none of its suites and are of another project or
    /// toolkit.
    Request withReference(const RunNode& node) const;
    /// A node of several targets or versions stands for each of them but the reference.
    Request withCandidateToggled(const RunNode& node) const;
    /// Makes the nodes' runs one side.
    Request withPooledSide(const Nodes& nodes, bool asReference) const;
    /// Adds the nodes' runs to the reference, or to the last compared side.
    Request withReruns(const Nodes& nodes, bool toReference) const;
    /// Selecting suites narrows the request to them, and selecting anything else widens it again.
    /// While nothing is compared, the selected run is shown, unless the reference was picked as such.
    Request browsing(const Nodes& nodes, bool keepsReference = false) const;

private:
    const Request& m_request;
    const RunTree& m_tree;
};

} // namespace benchlens
