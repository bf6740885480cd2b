#include "core/readers/reader.h"
#include "core/readers/specs/specstxt.h"

namespace benchlens {

std::vector<Reader> specReaders()
{
    return {{"specs.txt", [](const Source& source) { return isSpecsTxt(source.head()); },
             [](Source& source) -> Result<Parsed> { return Parsed{.specs = readSpecsTxt(source.text())}; }}};
}

} // namespace benchlens
