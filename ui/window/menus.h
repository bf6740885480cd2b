#pragma once

namespace benchlens {

class MainWindow;

/// Fills the window's menu bar. Each action has an object name, and a shortcut where one is customary.
void createMenus(MainWindow* window);

} // namespace benchlens
