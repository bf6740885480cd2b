#pragma once

#include "core/select/library.h"
#include "ui/common/pane.h"

namespace benchlens {

/// One for each kind of figure, and the two of the history.
std::vector<Pane*> createChartPanes(const std::shared_ptr<Library>& library);

} // namespace benchlens
