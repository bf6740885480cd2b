#include "ui/layers/layerspane.h"

namespace benchlens {

std::vector<Pane*> createLayerPanes(const PaneContext& /*context*/)
{
    return {new LayersPane};
}

} // namespace benchlens
