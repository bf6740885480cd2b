#pragma once

#include "core/judge/testresult.h"

namespace benchlens {

/// The test for cases that `benchlens run` measured in pairs; docs/measuring.md gives the method.
/// Fills in the row's estimates, p and method. False, and nothing is changed, if its runs are no such pairs.
bool applyRoundsTest(Row& row, TestResult& tested, const Settings& settings);

} // namespace benchlens
