#include "ui/common/pane.h"

namespace benchlens {

std::vector<Pane*> createGraphPanes(const PaneContext& /*context*/)
{
    return {};
}

} // namespace benchlens
