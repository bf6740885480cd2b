#pragma once

#include "core/pair/casegroups.h"
#include "core/pair/pairing.h"

namespace benchlens {

/// A case on either side or both.
struct CaseMatch {
    const CaseGroup* reference = nullptr;
    const CaseGroup* candidate = nullptr;
};

/// The metric that each side asks for by name; empty for its primary one.
struct MetricNames {
    QString reference;
    QString candidate;
};

/// Turns matches into rows: chooses each one's metric, and says why a row has no pair of values.
Pairing makeRows(const std::vector<CaseMatch>& matches, const MetricNames& names, const NameFilter& filter);

} // namespace benchlens
