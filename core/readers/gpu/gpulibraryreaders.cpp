#include "core/readers/gpu/gpulibraryreaders.h"

namespace benchlens {

std::vector<Reader> gpuLibraryReaders()
{
    return {rocfftTimingsReader()};
}

} // namespace benchlens
