#include "core/readers/inference/naming.h"
#include "core/readers/models/modelformat.h"
#include "core/readers/reader.h"

#include <QFileInfo>

namespace benchlens {

namespace {

bool isModel(const Source& source)
{
    return recogniseModel(source.head(), source.path()).has_value();
}

/// A scan only notes where a model is; it is read when someone looks at it.
Result<Parsed> noteModel(Source& source)
{
    const QString network = inference::networkOfModel(source.path());
    return Parsed{
        .models = {{network.isEmpty() ? QFileInfo(source.path()).baseName() : network, source.path()}}};
}

} // namespace

std::vector<Reader> modelReaders()
{
    return {{"model", isModel, noteModel, Reader::Needs::Head}};
}

} // namespace benchlens
