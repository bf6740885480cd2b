#include "core/readers/reader.h"

namespace benchlens {

std::vector<Reader> harnessReaders()
{
    return {};
}

} // namespace benchlens
