#pragma once

#include "core/model/specs.h"

#include <string_view>

namespace benchlens {

/// Whether this is the specs.txt that the rocFFT and rocBLAS performance scripts write.
bool isSpecsTxt(std::string_view head);
Specs readSpecsTxt(std::string_view content);

} // namespace benchlens
