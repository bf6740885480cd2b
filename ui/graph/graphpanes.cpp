#include "ui/graph/graphpanes.h"

#include "ui/graph/graphpane.h"
#include "ui/graph/modelpane.h"

namespace benchlens {

std::vector<Pane*> createGraphPanes(CatalogueStore* store)
{
    const auto session = std::make_shared<ModelSession>(store);
    return {new GraphPane(session), new ModelPane(session)};
}

} // namespace benchlens
