#pragma once

#include "ui/common/pane.h"
#include "ui/state/cataloguestore.h"

namespace benchlens {

/// Ids: graph, model.
std::vector<Pane*> createGraphPanes(CatalogueStore* store);

} // namespace benchlens
