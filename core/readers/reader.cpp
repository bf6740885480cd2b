#include "core/readers/reader.h"

namespace benchlens {

const std::vector<Reader>& allReaders()
{
    static const std::vector<Reader> readers = [] {
        std::vector<Reader> all;
        // Plain tables come last, since many other formats look like one.
        for (const auto family :
             {gpuLibraryReaders, harnessReaders, inferenceReaders, specReaders, modelReaders, tableReaders})
            std::ranges::move(family(), std::back_inserter(all));
        return all;
    }();
    return readers;
}

} // namespace benchlens
