#include "core/analysis/library.h"
#include "ui/graph/graphpane.h"
#include "ui/graph/modelpane.h"

namespace benchlens {

std::vector<Pane*> createGraphPanes(const PaneContext& context)
{
    const auto session = std::make_shared<ModelSession>(context.library->cataloguePath());
    return {new GraphPane(session), new ModelPane(session)};
}

} // namespace benchlens
