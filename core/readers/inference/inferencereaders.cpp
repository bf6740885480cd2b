#include "core/readers/inference/formats.h"

namespace benchlens {

std::vector<Reader> inferenceReaders()
{
    using namespace inference;
    return {openVinoReportReader(),   openVinoLogReader(),         trtexecReader(),
            onnxRuntimeTraceReader(), onnxRuntimePerfTestReader(), tfLiteReader(),
            llamaBenchReader(),       mlperfSummaryReader(),       mlperfSystemReader()};
}

} // namespace benchlens
