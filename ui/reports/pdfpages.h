#pragma once

#include "ui/reports/reportcontent.h"

namespace benchlens {

/// Numbered pages of A4. No row or chart is split, and a table's heading is repeated on each page.
QByteArray pdfPages(const std::vector<report::Block>& blocks, const Progress& progress);

} // namespace benchlens
