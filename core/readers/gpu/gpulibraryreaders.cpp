#include "core/readers/reader.h"

namespace benchlens {

std::vector<Reader> gpuLibraryReaders()
{
    return {};
}

} // namespace benchlens
