#pragma once

class QMenuBar;

namespace benchlens {

/// Finds an action of the menus by words of its name, and triggers it.
void showCommandPalette(QMenuBar* menus);

} // namespace benchlens
