#pragma once

#include "app/invocation.h"

/// `benchlens [PATH...]`.
namespace benchlens {

void addWindowOptions(QCommandLineParser& parser);
/// Fails on a path that does not exist, which is often a mistyped command, and where there is no display.
Result<void> checkWindowCanOpen(const Invocation& invocation);
/// Returns when the window is closed.
Result<ExitCode> runWindow(const Invocation& invocation);

} // namespace benchlens
