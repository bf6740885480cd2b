#pragma once

#include "core/select/selection.h"

namespace benchlens {

/// Labels each side by what tells it from the others.
void labelSides(const std::vector<Selection*>& sides);

/// The oldest first: in the order of their names, two commits would read as a range that they are not.
QStringList versionsInOrder(const Selection& side);

} // namespace benchlens
