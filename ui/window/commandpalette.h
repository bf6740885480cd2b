#pragma once

class QMenuBar;

namespace benchlens {

/// Finds an action of the menu bar, or of a menu button in view, by words of its name, and triggers it.
void showCommandPalette(QMenuBar* menus);

} // namespace benchlens
