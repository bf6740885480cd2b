#pragma once

#include "core/judge/comparison.h"

namespace benchlens {

/// What makes a gate fail.
struct FailOn {
    bool regression = false; ///< Also a case that newly fails, and a candidate that was cut off.
    bool removed = false;
    bool inconclusive = false;
    bool budget = false;
    bool part = false; ///< A layer or a kernel regressed.

    bool any() const { return regression || removed || inconclusive || budget || part; }
    /// From a list such as "regression,removed".
    static Result<FailOn> parse(const QStringList& lists);
};

/// Empty when the comparison passes. Fails when budgets are to be checked and one of them cannot be.
Result<Notes> reasonsToFail(const Comparison& comparison, const FailOn& failOn, const Settings& settings);

} // namespace benchlens
