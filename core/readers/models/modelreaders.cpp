#include "core/readers/models/modelformat.h"
#include "core/readers/reader.h"

namespace benchlens {

std::vector<Reader> modelReaders()
{
    return {
        {.name = "model",
         .recognises =
             [](const Source& source) { return recogniseModel(source.head(), source.path()).has_value(); },
         .read = [](Source& source) -> Result<Parsed> {
             return Parsed{.models = {{networkOfModelFile(source.path()), source.path()}}};
         },
         .needs = Reader::Needs::Head}};
}

} // namespace benchlens
