#pragma once

#include "core/judge/evidence.h"

/// The textbook tests. They pool the samples of reruns, and take every sample as independent.
namespace benchlens {

/// "Mann-Whitney, median": one string for all the rows that share it.
const QString& namedMethod(Test test, Center center);

/// Fills in a paired row's estimates, p and method.
TestResult applyNamedTest(Row& row, const Settings& settings);

/// Fills in the estimate of one side.
void estimatePooled(Measured& side, const Evidence& evidence, Center center, const Settings& settings);

} // namespace benchlens
