#pragma once

#include "core/select/selection.h"

namespace benchlens {

/// Labels each side by what tells it from the others.
void labelSides(const std::vector<Selection*>& sides);

} // namespace benchlens
