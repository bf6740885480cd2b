#pragma once

#include "core/pair/plan.h"
#include "core/pair/row.h"

namespace benchlens {

struct Pairing {
    std::vector<Row> rows; ///< In the reference's order, then what only the candidate has. Not yet judged.
    Notes notes;
};

/// Pairs cases whose keys agree under the plan. Gives no rows when its metric or filter leaves nothing.
Result<Pairing> pairCases(const Selection& reference, const Selection& candidate, const Plan& plan);

/// One case and metric with all its observations, in the order of the selection's runs.
struct CaseSeries {
    const Case* item = nullptr;
    Metric metric;
    Measured measured; ///< Only its observations are filled in.
};

/// Each case of one selection, across its runs, applying the settings' metric and filter.
Result<std::vector<CaseSeries>> groupCases(const Selection& selection, const Settings& settings);

/// Says whether the settings' metric or their filter left nothing of the selection.
Failure nothingSelected(const Selection& selection, const Settings& settings);

} // namespace benchlens
