#pragma once

#include "core/select/library.h"
#include "ui/common/pane.h"

namespace benchlens {

/// Ids: performance, speedup, distribution, heatmap, overview, ranking, scaling, roofline, history.
std::vector<Pane*> createChartPanes(const std::shared_ptr<Library>& library);

} // namespace benchlens
