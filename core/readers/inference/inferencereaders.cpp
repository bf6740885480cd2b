#include "core/readers/reader.h"

namespace benchlens {

std::vector<Reader> inferenceReaders()
{
    return {};
}

} // namespace benchlens
