#include "core/readers/gpu/gpulibraryreaders.h"

namespace benchlens {

std::vector<Reader> gpuLibraryReaders()
{
    return {rocfftByproductsReader(), rocfftTimingsReader(), rocfftSummariesReader(), rocfftConsoleReader(),
            blasLogReader(),          rocrandLogReader(),    ncclLogReader()};
}

} // namespace benchlens
