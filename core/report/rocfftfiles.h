#pragma once

#include "core/judge/analysis.h"

namespace benchlens {

/// Writes the files of `rocfft-perf post` for the analysis's rocFFT cases, and returns their paths:
/// FOLDER/LABEL/SUITE.mdat for each side, and FOLDER/LABEL-over-REFERENCE-SUITE.sdat for each comparison.
/// Fails, writing nothing, when no such case has a time or a file would lie in a folder of measurements.
Result<QStringList> writeRocfftFiles(const Analysis& analysis, const QString& folder);

} // namespace benchlens
