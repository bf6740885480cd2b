#include "core/readers/reader.h"

namespace benchlens {

std::vector<Reader> modelReaders()
{
    return {};
}

} // namespace benchlens
