#pragma once

#include "core/model/diagnostic.h"

namespace benchlens {

/// Writes synthetic measurements, in the real tools' formats, below the folder. They are the same every time.
Result<void> writeExampleData(const QString& folder);

} // namespace benchlens
