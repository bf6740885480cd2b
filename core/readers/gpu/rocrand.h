#pragma once

#include "core/model/run.h"

namespace benchlens {

/// Names a rocRAND case the same way for each of its output formats, so that they pair. Sets the suite, its
/// family and the parameters. `lambda` and `size` may be `missing`.
void describeRocrandCase(Case& item, const QString& engine, const QString& distribution, double lambda,
                         double size);

} // namespace benchlens
