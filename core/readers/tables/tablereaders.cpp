#include "core/readers/tables/tablereaders.h"

namespace benchlens {

std::vector<Reader> tableReaders()
{
    return {tables::measurementFolderReader(), tables::campaignSettingsReader(), tables::plainTableReader()};
}

} // namespace benchlens
