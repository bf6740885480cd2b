#pragma once

#include "ui/state/cataloguestore.h"

class QMenu;
class QWidget;

namespace benchlens {

/// Rename, merge and remove. The tree must live until the menu has closed.
void addProjectActions(QMenu* menu, CatalogueStore* store, const RunNode& project);
/// Takes its runs from the catalogue, and stops watching its folders. Asks first, unless the project is
/// synthetic.
void removeProject(QWidget* parent, CatalogueStore* store, const RunNode& project);

} // namespace benchlens
