#pragma once

#include "core/report/plots/plot.h"

namespace benchlens {

/// One side of the case whose distribution is drawn.
struct SampledSide {
    const Measured* measured = nullptr;
    int index = 0;
    Trace style;                ///< Its name and ink.
    std::vector<double> sorted; ///< The samples after the warm-up, as positions on the plot's x axis.
};

/// Draws the view "violin", "box", "histogram" or "cumulative" along the plot's x axis, and sets its y axis.
void addSampleShapes(Plot& plot, const std::vector<SampledSide>& sides, const QString& view);
/// Draws each side's samples against their numbers, one rerun after another. It does not use `sorted`.
void addSamplesInOrder(Plot& plot, const std::vector<SampledSide>& sides, const Settings& settings);

} // namespace benchlens
