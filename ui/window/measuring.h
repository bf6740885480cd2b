#pragma once

namespace benchlens {

class MainWindow;

/// Asks for two commands, measures them, and opens the results.
void measureAnew(MainWindow* window);
/// The same for the cases of the current analysis that have no verdict.
void settleInconclusiveCases(MainWindow* window);

} // namespace benchlens
