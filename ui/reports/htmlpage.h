#pragma once

#include "ui/reports/reportcontent.h"

namespace benchlens {

/// One file that needs no network. Its tables sort and filter.
QByteArray htmlPage(const std::vector<report::Block>& blocks);

} // namespace benchlens
