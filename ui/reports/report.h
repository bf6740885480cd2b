#pragma once

#include "ui/reports/reportoptions.h"

namespace benchlens {

/// In the format "html", "pdf" or "md". It needs a QApplication, and may be called from any thread. From
/// another, each chart is drawn in a short turn of the GUI thread's event loop, so that loop must run or
/// `progress` be cancelled.
QByteArray renderReport(const Analysis& analysis, const QString& format, const ReportOptions& options = {},
                        const Progress& progress = {});

/// Likewise, by the path's suffix. Writes nothing when cancelled.
Result<void> saveReport(const Analysis& analysis, const QString& path, const ReportOptions& options = {},
                        const Progress& progress = {});

} // namespace benchlens
