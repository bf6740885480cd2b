#include "core/readers/reader.h"

namespace benchlens {

std::vector<Reader> specReaders()
{
    return {};
}

} // namespace benchlens
