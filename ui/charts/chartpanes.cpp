#include "ui/common/pane.h"

namespace benchlens {

std::vector<Pane*> createChartPanes(const PaneContext& /*context*/)
{
    return {};
}

} // namespace benchlens
