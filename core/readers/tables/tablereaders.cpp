#include "core/readers/reader.h"

namespace benchlens {

std::vector<Reader> tableReaders()
{
    return {};
}

} // namespace benchlens
