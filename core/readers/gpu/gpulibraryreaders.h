#pragma once

#include "core/readers/reader.h"

namespace benchlens {

Reader rocfftTimingsReader();

} // namespace benchlens
