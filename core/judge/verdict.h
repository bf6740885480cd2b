#pragma once

#include "core/judge/testresult.h"

namespace benchlens {

/// Above 1 is better. Missing unless both values are positive, or equal.
double speedupOf(double reference, double candidate, Better better);
/// Which kind of change it is to go from one value to the other.
Verdict directionOf(double reference, double candidate, Better better);
/// The larger value's excess over the smaller, as a fraction: the same whichever is the reference.
double sizeOfChange(double reference, double candidate);

/// Turns a tested row, with its adjusted p, into a speedup, a verdict and a note.
/// `cutoff` is the p that a row needs to be significant after the correction.
void decide(Row& row, const TestResult& tested, double cutoff, const Settings& settings);

} // namespace benchlens
