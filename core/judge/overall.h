#pragma once

#include "core/pair/row.h"
#include "core/select/settings.h"

#include <span>

namespace benchlens {

/// The geometric mean of some rows' speedups: of those that have a direction, or if none has one, of all.
struct Mean {
    double speedup = missing;
    double low = missing;
    double high = missing;
    double p = missing;
    int cases = 0;
    bool isSure = false; ///< Its direction is confirmed, or the settings ask for no test.
};

/// `independent` is the number of independent cases that the whole comparison is worth, if known. Rows that
/// are not paired are passed over.
Mean meanOf(std::span<const Row* const> rows, double independent, const Settings& settings);

} // namespace benchlens
