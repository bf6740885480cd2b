#pragma once

#include "core/select/selection.h"

namespace benchlens {

/// A field and the values that it takes.
struct FieldValues {
    Field field;
    QStringList values;
};

/// The parameters along which the selection's cases can be compared with each other, then its metrics, suites
/// and cases.
std::vector<FieldValues> comparableAxes(const Selection& selection);

} // namespace benchlens
