#include "core/examples/exampledata.h"

namespace benchlens {

Result<void> writeExampleData(const QString& /*folder*/)
{
    return failure("not written yet");
}

} // namespace benchlens
