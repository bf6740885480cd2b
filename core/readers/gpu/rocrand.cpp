#include "core/readers/gpu/rocrand.h"

#include <cmath>

namespace benchlens {

void describeRocrandCase(Case& item, const QString& engine, const QString& distribution, double lambda,
                         double size)
{
    item.suite = engine == u"philox" ? "philox4_32_10" : engine;
    item.suiteFamily = "generate";
    item.parameters = {{"distribution", distribution}, {"engine", item.suite}};
    if (std::isfinite(lambda))
        item.parameters.set("lambda", lambda);
    if (std::isfinite(size))
        item.parameters.set("size", size);
}

} // namespace benchlens
