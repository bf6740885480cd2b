#pragma once

#include "core/explain/findings.h"

namespace benchlens {

/// All that a page shows of a request. It is worked out in the background.
struct PageOutcome {
    Result<AnalysisPtr> analysis;
    std::vector<Explanation> explanations;
    std::vector<Metric> metrics;
    std::vector<FieldChoice> fields;
    QStringList panes; ///< Those that the analysis can fill.
};

PageOutcome outcomeOf(const Request& request, Library& library, const Progress& progress);

} // namespace benchlens
