#pragma once

#include "ui/state/cataloguestore.h"

class QMenu;
class QWidget;

/// The changes that a user can make to catalogued runs. Each asks first, then works in the background.
namespace benchlens {

/// The nodes must live until the menu has closed.
void addRunActions(QMenu* menu, CatalogueStore* store, const std::vector<const RunNode*>& nodes);

void attachSpecs(QWidget* parent, CatalogueStore* store, const QStringList& runIds);
/// Peak bandwidth and FLOP/s, for the "% of peak" metrics and the roofline.
void enterPeaks(QWidget* parent, CatalogueStore* store, const QStringList& runIds, const Specs& known);

} // namespace benchlens
