#pragma once

#include "core/readers/reader.h"

namespace benchlens {

Reader rocfftByproductsReader();
Reader rocfftTimingsReader();
Reader rocfftSummariesReader();
Reader rocfftConsoleReader();
Reader blasLogReader();
Reader rocrandLogReader();
Reader ncclLogReader();

} // namespace benchlens
