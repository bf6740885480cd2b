#pragma once

#include "core/judge/analysis.h"
#include "core/report/table.h"

/// Both functions need a QApplication, and may be called from any thread. From another, each chart is drawn
/// in a short turn of the GUI thread's event loop, so that loop must run or `progress` be cancelled.
namespace benchlens {

/// A self-contained page: summary, warnings, charts, specs, tables and the settings used.
QByteArray htmlReport(const Analysis& analysis, const std::vector<Table>& moreTables = {},
                      const Progress& progress = {});

/// Writes .html, .pdf or .md, by the path's suffix. Writes nothing when cancelled.
Result<void> saveReport(const Analysis& analysis, const QString& path,
                        const std::vector<Table>& moreTables = {}, const Progress& progress = {});

} // namespace benchlens
