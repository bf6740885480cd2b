#pragma once

#include "core/report/modelscene.h"

#include <QPalette>

namespace benchlens {

/// Saves the whole scene under its title and legend: as SVG when the path ends in .svg, and otherwise as PNG.
Result<void> saveGraphImage(const ModelScene& scene, const QPalette& palette, const QString& path);

} // namespace benchlens
