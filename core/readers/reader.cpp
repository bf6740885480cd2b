#include "core/readers/reader.h"

#include "core/readers/journal.h"
#include "core/readers/tables/tablereaders.h"

namespace benchlens {

const std::vector<Reader>& allReaders()
{
    static const std::vector<Reader> readers = [] {
        // Our own files name every tool, so they come first.
        std::vector<Reader> all = {journalReader(), tables::ownExportReader(), tables::projectFormatReader()};
        // Plain tables come last, since many other formats look like one.
        for (const auto family : {gpuLibraryReaders, harnessReaders, inferenceReaders, profileReaders,
                                  describedReaders, specReaders, modelReaders, tableReaders})
            std::ranges::move(family(), std::back_inserter(all));
        return all;
    }();
    return readers;
}

} // namespace benchlens
