#include "ui/common/pane.h"

namespace benchlens {

std::vector<Pane*> createLayerPanes(const PaneContext& /*context*/)
{
    return {};
}

} // namespace benchlens
