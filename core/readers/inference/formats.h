#pragma once

#include "core/readers/reader.h"

namespace benchlens::inference {

Reader openVinoReportReader();
Reader openVinoLogReader();
Reader trtexecReader();
Reader onnxRuntimeTraceReader();
Reader onnxRuntimePerfTestReader();
Reader tfLiteReader();
Reader llamaBenchReader();
Reader mlperfSummaryReader();
Reader mlperfSystemReader();

} // namespace benchlens::inference
